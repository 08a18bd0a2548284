"""Lists of samples, for reading and for saving."""

from __future__ import annotations

import numpy as np
import pandas as pd

from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.inspection.names import column_names, feature_name, feature_names, folded
from agfrr.inspection.sample import Rebuilding, dense


def samples_table(data: Dataset, labels: np.ndarray, samples: np.ndarray) -> pd.DataFrame:
    """The name, cluster and class of each of `samples`."""
    table = pd.DataFrame({"Sample": map(data.sample_name, samples), "Cluster": labels[samples] + 1})
    if any(data.cluster_names):
        table["Cluster name"] = [data.cluster_names[cluster] for cluster in labels[samples]]
    if data.y is not None:
        title = f"Its {data.y_name}" if data.y_is_guess else "True class"
        table[title] = [data.class_name(number) for number in data.y[samples]]
    return table


def rebuilding_table(data: Dataset, parts: Rebuilding, features: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Feature": [feature_name(data, feature) for feature in features],
            "Sample x": parts.values[features],
            "Rebuilt Xz": parts.rebuilt[features],
            "Error e": parts.error[features],
        }
    )


def example_table(data: Dataset, count: int = 10) -> pd.DataFrame:
    """The first samples, in a form that a second file can take."""
    if data.categories and data.rows is not None:
        return data.rows[column_names(data)][:count]
    return pd.DataFrame(dense(data.X[:count]), columns=feature_names(data))


def count_right(
    known: Dataset, matches: np.ndarray, new: Dataset, labels: np.ndarray
) -> tuple[int, int]:
    """Of the new samples in a class that `known` has too: how many are in its cluster, of how many.

    `matches` is the class that each cluster stands for. Classes are compared by name.
    """
    if known.truth is None or new.y is None:
        return 0, 0
    names = [known.class_name(number) for number in range(known.truth.max() + 1)]
    numbers = {key(name): at for key in (folded, str) for at, name in enumerate(names)}
    given = [new.class_name(number) for number in range(new.y.max() + 1)]
    classes = np.array([numbers.get(name, numbers.get(folded(name), -1)) for name in given])[new.y]
    shared = (classes >= 0) & (new.y != UNLABELLED)
    return int((matches[labels] == classes)[shared].sum()), int(shared.sum())
