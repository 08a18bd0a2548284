"""Number the true classes, from a column or from a second file."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from agfrr.core.errors import DataError, Remedy
from agfrr.io import vocabulary
from agfrr.io.cells import Cells
from agfrr.io.wording import counted, listed, quoted

NO_CLASS = "(no class)"


def number_classes(texts: Sequence[str], notes: list[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    """Any text is a class, "NA" and "None" too. Only an empty cell has none."""
    texts = _fill_down(texts, notes)
    spelling = _unify(Counter(texts), notes)
    names = sorted(set(spelling.values()), key=lambda name: (natural_order(name.lower()), name))
    numbers = {name: number for number, name in enumerate(names)}
    by_text = {text: numbers[name] for text, name in spelling.items()}
    y = np.fromiter(map(by_text.__getitem__, texts), int, len(texts))
    if blanks := texts.count(""):
        notes.append(f"Put {counted(blanks, 'sample')} without a class into {quoted(NO_CLASS)}.")
    return y, tuple(name or NO_CLASS for name in names)


def natural_order(text: str) -> tuple[bool, list[str | int]]:
    """2 before 10, and the empty text last."""
    pieces = re.split(r"((?:^-)?[0-9]{1,18})", text)
    return not text, [int(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)]


def _fill_down(texts: Sequence[str], notes: list[str]) -> Sequence[str]:
    """People often write a class only beside the first of its rows."""
    if "" not in texts:
        return texts
    written = [text for text in texts if text]
    starts = np.flatnonzero([bool(text) for text in texts])
    is_sparse = 1 < len(written) == len(set(written)) and np.diff([*starts, len(texts)]).min() > 1
    if not (texts[0] and is_sparse):
        return texts
    notes.append("Gave each sample without a class the class written above it.")
    return [written[place] for place in np.cumsum([bool(text) for text in texts]) - 1]


def _unify(counts: Counter[str], notes: list[str]) -> dict[str, str]:
    """Map slips such as a lone "Setosa" to "setosa". "Aa" and "AA" stay apart."""
    spelling, commonest, slips = dict[str, str](), dict[str, str](), []
    for text, count in counts.most_common():
        name = re.sub(r"^(-?\d+)[.,]0+(e\+?0+)?$", r"\1", unicodedata.normalize("NFC", text))
        if re.fullmatch(r"-?\d\.\d+e\+0\d", name) and float(name).is_integer():
            name = str(int(float(name)))
        key = " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())
        usual = commonest.setdefault(key, text)
        is_word = {text, usual} == {key, key.title()} and not re.fullmatch(r"((.)\2)+", key)
        is_rare = count == 1 or 4 * count <= counts[usual]
        is_slip = len(key) > 2 and (is_rare or is_word or len(key) > 4)
        spelling[text] = spelling[usual] if is_slip and usual != text else name
        if spelling[text] != name:
            slips.append(text)
    if slips:
        notes.append(f"Merged {listed(slips)} with the class that is spelled almost the same.")
    return spelling


def match_labels(
    cells: Cells, namings: list[list[str]], n_samples: int, notes: list[str]
) -> list[str]:
    """A class for each sample from a second file: by any of the data's `namings`, else in order."""
    cells = cells.without_blanks()
    if cells.shape[0] < min(cells.shape[1], n_samples) and cells.shape[1] >= n_samples:
        cells = (
            cells.transposed()
            if cells.column_offsets[0] >= 0
            else Cells.from_numbers(cells.values.T)
        )
    if 0 in cells.shape:
        raise DataError("The file of labels is empty. It needs one label for each sample.")
    if _is_one_hot(cells, n_samples):
        return [str(column + 1) for column in cells.values[-n_samples:].argmax(axis=1)]
    columns = [cells.column_text(column) for column in range(min(cells.shape[1], 200))]
    for names in namings if len(columns) > 1 else ():
        if (shared := _shared_column(columns, names)) is not None:
            keys = columns.pop(shared)
            return _join(keys, min(reversed(columns), key=_unlikeliness), names, notes)
    labels = min(reversed(columns), key=_unlikeliness)
    is_unlike = labels[0] not in labels[1:] or not columns[0][0]  # ",0" heads a saved index
    has_header = len(labels) == n_samples + 1 and is_unlike
    count = len(labels) - (
        has_header or (vocabulary.is_heading(labels[0]) and labels.count(labels[0]) == 1)
    )
    if count != n_samples:
        raise DataError(
            f"The file of labels has {counted(count, 'label')}, but the data has "
            f"{counted(n_samples, 'sample')}. Give one label for each sample, in the same order "
            "or beside the sample's name. If the labels belong to the table's columns, switch to "
            "samples in columns.",
            Remedy("transpose", True),
        )
    if namings:
        _check_unnamed([column for column in columns if column is not labels], namings[0])
    notes.append("Took the true classes from the second file, in the order of the samples.")
    return labels[-n_samples:]


def _shared_column(columns: list[list[str]], names: list[str]) -> int | None:
    """The column that holds most of `names`. Names that repeat must be listed once."""
    known = set(map(_key, names))
    shared = [len(known.intersection(map(_key, column))) for column in columns]
    best = int(np.argmax(shared))
    is_clear = len(known) == len(names) or len(set(map(_key, columns[best]))) == len(columns[best])
    return best if is_clear and shared[best] > len(known) / 2 else None


def _check_unnamed(columns: list[list[str]], names: list[str]) -> None:
    """Labels beside names that the data lacks may be in any order. A count of rows is no name."""
    for column in columns:
        keys = column[-len(names) :]
        is_id = vocabulary.is_identifier(vocabulary.split_name(column[0]))
        is_id |= all(re.search(r"[^\W\d]", key) for key in keys)
        is_count = keys in ([str(row + first) for row in range(len(keys))] for first in (0, 1))
        is_foreign = set(map(_key, keys)).isdisjoint(map(_key, names))
        if is_id and is_foreign and not is_count and len(set(keys)) == len(keys):
            raise DataError(
                f"The file of labels has names such as {quoted(keys[0])}, but the data has names "
                f"such as {quoted(names[0])}. Spell them alike, or delete the names from the file "
                "of labels if it is in the order of the samples."
            )


def _is_one_hot(cells: Cells, n_samples: int) -> bool:
    values = cells.values[-n_samples:]
    has_shape = cells.shape[1] > 1 and cells.shape[0] - n_samples in (0, 1)
    return bool(has_shape and np.isin(values, (0, 1)).all() and (values.sum(axis=1) == 1).all())


def _unlikeliness(column: list[str]) -> tuple[bool, int]:
    rank = vocabulary.label_rank(vocabulary.split_name(column[0]))
    return len(set(column)) > 0.9 * len(column), 99 if rank is None else rank


def _key(name: str) -> str:
    """A spreadsheet drops the zeros of 007, and a list of images may lack their folders."""
    is_image = name.lower().endswith((".png", ".jpg", ".jpeg", ".pgm", ".bmp", ".tif", ".tiff"))
    return (PurePosixPath(name).stem if is_image else name).casefold().lstrip("0")


def _join(keys: list[str], labels: list[str], names: Sequence[str], notes: list[str]) -> list[str]:
    by_key: dict[str, str] = {}
    for key, label in zip(keys, labels, strict=True):
        if by_key.setdefault(_key(key), label) != label and key:
            raise DataError(f"The file of labels gives {quoted(key)} two classes. Keep only one.")
    notes.append("Took the true classes from the second file, matched by the samples' names.")
    return [by_key.get(_key(name), "") for name in names]
