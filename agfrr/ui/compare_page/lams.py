"""The baselines' own sliders. A λ suits one data set only, so new data starts automatic again."""

from __future__ import annotations

from agfrr import methods
from agfrr.methods import MethodEntry
from agfrr.settings import Settings
from agfrr.ui import controls, state


def lam_slider(method: MethodEntry, automatic: float) -> None:
    own = state.own_settings()
    settings = own.get(method.key, Settings(method=method.key))
    controls.parameter_widget(
        methods.parameters_of(method.key)["lam"],
        settings.lam,
        lambda value: own.update({method.key: settings.changed(lam=value)}),
        key=f"compare-lam-{method.key}",
        resolved=automatic,
    )
