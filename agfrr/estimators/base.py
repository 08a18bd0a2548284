"""What all the estimators share."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from agfrr import methods
from agfrr.cluster.graph import Affinity
from agfrr.pipeline import prepare, run
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import AUTO, Settings

_NUMBERS = {"dtype": np.float64, "accept_sparse": "csr"}


class SubspaceClustering(ClusterMixin, BaseEstimator):
    """A method that writes each sample as a mix of the others and clusters the weights.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
    n_clusters_ : int
    affinity_matrix_ : ndarray or sparse array of shape (n_samples, n_samples)
    outlier_scores_ : ndarray of shape (n_samples,)
        The length of each sample's error.
    history_ : tuple of Step
    n_iter_ : int
    converged_ : bool
    result_ : Result
        Everything else, such as the resolved settings and the factors of Z.
    """

    _method = "agfrr"
    connectivity: Any

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _run(self, prepared: Prepared) -> Result:
        return run(prepared, self._settings())

    def _settings(self, **fixed: Any) -> Settings:
        """This estimator's parameters that are `Settings`, checked."""
        taken = methods.parameters_of(self._method)
        given = {name: value for name, value in self.get_params().items() if name in taken}
        seed = given.get("random_state", 0)
        if seed is None or isinstance(seed, np.random.RandomState):
            given["random_state"] = check_random_state(seed).randint(2**31 - 1)
        return methods.changed(Settings(), method=self._method, **given | fixed)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of `X`, of shape (n_samples, n_features). `y` is ignored.

        `X` may be sparse.
        """
        samples = validate_data(self, X, **_NUMBERS, order="C", ensure_min_samples=2)
        scale = getattr(self, "scale", AUTO)
        result = self.result_ = self._run(prepare(samples, scale, connectivity=self.connectivity))
        self.labels_ = result.labels
        self.n_clusters_ = result.settings.n_clusters
        self.history_ = result.solution.history
        self.n_iter_ = max(len(self.history_), 1)
        self.converged_ = result.solution.converged
        return self

    @property
    def _fitted(self) -> Result:
        check_is_fitted(self)
        return self.result_

    @property
    def affinity_matrix_(self) -> Affinity:
        return self._fitted.affinity

    @property
    def outlier_scores_(self) -> np.ndarray:
        return self._fitted.outlier_scores

    @property
    def has_structure_(self) -> bool:
        """False if the data is no more clustered than noise, whatever `labels_` looks like."""
        return self._fitted.has_structure

    @property
    def reliability_(self) -> str:
        """One of "firm", "tentative" and "none". Worked out on first use, like the next two."""
        return self._fitted.trust.reliability

    @property
    def cluster_stability_(self) -> np.ndarray:
        """From 0 to 1 for each cluster: how well it survives other views and resampling."""
        return self._fitted.trust.stability

    @property
    def confidence_(self) -> np.ndarray:
        """From 0 to 1 for each sample: how surely it belongs to its cluster."""
        return self._fitted.trust.confidence

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Assign new samples, of shape (n_new, n_features), to the fitted clusters."""
        return self._fitted.predict(validate_data(self, X, **_NUMBERS, reset=False))

    def representation(self) -> np.ndarray:
        """Z, of shape (n_samples, n_samples), built on request. Column j rebuilds sample j."""
        return self._fitted.solution.block()
