"""The data as it was given, and which features are derived from it. See docs/scenes.md."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from scipy import sparse

from agfrr.auto.context import choose_context
from agfrr.core.threads import single_thread
from agfrr.prepare.counts import are_counts
from agfrr.prepare.derived import Derived, reduce_dense, reduce_sparse
from agfrr.settings import AUTO, Settings

# Sparse data gets the first of these numbers of components that is enough for the settings.
COMPONENTS = (30, 100, 300, 600)
_SMOOTHED_COMPONENTS = 20


class Derivation(NamedTuple):
    scale: str = AUTO
    context: float = 0.0
    n_components: int = 0
    """0 where the methods see the data's own features."""


@dataclass(frozen=True, eq=False)
class Source:
    X: Any
    """Dense or sparse."""
    links: sparse.csr_array | None = None
    """Which samples are neighbours in space or time."""
    _reduced: dict[tuple[str, int], Derived] = field(default_factory=dict, repr=False)

    @cached_property
    def _usual_scale(self) -> str:
        if are_counts(self.X):
            return "counts"
        return "unit" if sparse.issparse(self.X) else "standard"

    @cached_property
    @single_thread()
    def usual_context(self) -> float:
        """What "auto" stands for: 0 unless neighbours are alike."""
        if self.links is None:
            return 0.0
        return choose_context(self._reduce(self._usual_scale, _SMOOTHED_COMPONENTS).X, self.links)

    def derivation(self, settings: Settings) -> Derivation:
        scale = self._usual_scale if settings.scale == AUTO else settings.scale
        context = self.usual_context if settings.context == AUTO else settings.context
        if context and self.links is not None:
            return Derivation(scale, float(context), _SMOOTHED_COMPONENTS)
        if scale != "counts" and not sparse.issparse(self.X):
            return Derivation()
        rank = 1 if settings.rank == AUTO else settings.rank
        kept = 1 if settings.n_components == AUTO else settings.n_components or COMPONENTS[-1]
        needed = min(max(rank - 1, kept), COMPONENTS[-1])
        return Derivation(scale, 0.0, next(count for count in COMPONENTS if count >= needed))

    @single_thread()
    def derive(self, how: Derivation) -> Derived:
        reduced = self._reduce(how.scale, how.n_components)
        return reduced.with_surroundings(self.links, how.context) if how.context else reduced

    def _reduce(self, scale: str, count: int) -> Derived:
        if (scale, count) not in self._reduced:
            reduce = reduce_sparse if scale == "counts" or sparse.issparse(self.X) else reduce_dense
            self._reduced[scale, count] = reduce(self.X, scale, count)
        return self._reduced[scale, count]
