"""Find good settings without labels. docs/tuning.md gives the rule and its reasons."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed

from agfrr import defaults, pipeline
from agfrr.prepared import Prepared
from agfrr.settings import Settings
from agfrr.threads import single_thread
from agfrr.tuning.candidates import Trial, open_settings, other_scale, trials_around
from agfrr.tuning.criteria import agreement, flatness

Progress = Callable[[float], object]
"""Called with the share done. It cancels the search by raising."""


@dataclass(frozen=True, eq=False)
class Candidate:
    settings: Settings
    """Resolved: `pipeline.run` gives `labels` from them."""
    labels: np.ndarray
    criterion: str
    """"agreement" or "flatness"."""
    score: float
    is_default: bool


def find_settings(
    X: np.ndarray, settings: Settings, on_progress: Progress | None = None
) -> list[Candidate]:
    """All that was tried, best first. Of `settings`, only what tuning leaves alone is used."""
    return search(X, pipeline.prepare(X), settings, on_progress)


@single_thread()
def search(
    X: np.ndarray,
    prepared: Prepared,
    settings: Settings,
    on_progress: Progress | None = None,
    n_jobs: int | None = None,
) -> list[Candidate]:
    """`find_settings`, given `X` prepared with automatic scaling."""
    start = pipeline.resolve(prepared, open_settings(settings))
    tasks = [delayed(_try)(prepared, trial) for trial in trials_around(prepared, start)]
    tasks.append(delayed(_try_scale)(X, other_scale(start.scale), open_settings(start)))
    tried: dict[Settings, np.ndarray] = {}
    for done, found in enumerate(Parallel(n_jobs, return_as="generator")(tasks), start=1):
        tried |= found
        if on_progress:
            on_progress(done / len(tasks))
    return _ranked(prepared, tried, start)


def _try(prepared: Prepared, trial: Trial) -> dict[Settings, np.ndarray]:
    # Every solve starts cold, so that a plain run with the same settings gives the same labels.
    solution = pipeline.solve(prepared, trial.settings)
    variants = (replace(trial.settings, affinity=kind) for kind in trial.affinities)
    return {each: pipeline.cluster(prepared, solution, each).labels for each in variants}


def _try_scale(X: np.ndarray, scale: str, settings: Settings) -> dict[Settings, np.ndarray]:
    prepared = pipeline.prepare(X, scale)
    settings = pipeline.resolve(prepared, settings)
    return _try(prepared, Trial(settings, (settings.affinity,)))


def _ranked(
    prepared: Prepared, tried: dict[Settings, np.ndarray], start: Settings
) -> list[Candidate]:
    labellings = list(tried.values())
    if defaults.is_thin(prepared.basis):
        criterion, scores = "flatness", flatness(labellings, prepared.basis)
    else:
        criterion, scores = "agreement", agreement(labellings)
    candidates = [
        Candidate(settings, labels, criterion, float(score), is_default=settings == start)
        for (settings, labels), score in zip(tried.items(), scores, strict=True)
    ]
    # Rounded, so that of equal clusterings the first tried wins: the default before any other.
    return sorted(candidates, key=lambda candidate: -round(candidate.score, 9))
