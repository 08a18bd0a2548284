"""Clusters beside true classes: the colours, orders and names that all figures share."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agfrr.cluster.scores import matched_classes
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.plots import style

ORDERS = {"true": "True classes", "found": "Found clusters", "original": "Original order"}
_LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class Labelling:
    data: Dataset
    labels: np.ndarray

    @cached_property
    def matches(self) -> np.ndarray:
        """The class that each cluster stands for, or −1."""
        matches = np.full(self.labels.max() + 1, -1)
        if self.data.y is not None and (known := self.data.y != UNLABELLED).any():
            found = matched_classes(self.data.y[known], self.labels[known])
            matches[: len(found)] = found
        return matches

    @cached_property
    def wrong(self) -> np.ndarray:
        """(n,) the mistakes. Without true classes there are none."""
        if (truth := self.data.truth) is None:
            return np.zeros(len(self.labels), dtype=bool)
        return (self.matches[self.labels] != truth) & (truth != UNLABELLED)

    @cached_property
    def class_colours(self) -> np.ndarray:
        """Each class' number in the palette: its cluster's, or else one that no cluster has.

        If some samples are unlabelled, the last is theirs.
        """
        y = self.data.y
        numbers = np.full(0 if y is None else y.max() + 1 + (y.min() == UNLABELLED), -1)
        matched = np.flatnonzero(self.matches >= 0)
        numbers[self.matches[matched]] = matched
        numbers[numbers < 0] = len(self.matches) + np.arange((numbers < 0).sum())
        return numbers

    @cached_property
    def cluster_order(self) -> np.ndarray:
        """The clusters, in the order of the classes they stand for."""
        return np.argsort(np.where(self.matches < 0, np.inf, self.matches), kind="stable")

    def order(self, kind: str) -> np.ndarray:
        """The samples in one of the `ORDERS`. Without classes, "true" is "found"."""
        if kind == "original":
            return np.arange(len(self.labels))
        if kind == "true" and self.data.y is not None:
            return np.argsort(self.data.y, kind="stable")
        return np.argsort(np.argsort(self.cluster_order)[self.labels], kind="stable")

    def class_name(self, number: int) -> str:
        return short(self.data.class_name(number))

    def cluster_name(self, cluster: int, length: int = _LONGEST_NAME) -> str:
        return style.plain(clipped(self.data.cluster_name(cluster), length))

    def cluster_tick(self, cluster: int, length: int = _LONGEST_NAME) -> str:
        """Its name, or its number alone, for an axis or a legend that says "Cluster"."""
        return self.cluster_name(cluster, length).removeprefix("Cluster ")

    def describe(self, samples: np.ndarray) -> list[str]:
        """A hover label for each of `samples`."""
        clusters = [self.cluster_name(cluster, 70) for cluster in range(self.labels.max() + 1)]
        names = [
            f"<b>{short(self.data.sample_name(sample))}</b><br>{clusters[cluster]}"
            for sample, cluster in zip(samples.tolist(), self.labels[samples].tolist(), strict=True)
        ]
        if self.data.y is None:
            return names
        classes = self.data.y[samples].tolist()
        title = short(self.data.y_name or "Group") if self.data.y_is_guess else "True"
        truths = {number: f"<br>{title}: {self.class_name(number)}" for number in set(classes)}
        return [name + truths[number] for name, number in zip(names, classes, strict=True)]


def short(name: str, length: int = _LONGEST_NAME) -> str:
    """A user's name for something, safe for Plotly and cut to fit."""
    return style.plain(name if len(name) <= length else f"{name[: length - 1]}…")


def clipped(text: str, length: int = _LONGEST_NAME) -> str:
    """Cut in the middle, as long names tend to differ at their ends."""
    half = length // 2
    return text if len(text) <= length else f"{text[:half]}…{text[1 - half :]}"


def sample_of(count: int, most: int) -> np.ndarray:
    """At most `most` of `count` positions, ascending: a fair sample, and always the same one."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
