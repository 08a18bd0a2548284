"""Finding samples by name, and naming features."""

from __future__ import annotations

import numpy as np
import pandas as pd

from agfrr.core.dataset import Dataset


def folded(name: str) -> str:
    """The form in which names are compared: letter case and spacing do not count."""
    return " ".join(name.casefold().split())


def feature_name(data: Dataset, feature: int) -> str:
    return data.feature_names[feature] if data.feature_names else f"Feature {feature + 1}"


def feature_names(data: Dataset) -> list[str]:
    return [feature_name(data, feature) for feature in range(data.X.shape[1])]


def column_names(data: Dataset) -> list[str]:
    """The user's columns that were clustered. One of categories stands for all of its features."""
    names = feature_names(data)
    for name, category in reversed(list(data.categories.items())):
        names[category.columns] = [name]
    return names


def searchable_names(data: Dataset) -> pd.Series:
    names = [folded(data.sample_name(sample)) for sample in range(data.X.shape[0])]
    return pd.Series(names, dtype="str")


def find_samples(names: pd.Series, query: str) -> np.ndarray:
    """The samples whose `searchable_names` hold `query`, the closest (shortest) first."""
    query = folded(query)
    if not query:
        return np.array([], int)
    found = names[names.str.contains(query, regex=False)]
    return found.index.to_numpy()[np.argsort(found.str.len().to_numpy(), kind="stable")]
