"""Rows that the arithmetic shows to sum up others. What a row is called plays no part."""

import warnings

import numpy as np

COMPARED_COLUMNS = 6
LONGEST_SUMMARY = 8
MOST_GROUPS = 300
BY_CHANCE = 1e-5
"""How likely it may be that any sample of a file passes for a mean."""


def find_totals(values: np.ndarray) -> np.ndarray:
    """Which rows are the sum or mean of the rows above, or other statistics next to those."""
    values = np.asfortranarray(values[:, :: values.shape[1] // COMPARED_COLUMNS + 1])
    found, start, reach = np.zeros(len(values), bool), 0, len(values)
    with warnings.catch_warnings(action="ignore"):  # of columns without numbers
        if len(values) > 5 and _is_sum(values[0], values[1:]):
            found[0], start = True, 1
        for _ in range(MOST_GROUPS):
            for first in start + _suspects(values[start : start + reach]):
                # A grand total may follow the last group's.
                blocks = values[start:first], values[:first][~found[:first]]
                if length := _summary_length(values[first:][:LONGEST_SUMMARY], blocks, len(values)):
                    found[first : first + length] = True
                    start, reach = first + length, 50 * (first - start)
                    break
            else:
                break
    return found


def _suspects(values: np.ndarray) -> np.ndarray:
    """The first rows that are near the running sum, mean or count, or at the extremes."""
    is_given = ~np.isnan(values)
    filled = np.where(is_given, values, 0)
    sums, counts = filled.cumsum(axis=0) - filled, is_given.cumsum(axis=0) - is_given
    is_near = abs(values - sums) <= 0.01 * abs(sums)
    is_near |= abs(values - sums / counts) < 0.03 * np.nanstd(values[:200], axis=0)
    tail = np.s_[-LONGEST_SUMMARY:]
    for mark in (counts[tail], *(f.reduce(values, initial=np.nan) for f in (np.fmin, np.fmax))):
        is_near[tail] |= values[tail] == mark
    rows = np.flatnonzero(is_near.sum(axis=1) > np.maximum(1, 0.7 * is_given.sum(axis=1)))
    return np.union1d(rows[rows > 2][:20], rows[rows > 2][tail])


def _summary_length(run: np.ndarray, blocks: tuple[np.ndarray, ...], n_rows: int) -> int:
    """How many of the first rows are statistics of a block, if one of them surely is."""
    statistics = []
    for block in blocks[: 1 + (len(blocks[1]) > len(blocks[0]))]:
        size, spread = np.isfinite(block).sum(axis=0), np.nanstd(block, axis=0, ddof=1)
        plain = np.nansum, np.nanmean, np.nanstd, np.nanmin, np.nanmax, np.nanmedian
        statistics += [statistic(block, axis=0) for statistic in plain]
        statistics += [size, spread, spread**2, spread / np.sqrt(size)]
    fits = [_mostly(_agrees(row, np.array(statistics)), row).any() for row in run]
    length = [*fits, False].index(False)
    pairs = ((row, block) for row in run[:length] for block in blocks)
    return length if any(_is_sum(*pair) or _is_mean(*pair, n_rows) for pair in pairs) else 0


def _rounding(row: np.ndarray) -> np.ndarray:
    """Half a unit of each number's last digit."""
    decimals = np.argmax([np.round(row, n) == row for n in range(9)] + [row == row], axis=0)
    return np.maximum(0.51 * 10.0**-decimals, 1e-9 * abs(row))


def _agrees(row: np.ndarray, statistic: np.ndarray) -> np.ndarray:
    return abs(row - statistic) <= np.maximum(_rounding(row), 2e-3 * abs(row))


def _mostly(agrees: np.ndarray, row: np.ndarray) -> np.ndarray:
    return agrees.sum(axis=-1) > 0.7 * np.isfinite(row).sum()


def _is_sum(row: np.ndarray, block: np.ndarray) -> bool:
    """A sum of a few small counts may be chance, but not one far beyond all of its parts."""
    agrees = _agrees(row, np.nansum(block, axis=0))
    is_beyond = agrees & (abs(row) > 1.5 * np.nanmax(abs(block), axis=0))
    is_precise = _is_no_chance(row, block, np.nansum(block, axis=0), len(block))
    return bool(is_precise or (_mostly(agrees, row) and len(block) > 4 and is_beyond.sum() > 1))


def _is_mean(row: np.ndarray, block: np.ndarray, n_rows: int) -> bool:
    return _is_no_chance(row, block, np.nanmean(block, axis=0), n_rows)


def _is_no_chance(row: np.ndarray, block: np.ndarray, statistic: np.ndarray, tries: int) -> bool:
    """Whether all the row's digits agree, and there are too many of them for a coincidence."""
    agrees = abs(row - statistic) <= _rounding(row)
    if agrees.sum() < max(2, np.isfinite(row).sum()) or (block == row).all(axis=1).any():
        return False
    chance = np.fmin(1, _rounding(row) / np.nanstd(block, axis=0))[agrees].prod()
    return bool(chance * tries < BY_CHANCE)
