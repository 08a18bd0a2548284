"""Rows that the arithmetic shows to sum up others. What a row is called plays no part."""

from __future__ import annotations

import warnings

import numpy as np

COMPARED_COLUMNS = 6
LONGEST_SUMMARY = 8
MOST_GROUPS = 300
BY_CHANCE = 1e-5
"""How likely it may be that any sample of a file passes for a total."""


def find_totals(values: np.ndarray) -> np.ndarray:
    """Which rows are the sum or mean of the rows above, or other statistics next to those."""
    values = np.asfortranarray(values[:, :: values.shape[1] // COMPARED_COLUMNS + 1])
    found, start = np.zeros(len(values), bool), 0
    with warnings.catch_warnings(action="ignore"):  # of columns without numbers
        if len(values) > 5 and _is_sure(values[0], values[1:], len(values), means=False):
            found[0], start = True, 1
        for _ in range(MOST_GROUPS):
            for first in _suspects(values[start:]) + start:
                blocks = values[start:first], values[:first][~found[:first]]
                run = values[first : first + LONGEST_SUMMARY]
                fits = (any(_is_statistic(row, block) for block in blocks) for row in run)
                run = run[: next((at for at, fit in enumerate(fits) if not fit), len(run))]
                if any(_is_sure(row, block, len(values)) for row in run for block in blocks):
                    start = first + len(run)
                    found[first:start] = True
                    break
            else:
                break
    return found


def _suspects(values: np.ndarray) -> np.ndarray:
    """The first rows that are near a running sum or mean, and the last few."""
    is_given, filled = ~np.isnan(values), np.nan_to_num(values)
    sums, counts = filled.cumsum(axis=0) - filled, np.arange(len(values))[:, None]
    counts = counts if is_given.all() else is_given.cumsum(axis=0) - is_given
    is_near = abs(values - sums) <= 0.01 * abs(sums)
    is_near |= abs(values - sums / counts) < 0.03 * np.nanstd(values[:200], axis=0)
    is_suspect = is_near.sum(axis=1) > 0.7 * is_given.sum(axis=1)
    rows = np.arange(len(values))
    return np.union1d(rows[3:][is_suspect[3:]][:20], rows[3:][-LONGEST_SUMMARY:])


def _agreement(row: np.ndarray, statistic: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the two agree as far as the row's digits go, and that tolerance."""
    decimals = np.argmax([np.round(row, n) == row for n in range(9)] + [row == row], axis=0)
    tolerance = np.maximum(0.51 * 10.0**-decimals, 1e-9 * abs(row))
    return abs(row - statistic) <= tolerance, tolerance


def _is_statistic(row: np.ndarray, block: np.ndarray) -> bool:
    def fits(statistic: np.ndarray) -> bool:
        agrees = _agreement(row, statistic)[0] | np.isclose(row, statistic, rtol=2e-3, atol=0)
        return bool(agrees.sum() > 0.7 * np.isfinite(row).sum())

    # A look at one column rules out nearly every sample, at a fraction of the cost.
    if len(row) > 2 and len(block) > 1000:
        given = np.flatnonzero(np.isfinite(row))[:2]
        if not any(_is_statistic(row[[at]], block[:, [at]]) for at in given):
            return False
    size, spread = np.isfinite(block).sum(axis=0), np.nanstd(block, axis=0, ddof=1)
    plain = (np.nansum, np.nanmean, np.nanstd, np.nanmin, np.nanmax, np.nanmedian)
    derived = size, spread, spread**2, spread / np.sqrt(size)
    return any(fits(statistic(block, axis=0)) for statistic in plain) or any(map(fits, derived))


def _is_sure(row: np.ndarray, block: np.ndarray, n_rows: int, means: bool = True) -> bool:
    """Whether the row is the block's sum or mean, more closely than chance would have it."""
    if len(block) < 3 or (block[-1] == row).all():
        return False
    sums, n_given = np.nansum(block, axis=0), np.isfinite(row).sum()
    is_sum = _agreement(row, sums)[0] | np.isclose(row, sums, rtol=2e-3, atol=0)
    is_beyond = is_sum & (abs(row) > 1.5 * np.nanmax(abs(block), axis=0))  # any of its parts
    if is_sum.sum() > 0.7 * n_given and len(block) > 4 and is_beyond.sum() > 1:
        return True
    for statistic in (sums, np.nanmean(block, axis=0))[: 1 + means]:
        agrees, tolerance = _agreement(row, statistic)
        chance = np.fmin(1, tolerance / np.nanstd(block, axis=0))[agrees].prod()
        if agrees.sum() == n_given > 1 and chance * n_rows < BY_CHANCE:
            return True
    return False
