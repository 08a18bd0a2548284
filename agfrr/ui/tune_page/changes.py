"""Changing the sliders from this page, in a way that can be undone."""

from __future__ import annotations

import streamlit as st

from agfrr import methods
from agfrr.settings import Settings
from agfrr.ui import results, state
from agfrr.ui.controls import format_value

SYMBOLS = {"beta": "β", "lam": "λ", "rank": "Rank"}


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
    """The method, with those of the main settings that it has."""
    values = methods.values_of(resolved)
    main = (f"{SYMBOLS[name]} {format_value(values[name])}" for name in SYMBOLS if name in values)
    return " · ".join([methods.entry_of(resolved).name, *main])
