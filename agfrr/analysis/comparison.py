"""The rows of a comparison, and one run of one of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from agfrr import methods, pipeline
from agfrr.cluster.scores import Scores, score_labels
from agfrr.core.progress import Progress, unwatched
from agfrr.methods import MethodEntry
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.pipeline.stages import Cache, uncached
from agfrr.settings import Resolved, Settings


@dataclass(frozen=True, eq=False)
class Contender:
    """One row of a comparison: a method, or one of its variants."""

    name: str
    sentence: str
    method: MethodEntry
    changes: Mapping[str, Any] = field(default_factory=dict)

    def settings(self, current: Settings, own: Mapping[str, Settings]) -> Settings:
        """What all methods share comes from `current`, and the rest from this method's `own`.

        Settings that amount to a variant belong to that variant's row. The others undo them.
        """
        key = self.method.key
        settings = methods.switched(current, key, own.get(key))
        if row_name(settings) == self.name:
            return settings
        parameters = methods.parameters_of(key)
        undone = {
            name: parameters[name].default
            for changes in _variants_in(settings).values()
            for name in changes
        }
        return settings.changed(**undone | dict(self.changes))

    def reason_to_skip(self, n_samples: int, n_components: int) -> str:
        """Why this method would take too long on such data, or "" if it would not."""
        most = float(f"{self.method.most_samples(n_components + 1):.2g}")
        if n_samples <= most:
            return ""
        return (
            f"{self.method.slow_because or 'It is slow'}, so on data like this it takes at most "
            f"{most:,.0f} samples. There are {n_samples:,}."
        )


def contenders() -> dict[str, Contender]:
    """Every registered method, each followed by its variants."""
    rows = {}
    for entry in methods.METHODS.values():
        rows[entry.name] = Contender(entry.name, entry.sentence, entry)
        for name, (sentence, changes) in entry.variants.items():
            rows[name] = Contender(name, sentence, entry, changes)
    return rows


def row_name(settings: Settings) -> str:
    """The row that runs with just these settings."""
    return next(iter(_variants_in(settings)), methods.entry_of(settings).name)


def _variants_in(settings: Settings) -> dict[str, Mapping[str, Any]]:
    values = methods.values_of(settings).items()
    variants = methods.entry_of(settings).variants
    return {name: changes for name, (_, changes) in variants.items() if changes.items() <= values}


@dataclass(frozen=True, eq=False)
class Trial:
    """What a comparison keeps of one method's result with one seed."""

    settings: Resolved
    labels: np.ndarray
    scores: Scores | None
    seconds: float
    converged: bool

    @classmethod
    def of(cls, result: Result, truth: np.ndarray | None) -> Trial:
        scores = None if truth is None else score_labels(truth, result.labels)
        return cls(
            result.settings, result.labels, scores, result.seconds, result.solution.converged
        )


def run_seed(
    prepared: Prepared,
    settings: Settings,
    number: int,
    on_progress: Progress = unwatched,
    cache: Cache = uncached,
) -> Result:
    """With the seed that comes `number` after that of `settings`.

    What is automatic is chosen once, so with a `cache` a further seed only cuts a Z again.
    """
    if number:
        resolved = pipeline.resolve_with(cache, prepared, settings)
        settings = resolved.changed(random_state=resolved.random_state + number)
    return pipeline.run(prepared, settings, on_progress, cache)


class Memory(dict[Hashable, Any]):
    """A `Cache` that forgets nothing."""

    def __call__(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        if key not in self:
            self[key] = compute()
        return self[key]


def count_classes(truth: np.ndarray) -> int:
    return len(np.unique(truth[truth >= 0]))
