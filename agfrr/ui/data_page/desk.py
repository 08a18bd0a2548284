"""The file that a visitor has open. It lives in their session, so no one else can reach it.

Widgets only ask for a reading. `carry_out` does the work, where a progress bar can be shown.
"""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from agfrr.data.dataset import DataError
from agfrr.data.readers import Document, Reading, ReadOptions, Role
from agfrr.settings import Settings
from agfrr.ui import state
from agfrr.ui.jobs import job

MEMORY_PER_BYTE = 12  # Of a text file: its cells as text and as numbers, and the data set.
NOT_CHANGED = "Your data and settings are as they were"


@dataclass(eq=False)
class Request:
    make: Callable[[], Reading]
    settings: Settings | None = None
    size: int = 0
    _done: Reading | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def reading(self) -> Reading:
        """Made once, even if a slider starts the page again in the middle of it."""
        with self._lock:
            self._done = self._done or self.make().attempt()
            return self._done


@dataclass(eq=False)
class Desk:
    shown: Reading | None = None
    """What the page shows. It may have a problem that a reading option can mend."""
    good: Reading | None = None
    """The last reading that gave a data set."""
    request: Request | None = None
    stored: tuple[ReadOptions, Settings] | None = None
    """From a settings file that waits for its data."""
    turn: int = 0
    """Part of the widgets' keys, so that each reading starts them afresh."""


def current() -> Desk:
    return st.session_state.setdefault("desk", Desk())


def named(content: bytes, name: str) -> io.BytesIO:
    file = io.BytesIO(content)
    file.name = name
    return file


def open_file(
    file: io.BytesIO, options: ReadOptions | None = None, labels: io.BytesIO | None = None
) -> None:
    desk, settings = current(), None
    if options is None:
        options, settings = desk.stored or (ReadOptions(), None)
    desk.request = Request(
        lambda: Reading(Document(file), options, Document(labels) if labels else None),
        settings,
        len(file.getvalue()),
    )


def change_layout(**changes: Any) -> None:
    """Other samples or other columns, to which the roles chosen so far may not apply."""
    if shown := current().shown:
        if "part" in changes:
            changes = {"transpose": None, "header": None} | changes
        if changes.keys() != {"decimal"}:
            changes["roles"] = ()
        _read_again(replace(shown.options, **changes), shown.labels, None)


def change_roles(roles: Mapping[str, Role]) -> None:
    """`roles` takes the place of all that were chosen before."""
    if shown := current().shown:
        options = replace(shown.options, roles=tuple(roles.items()))
        _read_again(options, shown.labels, _own_settings())


def change_labels(file: io.BytesIO | None) -> None:
    desk = current()
    if shown := desk.shown:
        desk.request = Request(
            lambda: Reading(shown.document, shown.options, Document(file) if file else None),
            _own_settings(),
        )


def use_stored(options: ReadOptions, settings: Settings) -> None:
    """Apply a settings file to the open file, or else to the next one."""
    desk = current()
    desk.stored = options, settings
    if desk.shown:
        _read_again(options, desk.shown.labels, settings)


def go_back() -> None:
    """Put aside a reading that failed."""
    desk = current()
    desk.shown, desk.stored = desk.good, None
    desk.turn += 1


def _own_settings() -> Settings | None:
    desk, visit = current(), state.visit()
    is_same_file = desk.good and desk.shown and desk.good.document is desk.shown.document
    return visit.settings if is_same_file and visit.source is visit.upload else None


def _read_again(options: ReadOptions, labels: Document | None, settings: Settings | None) -> None:
    desk = current()
    if shown := desk.shown:
        desk.request = Request(lambda: Reading(shown.document, options, labels), settings)


def carry_out() -> None:
    """Do the reading that was asked for, if any. Only a success changes the current data."""
    desk = current()
    if not (request := desk.request):
        return
    try:
        with job(
            "Reading the file",
            memory=MEMORY_PER_BYTE * request.size,
            on_cancel=_cancel,
            slow=request.size > 2**22,
        ):
            reading = request.reading()
        _adopt(desk, reading, request.settings)
    except DataError as error:
        state.notify(f"That cannot be used. {NOT_CHANGED}", error)
    desk.request = None
    desk.turn += 1
    st.rerun()  # The sidebar was drawn for the data before.


def _cancel() -> None:
    current().request = None


def _adopt(desk: Desk, reading: Reading, settings: Settings | None) -> None:
    if reading.data:
        desk.stored = None
        wanted, count = settings and settings.n_clusters, len(reading.data.X)
        if isinstance(wanted, int) and wanted > count:
            raise DataError(
                f"The settings ask for {wanted:,} clusters, but the file has only {count:,} "
                "samples. Open it without those settings, or ask for fewer clusters."
            )
        state.use_upload(reading.data, reading.options)
        state.set_settings(settings or state.settings())
        desk.good = reading
    desk.shown = reading
