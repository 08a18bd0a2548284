"""The columns that describe the samples, in their own units, whether clustered or not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.dataset import Dataset
from agfrr.inspection.names import feature_names
from agfrr.inspection.sample import dense

BLANK = "(blank)"
MOST_LEVELS = 30
_OTHERS = "(others)"


class Columns:
    def __init__(self, data: Dataset) -> None:
        self.data = data
        self._own = pd.DataFrame() if data.variables is None else data.variables
        levels = {
            place
            for category in data.categories.values()
            for place in range(category.columns.start, category.columns.stop)
        }
        self.features = {
            name: place for place, name in enumerate(feature_names(data)) if place not in levels
        }
        """The numbers that were clustered → their place in `X`."""
        rest = [name for name in self._own.columns.tolist() if name not in self.features]
        self.categories = [name for name in rest if self._own[name].dtype == "category"]
        self.side_numbers = [name for name in rest if name not in self.categories]
        self.numbers = [*self.features, *self.side_numbers]
        self.names = [*self.numbers, *self.categories]

    def is_clustered(self, name: str) -> bool:
        return name in self.features or name in self.data.categories

    def values(self, names: Sequence[str], rows: Any = slice(None)) -> np.ndarray:
        """(len(names), rows) some of the `numbers`, NaN where a cell was empty."""
        is_own = np.array([name in self._own for name in names], dtype=bool)
        places = [self.features[name] for name, own in zip(names, is_own, strict=True) if not own]
        features = self.data.X[:, places][rows]
        block = np.empty((len(names), features.shape[0]))
        block[~is_own] = dense(features).T
        if is_own.any():
            own = self._own[[name for name in names if name in self._own]]
            block[is_own] = own.to_numpy(float)[rows].T
        return block

    def levels(self, name: str) -> tuple[np.ndarray, list[str]]:
        """Each sample's level of one of the `categories`, and their names. The rarest are one."""
        column = self._own[name].cat
        codes = column.codes.to_numpy().astype(int) % (len(column.categories) + 1)
        names = [*map(str, column.categories), BLANK]
        counts = np.bincount(codes)
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_LEVELS])
        kept = kept[counts[kept] > 0]
        places = np.full(len(names), len(kept))
        places[kept] = np.arange(len(kept))
        others = [_OTHERS] if np.count_nonzero(counts) > len(kept) else []
        return places[codes], [names[code] for code in kept] + others
