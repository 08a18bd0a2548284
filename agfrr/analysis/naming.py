"""The names that a user gives to clusters, and how they follow them from one run to the next."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from agfrr.analysis.profiles import describe_clusters
from agfrr.analysis.wording import Summary, can_be_named, summarise
from agfrr.core.dataset import Dataset

LONGEST_NAME = 80
_MEMBERS = 32
_SAME = 0.5  # The overlap (Jaccard) above which only one cluster can be the named one.


@dataclass(frozen=True)
class ClusterName:
    text: str
    size: int
    members: tuple[int, ...]
    """A fair sample of the cluster's rows, by which it is known again."""

    @classmethod
    def of(cls, text: str, labels: np.ndarray, cluster: int) -> ClusterName:
        members = np.random.default_rng(0).permutation(np.flatnonzero(labels == cluster))
        return cls(text[:LONGEST_NAME], len(members), tuple(sorted(members[:_MEMBERS].tolist())))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Any) -> ClusterName:
        match stored:
            case {"text": str(text), "size": int(size), "members": [*members]} if members and all(
                isinstance(number, int) and 0 <= number < 2**31 for number in (size, *members)
            ):
                return cls(text[:LONGEST_NAME], size, tuple(members[:_MEMBERS]))
        raise ValueError("A cluster's name needs a text, a size and some members.")

    def cluster_in(self, labels: np.ndarray) -> int | None:
        """The cluster that is still mostly the named one, if any is."""
        if max(self.members) >= len(labels):
            return None
        counts = np.bincount(labels[list(self.members)])
        cluster = int(counts.argmax())
        size = np.count_nonzero(labels == cluster)
        shared = min(self.size * counts[cluster] / len(self.members), size)
        return cluster if shared > _SAME * (self.size + size - shared) else None


def own_names(names: Iterable[ClusterName], labels: np.ndarray) -> dict[int, str]:
    """By cluster. A later name overrules an earlier one."""
    return {at: name.text for name in names if (at := name.cluster_in(labels)) is not None}


def renamed(
    names: Iterable[ClusterName], labels: np.ndarray, cluster: int, text: str
) -> tuple[ClusterName, ...]:
    """An empty `text` takes the name away. Names without a cluster stay, as it may come back."""
    others = tuple(name for name in names if name.cluster_in(labels) != cluster)
    text = " ".join(text.split())
    return (*others, ClusterName.of(text, labels, cluster)) if text else others


def with_names(
    data: Dataset,
    labels: np.ndarray,
    names: Iterable[ClusterName] = (),
    summaries: Mapping[int, Summary] | None = None,
) -> Dataset:
    """`data` with each cluster's name: the user's, or else the suggested one."""
    if summaries is None:
        summaries = summarise(data, describe_clusters(data, labels)) if can_be_named(data) else {}
    texts = {at: summary.name for at, summary in summaries.items()} | own_names(names, labels)
    return data.with_cluster_names(tuple(texts.get(at, "") for at in range(labels.max() + 1)))
