"""How the clusters relate to a column that nobody has called the truth."""

from __future__ import annotations

import numpy as np

from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.io.wording import quoted

MOST_CLUSTERS = 6


def relation(data: Dataset, labels: np.ndarray) -> str:
    """The commonest value of `data.y` in each of the first clusters."""
    assert data.y is not None
    parts = []
    for cluster in np.unique(labels[data.y != UNLABELLED]):
        counts = np.bincount(data.y[(labels == cluster) & (data.y != UNLABELLED)])
        name = quoted(data.class_name(int(counts.argmax())))
        parts.append(f"cluster {cluster + 1} is {counts.max() / counts.sum():.0%} {name}")
    more = ", and so on" if len(parts) > MOST_CLUSTERS else ""
    return f"By {quoted(data.y_name or 'group')}, {', '.join(parts[:MOST_CLUSTERS])}{more}."
