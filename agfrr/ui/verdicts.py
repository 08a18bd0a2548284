"""A verdict, drawn the same way on every page."""

from __future__ import annotations

import streamlit as st

from agfrr.analysis.verdict import Verdict, caveat
from agfrr.pipeline.result import Result
from agfrr.ui import state

_ICONS = {"success": "check_circle", "info": "lightbulb", "warning": "warning"}


def show_verdict(verdict: Verdict) -> None:
    sentence = f"**{verdict.finding}:** {verdict.advice}."
    if verdict.lesson:
        sentence += f" [See why](learn?lesson={verdict.lesson})"
    getattr(st, verdict.tone)(sentence, icon=f":material/{_ICONS[verdict.tone]}:")


def show_caveat(result: Result | None) -> None:
    # One slot whatever happens, so that what follows is not built afresh when it comes and goes.
    with st.container(key="caveat"):
        if result and (found := caveat(state.dataset(), result)):
            show_verdict(found)


def offer_clusters(reason: str) -> None:
    """In place of a view that means nothing with one cluster."""
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.button("Use 2 clusters", on_click=state.change_settings, kwargs={"n_clusters": 2})
        st.markdown(reason, width="stretch")
