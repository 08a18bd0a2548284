"""AGFRR that tunes itself, without labels."""

from __future__ import annotations

from typing import Any

from agfrr import methods
from agfrr.estimators.fixed_rank import FixedRankClustering
from agfrr.pipeline import run
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import AUTO, Auto, Settings
from agfrr.tuning.search import search


class AutoAGFRR(FixedRankClustering):
    """`AGFRR` with its rank, β, λ, affinity and scaling chosen from the data alone.

    Parameters
    ----------
    n_clusters : int or "auto"
    connectivity : as for `AGFRR`
    graph : "adaptive" or "data"
    n_jobs : int or None
        Candidates tried at once, through joblib. The result does not depend on it.
    random_state : int, RandomState or None

    Attributes
    ----------
    best_params_ : dict
        `AGFRR(**best_params_)`, with the same `connectivity`, gives the same labels.
    candidates_ : list of Candidate
        All that was tried, best first.
    """

    def __init__(
        self,
        n_clusters: int | Auto = AUTO,
        *,
        connectivity: Any = None,
        graph: str = Settings.graph,
        n_jobs: int | None = None,
        random_state: Any = Settings.random_state,
    ) -> None:
        self.n_clusters = n_clusters
        self.connectivity = connectivity
        self.graph = graph
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _run(self, prepared: Prepared) -> Result:
        self.candidates_ = search(prepared, self._settings(), n_jobs=self.n_jobs)
        best = self.candidates_[0].settings
        self.best_params_ = methods.values_of(best)
        del self.best_params_["method"]
        return run(prepared, best)
