"""The outcome of one run, and what follows from it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.auto.survey import Survey
from agfrr.auto.trust import Trust, no_trust, weigh_trust
from agfrr.cluster.affinity import build_affinity, codes_as_seen
from agfrr.cluster.graph import Affinity
from agfrr.cluster.neighbors import nearest_cosines, search_cosines, search_squares
from agfrr.cluster.refine import refine
from agfrr.cluster.spectral import Partition, spectral_partition
from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.core.vectors import row_lengths
from agfrr.methods import MethodEntry, entry_of
from agfrr.pipeline.prepared import Prepared, Rows
from agfrr.prepare.basis import Basis
from agfrr.prepare.scaled import Scaled
from agfrr.prepare.scaling import Scaling
from agfrr.prepare.whitening import plain_codes
from agfrr.settings import Resolved

_TIE_BREAK = 0.1
_OTHER_COUNTS = 3


@dataclass(eq=False)
class Result:
    settings: Resolved
    prepared: Prepared
    rows: Rows
    scaled: Scaled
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
        kind, n_neighbors = self._affinity_kind, self.settings.n_neighbors
        return build_affinity(self.solution, kind, n_neighbors, self.rows.counts)

    @cached_property
    @single_thread()
    def partition(self) -> Partition:
        settings, kind, points = self.settings, self._affinity_kind, self.solution.points
        # Identical rows share a cluster, even if that leaves fewer clusters than were asked for.
        count = min(settings.n_clusters, len(points)) if self.basis.n_components else 1
        cut = spectral_partition(
            self.affinity, count, codes_as_seen(points, kind), settings.random_state
        )
        if settings.refine == "off" or kind in ("directions", "sharp"):
            return cut
        return refine(cut, self.affinity, points, self.rows.counts)

    @property
    def sees_features(self) -> bool:
        """Whether `basis`, `scaling` and E have the data's own columns, and not derived ones."""
        return self.prepared.derived is None

    @property
    def scaling(self) -> Scaling:
        return self.scaled.scaling

    @cached_property
    @single_thread()
    def outlier_scores(self) -> np.ndarray:
        """(n,) `error_lengths` in proportion to the samples as given.

        Scaling to equal length blows up a short sample's noise, which does not make it an outlier.
        Where Z rebuilds samples exactly, as it does in few features, `_oddness` breaks the tie.
        A row far from all others is one too, however well scaling and screening have tamed it.
        """
        scores = np.hypot(self._misfits, self.scaled.remoteness(self.prepared.X))
        derived = self.prepared.derived
        return np.hypot(scores, derived.missed) if derived else scores

    @property
    def _misfits(self) -> np.ndarray:
        scores = np.maximum(self.error_lengths, _TIE_BREAK * self._oddness())
        return scores * self.scaled.relative_lengths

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

    @cached_property
    @single_thread()
    def trust(self) -> Trust:
        """Whether to rely on the clusters, on each of them, and on each sample's place."""
        if self.prepared.is_smeared or not self.prepared.can_be_surveyed:
            return no_trust(self.labels)
        rows, points = self.surveyed_rows, self.solution.points
        nearest = _nearest(points, points[rows], 1, self._affinity_kind)[1][:, 0]
        nearest[rows] = np.arange(len(rows))
        own_links = self.link_shares[np.arange(len(points)), self.labels]
        return weigh_trust(self.survey, self.labels, rows, nearest, own_links)

    @property
    def surveyed_rows(self) -> np.ndarray:
        """The survey numbers distinct rows: these are the first copies of its sample."""
        rows, copies = self.survey.rows, self.prepared.screened.copies
        return rows if copies is None else np.unique(copies, return_index=True)[1][rows]

    @property
    def survey(self) -> Survey:
        return self.prepared.survey(self.settings.n_clusters)

    @property
    @single_thread()
    def has_structure(self) -> bool:
        """False if the data is no more clustered than noise, whatever the labels look like."""
        prepared = self.prepared
        return prepared.can_be_surveyed and not prepared.is_smeared and self.survey.has_structure

    @property
    @single_thread()
    def count_was_cut_short(self) -> bool:
        """Whether there are as many clusters as a survey can count, and signs of more."""
        if not self.prepared.can_be_surveyed:
            return False
        return self.settings.n_clusters == self.survey.depth and self.survey.is_too_shallow

    @property
    @single_thread()
    def other_counts(self) -> list[int]:
        """The numbers of clusters that the data suggests most, besides this result's own."""
        found = self.survey.counts_found if self.prepared.can_be_surveyed else {}
        return [count for count in found if count != self.settings.n_clusters][:_OTHER_COUNTS]

    @single_thread()
    def predict(self, X: Any) -> np.ndarray:
        """The cluster of each new sample, given in the units of the original data.

        Its nearest fitted samples vote, in the components that the rank keeps and as the affinity
        sees them. A method that finds clusters itself has its own rule.
        """
        settings, limits, derived = self.settings, self.rows.limits, self.prepared.derived
        if derived:
            X = derived.project(X)
        elif sparse.issparse(X):  # as wide as the dense data that was fitted
            X = X.toarray()
        if derived and settings.context:
            # A new sample has no neighbours, so it takes those of the fitted one most like it.
            X = derived.X[search_squares(X, derived.alone, 1)[1][:, 0]]
        centred = self.scaling.apply(limits.apply(X) if limits else X) - self.basis.mean
        if assign := self.solution.assign:
            return assign(centred @ self.basis.axes.T)
        basis = self.basis.leading(max(settings.rank - 1, 1))
        new, fitted = (
            plain_codes(basis, settings.whitening, settings.rank, whitened)
            for whitened in (centred @ basis.axes.T / basis.singular_values, basis.Q)
        )
        if settings.affinity == "directions":
            new[:, 0] = fitted[:, 0] = 0
        gaps, voters = _nearest(new, fitted, 2 * settings.n_neighbors, settings.affinity)
        # As in the affinity, the farthest voter has no say. A fitted sample keeps its own cluster.
        weights = (gaps[:, -1:] - gaps + 1e-6) / np.maximum(gaps, 1e-7)
        votes = np.zeros((len(X), self.labels.max() + 1))
        np.add.at(votes, (np.arange(len(X))[:, None], self.labels[voters]), weights)
        return votes.argmax(axis=1)


def _nearest(
    queries: np.ndarray, points: np.ndarray, count: int, kind: str
) -> tuple[np.ndarray, np.ndarray]:
    """How far each query's nearest `points` are, from 0 to about 1, and which they are."""
    if kind in ("distances", "wide"):
        squares, found = search_squares(queries, points, count)
        return squares / (squares[:, -1:] + 1e-30), found
    cosines, found = search_cosines(queries, points, count, signed=False)
    return 1 - cosines, found
