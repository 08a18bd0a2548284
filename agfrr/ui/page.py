"""The app's pages, how each begins, and the ways between them."""

from __future__ import annotations

import runpy
from pathlib import Path

import streamlit as st

from agfrr.core.folders import APP_FOLDER
from agfrr.ui import session, state
from agfrr.ui.text import literal, show_problem


class Routed:
    """Kept once app.py has run."""


# Name → icon and what the page is for, in the order of the menu.
PAGES = {
    "explore": ("grid_view", "Move a slider and watch the clusters follow."),
    "data": ("table", "Bring your own data, or pick an example."),
    "tune": ("tune", "Find good settings, and see how each one matters."),
    "compare": ("leaderboard", "Set AGFRR against its relatives on the same data."),
    "inspect": ("search", "See why a sample landed where it did."),
    "learn": ("school", "Short lessons that you can touch, and a glossary."),
}


def script(name: str) -> Path:
    return APP_FOLDER / "pages" / f"{list(PAGES).index(name) + 1}_{name}.py"


def icon(name: str) -> str:
    return f":material/{PAGES[name][0]}:"


def begin(title: str | None = None, caption: str | None = None, name_data: bool = False) -> None:
    """The first call of every page. `name_data` is for those who have the sidebar folded."""
    if not session.peek(Routed):
        # On a fresh server, Streamlit runs a script in pages/ without app.py if it is asked first.
        runpy.run_path(str(APP_FOLDER / "app.py"))
        st.stop()
    session.take(state.ShownLesson)
    with st.container(gap="xsmall", key="page-heading"):
        notices = state.visit().notices
        while notices:
            heading, message = notices.pop(0)
            show_problem(message, heading)
        if title:
            st.title(title, anchor=False)
        if caption:
            st.caption(f"{caption} Data: {literal(state.dataset().name)}" if name_data else caption)


def link(name: str, label: str) -> None:
    """A link to another page, which keeps the visit's data and settings."""
    st.page_link(script(name), label=label, icon=icon(name))


def switch(name: str) -> None:
    st.switch_page(script(name))
