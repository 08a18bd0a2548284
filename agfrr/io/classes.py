"""Join the classes in a second file to the samples: by name, in order, or as a scene's map."""

from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from agfrr.core.errors import DataError, Remedy
from agfrr.io import headings, images
from agfrr.io.cells import Cells
from agfrr.io.document import Document
from agfrr.io.numbers import stored_cells
from agfrr.io.options import ReadOptions
from agfrr.io.places import mapped_classes
from agfrr.io.roles import assign_roles
from agfrr.io.table import Table, unique_names
from agfrr.io.wording import counted, quoted


def with_classes(document: Document, options: ReadOptions, grids: list[Cells]) -> Table:
    """The document's table, with the columns of a second file. A map makes an array a scene."""
    table = document.table(options)
    maps = [grid.values for grid in grids if min(grid.shape) > 2]
    if maps and options.cube is not False and (table.scene_shape or table.image_shape):
        for turn in (False, True) if options.transpose is None else (options.transpose,):
            scene = document.table(replace(options, cube=True, transpose=turn))
            for grid in maps:
                if (classes := mapped_classes(grid, scene.scene_shape)) is not None:
                    return _joined(scene, Cells.of_numbers(classes[:, None]), ["class"], "as a map")
        if table.scene_shape and all(len(grid) < table.cells.shape[0] for grid in maps):
            raise DataError(
                "The map of classes must have a whole number for each of the scene's "
                "{:,} by {:,} pixels, with 0 for no class.".format(*table.scene_shape)
            )
    if not grids or not grids[0].values.size:
        raise DataError("The file of labels is empty. It needs one label for each sample.")
    named = [c for c, name in enumerate(table.names) if (name, "name") in options.roles]
    roles = assign_roles(table, ReadOptions())
    return _join_lists(table, grids[0], [*named, *roles.columns("name"), *roles.identifiers[:20]])


def _join_lists(table: Table, grid: Cells, keys: list[int]) -> Table:
    """Matched by one of the table's columns `keys`, or else in order."""
    is_number = table.cells.is_number
    is_measured = is_number.any(axis=1) | (table.matrix is not None or is_number.mean() < 0.5)
    size = int(is_measured.sum())
    grid = grid.turned() if grid.shape[0] < size <= grid.shape[1] else grid
    marks = grid.values[-size:]  # A column of 0 and 1 for each class becomes one column.
    if np.isin(marks, (0, 1)).all() and (marks.sum(axis=1) == 1).all():
        grid = Cells.of_numbers(marks.argmax(axis=1, keepdims=True) + 1.0)
    lists = [grid.texts(np.s_[:, column]) for column in range(min(grid.shape[1], 200))]
    namings = [table.cells.texts((is_measured, column)) for column in keys]
    for names in namings if len(lists) > 1 else ():
        if (shared := _shared_column(lists, names)) is not None:
            has_header = _key(lists[shared][0]) not in map(_key, names)
            rows, how = _rows_by_name(lists, lists.pop(shared), names), "by the samples' names"
            break
    else:
        has_header = _check_count(lists, size, namings[0] if namings else None)
        rows, how = list(range(has_header, size + has_header)), "in the order of the samples"
    # Columns that differ from row to row are names, not classes.
    lists = [c for c in lists if len(set(c)) <= 0.9 * len(c)] or lists[-1:]
    texts = np.full((len(is_number), len(lists)), None)
    texts[is_measured] = np.array([[*column, None] for column in lists], object).T[rows]
    titles = [column[0] if has_header and column[0] else "class" for column in lists]
    return _joined(table, stored_cells(texts, "."), titles, how)


def _joined(table: Table, cells: Cells, titles: list[str], how: str) -> Table:
    known = [headings.word(title) in headings.CLASSES for title in titles]
    width, best = len(table.names), int(np.argmax(known))
    replaced = [column for column, role in table.declared.items() if role in ("label", "guess")]
    declared = dict.fromkeys([*replaced, *range(width, width + len(titles))], "ignored")
    declared[width + best] = "label" if len(titles) == 1 or known[best] else "guess"
    return replace(
        table,
        cells=table.cells.beside(cells),
        names=unique_names([*table.names, *titles]),
        is_named=np.append(table.is_named, [True] * len(titles)),
        declared={**table.declared, **declared},
        body=table.body or table.cells,
        n_joined=len(titles),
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
    return (PurePosixPath(name).stem if images.SUFFIX.search(name) else name).casefold().lstrip("0")
