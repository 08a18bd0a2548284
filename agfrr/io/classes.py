"""Number a column's categories, and join the columns of a second file to the samples."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from agfrr.core.errors import DataError, Remedy
from agfrr.io import headings
from agfrr.io.cells import NUMBER, Cells, number_texts, trimmed
from agfrr.io.numbers import stored_cells
from agfrr.io.table import Table, unique_names
from agfrr.io.wording import counted, listed, quoted


def categorical(cells: Cells, column: int, notes: list[str]) -> pd.Categorical:
    """Any text is a category, "NA" and "None" too. Only an empty cell has none."""
    texts, values = cells.written(np.s_[:, column]), cells.values[:, column]
    if cells.kinds[:, column].max() == NUMBER and not (np.floor(values) < values).any():
        is_code = abs(values) < 1e15  # 1.0 and 1 are one class
        texts = pc.if_else(is_code, number_texts(values), texts)
    encoded = trimmed(texts).dictionary_encode()
    found, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    spellings = _usual_spellings(found, np.bincount(codes))
    if slips := [text for text, usual in zip(found, spellings, strict=True) if text != usual]:
        notes.append(f"Merged {listed(slips)} with the category that is spelled almost the same.")
    levels = sorted(set(spellings) - {""}, key=lambda level: (natural_order(level.lower()), level))
    numbers = places_in(levels, spellings)[codes]
    return pd.Categorical.from_codes(numbers, dtype=_dtype(tuple(levels)), validate=False)


_dtype = lru_cache(100)(pd.CategoricalDtype)  # Wide tables repeat their levels, and it is slow.


def places_in(levels: Sequence[str], texts: Sequence[str | None]) -> np.ndarray:
    """−1 for a text that is no level."""
    places: dict[str | None, int] = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(text, -1) for text in texts])


def spelling(text: str) -> str:
    """What is left of a category without its capitals, spacing and final full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().rstrip(".").split())


def _usual_spellings(texts: list[str], counts: np.ndarray) -> list[str]:
    """A lone "Male" is a slip for "male", but the genotypes "Aa" and "AA" stay apart."""
    commonest, usual = dict[str, int](), list(texts)
    for at in np.argsort(-counts, kind="stable").tolist():
        first = commonest.setdefault(key := spelling(texts[at]), at)
        is_rare = counts[at] == 1 or (len(key) > 2 and 4 * counts[at] <= counts[first])
        if len(key) > 4 or (len(key) > 1 and is_rare):
            usual[at] = texts[first]
    return usual


def natural_order(text: str) -> list[str | int]:
    """2 before 10."""
    pieces = re.split(r"((?:^-)?[0-9]{1,18})", text)
    return [int(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)]


def join_classes(table: Table, lists: list[list[str]], keys: list[int]) -> Table:
    """`table` with the columns of a second file: matched by one of its `keys`, else in order."""
    is_number = table.cells.is_number
    is_any_row = table.matrix is not None or is_number.mean() < 0.5
    is_measured = np.logical_or(is_number.any(axis=1), is_any_row)
    size = int(is_measured.sum())
    if lists and len(lists[0]) < min(len(lists), size) and len(lists) >= size:
        lists = list(map(list, zip(*lists, strict=True)))
    if not lists:
        raise DataError("The file of labels is empty. It needs one label for each sample.")
    namings = [table.cells.texts((is_measured, column)) for column in keys]
    for names in namings if len(lists) > 1 else ():
        if (shared := _shared_column(lists, names)) is not None:
            has_header = _key(lists[shared][0]) not in map(_key, names)
            rows, how = _rows_by_name(lists, lists.pop(shared), names), "by the samples' names"
            break
    else:
        lists = _without_marks(lists, size)
        has_header = _check_count(lists, size, namings[0] if namings else None)
        rows, how = list(range(has_header, size + has_header)), "in the order of the samples"
    # Columns that differ from row to row are names, not classes.
    lists = [c for c in lists if len(set(c)) <= 0.9 * len(c)] or lists[-1:]
    grid = np.full((len(is_measured), len(lists)), None)
    grid[is_measured] = np.array([[*column, None] for column in lists], object).T[rows]
    titles = [column[0] if has_header and column[0] else "class" for column in lists]
    known = [headings.word(title) in headings.CLASSES for title in titles]
    best, width = int(np.argmax(known)), len(table.names)
    declared = {
        c: "ignored" if role in ("label", "guess") else role for c, role in table.declared.items()
    }
    declared |= dict.fromkeys(range(width, width + len(lists)), "ignored")
    declared[width + best] = "label" if len(lists) == 1 or known[best] else "guess"
    return replace(
        table,
        cells=table.cells.beside(stored_cells(grid, ".")),
        names=unique_names([*table.names, *titles]),
        is_named=np.append(table.is_named, [True] * len(lists)),
        declared=declared,
        body=table.body or table.cells,
        n_joined=len(lists),
        notes=(*table.notes, f"Matched the second file {how}."),
    )


