"""Bring data to a scale at which β and λ mean the same for every data set."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from agfrr.core.vectors import largest_entry, nonzero, row_lengths


@dataclass(frozen=True, eq=False)
class Scaling:
    """x → (x − offset) / divisor, then to length one if the kind is "unit"."""

    kind: str
    offset: np.ndarray | float = 0.0
    divisor: np.ndarray | float = 1.0

    def apply(self, X: np.ndarray) -> np.ndarray:
        return self.apply_and_measure(X)[0]

    def apply_and_measure(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray | float]:
        """The scaled rows, and the length that each was divided by."""
        if self.kind != "unit":
            scaled = X - self.offset
            scaled /= self.divisor
            return scaled, 1.0
        scaled = X / self.divisor
        lengths = row_lengths(scaled)
        scaled /= nonzero(lengths)[:, None]
        return scaled, lengths


def fit_scaling(X: np.ndarray, kind: str) -> Scaling:
    """Learn the scaling of one of the kinds in `Settings.scale`, other than "auto"."""
    if kind == "none":
        return Scaling(kind)
    largest = largest_entry(X)
    if kind == "unit":
        return Scaling(kind, divisor=largest)
    spread = feature_spreads(X)
    if kind == "global":
        return Scaling(kind, divisor=largest * (float(np.linalg.norm(spread / largest)) or 1.0))
    varying = int(np.count_nonzero(spread)) or 1
    return Scaling(kind, X.mean(axis=0), np.where(spread > 0, spread * np.sqrt(varying), np.inf))


def feature_spreads(X: np.ndarray) -> np.ndarray:
    """Standard deviations that are exactly zero for features that vary by rounding alone."""
    largest = nonzero(np.abs(X).max(axis=0))
    relative = (X / largest).std(axis=0)
    return np.where(relative > 1e-12, relative * largest, 0)
