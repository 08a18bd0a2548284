"""Where a browser's work waits out a reload or a lost connection: in memory, under its cookie."""

from __future__ import annotations

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st
from cachetools import TTLCache

from agfrr.core.errors import DataError
from agfrr.ui import session, state
from agfrr.ui.jobs import MEMORY
from agfrr.ui.state import Bookmark, Run, Upload
from agfrr.ui.store import size_of

COOKIE = "agfrr-browser"
HOURS = 8
_MOST_TABS = 4
_BYTES_BESIDE_UPLOADS = 200_000


class Work(NamedTuple):
    """What one tab had. Built-in data and results are left out, as they can be made again."""

    tab: str
    query: str
    here: Bookmark
    left: dict[str, Bookmark]
    upload: Upload | None
    runs: list[Run]
    lasting: dict[type, Any]
    size: int

    @property
    def uploads(self) -> dict[str, Upload]:
        """The file and the parts that are looked at closer, by their marks."""
        sources = (left.source for left in (self.here, *self.left.values()))
        return {source.mark: source for source in sources if isinstance(source, Upload)}


class WorkByBrowser:
    """The latest work of each browser's tabs. When it is full, the longest unused goes first."""

    def __init__(self, capacity: int, seconds: float) -> None:
        self._works: TTLCache[str, list[Work]] = TTLCache(
            capacity, seconds, getsizeof=lambda works: sum(work.size for work in works)
        )
        self._lock = threading.Lock()

    def works(self, browser: str) -> list[Work]:
        """The latest comes first."""
        with self._lock:
            return self._works.get(browser, [])

    def put(self, browser: str, work: Work) -> None:
        with self._lock:
            # Each reload is a new tab. One for each upload will do, so they crowd out no other's.
            others: dict[Upload | None, Work] = {}
            for other in self._works.pop(browser, []):
                if other.tab != work.tab:
                    others.setdefault(other.upload, other)
            works = [work, *others.values()][:_MOST_TABS]
            while works and self._works.getsizeof(works) > self._works.maxsize:
                works.pop()
            self._works[browser] = works

    def clear(self, browser: str) -> None:
        with self._lock:
            self._works.pop(browser, None)


WORKS = WorkByBrowser(capacity=MEMORY // 5, seconds=HOURS * 3600)


def _browser() -> str:
    cookie = str(st.context.cookies.get(COOKIE))
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


@dataclass
class Tab:
    browser: str = field(default_factory=_browser)
    """A secret. It is in the browser's cookie, and never in an address."""
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    query: str = ""
    """The address of what it shows."""
    sizes: dict[str, int] = field(default_factory=dict)
    """Of each upload, by token. Measuring takes too long for every rerun."""


def works() -> list[Work]:
    return WORKS.works(session.kept(Tab).browser)


def resume(work: Work) -> None:
    """Go on from `work`, in a copy, as the tab that it came from may still be open."""
    visit = state.visit()
    try:
        state.use(work.here.source, work.here.settings)
    except DataError as error:
        state.notify("The data that you had could not be opened again", error)
    else:
        visit.with_data = work.here.with_data
    visit.left, visit.upload, visit.runs = dict(work.left), work.upload, list(work.runs)
    session.keep(session.Lasting({kind: copy(thing) for kind, thing in work.lasting.items()}))


@contextmanager
def keeping() -> Iterator[None]:
    """Keep the tab's work when the block ends. A run that was cut short has no session then."""
    tab, visit, lasting = session.kept(Tab), state.visit(), session.kept(session.Lasting)
    try:
        yield
    finally:
        left, runs = dict(visit.left), list(visit.runs)
        work = Work(tab.name, tab.query, visit.here, left, visit.upload, runs, lasting, 0)
        tab.sizes = {
            upload.token: tab.sizes.get(upload.token) or size_of((upload.data, lasting))
            for upload in work.uploads.values()
        }
        WORKS.put(tab.browser, work._replace(size=_BYTES_BESIDE_UPLOADS + sum(tab.sizes.values())))


def forget() -> None:
    """Remove the upload, and all that was made from it, from this tab and from the kept_work."""
    visit, lasting = state.visit(), session.kept(session.Lasting)
    state.open_example(state.opening_example().key)
    visit.upload = None
    state.drop_uploads(keep=[])
    for kind in [kind for kind in lasting if getattr(kind, "holds_upload", False)]:
        del lasting[kind]
    WORKS.clear(session.kept(Tab).browser)
    st.toast("Your data is forgotten.", icon=":material/check_circle:")
