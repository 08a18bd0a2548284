"""Random draws for the built-in data, which a stored link must reproduce in every later release."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from agfrr.core.errors import DataError

Random = np.random.RandomState


def streams(seed: int, count: int) -> list[Random]:
    """Independent streams, so that one slider does not redraw what another controls.

    NumPy promises that `RandomState` never changes, and makes no such promise for `Generator`.
    """
    return [Random([seed, number]) for number in range(count)]


def shuffled_classes(n_samples: int, n_classes: int, random: Random) -> np.ndarray:
    """Classes of equal size, as far as the numbers allow, in random order."""
    if not 1 <= n_classes <= n_samples:
        raise DataError(
            f"{n_samples} samples cannot fill {n_classes} classes. "
            "Ask for at least one class, and no more classes than samples."
        )
    return random.permutation(n_samples) % n_classes


def orthonormal(columns: np.ndarray) -> np.ndarray:
    """Gram–Schmidt, with signs that do not depend on the machine's linear algebra library."""
    basis, triangle = np.linalg.qr(columns)
    return basis * np.where(np.diag(triangle) < 0, -1, 1)


def jitter(shape: tuple[int, ...], length: float, random: Random) -> np.ndarray:
    """Gaussian rows whose root mean square length is `length`."""
    return random.standard_normal(shape) * (length / np.sqrt(shape[-1]))


def spoil(
    X: np.ndarray, noise: float, corruption: float, damage: float, random: Random
) -> np.ndarray:
    """Add noise of length `noise` to all rows of X, and of length `damage` to a share of them.

    Works in place, and returns which rows were corrupted.
    """
    X += jitter(X.shape, noise, random)
    order = random.permutation(len(X))[: round(corruption * len(X))]
    X[order] += jitter((len(order), X.shape[1]), damage, random)
    corrupted = np.zeros(len(X), dtype=bool)
    corrupted[order] = True
    return corrupted


def numbered(word: str, count: int) -> tuple[str, ...]:
    return tuple(f"{word} {number + 1}" for number in range(count))


def by_class(y: np.ndarray, n_features: int, parts: Iterable[np.ndarray]) -> np.ndarray:
    """One table from each class's samples, with the rows where `y` says."""
    X = np.empty((len(y), n_features))
    for number, part in enumerate(parts):
        X[y == number] = part
    return X
