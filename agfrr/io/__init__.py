"""Read a user's file into a `Dataset`.

The steps are apart so that a preview can repeat only the cheap ones:
`Document` (parse) → `Table` (find the samples) → `assign_roles` → `build_dataset`.
"""

from __future__ import annotations

from collections.abc import Mapping

from agfrr.core.dataset import Dataset
from agfrr.io.document import Document, Source
from agfrr.io.options import ReadOptions, Role
from agfrr.io.reading import Reading
from agfrr.io.roles import assign_roles

__all__ = ["Document", "ReadOptions", "Reading", "Role", "assign_roles", "read_dataset"]


def read_dataset(
    source: Source,
    *,
    labels: str | None = None,
    labels_file: Source | None = None,
    sheet: str | None = None,
    variable: str | None = None,
    roles: Mapping[str, Role] | None = None,
    transpose: bool | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    options: ReadOptions | None = None,
) -> Dataset:
    """Read a table, a workbook, a NumPy or MATLAB file, or a ZIP of images.

    Parameters
    ----------
    source : a path, bytes or a binary file
    labels : the column or variable that holds the true classes
    labels_file : a second file that holds them
    sheet, variable : the part of the file to read
    roles : "feature", "label", "name" or "ignored", by column name
    transpose, header, decimal, encoding : as in `ReadOptions`
    options : stored choices, which the arguments above override

    What is not given is guessed, and `Dataset.notes` says how. A file that cannot be used raises
    `DataError`, with the cause and the remedy.
    """
    given = ReadOptions(sheet or variable, transpose, header, decimal, encoding)
    options = (options or ReadOptions()).overruled_by(given.with_roles(roles or {}))
    if labels is not None:
        options = options.with_roles({labels: "label"})
    second = None if labels_file is None else Document(labels_file)
    return Reading(Document(source), options, second).read()
