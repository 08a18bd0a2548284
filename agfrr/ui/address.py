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
from agfrr.ui import kept_work, session, sharing, state
from agfrr.ui.components import component
from agfrr.ui.state import UPLOAD, Upload

_KEY = "address"


@dataclass
class _Address:
    began: str
    """The address that this session started from."""
    arrival: float | None = None
    """The browser's number for the last address that it sent."""
    reruns: int = 0


def follow() -> None:
    """Go where the address says: at a session's start, and after Back or a new connection."""
    if not (address := session.peek(_Address)):
        query, works = urlencode(st.query_params.to_dict(), safe=":"), kept_work.works()
        work = next((work for work in works if work.query == query), works[0] if works else None)
        if work:
            kept_work.resume(work)
        if not work or work.query != query:
            _go_to(query)
        session.keep(_Address(query or (work.query if work else "")))
    elif (sent := session.widget(_KEY, {}).get("arrival")) and sent["number"] != address.arrival:
        if sent["tab"] == session.kept(kept_work.Tab).name:
            _go_to(sent["query"])
        address.arrival = sent["number"]


def _go_to(query: str) -> None:
    entries = dict(parse_qsl(query, keep_blank_values=True))
    if UPLOAD not in entries:
        sharing.open_link(entries)
        return
    mark, tab = entries[UPLOAD], session.kept(kept_work.Tab)
    holders = [work for work in kept_work.works() if mark in work.uploads]
    if not holders:
        state.notify(
            "Your data is no longer here",
            f"This is {state.dataset().name} instead. A file is kept only for the browser that "
            f"added it, for {kept_work.HOURS} hours, and not when the server restarts or runs "
            "short of memory. Add it again on the Data page.",
        )
        return
    work = next((work for work in holders if work.tab == tab.name), holders[0])
    if work.tab != tab.name:
        kept_work.resume(work)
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
    tab, address = session.kept(kept_work.Tab), session.peek(_Address)
    assert address, "`follow` comes first."
    tab.query = _query(resolved)
    address.reruns += 1  # The script runs only for new data, and Streamlit may clear the address.
    data = {
        "cookie": f"{kept_work.COOKIE}={tab.browser}",
        "tab": tab.name,
        "query": tab.query,
        "leaveAlone": leave_alone,
        **vars(address),
    }
    component("address", isolated=False)(key=_KEY, data=data, on_arrival_change=lambda: None)
