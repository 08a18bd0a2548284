"""Whether clusters survive other views of the data, and other draws of its samples."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agfrr.auto.criteria import evenness
from agfrr.auto.survey import Survey
from agfrr.auto.views import Graph
from agfrr.cluster.scores import adjusted_rand_index

Reliability = Literal["firm", "tentative", "none"]

_OTHER_VIEWS = 3
_FIRM = 0.85
_CLEAR_GAP = 1.4
LOPSIDED = 0.45
"""Below this evenness a few samples were set apart, which says nothing about all the others."""
FEWEST_FIRM = 30
"""With fewer distinct samples, chance makes clusters that look as good as real ones."""


@dataclass(frozen=True, eq=False)
class Trust:
    reliability: Reliability
    across_views: float
    """The mean adjusted Rand index with the closest views' clusters."""
    across_draws: float
    """The same with the clusters of random parts of the samples."""
    stability: np.ndarray
    """(n_clusters,) each cluster's mean overlap (Jaccard) with its best match in all of these."""
    confidence: np.ndarray
    """(n,) from 0 to 1: how surely each sample belongs where it was put."""


@dataclass(frozen=True, eq=False)
class Rival:
    """Another clustering of some `rows` of a survey's sample."""

    rows: np.ndarray
    labels: np.ndarray

    def likeness(self, labels: np.ndarray) -> float:
        return max(adjusted_rand_index(labels[self.rows], self.labels), 0.0)

    def overlaps(self, labels: np.ndarray, count: int) -> np.ndarray:
        """(count, its own count) the Jaccard index of each two clusters."""
        both = np.zeros((count, self.labels.max() + 1))
        np.add.at(both, (labels[self.rows], self.labels), 1)
        return both / np.maximum(both.sum(axis=0) + both.sum(axis=1)[:, None] - both, 1)


class Rivals:
    """Other clusterings of a survey's sample, to hold `labels` of up to `most` clusters against."""

    def __init__(self, survey: Survey, labels: np.ndarray, most: int) -> None:
        self._survey = survey
        self._most = min(most, survey.depth)
        self.closest = self._by_likeness(labels)[0][0]
        self._draws = self.closest.draws(self._most + 1)

    def of(self, labels: np.ndarray) -> tuple[list[Rival], list[Rival]]:
        """The views that come closest to `labels`, and the random draws in the closest view.

        Not all views can agree: most are blind to crossing subspaces, or to changing light.
        """
        views = [rival for _, rival in self._by_likeness(labels)[:_OTHER_VIEWS]]
        return views, [Rival(rows, graph.cut(self._count(labels))) for rows, graph in self._draws]

    def _count(self, labels: np.ndarray) -> int:
        return min(len(np.unique(labels)), self._most)

    def _by_likeness(self, labels: np.ndarray) -> list[tuple[Graph, Rival]]:
        graphs, rows = map(self._survey.graph, self._survey.views), np.arange(len(labels))
        cuts = [(graph, Rival(rows, graph.cut(self._count(labels)))) for graph in graphs]
        return sorted(cuts, key=lambda pair: -pair[1].likeness(labels))


def stabilities(rivals: list[Rival], labels: np.ndarray, count: int) -> np.ndarray:
    return np.mean([rival.overlaps(labels, count).max(axis=1) for rival in rivals], axis=0)


def weigh_trust(
    survey: Survey, labels: np.ndarray, rows: np.ndarray, nearest: np.ndarray, own_links: np.ndarray
) -> Trust:
    """`rows` are the survey's samples. Each sample has its `nearest` among them, and a share
    `own_links` of its links within its cluster."""
    sampled, count = labels[rows], labels.max() + 1
    rivals = Rivals(survey, sampled, count)
    views, draws = rivals.of(sampled)
    across_views, across_draws = (
        float(np.mean([rival.likeness(sampled) for rival in group])) for group in (views, draws)
    )
    votes = np.zeros((len(sampled), count))
    for rival in views + draws:
        votes[rival.rows, rival.overlaps(sampled, count).argmax(axis=0)[rival.labels]] += 1
    votes /= votes.sum(axis=1, keepdims=True)
    is_found_again = (across_views + across_draws) / 2 >= _FIRM
    is_telling = len(sampled) >= FEWEST_FIRM and evenness(labels, count) > LOPSIDED
    holds = is_found_again and is_telling and _has_gap(rivals.closest, count)
    return Trust(
        "none" if not survey.has_structure else "firm" if holds else "tentative",
        across_views,
        across_draws,
        stabilities(views + draws, sampled, count),
        np.clip((votes[nearest, labels] + own_links) / 2, 0, 1),
    )


def _has_gap(graph: Graph, count: int) -> bool:
    """One long cloud is cut in the same place every time, but no more easily than once more."""
    values = graph.eigenvalues + 1e-4
    return 1 < count < len(values) and bool(values[count] > _CLEAR_GAP * values[count - 1])


def no_trust(labels: np.ndarray) -> Trust:
    """For data too small to survey."""
    return Trust("none", 0.0, 0.0, np.zeros(labels.max() + 1), np.zeros(len(labels)))
