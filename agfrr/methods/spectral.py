"""scikit-learn's spectral clustering, on the kept components."""

from __future__ import annotations

import warnings

import numpy as np

from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.entry import MethodEntry
from agfrr.prepare.basis import Basis
from agfrr.settings import PARAMETERS, Resolved

_NEIGHBORS = 10
_LARGEST_FACTORISED = 2000


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    from sklearn.cluster import SpectralClustering
    from sklearn.neighbors import KNeighborsClassifier

    points = basis.scores
    model = SpectralClustering(
        settings.n_clusters,
        affinity="nearest_neighbors",
        n_neighbors=min(settings.n_neighbors, len(points)),
        # The default factorises the graph, which takes a minute at 10,000 noisy samples.
        eigen_solver="lobpcg" if len(points) > _LARGEST_FACTORISED else None,
        random_state=settings.random_state,
    )
    if settings.n_clusters == len(points):  # which scikit-learn's eigensolver refuses
        labels = np.arange(len(points))
    else:
        # No faults: separate clusters leave the graph in pieces, and data may happen to be square.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            labels = model.fit_predict(points)

    def assign(new: np.ndarray) -> np.ndarray:
        voters = KNeighborsClassifier(model.n_neighbors, weights="distance")
        return voters.fit(points, labels).predict(new)

    return Solution.of_labels(points, labels, assign)


ENTRY = MethodEntry(
    "spectral",
    "Spectral clustering",
    "Cuts the graph of each sample's nearest by distance.",
    _solve,
    parameters=(PARAMETERS["n_neighbors"],),
    automatic={"n_neighbors": lambda basis, settings: _NEIGHBORS},
    most_samples=lambda _: 20_000,
    slow_because="It measures the distance between every two samples",
)
