"""What sets each cluster apart from the rest, in the data's own columns and units.

All of it rests on ranks and counts, so a few damaged rows hardly move it. There are no p-values,
as the clusters were made from the same data.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from agfrr.analysis.columns import BLANK, Columns
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError

CLEAR = 0.33
"""An effect from which a difference is put into words: it holds in two of three pairs."""
_SPREAD_RATIO = 2
_FEWEST_ANSWERS = 0.5  # Of the usual share. Fewer do not speak for their group.
_MANY_FEATURES = 300
_MARKERS, _ALL_MARKERS = 25, 500
_MARKER_ROWS, _FEWEST_MEMBERS = 5000, 100
_BLOCK_CELLS, _MOST_CELLS = 1_000_000, 5_000_000
_QUARTILES = {"low_quartile": 0.25, "median": 0.5, "high_quartile": 0.75}
_COLUMNS = (
    "cluster", "feature", "level", "difference", "effect", "median", "low_quartile",
    "high_quartile", "rest_median", "rest_low_quartile", "rest_high_quartile", "share",
    "rest_share", "size", "clustered",
)  # fmt: skip


def describe_clusters(data: Dataset, labels: Any) -> pd.DataFrame:
    """A row for each cluster and column, or level of a category; each cluster's most telling first.

    `effect` is Cliff's delta: how much more often a member is above another sample than below it,
    from −1 to 1. For a level that is `share` − `rest_share`. For a number, `share` is of the
    samples that show it: above 0, or above the median if no value is 0 or less.
    """
    if np.shape(labels) != (data.X.shape[0],):
        raise DataError(f"Give one label for each of the {data.X.shape[0]:,} samples.")
    clusters, groups = np.unique(labels, return_inverse=True)
    columns = Columns(data)
    names, is_wide = columns.numbers, has_many_features(data)
    rows = _some_rows(groups, _MARKER_ROWS if is_wide else _MOST_CELLS // max(len(names), 1))
    if is_wide:
        names = _markers(columns, rows, groups[rows]) + columns.side_numbers
    step = max(_BLOCK_CELLS // len(rows), 1)
    blocks = [names[start : start + step] for start in range(0, len(names), step)]
    with np.errstate(invalid="ignore", divide="ignore"):
        parts = [_numbers(block, columns.values(block, rows), groups[rows]) for block in blocks]
        parts += [_levels(name, *columns.levels(name), groups) for name in columns.categories]
    table = {name: np.concatenate([_flat(part, name) for part in parts]) for name in parts[0]}
    table["clustered"] = np.array([columns.is_clustered(name) for name in table["feature"]])
    order = np.lexsort((-_telling(table, is_wide), table["cluster"]))
    table["size"] = np.bincount(groups)[table["cluster"]]
    table["cluster"] = clusters[table["cluster"]]
    return pd.DataFrame({name: table[name][order] for name in _COLUMNS})


def has_many_features(data: Dataset) -> bool:
    """Whether only each cluster's markers are profiled. A scene's bands make one spectrum."""
    levels = sum(len(category.levels) for category in data.categories.values())
    return data.pixel_map is None and data.X.shape[1] - levels > _MANY_FEATURES


def _flat(part: dict[str, Any], name: str) -> np.ndarray:
    return np.broadcast_to(part[name], part["effect"].shape).ravel()


def _telling(table: dict[str, np.ndarray], is_wide: bool) -> np.ndarray:
    """A shift counts by its effect, and a difference in spread alone as a just clear one."""
    effect, word = np.nan_to_num(table["effect"]), table["difference"]
    # What members lack says less than what they have: most cells lack most genes.
    is_lack = (effect < 0) & (is_wide | (table["level"] != ""))
    size = np.where(is_lack, 0.5, 1) * abs(effect)
    size = np.where(np.isin(word, ("mid", "varied")), CLEAR, size)
    return size + 1e-3 * np.nan_to_num(table["tie_break"])


def _some_rows(groups: np.ndarray, count: int) -> np.ndarray:
    """A fair sample of `count`, topped up so that no small cluster is missed."""
    shuffled = np.random.default_rng(0).permutation(len(groups))
    is_kept = pd.Series(shuffled).groupby(groups[shuffled]).cumcount().to_numpy() < _FEWEST_MEMBERS
    is_kept[:count] = True
    return np.sort(shuffled[is_kept])


def _markers(columns: Columns, rows: np.ndarray, groups: np.ndarray) -> list[str]:
    """The features worth ranking, by a quick stand-in for ranks: values squashed into −1 to 1."""
    X, sizes = columns.data.X, np.bincount(groups)
    is_member = groups == np.arange(len(sizes))[:, None]
    rest = np.maximum(len(rows) - sizes, 1)
    contrast = np.where(is_member, 1 / sizes[:, None], -1 / rest[:, None]).astype(np.float32)
    if isinstance(X, np.ndarray):
        step = max(_BLOCK_CELLS // 4 // len(rows), 1)
        starts = range(0, X.shape[1], step)
        shifts = np.hstack([contrast @ _squashed(X[rows, at : at + step]) for at in starts])
    else:
        some = X[rows].astype(np.float32)
        usual = np.median(abs(some.data[:100_000])) if some.nnz else 0
        some.data /= abs(some.data) + usual + 1e-30
        shifts = contrast @ some
    shifts = shifts[:, list(columns.features.values())]
    count = int(np.clip(_ALL_MARKERS // len(sizes), 5, _MARKERS))
    order, names = np.argsort(-shifts, axis=1, kind="stable"), list(columns.features)
    return [names[at] for at in np.union1d(order[:, :count], order[:, -(count // 5) :])]


def _squashed(block: np.ndarray) -> np.ndarray:
    some = np.sort(block[np.linspace(0, len(block) - 1, 41).astype(int)].T)
    block = block - some[:, 20]
    block /= abs(block) + (some[:, 30] - some[:, 10] + 1e-300)
    return block.astype(np.float32)


def _numbers(names: list[str], values: np.ndarray, groups: np.ndarray) -> dict[str, Any]:
    """Statistics of shape (clusters, columns), all from one sort of each row of `values`."""
    order = np.argsort(values, axis=1)
    ordered = np.take_along_axis(values, order, axis=1)
    known = np.count_nonzero(~np.isnan(ordered), axis=1)[:, None]
    ranks, sizes = _midranks(ordered), np.bincount(groups)
    floor = np.where(ordered[:, :1] <= 0, 0, _quartiles(ordered, known, lambda at: at)[:, 1:2])
    shows = ordered > floor
    showing = shows.sum(axis=1)
    by_cluster = np.argsort(groups.astype(np.min_scalar_type(len(sizes)))[order], kind="stable")

    def profile(places: np.ndarray) -> np.ndarray:
        """`places` are the members' in `ordered`, ascending. Empty cells come last."""
        is_known = places < known
        own = is_known.sum(axis=1)
        rest = known[:, 0] - own
        rank_sum = (np.take_along_axis(ranks, places, axis=1) * is_known).sum(axis=1)
        shown = np.take_along_axis(shows, places, axis=1).sum(axis=1)
        others_before = places - np.arange(places.shape[1])
        inside = _quartiles(
            ordered, own[:, None], lambda at: np.take_along_axis(places, at, axis=1)
        )
        outside = _quartiles(
            ordered,
            rest[:, None],
            lambda at: at + (others_before[:, None] <= at[:, :, None]).sum(axis=2),
        )
        effect = (2 * rank_sum - own * (known[:, 0] - 1)) / (own * rest)
        return np.vstack([effect, shown / own, (showing - shown) / rest, inside.T, outside.T])

    found = np.stack([profile(p) for p in np.split(by_cluster, sizes.cumsum()[:-1], axis=1)], 1)
    keys = ["effect", "share", "rest_share", *_QUARTILES, *(f"rest_{key}" for key in _QUARTILES)]
    part = dict(zip(keys, found, strict=True))
    effect, _, _, low, median, high, rest_low, rest_median, rest_high = found
    spread, rest_spread, shift = high - low, rest_high - rest_low, abs(median - rest_median)
    words = {
        "high": effect >= CLEAR,
        "low": effect <= -CLEAR,
        "mid": (rest_low < low) & (high < rest_high) & (_SPREAD_RATIO * spread < rest_spread),
        "varied": (low < rest_low) & (rest_high < high) & (spread > _SPREAD_RATIO * rest_spread),
    }
    return part | {
        "cluster": np.arange(len(sizes))[:, None],
        "feature": np.array(names, dtype=object),
        "level": np.array("", dtype=object),
        "difference": np.select(list(words.values()), list(words), ""),
        "tie_break": shift / (shift + spread + rest_spread),
    }


