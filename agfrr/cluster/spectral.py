"""Cut an affinity graph into clusters."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components

from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.cluster.graph import Affinity
from agfrr.cluster.kmeans import kmeans
from agfrr.cluster.neighbors import spread_sample
from agfrr.core.vectors import in_order_of_appearance, membership, unit_rows

_DIFFUSION_TIME = 2.0
# After a gap this clear, later eigenvectors fade fast: they would split the largest cluster.
_CLEAR_GAP = 4
# Past this eigenvalue a graph has no splinters, and its later eigenvectors are only noise.
_WELL_MIXED = 0.5
_LANDMARKS = 128


@dataclass(frozen=True, eq=False)
class Partition:
    labels: np.ndarray
    """(n,) clusters numbered from 0 in order of first appearance."""
    eigenvalues: np.ndarray
    """The lowest of the normalised Laplacian, ascending: about twice as many as the clusters."""
    embedding: np.ndarray
    """(n, n_clusters) the first eigenvectors, with each row at length one."""
    vectors: np.ndarray
    """The same at their own lengths."""


def spectral_partition(
    affinity: Affinity, n_clusters: int, codes: np.ndarray, seed: int = 0
) -> Partition:
    """Run k-means on a diffusion map, or on whole components if the graph has enough of them."""
    count = max(2 * n_clusters, n_clusters + 3) + 1
    values, vectors = lowest_eigenpairs(affinity, count, codes, seed)
    return cut_spectrum(affinity, values, vectors, n_clusters, codes, seed)


def cut_spectrum(
    affinity: Affinity,
    values: np.ndarray,
    vectors: np.ndarray,
    n_clusters: int,
    codes: np.ndarray,
    seed: int,
) -> Partition:
    embedding, components = unit_rows(vectors[:, :n_clusters]), _components(affinity)
    if components.max() + 1 == n_clusters and components.min() == 0:
        labels = components
    elif components.max() + 1 >= n_clusters:
        labels = kmeans(_component_profiles(components, codes, n_clusters), n_clusters, seed)
    elif values[min(n_clusters, len(values) - 1)] > _WELL_MIXED:
        labels = kmeans(embedding, n_clusters, seed)
    else:
        labels = kmeans(_diffusion_map(values, vectors, n_clusters), n_clusters, seed)
    return Partition(in_order_of_appearance(labels), values, embedding, vectors[:, :n_clusters])


def pivoted_cut(vectors: np.ndarray) -> np.ndarray:
    """One cluster for each eigenvector, with no random start and no leaning to equal sizes.

    From Damle, Minden and Ying, "Simple, direct and efficient multi-way spectral clustering".
    """
    pivots = linalg.qr(vectors.T, mode="r", pivoting=True, check_finite=False)[1]
    left, _, right = np.linalg.svd(vectors[pivots[: vectors.shape[1]]].T)
    return np.abs(vectors @ (left @ right)).argmax(axis=1)


def leak(affinity: Affinity, labels: np.ndarray) -> float:
    """The normalised cut, from 0 if no link leaves its cluster to about 1 for random labels."""
    count = labels.max() + 1
    links = (membership(labels, count) @ affinity).T
    inside = np.bincount(labels, links[np.arange(len(labels)), labels])
    total = np.bincount(labels, affinity.sum(axis=1))
    return float(np.sum(1 - inside / np.maximum(total, 1e-30)).clip(0) / max(count - 1, 1))


def _diffusion_map(values: np.ndarray, vectors: np.ndarray, n_clusters: int) -> np.ndarray:
    """Twice the usual eigenvectors, faded by eigenvalue.

    On real data a few splinters take some of the first eigenvectors and push true boundaries later.
    """
    scale = (
        min(values[min(2 * n_clusters, len(values) - 1)], _CLEAR_GAP * values[n_clusters - 1])
        + 1e-5
    )
    return unit_rows((vectors * np.exp(-_DIFFUSION_TIME * values / scale))[:, : 2 * n_clusters])


def _components(affinity: Affinity) -> np.ndarray:
    """Each sample's connected component, or −1 for a sample with no link at all."""
    linked = affinity.sum(axis=1) > 0
    if not sparse.issparse(affinity) and np.count_nonzero(affinity[0]) == linked.sum() - 1:
        return np.where(linked, 0, -1)
    found = connected_components(sparse.csr_array(affinity > 0), directed=False)[1]
    found[linked] = np.unique(found[linked], return_inverse=True)[1]
    return np.where(linked, found, -1)


def _component_profiles(components: np.ndarray, codes: np.ndarray, n_clusters: int) -> np.ndarray:
    """One point for all samples of a component: close to another's if they span the same space.

    The graph says nothing on which components belong together, such as the two halves of a line.
    """
    count = components.max() + 1
    if count == n_clusters:
        return np.eye(count + 1, count)[components]
    directions = unit_rows(codes).astype(np.float32)
    closeness = (directions @ directions[spread_sample(directions, _LANDMARKS)].T) ** 2
    return unit_rows(membership(components + 1, count + 1) @ closeness)[components + 1]
