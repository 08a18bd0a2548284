"""Weigh a column of categories as one feature, however many columns of 0 and 1 encode it."""

from __future__ import annotations

import numpy as np


def indicator_blocks(X: np.ndarray) -> list[slice]:
    """Runs of three or more columns of 0 and 1 in which every row has exactly one 1."""
    is_binary = np.asarray(np.isin(X[:50], (0, 1)).all(axis=0))
    blocks, start, hits = [], 0, np.zeros(len(X), bool)
    for column in np.flatnonzero(is_binary).tolist():
        is_set = X[:, column] == 1
        is_binary[column] = (is_set | (X[:, column] == 0)).all()
        if not (column and is_binary[column - 1]) or (hits & is_set).any():
            start, hits = column, np.zeros(len(X), bool)
        hits |= is_set
        if is_binary[column] and hits.all():
            if column - start > 1:
                blocks.append(slice(start, column + 1))
            start, hits = column + 1, np.zeros(len(X), bool)
    return blocks


def shared_spreads(X: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """`spreads`, with each block's joint deviation for its columns: no rare level is blown up."""
    shared = spreads.copy()
    for block in indicator_blocks(X):
        shared[block] = np.linalg.norm(spreads[block])
    return shared
