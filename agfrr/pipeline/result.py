"""The outcome of one run, and what follows from it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agfrr.cluster.affinity import build_affinity, codes_as_seen
from agfrr.cluster.graph import Affinity
from agfrr.cluster.neighbors import nearest_cosines, search_cosines
from agfrr.cluster.spectral import Partition, spectral_partition
from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.core.vectors import row_lengths
from agfrr.methods import MethodEntry, entry_of
from agfrr.pipeline.prepared import Prepared
from agfrr.prepare.basis import Basis
from agfrr.prepare.scaling import Scaling
from agfrr.settings import Resolved

_TIE_BREAK = 0.1


@dataclass(eq=False)
class Result:
    settings: Resolved
    prepared: Prepared
    basis: Basis
    """The components that the solver saw."""
    solution: Solution
    seconds: float = 0.0

    @property
    def labels(self) -> np.ndarray:
        given = self.solution.labels
        return self.partition.labels if given is None else given

    @property
    def method(self) -> MethodEntry:
        return entry_of(self.settings)

    @property
    def _affinity_kind(self) -> str:
        """Clusters that were not cut from a graph are still judged by one of plain neighbours."""
        return self.settings.affinity if self.solution.labels is None else "neighbors"

    @cached_property
    @single_thread()
    def affinity(self) -> Affinity:
        return build_affinity(self.solution, self._affinity_kind, self.settings.n_neighbors)

    @cached_property
    @single_thread()
    def partition(self) -> Partition:
        settings, codes = self.settings, codes_as_seen(self.solution.codes, self._affinity_kind)
        return spectral_partition(self.affinity, settings.n_clusters, codes, settings.random_state)

    @property
    def scaling(self) -> Scaling:
        return self.prepared.scaling

    @cached_property
    @single_thread()
    def outlier_scores(self) -> np.ndarray:
        """(n,) `error_lengths` in proportion to the samples as given.

        Scaling to equal length blows up a short sample's noise, which does not make it an outlier.
        Where Z rebuilds samples exactly, as it does in few features, `_oddness` breaks the tie.
        """
        scores = np.maximum(self.error_lengths, _TIE_BREAK * self._oddness())
        return scores * self.prepared.relative_lengths

    def _oddness(self) -> np.ndarray:
        """How far each sample is from the span of the codes, and within it from its neighbours."""
        solution, points = self.solution, self.basis.scores
        codes = codes_as_seen(solution.codes, self._affinity_kind)
        cosines = nearest_cosines(codes, self.settings.n_neighbors, signed=False)[0]
        within = np.sqrt(1 - cosines**2).mean(axis=1) * self.basis.centred_lengths.mean()
        if solution.W is None:
            return within
        return np.hypot(within, row_lengths(points - solution.codes @ (solution.W.T @ points)))

    @cached_property
    def error_lengths(self) -> np.ndarray:
        """(n,) ‖e‖ = ‖x − Xz‖ in the scaled data, the components that were not kept included."""
        return np.hypot(row_lengths(self.solution.errors), self.basis.dropped_lengths)

    def error_matrix(self) -> np.ndarray:
        """(n, d) Eᵀ = (X − XZ)ᵀ in the scaled data."""
        return self.solution.unexplained(self.basis.samples)

    @cached_property
    def link_shares(self) -> np.ndarray:
        """(n, n_clusters) the share of each sample's affinity that goes to each cluster."""
        weights = self.affinity @ np.eye(self.labels.max() + 1, dtype=np.float32)[self.labels]
        return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)

    @cached_property
    def separation(self) -> float:
        """The label-free score, from 0 (no better than chance) to 1 (no link between clusters)."""
        shares = self.link_shares
        count = shares.shape[1]
        own = shares[np.arange(len(shares)), self.labels]
        inside = np.mean(np.bincount(self.labels, own) / np.bincount(self.labels))
        return max(float((inside * count - 1) / (count - 1)), 0.0) if count > 1 else 0.0

    @property
    def has_structure(self) -> bool:
        """False if the data is no more clustered than noise, whatever the labels look like."""
        return self.prepared.evidence.has_structure

    @single_thread()
    def predict(self, X: np.ndarray) -> np.ndarray:
        """The cluster of each new sample, given in the units of the original data.

        Its nearest fitted samples vote, by angle in the whitened components that the rank keeps.
        A method that finds clusters itself has its own rule.
        """
        if assign := self.solution.assign:
            return assign((self.scaling.apply(X) - self.basis.mean) @ self.basis.axes.T)
        basis = self.basis.leading(max(self.settings.rank - 1, 1))
        whitened = (self.scaling.apply(X) - basis.mean) @ basis.axes.T / basis.singular_values
        is_linear = self.settings.affinity == "directions"
        constant = 0.0 if is_linear else 1 / np.sqrt(basis.n_samples)
        new, fitted = (np.insert(codes, 0, constant, axis=1) for codes in (whitened, basis.Q))
        count = 2 * self.settings.n_neighbors
        cosines, voters = search_cosines(new, fitted, count, signed=False)
        # As in the affinity, the farthest voter has no say. A fitted sample keeps its own cluster.
        weights = (cosines - cosines[:, -1:] + 1e-6) / np.maximum(1 - cosines, 1e-7)
        votes = np.zeros((len(X), self.labels.max() + 1))
        np.add.at(votes, (np.arange(len(X))[:, None], self.labels[voters]), weights)
        return votes.argmax(axis=1)
