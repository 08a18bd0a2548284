"""scikit-learn's k-means, on the kept components."""

from __future__ import annotations

from agfrr.cluster.kmeans import fit_kmeans
from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.entry import MethodEntry
from agfrr.prepare.basis import Basis
from agfrr.settings import Resolved


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    model = fit_kmeans(basis.scores, settings.n_clusters, settings.random_state)
    return Solution.of_labels(basis.scores, model.labels_, model.predict)


ENTRY = MethodEntry("kmeans", "k-means", "Groups samples round the nearest centre.", _solve)
