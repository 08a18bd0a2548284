"""A second file, read so that its features line up with those of the data that was clustered."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import numpy as np
from PIL import Image

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.inspection.names import column_names, folded
from agfrr.io import Document, ReadOptions, Role, assign_roles
from agfrr.io.assemble import Fitted, build_dataset
from agfrr.io.document import Source
from agfrr.io.roles import Roles
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed

_NUMBERED = re.compile(r"(?:Column |Feature |x)(\d+)")
"""What the app calls a column that has no name."""


def read_new_samples(source: Source, known: Dataset, options: ReadOptions | None = None) -> Dataset:
    """`source` with the features of `known`, in their order. `options` are those of `known`.

    Raises `DataError` if the file cannot be read or lacks a feature.
    """
    document, options = Document(source), options or ReadOptions()
    options = replace(options, ordered=None, labelled_only=None)
    if options.part not in document.parts:
        options = replace(options, part=None)
    tables = _layouts(document, options)
    table = next(tables)
    if table.image_shape and known.image_shape:
        return _read_pictures(table, document.name, known)
    if table.matrix is not None:
        return _read_sparse(table, document.name, known)
    table, columns = _line_up(table, tables, known)
    fitted = Fitted(known, dict(zip(columns, column_names(known), strict=True)))
    new = build_dataset(table, _roles(table, columns, options), document.name, options, fitted)
    return replace(new, image_shape=known.image_shape, is_tracks=known.is_tracks)


def _line_up(first: Table, others: Iterator[Table], known: Dataset) -> tuple[Table, list[int]]:
    """The table, and its column for each known one."""
    wanted = column_names(known)
    numbers = _numbers(wanted)
    for table in chain([first], () if numbers else others):
        found = [at for at in _find(table.names, wanted) if at is not None]
        is_same_layout = known.rows is not None and table.names == tuple(known.rows.columns)
        if len(found) == len(wanted) and (table.is_named[found].all() or is_same_layout):
            return table, found
    has_names = first.is_named[np.setdiff1d(range(len(first.names)), list(first.declared))].any()
    if has_names and not numbers:
        raise _lacking(first, wanted)
    columns = _by_position(first, len(wanted))
    if given := _numbers([first.names[column] for column in columns]):
        columns = [columns[place] for place in np.argsort(given)]
    if numbers:  # The reader may have put MATLAB's pixels in another order.
        columns = [columns[place] for place in np.argsort(np.argsort(numbers))]
    note = "Matched the columns by their order, as they are not named alike in both files."
    return replace(first, notes=(*first.notes, note)), columns


def _layouts(document: Document, options: ReadOptions) -> Iterator[Table]:
    """The file laid out as the first one was; then the other ways, in case its names fit those."""
    others = [replace(options, transpose=way, header=True) for way in (False, True)]
    yield document.table(options)
    for other in others if document.has_text else ():
        with suppress(DataError):
            yield document.table(other)


def _numbers(names: Sequence[str]) -> list[int] | None:
    """Where each column stood in a file without names, or None if the names are real."""
    matches = [_NUMBERED.fullmatch(name) for name in names]
    return [int(match[1]) for match in matches if match] if all(matches) else None


def _find(names: Sequence[str], wanted: Sequence[str]) -> list[int | None]:
    """The place of each wanted name. Letter case counts only where it tells two names apart."""
    exact = {name: place for place, name in enumerate(names)}
    taken = set(wanted)
    loose = {folded(name): place for name, place in exact.items() if name not in taken}
    return [exact[name] if name in exact else loose.pop(folded(name), None) for name in wanted]


def _lacking(table: Table, wanted: list[str]) -> DataError:
    names = table.matrix_names or table.names
    missing = [name for name, at in zip(wanted, _find(names, wanted), strict=True) if at is None]
    return DataError(
        f"This file lacks {counted(len(missing), 'column')} that the clusters were found with: "
        f"{listed(missing)}. Its columns are {listed(names)}. Add or rename what is "
        "missing; the order and capital letters do not matter."
    )


def _by_position(table: Table, count: int) -> list[int]:
    numeric = [c for c in np.flatnonzero(table.is_numeric).tolist() if c not in table.declared]
    guessed = assign_roles(table, ReadOptions()).columns("feature")
    for columns in (guessed, numeric):
        if len(columns) == count:
            return columns
    raise DataError(
        f"The clusters were found with {counted(count, 'feature')}, but this file has "
        f"{len(guessed):,}. Without names in both files, it needs the same features in the same "
        "order, and a row for each sample."
    )


def _roles(table: Table, features: list[int], options: ReadOptions) -> Roles:
    """Exactly the known features are features, whatever would be guessed from this file alone."""
    places = _find(table.names, [name for name, _ in options.roles])
    chosen: dict[str, Role] = {
        table.names[place]: role
        for place, (_, role) in zip(places, options.roles, strict=True)
        if place is not None and role != "feature"
    }
    chosen |= {table.names[column]: "feature" for column in features}
    roles = assign_roles(table, ReadOptions().with_roles(chosen))
    if not (extra := set(roles.columns("feature")) - set(features)):
        return roles
    names = listed(table.names[column] for column in sorted(extra))
    return replace(
        roles,
        of_columns=tuple("ignored" if at in extra else r for at, r in enumerate(roles.of_columns)),
        notes=(*roles.notes, f"Ignored {names}: the clusters were found without."),
    )


def _alone(table: Table, name: str) -> Dataset:
    """A file's own features, for files that have no gaps to fill."""
    roles = assign_roles(table, ReadOptions())
    columns = {column: table.names[column] for column in roles.columns("feature")}
    nothing = Dataset(np.zeros((1, len(columns))))
    return build_dataset(table, roles, name, ReadOptions(), Fitted(nothing, columns))


def _read_sparse(table: Table, name: str, known: Dataset) -> Dataset:
    new, wanted = _alone(table, name), column_names(known)
    is_numbered = _numbers(wanted) and len(wanted) == new.X.shape[1]
    places = list(range(len(wanted))) if is_numbered else _find(column_names(new), wanted)
    if None in places:
        raise _lacking(table, wanted)
    X = new.X[:, places].toarray() if isinstance(known.X, np.ndarray) else new.X[:, places]
    return replace(new, X=X, feature_names=known.feature_names)


def _read_pictures(table: Table, name: str, known: Dataset) -> Dataset:
    assert table.image_shape and known.image_shape
    new = _alone(table, name)
    if table.image_shape == known.image_shape:
        return new
    height, width = known.image_shape
    pictures = [
        Image.fromarray(picture).resize((width, height), Image.Resampling.BILINEAR)
        for picture in new.X.reshape(-1, *table.image_shape).astype(np.float32)
    ]
    return replace(
        new,
        X=np.array(pictures, float).reshape(len(pictures), -1),
        feature_names=known.feature_names,
        image_shape=known.image_shape,
        notes=(*new.notes, f"Resized the images to {width} by {height} pixels, like the first."),
    )
