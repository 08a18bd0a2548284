"""The pieces of a card: a bordered box with a title, switches and a figure."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import streamlit as st

from agfrr.cluster.scores import percent

SECONDS = "%.3f s"
"""How times are written, in tables and out of them."""


def percent_cell(share: float) -> float:
    """A share for a table's column, rounded as it is in the text."""
    return float(percent(share).removesuffix("%"))


def title(text: str, explanation: str) -> None:
    st.subheader(text, anchor=False, help=explanation, width="content")


def switch(label: str, options: Mapping[Any, str], key: str) -> Any:
    """One of `options`, at first the first. The choice outlasts a change of page."""
    first = next(iter(options))
    return st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        default=first,
        required=True,
        key=f"{key}-{first}",
        label_visibility="collapsed",
        persist_state="session",
        size="small",
        wrap=True,
    )
