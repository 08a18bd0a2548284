"""Columns of categories: their levels, and a feature of 0 and 1 for each."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from agfrr.core.dataset import Dataset
from agfrr.io import limits
from agfrr.io.cells import NUMBER, Cells, number_texts, trimmed
from agfrr.io.wording import counted, listed, quoted

_dtype = lru_cache(100)(pd.CategoricalDtype)  # Wide tables repeat their levels, and it is slow.


def categorical(cells: Cells, column: int, notes: list[str]) -> pd.Categorical:
    """Any text is a category, "NA" and "None" too. Only an empty cell has none."""
    texts, values = cells.written(np.s_[:, column]), cells.values[:, column]
    if cells.kinds[:, column].max() == NUMBER and not (np.floor(values) < values).any():
        texts = pc.if_else(abs(values) < 1e15, number_texts(values), texts)  # 1.0 is 1
    encoded = trimmed(texts).dictionary_encode()
    found, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    spellings = _usual_spellings(found, np.bincount(codes))
    if slips := [text for text, usual in zip(found, spellings, strict=True) if text != usual]:
        notes.append(f"Merged {listed(slips)} with the category that is spelled almost the same.")
    levels = sorted(set(spellings) - {""}, key=lambda level: (natural_order(level.lower()), level))
    numbers = _places_in(levels, spellings)[codes]
    return pd.Categorical.from_codes(numbers, dtype=_dtype(tuple(levels)), validate=False)


def indicators(
    column: pd.Categorical, name: str, fitted: Dataset | None, notes: list[str]
) -> tuple[np.ndarray, tuple[str, ...]]:
    """The features, and their levels: the column's own, or those of the `fitted` samples."""
    texts: list[str | None] = [*column.categories.tolist(), ""]  # A blank has the code −1.
    if fitted is None or fitted.variables is None:
        levels = ("",) * bool(column.isna().any()) + tuple(column.categories.tolist())
        levels = levels[1:] if len(levels) == 2 else levels
    else:
        levels, earlier = fitted.categories[name].levels, fitted.variables[name]
        known = [*earlier.cat.categories, *[""] * earlier.hasnans]
        usual = {_spelling(level): level for level in known} | {level: level for level in known}
        texts = [usual.get(text, usual.get(_spelling(str(text)))) for text in texts]
    limits.check_shape(len(column), len(levels))
    block = 1.0 * (_places_in(levels, texts)[column.codes, None] == np.arange(len(levels)))
    if fitted and (count := int((is_new := pd.isna(np.array(texts, object))[column.codes]).sum())):
        # The average favours no cluster.
        block[is_new] = fitted.X[:, fitted.categories[name].columns].mean(axis=0)
        notes.append(f"Took {counted(count, 'unknown answer')} in {quoted(name)} as missing.")
    return block, levels


def natural_order(text: str) -> list[str | int]:
    """2 before 10."""
    pieces = re.split(r"((?:^-)?[0-9]{1,18})", text)
    return [int(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)]


def _places_in(levels: Sequence[str], texts: Sequence[str | None]) -> np.ndarray:
    """−1 for a text that is no level."""
    places: dict[str | None, int] = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(text, -1) for text in texts])


def _spelling(text: str) -> str:
    """What is left of a category without capitals, spacing, curly quotes and a final full stop."""
    plain = unicodedata.normalize("NFKC", text).translate(str.maketrans("‘’“”–", "''\"\"-"))
    return " ".join(plain.casefold().rstrip(".").split())


def _usual_spellings(texts: list[str], counts: np.ndarray) -> list[str]:
    """A lone "Male" is a slip for "male", but the genotypes "Aa" and "AA" stay apart."""
    commonest, usual = dict[str, int](), list(texts)
    for at in np.argsort(-counts, kind="stable").tolist():
        first = commonest.setdefault(key := _spelling(texts[at]), at)
        is_rare = counts[at] == 1 or (len(key) > 2 and 4 * counts[at] <= counts[first])
        if len(key) > 4 or (len(key) > 1 and is_rare):
            usual[at] = texts[first]
    return usual
