"""Read a user's file into a `Dataset`.

The steps are apart so that a preview can repeat only the cheap ones:
`Document` (parse) → `Table` (find the samples) → `assign_roles` → `build_dataset`.
"""

from collections.abc import Iterable, Mapping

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
    missing: Iterable[float | tuple[str, float]] | Mapping[str, float] = (),
    ordered: bool | None = None,
    labelled_only: bool | None = None,
    cube: bool | None = None,
    options: ReadOptions | None = None,
) -> Dataset:
    """Read a DataFrame, or a file in one of the formats of `agfrr.io.formats`.

    Parameters
    ----------
    source : a path, bytes, a binary file or a DataFrame
    labels : the column or variable that holds the true classes, in either file
    labels_file : a second file that holds them
    sheet, variable : the part of the file to read
    roles : "feature", "label", "name" or "ignored", by column name
    missing : numbers that stand for a missing value, in all columns or by column name
    transpose, header, decimal, encoding, ordered, labelled_only, cube : as in `ReadOptions`
    options : stored choices, which the arguments above override

    What is not given is guessed, and `Dataset.notes` says how. A file that cannot be used raises
    `DataError`, with the cause and the remedy.
    """
    entries = missing.items() if isinstance(missing, Mapping) else missing
    pairs = (entry if isinstance(entry, tuple) else ("", entry) for entry in entries)
    codes = tuple((name, float(code)) for name, code in pairs)
    layout = sheet or variable, transpose, header, decimal, encoding
    given = ReadOptions(
        *layout, missing=codes, ordered=ordered, labelled_only=labelled_only, cube=cube
    )
    options = (options or ReadOptions()).overruled_by(given.with_roles(roles or {}))
    if labels is not None:
        options = options.with_roles({labels: "label"})
    second = None if labels_file is None else Document(labels_file)
    return Reading(Document(source), options, second).read()
