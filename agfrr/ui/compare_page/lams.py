"""The baselines' own sliders. A λ suits one data set only, so new data starts automatic again."""

from __future__ import annotations

from typing import Any

import streamlit as st

from agfrr.analysis.baselines import Baseline
from agfrr.settings import AUTO
from agfrr.ui import controls, state


def current_lams() -> dict[str, Any]:
    # A hash, so that a replaced upload is not kept alive from here.
    owner = hash(state.source())
    if st.session_state.get("compare-lams", [None])[0] != owner:
        st.session_state["compare-lams"] = owner, {}
    return st.session_state["compare-lams"][1]


def lam_slider(name: str, baseline: Baseline, automatic: float) -> None:
    controls.parameter_widget(
        baseline.lam,
        current_lams().get(name, AUTO),
        lambda value: current_lams().update({name: value}),
        key=f"compare-lam-{name}",
        resolved=automatic,
    )
