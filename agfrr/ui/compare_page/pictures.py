"""Each method's Z, with the samples in one order."""

from __future__ import annotations

import hashlib

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agfrr import pipeline
from agfrr.analysis.comparison import Contender, contenders
from agfrr.pipeline.result import Result
from agfrr.plots.heatmap import heatmap_figure, heatmap_note
from agfrr.plots.labelling import Labelling
from agfrr.ui import cards, charts, state
from agfrr.ui.compare_page.lams import lam_slider
from agfrr.ui.text import explain

_CELLS = 140
_HEIGHT = 290


class Pictures:
    """Lays out a place for each picture, to be filled as its method ends."""

    def __init__(self, result: Result) -> None:
        self._data, self._result = state.dataset(), result
        self._order = Labelling(self._data, result.labels).order("true")
        self.order_digest = hashlib.sha256(self._order.tobytes()).digest()
        methods = [method for method in contenders().values() if "Z" in method.method.shows]
        with st.container(border=True):
            cards.title(
                "Who rebuilds whom, in each method",
                f"Each picture is a Z. {explain('z')} The strip marked Cluster is what that method "
                "found, and each picture has its own colour range.",
            )
            st.caption(self._caption())
            self._slots = {}
            row = st.container(horizontal=True, key="cards")
            for method in methods:
                with row.container():
                    self._slots[method.name] = self._lay_out(method)

    def _caption(self) -> str:
        order = "AGFRR's clusters" if self._data.y is None else "their true classes"
        return (
            f"The samples are in one order throughout, by {order}. A good Z has bright blocks on "
            "the diagonal and is dark elsewhere. " + heatmap_note(self._result, "Z", _CELLS)
        )

    def _lay_out(self, method: Contender) -> DeltaGenerator:
        prepared, shared = self._result.prepared, self._result.settings
        st.markdown(f"**{method.name}**", help=method.sentence)
        if reason := method.reason_to_skip(prepared, shared):
            return st.caption(f"Skipped. {reason}")
        # The height is held, so that a slider does not jump while its picture is redrawn.
        slot = st.container(height=_HEIGHT + 8, border=False)
        if "lam" in method.method.automatic and method.method.key != shared.method:
            automatic = pipeline.resolve(prepared, method.settings(shared, {})).lam
            lam_slider(method.method, automatic)
        return slot

    def figure(self, result: Result) -> go.Figure:
        return heatmap_figure(
            self._data, result, order=self._order, cells=_CELLS, height=_HEIGHT, colour_bar=False
        )

    def show(self, name: str, figure: go.Figure) -> None:
        with self._slots[name]:
            alt = f"The matrix Z of {name}, where blocks on the diagonal are clusters."
            charts.show(figure, alt, key=f"compare-z-{name}")
