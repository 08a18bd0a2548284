"""The "Download and share" control. Closed, it costs one widget; a file is built on its click."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib.resources import files

import streamlit as st

from agfrr.data.dataset import DataError, Dataset
from agfrr.data.gallery import Recipe
from agfrr.export.formats import CONTENTS, file_bytes, omission
from agfrr.export.link import write_query
from agfrr.export.saved import Saved
from agfrr.export.snippet import write_snippet
from agfrr.result import Result
from agfrr.settings import SettingError
from agfrr.ui import page, results, state
from agfrr.ui.jobs import SCHEDULER
from agfrr.ui.text import show_problem

_FIGURE_LIST = files("agfrr.ui").joinpath("figure_list.js").read_text(encoding="utf-8")
_SLOW_WORKBOOK_CELLS = 1_000_000
_BYTES_PER_CELL = 48
_WIDTH = 400
# Streamlit shows its copy button only under the pointer, where a newcomer does not look for it.
_STYLES = """<style>
[class*=st-key-share-] [data-testid=stCode] > div { opacity: 1; visibility: visible; }
</style>"""


@st.fragment
def draw_downloads() -> None:
    """Call it after the page, whose result it offers. Opening it does not rerun the page."""
    menu = st.popover(
        "Download and share", icon=":material/download:", key="downloads", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(width=_WIDTH):
            if solved := _offered():
                _Menu(state.dataset(), solved).draw()


def _offered() -> state.Solved | None:
    """Not every page solves, so small data is solved here. Large data waits for its Run button."""
    source, settings, latest = state.source(), state.settings(), state.latest()
    if latest and latest.settings == settings:
        return latest
    if not results.is_large(state.dataset(), settings):
        try:
            return state.Solved(source, settings, results.result_of(source, settings))
        except (DataError, SettingError) as error:
            show_problem(error, "These settings cannot be run")
            return None
    if latest:
        st.warning("These are from the last run. The settings have changed since.")
    else:
        st.markdown("There is nothing to download until this data has been clustered.")
        page.link("explore", "Press Run on the Explore page")
    return latest


class _Menu:
    def __init__(self, data: Dataset, solved: state.Solved) -> None:
        source, settings, result = solved
        origin = source if isinstance(source, Recipe) else source.options
        self.data: Dataset = data
        self.result: Result = result
        self.saved = Saved.of(data, settings, result.settings, origin)

    def draw(self) -> None:
        st.html(_STYLES)
        views = {"Results": self._results, "Figures": _figures, "Share": self._share}
        views["Python"] = self._python
        for tab, view in zip(st.tabs(list(views)), views.values(), strict=True):
            with tab:
                view()

    def _results(self) -> None:
        rows = "Every row as it was given, with its cluster and outlier score."
        if self.data.X.size > _SLOW_WORKBOOK_CELLS and not omission(".xlsx", self.data):
            rows += " At this size, CSV is much quicker to make."
        self._offer("Table", rows, {".xlsx": "Excel", ".csv": "CSV"})
        report = "Scores, figures and settings on one page that opens offline."
        self._offer("Report", report, {".html": "Web page"})
        self._offer("Matrices", "Z, W, V and E.", {".npz": "NumPy", ".mat": "MATLAB"})

    def _share(self) -> None:
        if self.saved.recipe:
            address = _front_page()
            caption = "Opens this data with these settings."
            if re.match(r"\w+://(localhost|127\.0\.0\.1)\b", address):
                caption += " With this address, whoever opens it must be running agfrr too."
            with st.container(gap="xsmall", key="share-link"):
                st.markdown("**Link**")
                st.code(f"{address}?{write_query(self.saved)}", language=None)
                st.caption(caption)
            use = "Open it on the Data page."
        else:
            use = "Add it on the Data page with your file to get these clusters again. It names "
            use += "your file and some of its columns, and holds none of its values."
        self._offer("Settings file", use, {".json": "Settings"})

    def _python(self) -> None:
        st.caption("This code gives the same clusters.")
        with st.container(key="share-code"):
            st.code(write_snippet(self.saved), height=320)

    def _offer(self, title: str, caption: str, labels: Mapping[str, str]) -> None:
        with st.container(gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(f"**{title}**", width="stretch")
                for suffix, label in labels.items():
                    self._button(suffix, label)
            st.caption(f"{caption} {omission(next(iter(labels)), self.data) or ''}")

    def _button(self, suffix: str, label: str) -> None:
        def build() -> bytes:
            memory = min(_BYTES_PER_CELL * self.data.X.size, SCHEDULER.memory)
            with SCHEDULER.admit(memory, waiting=lambda: None):
                return file_bytes(suffix, self.data, self.result, self.saved)

        st.download_button(
            label,
            build,
            file_name(self.data.name, suffix),
            key=f"download{suffix}",
            on_click="ignore",
            icon=":material/download:",
        )


def _front_page() -> str:
    return re.sub(rf"(?<!/)/({'|'.join(page.PAGES)})?$", "", st.context.url or "") + "/"


def file_name(data_name: str, suffix: str) -> str:
    stem = re.sub(r"\W+", "-", re.sub(r"\.\w{1,4}$", "", data_name))[:60].strip("-")
    return f"{stem or 'data'}-{CONTENTS[suffix]}{suffix}"


def _figures() -> None:
    st.caption("This page's figures, as they are now. PNG suits slides; SVG stays sharp in print.")
    if "figure_list" not in st.session_state:
        st.session_state.figure_list = st.components.v2.component("figure_list", js=_FIGURE_LIST)
    st.session_state.figure_list(key="figure-list")
