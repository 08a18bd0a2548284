"""One plain sentence on how a run went, and what to try next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agfrr.cluster.scores import adjusted_rand_index, clustering_accuracy
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result

GOOD = 0.95
_CHANCE = 0.05  # An adjusted Rand index that guessing gives.
_BEYOND_CHANCE = 0.3  # An adjusted Rand index that noise does not reach.
_SPLINTER = 0.1  # A cluster below this share of the average size.
_ISLANDS = 0.1  # An eigenvalue below this share of the next one.
_FAIR_SEPARATION = 0.75
_FEW_SAMPLES = 30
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


def caveat(data: Dataset, result: Result) -> Verdict | None:
    """Why no page should take these clusters at face value, if there is a reason."""
    is_single = result.labels.max() == 0
    if not looks_like_noise(data, result):
        advice = "raise Number of clusters to two or more"
        return Verdict("info", "All samples are in one cluster", advice) if is_single else None
    cause, remedy = (
        "this data is no more clustered than pure noise",
        "try another Scaling under Advanced",
    )
    if len(data.X) < _FEW_SAMPLES:
        cause = f"{len(data.X)} samples are too few to tell weak groups from chance"
        remedy = "set Number of clusters yourself" if is_single else "add more samples"
    outcome = "all are left in one cluster" if is_single else "do not rely on these clusters"
    advice = f"{cause}, so {outcome}; if you expect groups, {remedy}"
    return Verdict("warning", "No structure found", advice, lesson="noise")


def judge(data: Dataset, result: Result) -> Verdict:
    """The first thing that is wrong with the run, or else how well it did."""
    if found := caveat(data, result):
        return found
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
    if not fault and len(result.labels) < _FEW_SAMPLES:
        advice = f"{len(result.labels)} samples are few, so check them against what you know"
        return Verdict("info", f"{clusters} are only a rough guide", advice)
    if not fault and (result.separation >= GOOD or _are_islands(result)):
        advice = "see what marks each one on the Inspect page"
        return Verdict("success", f"{clusters} have few links between them", advice)
    advice, lesson = fault or ("try another number of clusters, or let Tune search", None)
    return Verdict("info", f"{clusters} are not clear-cut", advice, lesson)


def _are_islands(result: Result) -> bool:
    """Whether the data falls into this many islands, and most links keep to the clusters.

    A small cluster has fewer members than links, which lowers its separation however clear it is.
    """
    count, evidence = result.labels.max() + 1, result.prepared.evidence
    if evidence.n_clusters != count or result.separation < _FAIR_SEPARATION:
        return False
    last, following = evidence.eigenvalues[count - 1 : count + 1]
    return bool(last < _ISLANDS * following)


def _fault(result: Result) -> tuple[str, str | None] | None:
    """Advice on a setting that is visibly at fault, and its lesson."""
    settings, sizes = result.settings, np.bincount(result.labels)
    lengths = result.basis.centred_lengths
    if settings.rank < len(sizes):
        return "Rank m is below the number of clusters, so raise it", "rank"
    kept = result.basis.dropped_lengths.mean() < _SWALLOWED * lengths.mean()
    if kept and np.median(result.error_lengths) > _SWALLOWED * np.median(lengths):
        return "most of the data is left in the error E, so raise Error cost λ or lower β", "errors"
    if sizes.min() < _SPLINTER * sizes.mean():
        return "one cluster is a mere splinter, so try fewer clusters or more Neighbours", None
    return None
