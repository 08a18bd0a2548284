"""The file that a visitor has open. It is kept for their browser alone.

Widgets only ask for a reading. `carry_out` does the work, where a progress bar can be shown.
"""

from __future__ import annotations

import io
import threading
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.export.rereading import fitting_options, reread
from agfrr.export.saved import Saved
from agfrr.io import Document, Reading, ReadOptions, Role
from agfrr.ui import session, sharing, state, uploads

NOT_CHANGED = "Your data and settings are as they were"


@dataclass(eq=False)
class Request:
    """Files may be open already, or still to be parsed."""

    file: Document | io.BytesIO
    how: ReadOptions | Saved
    labels: Document | io.BytesIO | None = None
    is_lenient: bool = False
    """Whether to pass over the roles of columns that this layout lacks."""
    _done: tuple[Reading, Saved | None] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def size(self) -> int:
        return self.file.size if isinstance(self.file, Document) else len(self.file.getvalue())

    def outcome(self) -> tuple[Reading, Saved | None]:
        """Made once, even if a slider starts the page again in the middle of it."""
        with self._lock:
            self._done = self._done or self._read()
            return self._done

    def _read(self) -> tuple[Reading, Saved | None]:
        document, labels = _opened(self.file), _opened(self.labels) if self.labels else None
        if isinstance(self.how, Saved):
            return reread(document, self.how, labels)
        options = fitting_options(document, self.how, labels)[0] if self.is_lenient else self.how
        return Reading(document, options, labels).attempt(), None


def _opened(file: Document | io.BytesIO) -> Document:
    return file if isinstance(file, Document) else Document(file)


@dataclass(eq=False)
class Desk:
    holds_upload: ClassVar[bool] = True
    """So “Forget my data” clears it."""
    shown: Reading | None = None
    """What the page shows. It may have a problem that a reading option can mend."""
    good: Reading | None = None
    """The last reading that gave a data set."""
    request: Request | None = None
    stored: Saved | None = None
    """From a settings file that waits for its data."""
    roles: dict[str, Role] = field(default_factory=dict)
    """Those chosen in other sheets or layouts of the open file, which apply again on return."""
    turn: int = 0
    """Part of the widgets' keys, so that each reading starts them afresh."""


def current() -> Desk:
    return session.lasting(Desk)


def named(content: bytes, name: str) -> io.BytesIO:
    file = io.BytesIO(content)
    file.name = name
    return file


def open_file(
    file: io.BytesIO, options: ReadOptions | None = None, labels: io.BytesIO | None = None
) -> None:
    desk = current()
    desk.roles = {}
    if desk.good and desk.stored and desk.stored.data_name != getattr(file, "name", None):
        desk.stored = None  # It was tried on the open file, and waited only for its own.
    desk.request = Request(file, options or desk.stored or ReadOptions(), labels)


def change_layout(**changes: Any) -> None:
    """Other samples or other columns. A role stays with its column's name."""
    desk = current()
    if shown := desk.shown:
        if "part" in changes:
            changes |= {"transpose": None, "header": None}
        present = set(shown.table.names if shown.table else ())
        absent = tuple((name, role) for name, role in desk.roles.items() if name not in present)
        desk.roles = dict(ReadOptions(roles=absent).with_roles(dict(shown.options.roles)).roles)
        options = replace(shown.options, roles=tuple(desk.roles.items()), **changes)
        _read_again(how=options, is_lenient=True)


def change_options(**changes: Any) -> None:
    """Other roles, or other codes for missing values."""
    if shown := current().shown:
        _read_again(how=replace(shown.options, **changes))


def change_labels(file: io.BytesIO | None) -> None:
    if shown := current().shown:  # A new file of classes takes the place of a chosen column.
        roles = tuple(pair for pair in shown.options.roles if not (file and pair[1] == "label"))
        _read_again(how=replace(shown.options, roles=roles), labels=file, is_lenient=True)


def confirm_classes() -> None:
    """Call the guessed column the truth. Any page can, as the parsing is done already."""
    desk = current()
    if (good := desk.good) and good.data and good.data.y_name:
        options = good.options.with_roles({good.data.y_name: "label"})
        desk.shown = reading = Reading(good.document, options, good.labels)
        _adopt(desk, reading.read(), reading, None)
        desk.turn += 1


def use_stored(saved: Saved) -> None:
    """Apply a settings file to the open file, or else to the next one, and then to its own."""
    desk = current()
    desk.stored = saved
    desk.turn += 1
    _read_again(how=saved)


def go_back() -> None:
    """Put aside a reading that failed."""
    desk = current()
    desk.shown, desk.stored = desk.good, desk.stored if desk.good else None
    desk.turn += 1


def _read_again(**changes: Any) -> None:
    desk = current()
    if shown := desk.shown:
        desk.request = replace(Request(shown.document, shown.options, shown.labels), **changes)


def carry_out() -> None:
    """Do the reading that was asked for, if any. Only a success changes the current data."""
    desk = current()
    if not (request := desk.request):
        return
    try:
        with uploads.reading_job(request.size, _cancel):
            reading, saved = request.outcome()
        if reading.data:
            _adopt(desk, reading.data, reading, saved)
        desk.shown = reading
    except DataError as error:
        state.notify(f"That cannot be used. {NOT_CHANGED}", error)
    desk.request = None
    desk.turn += 1
    st.rerun()  # The sidebar was drawn for the data before.


def _cancel() -> None:
    current().request = None


def _adopt(desk: Desk, data: Dataset, reading: Reading, saved: Saved | None) -> None:
    if saved and (not desk.good or saved.data_name in (None, data.name)):
        desk.stored = None
    wanted = saved and saved.exact.n_clusters
    if isinstance(wanted, int) and wanted > data.X.shape[0]:
        raise DataError(
            f"The settings ask for {wanted:,} clusters, but the file has only {data.X.shape[0]:,} "
            "samples. Open it without those settings, or ask for fewer clusters."
        )
    visit = state.visit()
    settings = visit.settings
    is_same = visit.source is visit.upload and desk.good and desk.good.document is reading.document
    state.use_upload(data, reading.options)
    if saved:
        sharing.use_saved(saved)
    elif is_same:  # The same file keeps its settings.
        state.set_settings(settings)
    desk.good = reading
