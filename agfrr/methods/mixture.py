"""scikit-learn's Gaussian mixture, on the kept components, started from k-means."""

from __future__ import annotations

import warnings
from dataclasses import replace

import numpy as np

from agfrr.cluster.kmeans import fit_kmeans
from agfrr.cluster.neighbors import spread_sample
from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.entry import MethodEntry
from agfrr.prepare.basis import Basis
from agfrr.settings import Parameter, Resolved

_MOST_FITTED = 10_000
_LEAST_VARIANCE = 1e-3  # as a share of a component's mean variance, so that units do not matter

_COVARIANCE = Parameter(
    "covariance",
    "Cluster shape",
    "How freely each cluster may stretch and tilt. The freer, the more samples it takes.",
    default="full",
    choices={
        "full": "Any ellipse",
        "tied": "One ellipse for all",
        "diag": "Ellipses along the components",
        "spherical": "Round, of any size",
    },
)


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    points, covariance = basis.scores, settings.as_dict()["covariance"]
    sample = points[spread_sample(points, max(_MOST_FITTED, settings.n_clusters))]
    start = fit_kmeans(sample, settings.n_clusters, settings.random_state)
    on_progress(0.2)
    (count, size), floor = start.cluster_centers_.shape, _LEAST_VARIANCE * points.var()
    # Round at first, and wide enough to overlap. With many components, clusters that start apart
    # each fit their own samples so closely that none ever leaves, and the result is k-means'.
    variance = floor + start.inertia_ / len(sample) / np.sqrt(size)
    identities = {
        "full": np.tile(np.eye(size), (count, 1, 1)),
        "tied": np.eye(size),
        "diag": np.ones((count, size)),
        "spherical": np.ones(count),
    }
    model = GaussianMixture(
        count,
        covariance_type=covariance,
        reg_covar=floor,
        weights_init=np.full(count, 1 / count),
        means_init=start.cluster_centers_,
        precisions_init=identities[covariance] / variance,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(sample)
    solution = Solution.of_labels(points, model.predict(points), model.predict)
    return replace(solution, converged=model.converged_)


ENTRY = MethodEntry(
    "mixture",
    "Gaussian mixture",
    "Fits a bell-shaped cloud to each cluster.",
    _solve,
    parameters=(_COVARIANCE,),
)
