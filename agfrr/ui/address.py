"""The address bar: it always names what is shown, and leads back to it.

Streamlit would add a step to the history for each change, so address.js writes it instead.
"""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from agfrr.export.link import write_query
from agfrr.export.saved import Saved, automatic_names
from agfrr.settings import Settings
from agfrr.ui import session, sharing, shelf, state
from agfrr.ui.components import component
from agfrr.ui.state import UPLOAD, Upload

_KEY = "address"


@dataclass
class _Trail:
    began: str
    """The address that this session started from."""
    arrival: float | None = None
    """The browser's number for the last address that it sent."""
    reruns: int = 0


def follow() -> None:
    """Go where the address says: at a session's start, and after Back or a new connection."""
    if not (trail := session.peek(_Trail)):
        query, works = urlencode(st.query_params.to_dict(), safe=":"), shelf.works()
        work = next((work for work in works if work.query == query), works[0] if works else None)
        if work:
            shelf.take_up(work)
        if not work or work.query != query:
            _go_to(query)
        session.keep(_Trail(query or (work.query if work else "")))
    elif (sent := session.widget(_KEY, {}).get("arrival")) and sent["number"] != trail.arrival:
        if sent["tab"] == session.kept(shelf.Tab).name:
            _go_to(sent["query"])
        trail.arrival = sent["number"]


def _go_to(query: str) -> None:
    entries = dict(parse_qsl(query, keep_blank_values=True))
    if UPLOAD not in entries:
        sharing.open_link(entries)
        return
    mark, tab = entries[UPLOAD], session.kept(shelf.Tab)
    holders = [work for work in shelf.works() if mark in work.uploads]
    if not holders:
        state.notify(
            "Your data is no longer here",
            f"This is {state.dataset().name} instead. A file is kept only for the browser that "
            f"added it, for {shelf.HOURS} hours, and not when the server restarts or runs short "
            "of memory. Add it again on the Data page.",
        )
        return
    work = next((work for work in holders if work.tab == tab.name), holders[0])
    if work.tab != tab.name:
        shelf.take_up(work)
    state.use(work.uploads[mark])


def _query(resolved: Settings | None) -> str:
    source, settings = state.source(), state.settings()
    if isinstance(source, Upload):
        return f"{UPLOAD}={source.mark}"
    found = resolved.as_dict() if resolved else {}
    automatic = {name: found[name] for name in automatic_names(settings) if name in found}
    return write_query(Saved(settings, automatic, source))


def show(resolved: Settings | None, *, leave_alone: bool) -> None:
    """`leave_alone` is for a page that has addresses of its own."""
    tab, trail = session.kept(shelf.Tab), session.peek(_Trail)
    assert trail, "`follow` comes first."
    tab.query = _query(resolved)
    trail.reruns += 1  # The script runs only for new data, and Streamlit may clear the address.
    data = {
        "cookie": f"{shelf.COOKIE}={tab.browser}",
        "tab": tab.name,
        "query": tab.query,
        "leaveAlone": leave_alone,
        **vars(trail),
    }
    component("address", isolated=False)(key=_KEY, data=data, on_arrival_change=lambda: None)
