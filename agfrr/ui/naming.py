"""The current clusters' profiles and names, worked out once for each set of labels."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import pandas as pd

from agfrr.analysis.columns import Columns
from agfrr.analysis.naming import ClusterName, renamed, with_names
from agfrr.analysis.profiles import describe_clusters
from agfrr.analysis.wording import Summary, can_be_named, summarise
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.ui import state


@dataclass
class OwnNames:
    names: tuple[ClusterName, ...] = ()


def own() -> OwnNames:
    return state.kept_with_data(OwnNames)


def labels_key(result: Result) -> bytes:
    """For what depends on the clusters alone: most moves of a slider leave them as they are."""
    return hashlib.sha256(result.labels.tobytes()).digest()


def columns() -> Columns:
    return state.cached("columns", lambda: Columns(state.dataset()))


def profiles(data: Dataset, result: Result) -> pd.DataFrame:
    key = ("profiles", labels_key(result))
    return state.cached(key, lambda: describe_clusters(data, result.labels))


def summaries(data: Dataset, result: Result) -> dict[int, Summary]:
    key = ("summaries", labels_key(result))
    return state.cached(key, lambda: summarise(data, profiles(data, result)))


def named(data: Dataset, result: Result) -> Dataset:
    """The current data, with the names of this result's clusters."""
    suggested = summaries(data, result) if can_be_named(data) else {}
    return with_names(data, result.labels, own().names, suggested)


def rename(result: Result, cluster: int, text: str) -> None:
    own().names = renamed(own().names, result.labels, cluster, text)