def _midranks(ordered: np.ndarray) -> np.ndarray:
    """Ranks from 0 in sorted rows. Equal values share the mean of theirs."""
    is_first = np.ones(ordered.shape, dtype=bool)
    is_first[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(is_first)
    lengths = np.diff(starts, append=ordered.size)
    middles = starts % ordered.shape[1] + (lengths - 1) / 2
    return np.repeat(middles, lengths).reshape(ordered.shape)


def _quartiles(ordered: np.ndarray, counts: np.ndarray, place_of: Any) -> np.ndarray:
    """(columns, 3) for a group of `counts` values, whose nth lies at `place_of(n)` in `ordered`."""
    exact = np.maximum(counts - 1, 0) * np.array(list(_QUARTILES.values()))
    places = place_of(np.hstack([np.floor(exact), np.ceil(exact)]).astype(int))
    values = np.take_along_axis(ordered, places.clip(max=ordered.shape[1] - 1), axis=1)
    below, above = np.hsplit(values, 2)
    return np.where(counts > 0, below + (above - below) * (exact % 1), np.nan)


def _levels(name: str, codes: np.ndarray, levels: list[str], groups: np.ndarray) -> dict[str, Any]:
    sizes = np.bincount(groups)[:, None]
    counts = np.bincount(groups * len(levels) + codes, minlength=len(sizes) * len(levels))
    counts = counts.reshape(len(sizes), len(levels))
    rest, is_blank = counts.sum(axis=0) - counts, np.array(levels) == BLANK
    fewest = _FEWEST_ANSWERS * np.mean(~is_blank[codes])

    def shares(counts: np.ndarray) -> np.ndarray:
        """Of those who answered, or every answer would mark those who answer at all."""
        everyone, answered = counts.sum(axis=1)[:, None], (counts @ ~is_blank)[:, None]
        answered = np.where(answered >= fewest * everyone, answered, np.nan)
        return counts / np.where(is_blank, everyone, answered)

    share, rest_share = shares(counts), shares(rest)
    effect = share - rest_share
    return {
        **dict.fromkeys([*_QUARTILES, *(f"rest_{key}" for key in _QUARTILES)], np.nan),
        "effect": effect,
        "share": share,
        "rest_share": rest_share,
        "cluster": np.arange(len(sizes))[:, None],
        "feature": np.array(name, dtype=object),
        "level": np.array(levels, dtype=object),
        "difference": np.select([effect >= CLEAR, effect <= -CLEAR], ["common", "rare"], ""),
        "tie_break": share,
    }
