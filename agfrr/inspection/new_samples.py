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
from agfrr.inspection.names import feature_names, folded
from agfrr.io import Document, ReadOptions, assign_roles
from agfrr.io.assemble import build_dataset
from agfrr.io.document import Source
from agfrr.io.roles import Roles
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed

_NUMBERED = re.compile(r"Column (\d+)")
"""What the reader calls a column that has no name."""


def read_new_samples(source: Source, known: Dataset, options: ReadOptions | None = None) -> Dataset:
    """`source` with the features of `known`, in their order. `options` are those of `known`.

    Raises `DataError` if the file cannot be read or lacks a feature.
    """
    document, options = Document(source), options or ReadOptions()
    if options.part not in document.parts:
        options = replace(options, part=None)
    table, columns = _line_up(document, known, options)
    if columns is None:
        return _read_pictures(table, document.name, known)
    medians = np.median(known.X, axis=0)[np.argsort(columns)]
    new = build_dataset(table, _roles(table, columns, options), document.name, medians=medians)
    places = {name: place for place, name in enumerate(feature_names(new))}
    return replace(
        new,
        X=new.X[:, [places[table.names[column]] for column in columns]],
        feature_names=known.feature_names,
        image_shape=known.image_shape,
        is_tracks=known.is_tracks,
    )


def _line_up(
    document: Document, known: Dataset, options: ReadOptions
) -> tuple[Table, list[int] | None]:
    """The table, and its column for each known feature; None for a file of pictures."""
    tables = _layouts(document, options)
    first = next(tables)
    if first.image_shape and known.image_shape:
        return first, None
    numbers = _column_numbers(known)
    if numbers is None:
        for table in chain([first], tables):
            found = [at for at in _find(table.names, feature_names(known)) if at is not None]
            if len(found) == known.X.shape[1]:
                return table, found
        if first.is_named[: len(first.names) - first.n_beside].any():
            raise _lacking(first, known)
    elif known.rows is not None and first.names == tuple(known.rows.columns):
        return first, [number - 1 for number in numbers]
    columns = _by_position(first, known.X.shape[1])
    if numbers:  # The reader may have put MATLAB's pixels in another order.
        columns = [columns[place] for place in np.argsort(np.argsort(numbers))]
    note = "Matched the columns by their order, as they are not named in both files."
    return replace(first, notes=(*first.notes, note)), columns


def _layouts(document: Document, options: ReadOptions) -> Iterator[Table]:
    """The file laid out as the first one was; then the other ways, in case its names fit those."""
    others = [replace(options, transpose=way, header=True) for way in (False, True)]
    yield document.table(options)
    for other in others if document.has_text else ():
        with suppress(DataError):
            yield document.table(other)


def _column_numbers(known: Dataset) -> list[int] | None:
    """Where each feature stood in a file without names, or None if the features have names."""
    if known.feature_names is None:
        return list(range(1, known.X.shape[1] + 1))
    matches = [_NUMBERED.fullmatch(name) for name in known.feature_names]
    return [int(match[1]) for match in matches if match] if all(matches) else None


def _find(names: Sequence[str], wanted: Sequence[str]) -> list[int | None]:
    """The place of each wanted name. Letter case counts only where it tells two names apart."""
    exact = {name: place for place, name in enumerate(names)}
    taken = set(wanted)
    loose = {folded(name): place for name, place in exact.items() if name not in taken}
    return [exact[name] if name in exact else loose.pop(folded(name), None) for name in wanted]


def _lacking(table: Table, known: Dataset) -> DataError:
    wanted = feature_names(known)
    places = _find(table.names, wanted)
    missing = [name for name, place in zip(wanted, places, strict=True) if place is None]
    return DataError(
        f"This file lacks {counted(len(missing), 'column')} that the clusters were found with: "
        f"{listed(missing)}. Its columns are {listed(table.names)}. Add or rename what is "
        "missing; the order and capital letters do not matter."
    )


def _by_position(table: Table, count: int) -> list[int]:
    numeric = np.flatnonzero(table.is_numeric[: len(table.names) - table.n_beside]).tolist()
    guessed = assign_roles(table, ReadOptions()).columns("feature")
    unscored = [column for column in guessed if table.names[column] != "outlier_score"]
    for columns in (unscored, numeric):  # A file of saved results has that one number more.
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
    chosen = {
        table.names[place]: role
        for place, (_, role) in zip(places, options.roles, strict=True)
        if place is not None and role != "feature"
    } | {table.names[column]: "feature" for column in features}
    roles = assign_roles(table, ReadOptions().with_roles(chosen))  # type: ignore[arg-type]
    extra = set(roles.columns("feature")) - set(features)
    if not extra:
        return roles
    names = listed(table.names[column] for column in sorted(extra))
    return Roles(
        tuple("ignored" if at in extra else role for at, role in enumerate(roles.of_columns)),
        (*roles.notes, f"Ignored {names}: the clusters were found without."),
    )


def _read_pictures(table: Table, name: str, known: Dataset) -> Dataset:
    assert table.image_shape and known.image_shape
    roles = assign_roles(table, ReadOptions())
    medians = np.full(len(roles.columns("feature")), np.median(known.X[:100]))
    new = build_dataset(table, roles, name, medians=medians)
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
