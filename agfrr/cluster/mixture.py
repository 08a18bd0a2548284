"""Move the borders of a cut to where a mixture of Gaussians would put them.

scikit-learn's mixture cannot weigh rows, nor lean a small cluster's shape on the others'.
"""

from __future__ import annotations

import numpy as np

from agfrr.core.vectors import membership

_ROUNDS = 20
_SETTLED = 1e-3


def mixture_labels(points: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Expectation and maximisation from `labels`, with a full covariance for each cluster."""
    n, d = points.shape
    # With each point's products beside it, both steps are one matrix product.
    products = (points[:, :, None] * points[:, None, :]).reshape(n, -1)
    moments = np.column_stack([np.ones(n), points, products])
    shares = membership(labels, labels.max() + 1).toarray().astype(float)
    for _ in range(_ROUNDS):
        densities = _log_density_terms((shares * weights) @ moments, d) @ moments.T
        previous, shares = shares, np.exp(np.maximum(densities - densities.max(axis=0), -50))
        shares /= shares.sum(axis=0)
        if np.abs(shares - previous).sum() < _SETTLED * n:
            break
    return shares.argmax(axis=0)


def _log_density_terms(sums: np.ndarray, d: int) -> np.ndarray:
    """From each cluster's summed moments, the factor of each moment in its log density."""
    sizes = sums[:, 0] + 1e-9
    means = sums[:, 1 : d + 1] / sizes[:, None]
    scatters = sums[:, d + 1 :].reshape(-1, d, d) - sums[:, 1 : d + 1, None] * means[:, None, :]
    pooled = scatters.sum(axis=0) / sizes.sum()
    pooled += (1e-4 * np.trace(pooled) / d + 1e-12) * np.eye(d)
    # Each cluster borrows d samples' worth of the common shape, so that none can collapse.
    precisions = np.linalg.inv((scatters + d * pooled) / (sizes + d)[:, None, None])
    pulls = np.einsum("kij,kj->ki", precisions, means)
    heights = np.linalg.slogdet(precisions)[1] - np.einsum("ki,ki->k", pulls, means)
    return np.column_stack([np.log(sizes) + heights / 2, pulls, -precisions.reshape(-1, d * d) / 2])
