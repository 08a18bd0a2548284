"""How well two labellings agree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.special import entr


@dataclass(frozen=True)
class Scores:
    accuracy: float
    nmi: float
    ari: float


def confusion(classes: ArrayLike, clusters: ArrayLike) -> np.ndarray:
    """Counts, with a row for each distinct class and a column for each distinct cluster, sorted."""
    rows, columns = _numbered(np.ravel(classes)), _numbered(np.ravel(clusters))
    if len(rows) != len(columns) or not len(rows):
        raise ValueError(f"Cannot compare {len(rows)} labels with {len(columns)} labels.")
    shape = rows.max() + 1, columns.max() + 1
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def _numbered(labels: np.ndarray) -> np.ndarray:
    """Each label's place among the distinct ones. Small whole numbers need no sorting."""
    if labels.dtype.kind == "i" and len(labels) and 0 <= labels.min() <= labels.max() < len(labels):
        return (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
    return np.unique(labels, return_inverse=True)[1]


def clustering_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of samples that are right under the best one-to-one matching, from 0 to 1."""
    counts = confusion(y_true, y_pred)
    return float(counts[linear_sum_assignment(counts, maximize=True)].sum() / counts.sum())


def matched_classes(classes: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """For each cluster number, the class it is matched with, or −1 if none is left for it."""
    rows, columns = linear_sum_assignment(confusion(classes, clusters), maximize=True)
    matches = np.full(clusters.max() + 1, -1)
    matches[np.unique(clusters)[columns]] = np.unique(classes)[rows]
    return matches


# NMI and ARI come from the confusion matrix here because tuning compares hundreds of pairs, and
# scikit-learn's input checks take many times longer than the sums.
def normalized_mutual_information(first: ArrayLike, second: ArrayLike) -> float:
    shares = confusion(first, second) / np.size(first)
    separate = entr(shares.sum(axis=0)).sum() + entr(shares.sum(axis=1)).sum()
    return 1.0 if shares.size == 1 else max(float(2 - 2 * entr(shares).sum() / separate), 0.0)


def adjusted_rand_index(first: ArrayLike, second: ArrayLike) -> float:
    counts = confusion(first, second).astype(float)
    both, rows, columns, total = (
        np.sum(x * (x - 1)) for x in (counts, counts.sum(axis=1), counts.sum(axis=0), counts.sum())
    )
    if both == rows == columns:
        return 1.0
    chance = rows * columns / total
    return float((both - chance) / ((rows + columns) / 2 - chance))


def all_pairs(
    score: Callable[[np.ndarray, np.ndarray], float], labellings: Sequence[np.ndarray]
) -> np.ndarray:
    """A symmetric `score` of every two labellings, with 1 on the diagonal."""
    matrix = np.eye(len(labellings))
    for i, j in combinations(range(len(labellings)), 2):
        matrix[i, j] = matrix[j, i] = score(labellings[i], labellings[j])
    return matrix


def score_labels(classes: ArrayLike, clusters: ArrayLike) -> Scores:
    """Over the samples that have a class: a negative one marks a sample as unlabelled."""
    known = np.asarray(classes) >= 0
    classes, clusters = np.asarray(classes)[known], np.asarray(clusters)[known]
    return Scores(
        clustering_accuracy(classes, clusters),
        normalized_mutual_information(classes, clusters),
        adjusted_rand_index(classes, clusters),
    )


def percent(share: float, decimals: int = 1) -> str:
    """Rounded down, so that 100% means no mistake at all."""
    return f"{int(share * 10 ** (2 + decimals) + 1e-9) / 10**decimals:.{decimals}f}%"
