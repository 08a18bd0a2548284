"""Find good settings without labels. docs/tuning.md gives the rule and its reasons."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from agfrr import pipeline
from agfrr.auto.criteria import evenness
from agfrr.cluster.spectral import leak
from agfrr.core.progress import Progress, unwatched
from agfrr.core.threads import single_thread
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import Resolved, Settings
from agfrr.tuning.candidates import Trial, open_settings, plan_trials
from agfrr.tuning.criteria import judge

DEFAULTS_LEAD = {"agreement": 0.03, "flatness": 0.001}
"""Scores are rough guides, so a rival must beat the defaults by this share."""

_APART, _EVEN = 0.1, 0.8

Tried = dict[Resolved, tuple[np.ndarray, bool]]


@dataclass(frozen=True, eq=False)
class Candidate:
    settings: Resolved
    """`pipeline.run` gives `labels` from them."""
    labels: np.ndarray
    criterion: str
    """What `score` measures: "agreement" or "flatness"."""
    score: float
    is_default: bool
    is_apart: bool = False
    """Whether the clusters are islands of similar size, which outweighs any score."""
    default_is_firm: bool = False
    """If so, the automatic settings come first whatever the scores."""


def find_settings(
    X: Any, settings: Settings, on_progress: Progress = unwatched, connectivity: Any = None
) -> list[Candidate]:
    """All that was tried, best first. Of `settings`, only what tuning leaves alone is used."""
    return search(pipeline.prepare(X, connectivity=connectivity), settings, on_progress)


@single_thread()
def search(
    prepared: Prepared,
    settings: Settings,
    on_progress: Progress = unwatched,
    n_jobs: int | None = None,
) -> list[Candidate]:
    """`find_settings`, on data that is prepared."""
    start = pipeline.resolve(prepared, open_settings(settings))
    prepared = prepared.seen_with(start)
    trials, done = plan_trials(prepared, start), 0

    # Reporting from inside each solve lets a long one be cancelled.
    def on_step(_: float) -> None:
        on_progress(done / len(trials))

    tasks = [delayed(_try)(prepared, trial, on_step) for trial in trials]
    tried: Tried = {}
    for found in Parallel(n_jobs, return_as="generator")(tasks):
        tried |= found
        done += 1
    return _ranked(prepared, tried, start)


def _try(prepared: Prepared, trial: Trial, on_step: Progress) -> Tried:
    # Every solve starts cold, so that a plain run with the same settings gives the same labels.
    solution = pipeline.solve(prepared, trial.settings, on_step)
    variants = (replace(trial.settings, affinity=kind) for kind in trial.affinities)
    results = (pipeline.cluster(prepared, solution, each) for each in variants)
    return {result.settings: (result.labels, _is_apart(result)) for result in results}


def _is_apart(result: Result) -> bool:
    count, values = result.settings.n_clusters, result.partition.eigenvalues
    if result.settings.affinity != "distances" or not 1 < count < len(values):
        return False
    is_tight = leak(result.affinity, result.labels) < _APART * values[count] - 1e-6
    return bool(is_tight and evenness(result.labels, count) > _EVEN)


def _ranked(prepared: Prepared, tried: Tried, start: Settings) -> list[Candidate]:
    criterion, scores = judge([labels for labels, _ in tried.values()], prepared, start)
    lead = DEFAULTS_LEAD[criterion] * abs(scores[0])
    # Only the fit of a subspace model is a better guide than a result that is already firm.
    is_flat = criterion == "flatness"
    stays = not is_flat and pipeline.run(prepared, start).trust.reliability == "firm"
    candidates = [
        Candidate(settings, labels, criterion, float(score), settings == start, apart, stays)
        for (settings, (labels, apart)), score in zip(tried.items(), scores, strict=True)
    ]

    def place(each: Candidate) -> tuple[bool, bool, float]:
        # Rounded, so that of equal clusterings the first tried wins: the default before any other.
        score = round(each.score + lead * each.is_default, 9)
        return not (stays and each.is_default), is_flat or not each.is_apart, -score

    return sorted(candidates, key=place)
