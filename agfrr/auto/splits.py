"""How the clusters split as their number grows, and which splits hold."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from agfrr.auto.survey import Survey
from agfrr.auto.trust import Rivals, stabilities

HOLDS = 0.75
"""The stability from which a cluster counts as one that holds."""
_LEVELS, _BEYOND = 9, 3


@dataclass(frozen=True, eq=False)
class Level:
    """The survey's samples in `count` clusters, numbered so that each lies under its parent."""

    count: int
    labels: np.ndarray
    stability: np.ndarray


def find_splits(survey: Survey, labels: np.ndarray, count: int) -> list[Level]:
    """Levels from few clusters to many, round the `count` that gave the sample its `labels`."""
    last = min(max(count + _BEYOND, _LEVELS - 1), survey.depth)
    rivals = Rivals(survey, labels, last)
    above = np.zeros(len(labels), int)
    levels = [Level(1, above, np.ones(1))]
    for each in range(max(last - _LEVELS + 1, 2), last + 1):
        above = _under(above, labels if each == count else rivals.closest.cut(each))
        views, draws = rivals.of(above)
        levels.append(Level(each, above, stabilities(views + draws, above, above.max() + 1)))
    return levels


def _under(above: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """`labels` renumbered in the order of their samples' mean place `above`."""
    labels = np.unique(labels, return_inverse=True)[1]
    places = np.bincount(labels, above) / np.bincount(labels)
    return np.argsort(np.argsort(places, kind="stable"))[labels]