def _shared_column(lists: list[list[str]], names: list[str]) -> int | None:
    """The column that holds most of `names`. Names that repeat must be listed once."""
    known = set(map(_key, names))
    shared = [len(known.intersection(map(_key, column))) for column in lists]
    best = int(np.argmax(shared))
    is_clear = len(known) == len(names) or len(set(map(_key, lists[best]))) == len(lists[best])
    return best if is_clear and shared[best] > len(known) / 2 else None


def _rows_by_name(lists: list[list[str]], keys: list[str], names: list[str]) -> list[int]:
    rows: dict[str, int] = {}
    for row, key in enumerate(keys):
        earlier = rows.setdefault(_key(key), row)
        if key and any(column[earlier] != column[row] for column in lists):
            raise DataError(f"The file of labels gives {quoted(key)} two classes. Keep only one.")
    return [rows.get(_key(name), -1) for name in names]


def _without_marks(lists: list[list[str]], size: int) -> list[list[str]]:
    """A column of 0 and 1 for each class becomes one column."""
    marks = np.array([column[-size:] for column in lists], object)
    if (
        len(lists) > 1
        and np.isin(marks, ("0", "1")).all()
        and ((marks == "1").sum(axis=0) == 1).all()
    ):
        return [(np.argmax(marks == "1", axis=0) + 1).astype(str).tolist()]
    return lists


def _check_count(lists: list[list[str]], size: int, names: list[str] | None) -> bool:
    """Whether a list in the order of the samples has a header."""
    first, *rest = min(reversed(lists), key=lambda column: len(set(column)) > 0.9 * len(column))
    is_new = first not in rest
    has_header = (len(rest) == size and (is_new or not lists[0][0])) or (
        is_new and headings.is_known(first)
    )
    if (count := len(rest) + 1 - has_header) != size:
        raise DataError(
            f"The file of labels has {counted(count, 'label')}, but the data has "
            f"{counted(size, 'sample')}. Give one label for each sample, in the same order "
            "or beside the sample's name. If the labels belong to the table's columns, switch to "
            "samples in columns.",
            Remedy("transpose", True),
        )
    for keys in (column[-size:] for column in lists if len(lists) > 1):
        is_count = keys in ([str(row + start) for row in range(size)] for start in (0, 1))
        is_whole = not any("." in key and key[0].isdigit() for key in keys)
        if names and is_whole and not is_count and len(set(keys)) == size:
            raise DataError(
                f"The file of labels has names such as {quoted(keys[0])}, but the data has names "
                f"such as {quoted(names[0])}. Spell them alike, or delete the names from the file "
                "of labels if it is in the order of the samples."
            )
    return has_header


def _key(name: str) -> str:
    """A spreadsheet drops the zeros of 007, and a list of images may lack their folders."""
    is_image = name.lower().endswith((".png", ".jpg", ".jpeg", ".pgm", ".bmp", ".tif", ".tiff"))
    return (PurePosixPath(name).stem if is_image else name).casefold().lstrip("0")
