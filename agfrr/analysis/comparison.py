"""AGFRR beside its relatives and two general methods, all on the same prepared data."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from agfrr import methods, pipeline
from agfrr.cluster.scores import adjusted_rand_index, all_pairs
from agfrr.core.progress import Progress, unwatched
from agfrr.methods import MethodEntry
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import Resolved, Settings

TIE = 0.005
"""Accuracies closer than this count as level."""


@dataclass(frozen=True, eq=False)
class Contender:
    """One row of a comparison: a method, or one of its variants."""

    name: str
    sentence: str
    method: MethodEntry
    changes: Mapping[str, Any] = field(default_factory=dict)

    def settings(self, current: Resolved, own: Mapping[str, Settings]) -> Settings:
        """What all methods share comes from `current`, and the rest from this method's `own`."""
        key = self.method.key
        return methods.switched(current, key, own.get(key)).changed(**self.changes)

    def reason_to_skip(self, prepared: Prepared, shared: Resolved) -> str:
        """Why this method would take too long on this data, or "" if it would not."""
        basis = prepared.basis
        kept = min(shared.n_components or basis.n_components, basis.n_components)
        most = float(f"{self.method.most_samples(kept + 1):.2g}")
        if basis.n_samples <= most:
            return ""
        return (
            f"{self.method.slow_because}, so on data like this it takes at most "
            f"{most:,.0f} samples. There are {basis.n_samples:,}."
        )


def contenders() -> dict[str, Contender]:
    """Every registered method, each followed by its variants."""
    rows = {}
    for entry in methods.METHODS.values():
        for name, (sentence, changes) in {
            entry.name: (entry.sentence, {}),
            **entry.variants,
        }.items():
            rows[name] = Contender(name, sentence, entry, changes)
    return rows


@dataclass(frozen=True, eq=False)
class Outcome:
    labels: np.ndarray
    seconds: float
    """Processor time on one core, without the shared preparation."""
    converged: bool = True
    result: Result | None = None

    @classmethod
    def of(cls, result: Result, seconds: float) -> Outcome:
        return cls(result.labels, seconds, result.solution.converged, result)


def run_method(
    prepared: Prepared, settings: Settings, on_progress: Progress = unwatched
) -> Outcome:
    started = time.thread_time()
    result = pipeline.run(prepared, settings, on_progress)
    return Outcome.of(result, time.thread_time() - started)


def agreement(labellings: list[np.ndarray]) -> np.ndarray:
    """The adjusted Rand index of every pair: 1 for the same clusters, about 0 for chance."""
    return all_pairs(adjusted_rand_index, labellings)


def verdict(accuracies: Mapping[str, float], beta: float) -> str:
    """Where AGFRR stands, and what its graph did at this β, in plain words."""
    return f"{_standing(accuracies)} {_graphs_part(accuracies['AGFRR'] - accuracies['FRR'], beta)}"


def _standing(accuracies: Mapping[str, float]) -> str:
    own = accuracies["AGFRR"]
    others = {name: value for name, value in accuracies.items() if name != "AGFRR"}
    best = max(others, key=others.__getitem__)
    level = [name for name, value in others.items() if abs(value - own) < TIE]
    if best in level:
        company = best if len(level) == 1 else f"{len(level)} other methods"
        return f"AGFRR shares first place with {company}."
    if others[best] > own:
        return f"AGFRR loses here: {best} is {_points(others[best] - own)} ahead."
    return f"AGFRR wins here, {_points(own - others[best])} ahead of {best}."


def _graphs_part(gain: float, beta: float) -> str:
    if beta == 0:
        return "With β at 0 it has no graph, and is the same as FRR."
    if abs(gain) < TIE:
        return "Its graph makes no real difference: FRR, with none, is level."
    return f"Against FRR, its graph {'gains' if gain > 0 else 'costs'} {_points(gain)}."


def _points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"
