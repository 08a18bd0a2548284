"""Cut an affinity graph into clusters."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from agfrr.clustering.affinity import Affinity
from agfrr.clustering.eigenvectors import lowest_eigenpairs
from agfrr.data.scaling import unit_rows


@dataclass(frozen=True, eq=False)
class Partition:
    labels: np.ndarray
    """(n,) clusters numbered from 0, largest first."""
    eigenvalues: np.ndarray
    """The lowest of the normalised Laplacian, ascending: at least one more than the clusters."""
    embedding: np.ndarray
    """(n, n_clusters) the eigenvectors, with each row at length one."""


def spectral_partition(
    affinity: Affinity, n_clusters: int, codes: np.ndarray, seed: int = 0
) -> Partition:
    values, vectors = lowest_eigenpairs(affinity, n_clusters + 1, codes, seed)
    embedding = unit_rows(vectors[:, :n_clusters])
    labels = _lloyd(embedding, _pivoted_labels(vectors[:, :n_clusters]))
    return Partition(_largest_first(labels), values, embedding)


def _pivoted_labels(vectors: np.ndarray) -> np.ndarray:
    """Damle, Minden and Ying's assignment by pivoted QR, which needs no random restarts."""
    pivots = linalg.qr(vectors.T, mode="r", pivoting=True, check_finite=False)[1]
    left, _, right = np.linalg.svd(vectors[pivots[: vectors.shape[1]]].T)
    return np.abs(vectors @ (left @ right)).argmax(axis=1)


def _lloyd(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    for _ in range(50):
        members = np.eye(points.shape[1])[labels]
        centres = members.T @ points / np.maximum(members.sum(axis=0), 1)[:, None]
        previous, labels = labels, (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        if np.array_equal(labels, previous):
            break
    return labels


def _largest_first(labels: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
