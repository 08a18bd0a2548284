"""Cluster a sample of the data in a few views, and let the evidence choose among them.

docs/tuning.md explains each score. No labels take part.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from agfrr.auto import views
from agfrr.auto.criteria import evenness, flatness
from agfrr.auto.defaults import count_above_noise, is_thin, survey_rank
from agfrr.auto.reference import structureless
from agfrr.auto.views import Graph, View
from agfrr.cluster.affinity import ONE_WAY
from agfrr.cluster.scores import normalized_mutual_information
from agfrr.cluster.spectral import leak
from agfrr.prepare.basis import Basis
from agfrr.prepare.scaled import sketch_data
from agfrr.prepare.screening import distinct_rows
from agfrr.prepare.whitening import plain_codes

FEWEST_SAMPLES = 6
_DRAWABLE, _FEW_DIMENSIONS = 3, 15
# Below these shares of a graph's highest known eigenvalue, a leak or an eigenvalue is about zero.
_NO_LEAK, _NO_EIGENVALUE = 0.002, 0.0005
_TIGHTER = np.array([0.95, 1.0])  # by the eigenvalues alone, and with the cut's leak
_SAME, _AS_FLAT = 0.95, 0.5
_FINER = 0.35  # Groups of clusters also leave a gap, so of two similar gaps the later one wins.
_COUNTS, _GAPS_TRIED = 4, 24
_WORTH_OFFERING = 0.05
_SMALLEST_ISLAND = 4
_ISLANDS, _EVEN = 0.02, 0.8
_NOISE_SHARE, _ISLAND_SHARE = 0.75, 0.3
_REFERENCE_ROWS = 700
_ALL_PAIRS = ("sharp", "wide")
# A graph of random neighbours has no low eigenvalue, and its first dozen are nearly equal.
_RANDOM_LEVEL, _RANDOM_EVENNESS, _DOZEN = 0.37, 0.83, 12


class Survey:
    """`X` is the sample: the data's distinct `rows`, each of which came `counts` times."""

    def __init__(
        self,
        X: np.ndarray,
        rows: np.ndarray,
        counts: np.ndarray | None,
        depth: int,
        like: Survey | None = None,
        rank: int | None = None,
    ) -> None:
        """A survey that is to be compared with another is made `like` it, at the same ranks.
        With a `rank`, it sees no more than that."""
        self.X, self.rows, self.counts, self._like, self._rank = X, rows, counts, like, rank
        self.depth = min(depth, max(len(X) // 4, 4), len(X))
        self._bases: dict[str, Basis] = {}
        self._graphs: dict[View, Graph] = {}
        self._references: dict[int, Survey] = {}
        self._rankings: dict[tuple[int, tuple[View, ...]], list[View]] = {}

    def _basis(self, scale: str) -> Basis:
        if scale not in self._bases:
            self._bases[scale] = sketch_data(self.X, scale)
        return self._bases[scale]

    def _rank_in(self, view: View) -> int:
        return self._rank or survey_rank(self._basis(view.scale))

    def focused(self) -> Survey:
        """Itself or, if noise drowns every sample's neighbours, one of the components above it."""
        spectra = (self.graph(view).eigenvalues for view in views.HALF_WHITENED + views.WHITENED)
        is_drowned = self.depth > _DOZEN and all(
            values[1] > max(_RANDOM_LEVEL, _RANDOM_EVENNESS * values[_DOZEN]) for values in spectra
        )
        if not (is_drowned and (count := count_above_noise(self._basis("standard")))):
            return self
        narrow = Survey(self.X, self.rows, self.counts, self.depth, rank=max(count, 2) + 1)
        narrow._bases = self._bases
        return narrow

    def graph(self, view: View) -> Graph:
        if view not in self._graphs:
            rank = (self._like or self)._rank_in(view)
            codes = plain_codes(self._basis(view.scale), view.whitening, rank)
            self._graphs[view] = Graph(codes, view.affinity, self.counts, self.depth)
        return self._graphs[view]

    @cached_property
    def _few_components(self) -> np.ndarray | None:
        """The whitened components that matter, if they are few enough to fit shapes in."""
        basis = self._basis("standard")
        count = survey_rank(basis) - 1
        return basis.Q[:, :count] * np.sqrt(len(self.X)) if count <= _FEW_DIMENSIONS else None

    @cached_property
    def views(self) -> tuple[View, ...]:
        are_few = self._few_components is not None
        suits = {
            views.STRETCHED: are_few,
            views.MOTION: are_few and self.is_thin,
            views.FAINT: self._rank is not None,
            views.COARSE: self._basis("standard").n_components > _DRAWABLE,
        }
        return tuple(view for view in views.VIEWS if suits.get(view, True))

    def agreement(self, labels: np.ndarray, count: int) -> float:
        cuts = (self.graph(view).cut(count) for view in self.views)
        return float(np.mean([normalized_mutual_information(labels, cut) for cut in cuts]))

    def ranked_views(self, count: int, offered: Iterable[View] | None = None) -> list[View]:
        """The `offered` views, by default the survey's own, with the best for `count` first."""
        key = int(np.clip(count, 2, self.depth - 1)), tuple(offered or self.views)
        if key not in self._rankings:
            self._rankings[key] = self._ranked(*key)
        return self._rankings[key]

    def _ranked(self, count: int, offered: tuple[View, ...]) -> list[View]:
        # Rounded, so that of equal clusterings the plainer view wins.
        scores = {view: round(self.merit(self.graph(view), count), 4) for view in offered}
        ranked = sorted(offered, key=lambda view: -scores[view])
        favoured = self._favoured(self.graph(ranked[0]).cut(count), count)
        return sorted(ranked, key=lambda view: view not in favoured)

    def _favoured(self, best: np.ndarray, count: int) -> list[View]:
        """The subspace model's own views, where their clusters are about as good as the `best`."""
        if self._rank:  # The solve will see the noise too, and only wide links average it out.
            return [views.FAINT]
        if (points := self._few_components) is not None:
            if not self.is_thin:
                return []
            lost = flatness(points, best) - flatness(points, self.graph(views.MOTION).cut(count))
            return [views.MOTION] if lost < _AS_FLAT else []
        if self._whitening_reveals(count):
            return list(views.WHITENED)
        return [
            view
            for view in views.WHITENED
            if normalized_mutual_information(best, self.graph(view).cut(count)) > _SAME
        ]

    @property
    def is_thin(self) -> bool:
        return is_thin(self._basis("standard"))

    def merit(self, graph: Graph, count: int) -> float:
        """The logarithm of √(agreement × evenness × clarity), plus what flat clusters save."""
        labels, values = graph.cut(count), graph.eigenvalues
        floor = _NO_LEAK * values[-1] + 1e-9
        # How much more a further cut would leak than this one does.
        clarity = (values[count : 2 * count].mean() + floor) / (leak(graph.links, labels) + floor)
        fit = 0.0 if self._few_components is None else flatness(self._few_components, labels)
        support = self.agreement(labels, count) * evenness(labels, count) * max(clarity, 1)
        return float(np.log(support + 1e-30)) / 2 + max(fit, 0)

    def _whitening_reveals(self, count: int) -> bool:
        """Whitening that lifts noise loosens a graph. If it tightens it, something such as lighting
        hid the clusters, and the other views share one mistake however well they agree."""

        def looseness(graph: Graph) -> tuple[float, float]:
            spectrum = graph.eigenvalues[1 : 2 * count].mean()
            return spectrum, spectrum * leak(graph.links, graph.cut(count))

        full, half = (
            np.min([looseness(self.graph(view)) for view in group], axis=0)
            for group in (views.WHITENED, views.HALF_WHITENED)
        )
        is_even = evenness(self.graph(views.WHITENED[0]).cut(count), count) > _EVEN
        return is_even and bool(np.any(full < _TIGHTER * half))

    @cached_property
    def counts_found(self) -> dict[int, View]:
        """The likeliest numbers of clusters, best first, each with the view that shows it."""
        gaps = [
            (gap, count, view)
            for view in dict.fromkeys((*self.views, views.COARSE))  # which sees groups of islands
            for count, gap in enumerate(_gaps(self.graph(view).eigenvalues), start=2)
        ]
        scores: dict[int, tuple[float, View]] = {}
        for gap, count, view in sorted(gaps, key=lambda each: -each[0])[:_GAPS_TRIED]:
            leading = sorted((score for score, _ in scores.values()), reverse=True)
            is_outdone = len(leading) >= _COUNTS and gap <= leading[_COUNTS - 1]
            if is_outdone or (leading and gap < _WORTH_OFFERING * leading[0]):
                break  # Agreement and evenness can only lower a gap's score.
            score = gap * self._support(self.graph(view), count)
            if count not in scores or score > scores[count][0]:
                scores[count] = score, view
        best = sorted(scores, key=lambda count: -scores[count][0])[:_COUNTS]
        least = _WORTH_OFFERING * scores[best[0]][0]
        return {count: scores[count][1] for count in best if scores[count][0] >= least}

    def _support(self, graph: Graph, count: int) -> float:
        """In few dimensions, islands are clusters even if other views miss them. In many, they are
        often just a few classes that lie further out than the rest."""
        labels, values = graph.cut(count), graph.eigenvalues
        is_plain = graph.kind == "distances" and self._few_components is not None
        is_apart = is_plain and values[count - 1] < _NO_EIGENVALUE * values[-1] / 5
        if is_apart and np.bincount(labels).min() >= _SMALLEST_ISLAND:
            return 1.0
        return self.agreement(labels, count) * evenness(labels, count) ** 0.5

    @property
    def is_too_shallow(self) -> bool:
        """Whether the data falls into more islands than the eigenvalues at hand can count."""
        return any(
            graph.eigenvalues[-1] < _ISLANDS and evenness(graph.cut(self.depth), self.depth) > _EVEN
            for graph in map(self.graph, views.PLAIN)
        )

    @cached_property
    def has_structure(self) -> bool:
        """Whether some view is clearly more clustered than it is on every structureless draw."""
        # Small data is lumpy by chance, so it must beat more draws.
        draws = range(int(np.clip(_REFERENCE_ROWS // len(self.X), 1, 8)))
        steady = [_steady(view) for view in (*self.counts_found.values(), *self.views)]
        tried = [view for view in dict.fromkeys(steady) if view.affinity not in _ALL_PAIRS]
        return any(
            all(self._beats_reference(view, seed) for seed in draws)
            for view in (*tried, *views.PLAIN)
        )

    def _beats_reference(self, view: View, seed: int) -> bool:
        own, noise = self.graph(view).eigenvalues, self.noise_eigenvalues(view, seed)
        shared, n = min(len(own), len(noise)), len(self.X)
        # Mutual links break off splinters by chance. Only they see a small, far cluster, though.
        share = (_ISLAND_SHARE if view.affinity == "distances" else _NOISE_SHARE) * n / (n + 5)
        return bool(np.any(np.cumsum(own[1:shared]) < share * np.cumsum(noise[1:shared]) - 1e-5))

    def noise_eigenvalues(self, view: View, seed: int = 0) -> np.ndarray:
        """What the view's eigenvalues would be if the data had no clusters."""
        if seed not in self._references:
            X, copies = distinct_rows(structureless(self.X, self.counts, seed))
            counts = None if copies is None else np.bincount(copies)
            self._references[seed] = Survey(X, np.arange(len(X)), counts, self.depth, like=self)
        return self._references[seed].graph(view).eigenvalues


def _steady(view: View) -> View:
    return view._replace(affinity=ONE_WAY) if view.affinity == "distances" else view


def _gaps(eigenvalues: np.ndarray) -> np.ndarray:
    """How clear the gap is after 2, 3, … clusters."""
    levels = np.log(eigenvalues[1:] + _NO_EIGENVALUE * eigenvalues[-1] + 1e-9)
    return np.diff(levels) * np.arange(2, len(eigenvalues)) ** _FINER
