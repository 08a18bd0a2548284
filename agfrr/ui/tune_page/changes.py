"""Changing the sliders from this page, in a way that can be undone."""

from __future__ import annotations

import streamlit as st

from agfrr.settings import Settings
from agfrr.ui import results, state
from agfrr.ui.controls import format_value


class _Earlier(list[Settings]):
    """The settings before each change, oldest first."""


def apply(settings: Settings) -> None:
    if settings != state.settings():
        _earlier().append(state.settings())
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
    return state.kept_with_data(_Earlier)


def describe(resolved: Settings) -> str:
    beta, lam, rank = map(format_value, (resolved.beta, resolved.lam, resolved.rank))
    return f"β {beta} · λ {lam} · rank {rank}"
