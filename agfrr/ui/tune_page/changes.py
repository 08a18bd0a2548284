"""Changing the sliders from this page, in a way that can be undone."""

from __future__ import annotations

import streamlit as st

from agfrr.settings import Settings
from agfrr.ui import results, state
from agfrr.ui.controls import format_value


def apply(settings: Settings) -> None:
    if settings != state.settings():
        st.session_state["tune-undo"] = hash(state.source()), [*_earlier(), state.settings()]
        state.set_settings(settings)
    results.request_run()


def draw_undo(key: str) -> None:
    if _earlier():
        explanation = "Go back to the settings before the last change made on this page."
        st.button("Undo", icon=":material/undo:", on_click=_undo, key=key, help=explanation)


def _undo() -> None:
    if earlier := _earlier():
        state.set_settings(earlier.pop())
        results.request_run()


def _earlier() -> list[Settings]:
    data, earlier = st.session_state.get("tune-undo", (None, []))
    return earlier if data == hash(state.source()) else []


def describe(resolved: Settings) -> str:
    beta, lam, rank = map(format_value, (resolved.beta, resolved.lam, resolved.rank))
    return f"β {beta} · λ {lam} · rank {rank}"
