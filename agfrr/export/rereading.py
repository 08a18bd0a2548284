"""Reading a file as it was read when its settings were saved."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from agfrr.core.errors import DataError
from agfrr.export.saved import Saved, quote
from agfrr.io import Document, Reading, ReadOptions, Role
from agfrr.io.roles import turned_names


def reread(
    document: Document,
    saved: Saved,
    labels: Document | None = None,
    label_column: str | None = None,
) -> tuple[Reading, Saved]:
    """An attempt at reading, and `saved` as it applies. `label_column` outranks the saved one."""
    options, ignored = fitting_options(document, saved.reading or ReadOptions(), labels)
    if label_column is not None:
        options = options.with_roles({label_column: "label"})
    reading = Reading(document, options, labels).attempt()
    if roles := _earlier_roles(reading, saved):
        again = Reading(document, options.with_roles(roles), labels).attempt()
        if again.data and (again.data.digest == saved.digest or document.name == saved.data_name):
            reading = again
    saved = replace(saved, reading=reading.options, ignored=(*saved.ignored, *ignored))
    return reading, saved.for_data(reading.data) if reading.data else saved


def fitting_options(
    document: Document, options: ReadOptions, labels: Document | None
) -> tuple[ReadOptions, list[str]]:
    ignored = []
    if options.part not in (None, *document.parts):
        ignored.append(f"Ignored the sheet or matrix {quote(options.part)}: the file has none.")
        options = replace(options, part=None)
    with suppress(DataError):  # The reading itself reports it.
        table = Reading(document, options, labels).lay_out()
        names = {name.casefold() for name in (*table.names, *turned_names(table))}
        roles = {name: role for name, role in options.roles if name.strip().casefold() in names}
        if absent := [quote(name) for name, _ in options.roles if name not in roles]:
            ignored.append(f"Ignored the role of {', '.join(absent)}: the file has no such column.")
        options = replace(options, roles=tuple(roles.items()))
    return options, ignored


def _earlier_roles(reading: Reading, saved: Saved) -> dict[str, Role]:
    """The roles that would undo a change in how they are guessed since the settings were saved."""
    table, roles = reading.table, reading.roles
    if not (table and roles) or saved.left_out is None or set(saved.left_out) - set(table.names):
        return {}
    left_out, chosen = set(saved.left_out), dict(reading.options.roles)
    own = table.names[: len(table.names) - table.n_joined]
    return {
        name: "ignored" if name in left_out else "feature"
        for name, role in zip(own, roles.of_columns, strict=False)
        if (name in left_out) == (role == "feature") and name not in chosen
    }
