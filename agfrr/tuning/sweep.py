"""A grid of settings over two of β, λ and rank."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from agfrr import pipeline
from agfrr.pipeline.prepared import Prepared
from agfrr.settings import AUTO, Settings

PAIRS = (("rank", "beta"), ("lam", "beta"), ("rank", "lam"))
_BETAS = (0.0, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)
# Multiples of the automatic value.
_LAMS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_RANKS = (0.2, 0.35, 0.5, 0.7, 1, 1.4, 2)


@dataclass(frozen=True)
class Sweep:
    base: Settings
    """What all cells share. It is the same wherever the two sliders stand."""
    names: tuple[str, str]
    columns: tuple[Any, ...]
    rows: tuple[Any, ...]

    def __len__(self) -> int:
        return len(self.columns) * len(self.rows)

    def values(self, cell: int) -> dict[str, Any]:
        """The two settings of a cell. Cells are numbered along the rows."""
        row, column = divmod(cell, len(self.columns))
        return dict(zip(self.names, (self.columns[column], self.rows[row]), strict=True))

    def settings(self, cell: int) -> Settings:
        return self.base.changed(**self.values(cell))

    def cell_of(self, resolved: Settings) -> int | None:
        """The cell that holds these settings, if any does."""
        wanted = {name: getattr(resolved, name) for name in self.names}
        return next((cell for cell in range(len(self)) if self.values(cell) == wanted), None)


def plan_sweep(prepared: Prepared, settings: Settings, names: tuple[str, str]) -> Sweep:
    """A grid around the automatic values, with all other `settings` held."""
    automatic = pipeline.resolve(prepared, settings.changed(rank=AUTO, lam=AUTO))
    highest = pipeline.full_basis(prepared, automatic).most_components + 1
    ranks = {min(max(round(automatic.rank * share), 1), highest) for share in _RANKS}
    axes: dict[str, tuple[Any, ...]] = {
        "beta": _BETAS,
        "lam": tuple(max(float(f"{automatic.lam * share:.2g}"), 1e-9) for share in _LAMS),
        "rank": tuple(sorted(ranks)),
    }
    base = settings.changed(**{name: axes[name][0] for name in names})
    return Sweep(base, names, axes[names[0]], axes[names[1]])
