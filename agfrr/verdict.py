"""One plain sentence on how a run went, and what to try next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agfrr.clustering.scores import adjusted_rand_index, clustering_accuracy
from agfrr.data.dataset import Dataset
from agfrr.result import Result

GOOD = 0.95
_CHANCE = 0.05  # An adjusted Rand index that guessing gives.
_BEYOND_CHANCE = 0.3  # An adjusted Rand index that noise does not reach.
_SPLINTER = 0.1  # A cluster below this share of the average size.
_SWALLOWED = 0.8  # An error above this share of a sample's length.


@dataclass(frozen=True)
class Verdict:
    tone: Literal["success", "info", "warning"]
    finding: str
    advice: str
    lesson: str | None = None
    """The slug of the lesson that explains it."""


def looks_like_noise(data: Dataset, result: Result) -> bool:
    """Whether no structure was found, unless the true classes show that there is some."""
    if result.has_structure:
        return False
    return data.y is None or adjusted_rand_index(data.y, result.labels) < _BEYOND_CHANCE


def judge(data: Dataset, result: Result) -> Verdict:
    """The first thing that is wrong with the run, or else how well it did."""
    if looks_like_noise(data, result):
        return Verdict(
            "warning",
            "No structure found",
            "this data is no more clustered than pure noise, so do not rely on any clusters "
            "below; if you expect groups, try another Scaling under Advanced",
            lesson="noise",
        )
    if result.labels.max() == 0:
        return Verdict("info", "All samples are in one cluster", "ask for two or more")
    if not result.solution.converged:
        return Verdict(
            "warning",
            "The solver stopped before it converged",
            "raise “Most iterations” under Advanced",
        )
    if data.y is None:
        return _judge_links(result)
    return _judge_accuracy(data.y, result)


def _judge_accuracy(classes: np.ndarray, result: Result) -> Verdict:
    accuracy, count = clustering_accuracy(classes, result.labels), len(classes)
    wrong = round((1 - accuracy) * count)
    finding = f"{wrong:,} of {count:,} samples {'is' if wrong == 1 else 'are'} in the wrong cluster"
    if accuracy >= GOOD:
        if not wrong:
            advice = "lower Rank m or raise Smoothing β to see what it takes to break that"
            return Verdict("success", "Every sample is in the right cluster", advice)
        finding = f"{count - wrong:,} of {count:,} samples are in the right cluster"
        advice = "move a slider to see what it changes, or open Inspect to see what went astray"
        return Verdict("success", finding, advice)
    n_classes, n_clusters = len(np.unique(classes)), result.labels.max() + 1
    if n_classes != n_clusters:
        advice = f"there are {n_classes} classes but {n_clusters} clusters, so try {n_classes}"
        return Verdict("info", finding, advice, lesson="wrong-count")
    advice, lesson = _fault(result) or _next_step(classes, result)
    return Verdict("info", finding, advice, lesson)


def _next_step(classes: np.ndarray, result: Result) -> tuple[str, str | None]:
    if adjusted_rand_index(classes, result.labels) > _CHANCE:
        return "try another Rank m, or let Tune search", None
    return (
        "that is no better than chance, so the classes may not be subspaces; if Reset does not "
        "help, see whether another method does on the Compare page"
    ), "rings"


def _judge_links(result: Result) -> Verdict:
    clusters = f"The {result.labels.max() + 1} clusters"
    fault = _fault(result)
    if result.separation >= GOOD and not fault:
        advice = "see what marks each one on the Inspect page"
        return Verdict("success", f"{clusters} have few links between them", advice)
    advice, lesson = fault or ("try another number of clusters, or let Tune search", None)
    return Verdict("info", f"{clusters} are not clear-cut", advice, lesson)


def _fault(result: Result) -> tuple[str, str | None] | None:
    """Advice on a setting that is visibly at fault, and its lesson."""
    settings, sizes = result.settings, np.bincount(result.labels)
    lengths = result.basis.centred_lengths
    if int(settings.rank) < len(sizes):
        return "Rank m is below the number of clusters, so raise it", "rank"
    kept = result.basis.dropped_lengths.mean() < _SWALLOWED * lengths.mean()
    if kept and np.median(result.error_lengths) > _SWALLOWED * np.median(lengths):
        return "most of the data is left in the error E, so raise Error cost λ or lower β", "errors"
    if sizes.min() < _SPLINTER * sizes.mean():
        return "one cluster is a mere splinter, so try fewer clusters or more Neighbours", None
    return None
