"""One plain sentence on how a run went, and what to try next. Only firm clusters get a green."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agfrr.auto.criteria import evenness
from agfrr.auto.trust import FEWEST_FIRM, LOPSIDED
from agfrr.cluster.scores import score_labels
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result

GOOD = 0.95
RELIABILITY = {
    "firm": "The clusters are firm: other views of the data and random parts of it give much the "
    "same ones.",
    "tentative": "The clusters are tentative: the data has structure, but other views and random "
    "parts of it do not single out these clusters.",
    "none": "Do not rely on these clusters: data with the same values and no groups gives ones "
    "that are as clear.",
}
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
    return data.truth is None or score_labels(data.truth, result.labels).ari < _BEYOND_CHANCE


def caveat(data: Dataset, result: Result) -> Verdict | None:
    """Why no page should take these clusters at face value, if there is a reason."""
    is_single = result.labels.max() == 0
    if not looks_like_noise(data, result):
        advice = "raise Number of clusters to two or more"
        return Verdict("info", "All samples are in one cluster", advice) if is_single else None
    cause = "data with the same values and no groups looks just as clustered"
    remedy = "set Number of clusters yourself" if is_single else "leave out unrelated features"
    if (count := _distinct(result)) < FEWEST_FIRM:
        different = "different " if count < len(result.labels) else ""
        cause = f"{count} {different}samples are too few to tell weak groups from chance"
        remedy = remedy if is_single else "add more samples"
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
    if result.count_was_cut_short:
        finding = f"The count stopped at {result.settings.n_clusters} clusters"
        return Verdict("info", finding, "there seem to be more, so raise Number of clusters")
    return _judge_trust(result) if data.truth is None else _judge_accuracy(data.truth, result)


def _judge_accuracy(classes: np.ndarray, result: Result) -> Verdict:
    scores, known = score_labels(classes, result.labels), classes[classes >= 0]
    count = len(known)
    wrong = round((1 - scores.accuracy) * count)
    if scores.accuracy >= GOOD:
        finding = f"{count - wrong:,} of {count:,} samples are in the right cluster"
        advice = "move a slider to see what it changes, or open Inspect to see what went astray"
        if not wrong:
            finding = "Every sample is in the right cluster"
            advice = "move a slider to see what it takes to break that"
        if result.trust.reliability == "firm":
            return Verdict("success", finding, advice)
        return Verdict("info", finding, "without the classes, the data alone would not confirm it")
    finding = f"{wrong:,} of {count:,} samples {'is' if wrong == 1 else 'are'} in the wrong cluster"
    n_classes, n_clusters = len(np.unique(known)), result.labels.max() + 1
    if n_classes != n_clusters:
        advice = f"there are {n_classes} classes but {n_clusters} clusters, so try {n_classes}"
        return Verdict("info", finding, advice, lesson="wrong-count")
    return Verdict("info", finding, *(_fault(result) or _next_step(scores.ari)))


def _next_step(adjusted_rand: float) -> tuple[str, str | None]:
    if adjusted_rand > _CHANCE:
        return "let Tune search for other settings", None
    return (
        "that is no better than chance, so the classes may not be subspaces; if Reset does not "
        "help, see whether another method does on the Compare page"
    ), "rings"


def _judge_trust(result: Result) -> Verdict:
    clusters = f"The {result.labels.max() + 1} clusters"
    if result.trust.reliability == "firm":
        advice = "other views and random parts of the data agree; see what marks each on Inspect"
        return Verdict("success", f"{clusters} are firm", advice)
    advice = "other clusters fit the data about as well, so try another number, or let Tune search"
    if evenness(result.labels, result.labels.max() + 1) <= LOPSIDED:
        advice = "they only set a few samples apart, so try more clusters to divide the rest"
    if (count := _distinct(result)) < FEWEST_FIRM:
        advice = f"{count} samples are few, so check them against what you know"
    return Verdict("info", f"{clusters} are tentative", *(_fault(result) or (advice, None)))


def _distinct(result: Result) -> int:
    return result.prepared.screened.X.shape[0]


def _fault(result: Result) -> tuple[str, str | None] | None:
    """Advice on a setting that is visibly at fault, and its lesson."""
    sizes, lengths = np.bincount(result.labels), result.basis.centred_lengths
    if "WV" in result.method.shows:
        if result.settings.rank < min(len(sizes), result.scaled.basis.most_components + 1):
            return "Rank m is below the number of clusters, so raise it", "rank"
        kept = result.basis.dropped_lengths.mean() < _SWALLOWED * lengths.mean()
        if kept and np.median(result.error_lengths) > _SWALLOWED * np.median(lengths):
            advice = "most of the data is left in the error E, so raise Error cost λ or lower β"
            return advice, "errors"
    if sizes.min() < _SPLINTER * sizes.mean() and evenness(result.labels, len(sizes)) > LOPSIDED:
        return "one cluster is a mere splinter, so try fewer clusters", None
    return None
