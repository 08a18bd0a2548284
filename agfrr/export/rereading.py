"""Reading a file as it was read when its settings were saved."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from agfrr.core.errors import DataError
from agfrr.export.saved import Saved, columns_left_out, quote
from agfrr.io import Document, Reading, ReadOptions, Role


def reread(
    document: Document,
    saved: Saved,
    labels: Document | None = None,
    label_column: str | None = None,
) -> tuple[Reading, Saved]:
    """An attempt at reading, and `saved` as it applies. `label_column` outranks the saved one."""
    options, ignored = _fitting_options(document, saved.reading or ReadOptions())
    if label_column is not None:
        options = options.with_roles({label_column: "label"})
    reading = Reading(document, options, labels).attempt()
    if roles := _earlier_roles(reading, saved):
        again = Reading(document, options.with_roles(roles), labels).attempt()
        if again.data and again.data.digest == saved.digest:
            reading = again
    saved = replace(saved, reading=reading.options, ignored=(*saved.ignored, *ignored))
    return reading, saved.for_data(reading.data) if reading.data else saved


def _fitting_options(document: Document, options: ReadOptions) -> tuple[ReadOptions, list[str]]:
    ignored = []
    if options.part not in (None, *document.parts):
        ignored.append(f"Ignored the sheet or matrix {quote(options.part)}: the file has none.")
        options = replace(options, part=None)
    with suppress(DataError):  # The reading itself reports it.
        names = {name.casefold() for name in document.table(options).names}
        roles = {name: role for name, role in options.roles if name.strip().casefold() in names}
        if absent := [quote(name) for name, _ in options.roles if name not in roles]:
            ignored.append(f"Ignored the role of {', '.join(absent)}: the file has no such column.")
        options = replace(options, roles=tuple(roles.items()))
    return options, ignored


def _earlier_roles(reading: Reading, saved: Saved) -> dict[str, Role]:
    """The roles that would undo a change in how they are guessed since the settings were saved."""
    if not (reading.data and reading.table) or saved.left_out is None:
        return {}
    now, then = set(columns_left_out(reading.data) or ()), set(saved.left_out)
    changed = (now ^ then) - dict(reading.options.roles).keys()
    names = filter(changed.__contains__, reading.table.names)
    return {name: "ignored" if name in then else "feature" for name in names}
