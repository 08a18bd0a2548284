"""Subspace clustering with adaptive graph-regularized fixed-rank representation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agfrr.analysis.profiles import describe_clusters
    from agfrr.analysis.study import compare_methods
    from agfrr.cluster.scores import clustering_accuracy
    from agfrr.core.dataset import Dataset
    from agfrr.core.errors import DataError
    from agfrr.estimators.auto import AutoAGFRR
    from agfrr.estimators.baselines import LRR, LSR, SSC, EnSC
    from agfrr.estimators.fixed_rank import AGFRR, FRR
    from agfrr.io import read_dataset

__all__ = [
    "AGFRR",
    "FRR",
    "LRR",
    "LSR",
    "SSC",
    "AutoAGFRR",
    "DataError",
    "Dataset",
    "EnSC",
    "clustering_accuracy",
    "compare_methods",
    "describe_clusters",
    "read_dataset",
]

# Imported on first use, so that the command line does not wait for libraries it never calls.
_MODULES = {
    "analysis.profiles": ("describe_clusters",),
    "analysis.study": ("compare_methods",),
    "cluster.scores": ("clustering_accuracy",),
    "core.dataset": ("Dataset",),
    "core.errors": ("DataError",),
    "io": ("read_dataset",),
    "estimators.auto": ("AutoAGFRR",),
    "estimators.baselines": ("LRR", "LSR", "SSC", "EnSC"),
    "estimators.fixed_rank": ("AGFRR", "FRR"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"agfrr.{module}"), name)
    raise AttributeError(f"module 'agfrr' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
