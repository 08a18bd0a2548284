"""The thin SVD of the centred data: the small space in which every solver works."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import linalg

from agfrr.core.vectors import fix_signs, nonzero, row_lengths

# Beyond this many samples *and* features, the leading components are found by random projection.
_LARGEST_EXACT = 2500
# A Gram matrix squares the singular values, so smaller ones than this are rounding error.
_RESOLUTION, _SINGLE_RESOLUTION = 3e-7, 3e-3


@dataclass(frozen=True, eq=False)
class Basis:
    """samples ≈ mean + Q · diag(singular_values) · axes, with r components."""

    samples: np.ndarray
    """(n, d) the scaled data, not centred."""
    mean: np.ndarray
    Q: np.ndarray
    """(n, r) orthonormal columns, each summing to zero."""
    singular_values: np.ndarray
    centred_lengths: np.ndarray
    """(n,) each sample's distance from the mean."""

    @property
    def n_samples(self) -> int:
        return len(self.Q)

    @property
    def n_components(self) -> int:
        return len(self.singular_values)

    @property
    def most_components(self) -> int:
        """How many the data has, whether or not this basis was cut short."""
        return len(self.spectrum)

    @cached_property
    def n_varying(self) -> int:
        """The features that are not constant."""
        return int(np.count_nonzero(np.ptp(self.samples, axis=0)))

    @cached_property
    def spectrum(self) -> np.ndarray:
        """Every component's σ². What the kept ones miss is spread evenly over the others."""
        kept, total = self.singular_values**2, self.centred_lengths @ self.centred_lengths
        if total - kept.sum() <= 1e-5 * total:
            return kept
        others = max(min(self.n_samples - 1, self.n_varying) - len(kept), 1)
        return np.append(kept, np.full(others, (total - kept.sum()) / others))

    @cached_property
    def scores(self) -> np.ndarray:
        """(n, r) the principal coordinates T = QΣ."""
        return self.Q * self.singular_values

    @cached_property
    def axes(self) -> np.ndarray:
        """(r, d) orthonormal rows."""
        return (self.Q / self.singular_values).T @ (self.samples - self.mean)

    @cached_property
    def uncentred(self) -> np.ndarray:
        """(n, r + 1) coordinates with the lengths and angles of mean + the kept components."""
        along = self.Q.T @ (self.samples @ self.mean - self.mean @ self.mean) / self.singular_values
        across = np.sqrt(max(self.mean @ self.mean - along @ along, 0))
        return np.column_stack([self.scores + along, np.full(self.n_samples, across)])

    @cached_property
    def dropped_lengths(self) -> np.ndarray:
        """(n,) the length of the part of each sample that the kept components miss."""
        squares = self.centred_lengths**2
        missing = squares - row_lengths(self.scores) ** 2
        return np.sqrt(np.where(missing > 1e-12 * squares, missing, 0))

    def leading(self, count: int | None) -> Basis:
        """The same basis cut to its first `count` components; None keeps all."""
        if count is None or count >= self.n_components:
            return self
        Q = np.ascontiguousarray(self.Q[:, :count])
        return replace(self, Q=Q, singular_values=self.singular_values[:count])


def fit_basis(samples: np.ndarray, count: int | None = None) -> Basis:
    """Decompose `samples`. Where that saves time, only the first `count` components are found."""
    mean = samples.mean(axis=0)
    centred = samples - mean
    lengths = row_lengths(centred)
    found = _leading(centred, lengths.max(), count) if count and lengths.any() else None
    Q, values = found or _components(centred)
    # The second floor is what rounding leaves of identical samples.
    floor = max(_RESOLUTION * values[0], 1e-13 * np.sqrt(len(samples)) * np.linalg.norm(mean))
    kept = np.count_nonzero(values > floor)
    Q = Q[:, :kept] - Q[:, :kept].mean(axis=0)
    return Basis(samples, mean, fix_signs(Q), values[:kept], lengths)


def _components(centred: np.ndarray, count: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Q and the singular values, from the smaller of the two Gram matrices."""
    wide = centred.shape[1] > len(centred)
    gram = centred @ centred.T if wide else centred.T @ centred
    how = {"subset_by_index": (len(gram) - count, len(gram) - 1)} if count else {"driver": "evd"}
    squares, vectors = linalg.eigh(gram, overwrite_a=True, check_finite=False, **how)
    values = np.sqrt(np.maximum(squares[::-1], 0))
    vectors = np.ascontiguousarray(vectors[:, ::-1])
    return vectors if wide else centred @ (vectors / nonzero(values)), values


def _leading(centred: np.ndarray, unit: float, count: int) -> tuple[np.ndarray, np.ndarray] | None:
    """The first components, in single precision. None if that is no faster, or too coarse."""
    size = min(centred.shape)
    if size <= 2 * count:
        return None
    single = np.divide(centred, unit, out=np.empty(centred.shape, np.float32))
    if size > _LARGEST_EXACT:
        from sklearn.utils.extmath import randomized_svd

        axes = randomized_svd(single, count, n_oversamples=count, n_iter=2, random_state=0)[2]
        return _components(centred @ axes.T)
    Q, values = _components(single, count)
    is_resolved = values[-1] > _SINGLE_RESOLUTION * values[0]
    return (Q.astype(float), values.astype(float) * unit) if is_resolved else None
