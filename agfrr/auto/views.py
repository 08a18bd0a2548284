"""A view is one way to see the data: a scaling, a degree of whitening and a kind of link.

Its graph comes from FRR's closed form and not from a solve, which costs far more, and whose graph
term makes blocks even out of noise.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from agfrr.auto.defaults import choose_neighbors
from agfrr.cluster.affinity import code_affinity, codes_as_seen
from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.cluster.spectral import cut_spectrum, pivoted_cut

_APART = 1e-5
_DRAWS, _DRAWN_SHARE = 6, 0.7


class View(NamedTuple):
    """Three settings, under their own names."""

    scale: str
    whitening: float
    affinity: str


PLAIN = View("standard", 0.0, "distances"), View("global", 0.0, "distances")
HALF_WHITENED = View("standard", 0.5, "neighbors"), View("global", 0.5, "neighbors")
WHITENED = View("unit", 1.0, "neighbors"), View("unit", 1.0, "directions")
STRETCHED = View("standard", 1.0, "distances")
COARSE = View("standard", 0.5, "wide")
FAINT = View("standard", 0.0, "wide")
MOTION = View("global", 1.0, "sharp")
VIEWS = (*PLAIN, *HALF_WHITENED, *WHITENED, STRETCHED, COARSE, FAINT, MOTION)


def matching(given: Mapping[str, Any], among: Sequence[View] = VIEWS) -> list[View]:
    """The views that have the `given` parts or, if none has, all of them with those parts."""
    found = [view for view in among if view._replace(**given) == view]
    if found:
        return found
    if given.get("affinity") in ("cosine", "strongest", "symmetric"):  # which no view tries
        rest = {name: value for name, value in given.items() if name != "affinity"}
        return matching({"whitening": 1.0} | rest | {"affinity": "neighbors"}, among)
    return list(dict.fromkeys(view._replace(**given) for view in among))


class Graph:
    """The links between samples in one view, with their lowest `depth` eigenvalues and cuts."""

    def __init__(self, codes: np.ndarray, kind: str, counts: np.ndarray | None, depth: int) -> None:
        self.codes, self.kind, self.counts, self.depth = codes, kind, counts, depth
        self.links = code_affinity(codes, kind, choose_neighbors(len(codes), 3), counts)
        self._cuts: dict[int, np.ndarray] = {}
        self._draws: list[tuple[np.ndarray, Graph]] = []

    def draws(self, depth: int) -> list[tuple[np.ndarray, Graph]]:
        """Random parts of the samples, each with the graph that it would have had on its own."""
        kept = self._draws  # The last are kept, as a slider's move asks for the same again.
        if not kept or kept[0][1].depth != depth:
            n, random = len(self.codes), np.random.default_rng(0)
            size = max(round(_DRAWN_SHARE * n), depth - 1)
            drawn = (random.permutation(n)[:size] for _ in range(_DRAWS))
            self._draws = kept = [(rows, self._among(rows, depth)) for rows in drawn]
        return kept

    def _among(self, rows: np.ndarray, depth: int) -> Graph:
        counts = None if self.counts is None else self.counts[rows]
        return Graph(self.codes[rows], self.kind, counts, depth)

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        codes = codes_as_seen(self.codes, self.kind)
        # Wide links put all eigenvalues near 1, where a rough one says nothing.
        return lowest_eigenpairs(self.links, self.depth, codes, seed=0, rough=self.kind != "wide")

    @property
    def eigenvalues(self) -> np.ndarray:
        return self._spectrum[0]

    def cut(self, count: int) -> np.ndarray:
        if count not in self._cuts:
            self._cuts[count] = self._cut(count)
        return self._cuts[count]

    def _cut(self, count: int) -> np.ndarray:
        values, vectors = self._spectrum
        if count >= len(values) or values[count] > _APART:
            return pivoted_cut(vectors[:, :count])
        # With more islands than clusters, which eigenvectors come first is chance.
        codes = codes_as_seen(self.codes, self.kind)
        return cut_spectrum(self.links, values, vectors, count, codes, seed=0).labels
