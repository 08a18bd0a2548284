"""Whether clusters survive other views of the data, and other draws of its samples."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agfrr.auto.survey import Survey
from agfrr.cluster.neighbors import spread_sample
from agfrr.cluster.scores import adjusted_rand_index

Reliability = Literal["firm", "tentative", "none"]

_DRAWS, _DRAWN_SHARE = 6, 0.7
_OTHER_VIEWS = 3
_FIRM = 0.8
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


def find_rivals(survey: Survey, labels: np.ndarray) -> tuple[list[Rival], list[Rival]]:
    """The views that come closest to the sample's `labels`, and draws in the closest of them.

    Not all views can agree: most are blind to crossing subspaces, or to faces under changing light.
    """
    n, count = len(labels), min(len(np.unique(labels)), survey.depth)
    cuts = {view: Rival(np.arange(n), survey.graph(view).cut(count)) for view in survey.views}
    closest = sorted(cuts, key=lambda view: -cuts[view].likeness(labels))[:_OTHER_VIEWS]
    random, graph = np.random.default_rng(0), survey.graph(closest[0])
    size = max(round(_DRAWN_SHARE * n), count)
    order = spread_sample(survey.X, n)  # so that the draws do not depend on the rows' order
    drawn = [order[random.permutation(n)[:size]] for _ in range(_DRAWS)]
    draws = [Rival(rows, graph.among(rows, count).cut(count)) for rows in drawn]
    return [cuts[view] for view in closest], draws


def stabilities(rivals: list[Rival], labels: np.ndarray, count: int) -> np.ndarray:
    return np.mean([rival.overlaps(labels, count).max(axis=1) for rival in rivals], axis=0)


def weigh_trust(
    survey: Survey, labels: np.ndarray, rows: np.ndarray, nearest: np.ndarray, own_links: np.ndarray
) -> Trust:
    """`rows` are the survey's samples. Each sample has its `nearest` among them, and a share
    `own_links` of its links within its cluster."""
    sampled, count = labels[rows], labels.max() + 1
    views, draws = find_rivals(survey, sampled)
    across_views, across_draws = (
        float(np.mean([rival.likeness(sampled) for rival in rivals])) for rivals in (views, draws)
    )
    votes = np.zeros((len(sampled), count))
    for rival in views + draws:
        votes[rival.rows, rival.overlaps(sampled, count).argmax(axis=0)[rival.labels]] += 1
    votes /= votes.sum(axis=1, keepdims=True)
    holds = (across_views + across_draws) / 2 >= _FIRM and len(sampled) >= FEWEST_FIRM and count > 1
    return Trust(
        "none" if not survey.has_structure else "firm" if holds else "tentative",
        across_views,
        across_draws,
        stabilities(views + draws, sampled, count),
        np.clip((votes[nearest, labels] + own_links) / 2, 0, 1),
    )


def no_trust(labels: np.ndarray) -> Trust:
    """For data too small to survey."""
    return Trust("none", 0.0, 0.0, np.zeros(labels.max() + 1), np.zeros(len(labels)))
