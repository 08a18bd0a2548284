"""The baselines' own sliders. A λ suits one data set only, so new data starts automatic again."""

from __future__ import annotations

from typing import Any

from agfrr.analysis.baselines import Baseline
from agfrr.settings import AUTO
from agfrr.ui import controls, state


class _Lams(dict[str, Any]):
    pass


def current_lams() -> dict[str, Any]:
    return state.kept_with_data(_Lams)


def lam_slider(name: str, baseline: Baseline, automatic: float) -> None:
    controls.parameter_widget(
        baseline.lam,
        current_lams().get(name, AUTO),
        lambda value: current_lams().update({name: value}),
        key=f"compare-lam-{name}",
        resolved=automatic,
    )
