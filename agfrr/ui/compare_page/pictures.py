"""Each method's Z, with the samples in one order, above that method's own sliders."""

from __future__ import annotations

import hashlib
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from agfrr import methods
from agfrr.analysis.comparison import contenders
from agfrr.pipeline.result import Result
from agfrr.plots.figure import Figure
from agfrr.plots.heatmap import heatmap_figure, heatmap_note
from agfrr.plots.labelling import Labelling
from agfrr.settings import AUTO, Settings
from agfrr.ui import cards, charts, controls, state
from agfrr.ui.text import explain

_CELLS = 140
_HEIGHT = 290


class Pictures:
    """Lays out a place for each picture, to be filled as its method ends."""

    def __init__(
        self, result: Result, settings: Mapping[str, Settings], skipped: Container[str]
    ) -> None:
        self._data, self._result, self._settings = state.dataset(), result, settings
        kind = "found" if self._data.truth is None else "true"
        self._order = Labelling(self._data, result.labels).order(kind)
        self.order_digest = hashlib.sha256(self._order.tobytes()).digest()
        rows = contenders()
        self.names = [
            name for name in rows if "Z" in rows[name].method.shows and name not in skipped
        ]
        self._slots = {}
        if not self.names:
            return
        with st.container(border=True):
            cards.title(
                "Who rebuilds whom, in each method",
                f"Each picture is a Z. {explain('z')} The strip marked Cluster is what that method "
                "found, and each picture has its own colour range.",
            )
            st.caption(self._caption())
            cards_row = st.container(horizontal=True, key="cards")
            for name in self.names:
                with cards_row.container():
                    st.markdown(f"**{name}**", help=rows[name].sentence)
                    # The height is held, so that a slider does not jump as its picture is redrawn.
                    picture = st.container(height=_HEIGHT + 8, border=False)
                    self._slots[name] = picture, st.container()
            for _ in range(2):  # Or a card that is alone in the last line would fill it.
                cards_row.container().space("xxsmall")

    def _caption(self) -> str:
        order = "the clusters of your run" if self._data.truth is None else "their true classes"
        return (
            f"The samples are in one order throughout, by {order}. A good Z has bright blocks on "
            "the diagonal and is dark elsewhere. " + heatmap_note(self._result, "Z", _CELLS)
        )

    def figure(self, result: Result) -> Figure:
        return heatmap_figure(
            self._data, result, order=self._order, cells=_CELLS, height=_HEIGHT, colour_bar=False
        )

    def show(self, name: str, figure: Figure, resolved: Settings) -> None:
        with self._slots[name][0]:
            alt = f"The matrix Z of {name}, where blocks on the diagonal are clusters."
            charts.show(figure, alt, key=f"compare-z-{name}")
        self._draw_sliders(name, resolved.as_dict())

    def show_none(self, name: str, note: str) -> None:
        """The sliders stay, as they may be the way out."""
        if name in self._slots:
            self._slots[name][0].text(note or "Not run yet")
            self._draw_sliders(name, {})

    def _draw_sliders(self, name: str, resolved: Mapping[str, Any]) -> None:
        settings = self._settings[name]
        # The current method's are in the sidebar, and a variant follows its method's.
        if settings.method == state.settings().method or contenders()[name].changes:
            return
        values = methods.values_of(settings)
        for setting, parameter in methods.parameters_of(settings.method).items():
            if not (parameter.shared or parameter.advanced or parameter.choices):
                with self._slots[name][1]:
                    controls.parameter_widget(
                        replace(parameter, label=f"{name}: {parameter.label}"),
                        values[setting],
                        partial(_change_own, settings, setting),
                        key=f"compare-{setting}-{settings.method}",
                        resolved=resolved.get(setting, AUTO),
                    )


def _change_own(settings: Settings, name: str, value: Any) -> None:
    state.own_settings()[settings.method] = settings.changed(**{name: value})
