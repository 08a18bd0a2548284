"""The thin SVD of the centred data: the small space in which every solver works."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import linalg

from agfrr.core.vectors import fix_signs, row_lengths

# Beyond this many samples *and* features, only the leading components are computed.
_LARGEST_EXACT = 2500
_LEADING = 600
# A Gram matrix squares the singular values, so smaller ones than this are rounding error.
_RESOLUTION = 3e-7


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


def is_huge(samples: np.ndarray) -> bool:
    return min(samples.shape) > _LARGEST_EXACT


def fit_basis(samples: np.ndarray, *, whole: bool = False) -> Basis:
    """Decompose `samples`. Data that `is_huge` keeps only leading components, unless `whole`."""
    mean = samples.mean(axis=0)
    centred = samples - mean
    lengths = row_lengths(centred)
    if is_huge(samples) and not whole:
        centred = centred @ _leading_axes(centred, _LEADING)
    wide = centred.shape[1] > len(centred)
    squares, vectors = linalg.eigh(
        centred @ centred.T if wide else centred.T @ centred, driver="evd", check_finite=False
    )
    values = np.sqrt(np.maximum(squares[::-1], 0))
    # The second floor is what rounding leaves of identical samples.
    floor = max(_RESOLUTION * values[0], 1e-13 * np.sqrt(len(samples)) * np.linalg.norm(mean))
    values = values[values > floor]
    vectors = np.ascontiguousarray(vectors[:, ::-1][:, : len(values)])
    Q = vectors if wide else centred @ (vectors / values)
    Q -= Q.mean(axis=0)
    return Basis(samples, mean, fix_signs(Q), values, lengths)


def sketch_basis(samples: np.ndarray, count: int) -> Basis:
    """Only about the first `count` components, in single precision: several times faster."""
    size = min(samples.shape)
    if size <= 2 * count:
        return fit_basis(samples)
    mean = samples.mean(axis=0)
    centred = (samples - mean).astype(np.float32)
    wide = centred.shape[1] > len(centred)
    squares, vectors = linalg.eigh(
        centred @ centred.T if wide else centred.T @ centred,
        subset_by_index=(size - count, size - 1),
        check_finite=False,
    )
    kept = np.flatnonzero(squares > 1e-6 * squares[-1])[::-1]
    values, vectors = np.sqrt(squares[kept]), vectors[:, kept]
    Q = vectors if wide else centred @ (vectors / values)
    lengths = row_lengths(centred).astype(float)
    return Basis(samples, mean, fix_signs(Q - Q.mean(axis=0)), values.astype(float), lengths)


def _leading_axes(centred: np.ndarray, count: int) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    return randomized_svd(centred, count, n_iter=2, random_state=0, transpose=False)[2].T
