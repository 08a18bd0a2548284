"""The "Download and share" control. Closed, it costs one widget; a file is built on its click."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, SettingError
from agfrr.data.gallery import Recipe
from agfrr.export.formats import CONTENTS, file_bytes, omission
from agfrr.export.link import write_query
from agfrr.export.saved import Saved
from agfrr.export.snippet import write_snippet
from agfrr.ui import naming, page, results, session, state
from agfrr.ui.components import component
from agfrr.ui.jobs import SCHEDULER
from agfrr.ui.state import ShownLesson
from agfrr.ui.text import literal, show_problem

_SLOW_WORKBOOK_CELLS = 1_000_000
_BYTES_PER_CELL = 250  # of a workbook, which takes the most
_WIDTH = 400
_ROWS = "Every row as it was given, with its cluster. The workbook has the profiles too."


@st.fragment
def draw_downloads() -> None:
    """Call it after the page, whose result it offers. Opening it does not rerun the page."""
    menu = st.popover(
        "Download and share", icon=":material/download:", key="downloads", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(width=_WIDTH):
            if lesson := session.peek(ShownLesson):
                result = results.result_of(lesson.recipe, lesson.settings)
                _Menu(state.Solved(lesson.recipe, lesson.settings, result), lesson).draw()
            elif solved := _offered():
                _Menu(solved).draw()


def draw_own_clusters() -> None:
    """What most people with a file of their own came for, one click away."""
    if (latest := state.latest()) and not isinstance(latest.source, Recipe):
        data = state.dataset()
        is_quick = data.X.size <= _SLOW_WORKBOOK_CELLS
        suffix, kind = (".xlsx", "Excel") if is_quick else (".csv", "CSV")
        _button(data, latest, suffix, f"Clusters ({kind})", key="own-clusters", help=_ROWS)


def draw_lesson_link(slug: str, key: str) -> None:
    address = f"{_front_page()}learn?lesson={slug}"
    _draw_link("Link to this lesson", address, "Opens the lesson from its start.", key)


def _draw_link(title: str, address: str, caption: str, key: str) -> None:
    if re.match(r"\w+://(localhost|127\.0\.0\.1)\b", address):
        caption += " With this address, whoever opens it must be running agfrr too."
    _draw_copyable(title, address, caption, key, language=None)


def _draw_copyable(title: str, text: str, caption: str, key: str, **look: Any) -> None:
    with st.container(gap="xsmall", key=f"share-{key}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{title}**", width="stretch")
            component("copy_button")(key=f"copy-{key}", data=f"share-{key}", width="content")
        st.code(text, **look)
        st.caption(caption)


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
    def __init__(self, solved: state.Solved, lesson: ShownLesson | None = None) -> None:
        self.data, self.solved, self.lesson = state.dataset_of(solved.source), solved, lesson
        self.saved = _saved(self.data, solved)

    def draw(self) -> None:
        subject = f"{self.lesson.title}, on " if self.lesson else "Data: "
        st.caption(subject + literal(self.data.name))
        views = {"Results": self._results, "Figures": _figures, "Share": self._share}
        views["Python"] = self._python
        if (
            isinstance(source := self.solved.source, state.Upload) and source.whole
        ):  # No file or link holds just this part.
            del views["Share"], views["Python"]
        views["Methods"] = self._methods
        for tab, view in zip(st.tabs(list(views)), views.values(), strict=True):
            with tab:
                view()

    def _results(self) -> None:
        rows = _ROWS
        if self.data.X.size > _SLOW_WORKBOOK_CELLS and not omission(".xlsx", self.data):
            rows += " At this size, CSV is much quicker to make."
        self._offer("Clusters", rows, {".xlsx": "Excel", ".csv": "CSV"})
        report = "One printable page of findings, and then the method. It opens offline."
        self._offer("Report", report, {".html": "Web page"})
        if "Z" in (shows := self.solved.result.method.shows):
            names = "Z, W, V and E" if "WV" in shows else "Z and E"
            kinds = {".npz": "NumPy", ".mat": "MATLAB"}
            self._offer("Matrices", f"{names}, for your own calculations.", kinds)

    def _share(self) -> None:
        if self.lesson:
            draw_lesson_link(self.lesson.slug, "lesson-menu")
        if self.saved.recipe:
            address = f"{_front_page()}?{write_query(self.saved)}"
            title = "Link to its result" if self.lesson else "Link"
            _draw_link(title, address, "Opens this data and these settings in Explore.", "link")
            use = "Open it on the Data page."
        else:
            use = "Add it on the Data page with your file to get these clusters again. It names "
            use += "your file and some of its columns, and holds none of its values."
        self._offer("Settings file", use, {".json": "Settings"})

    def _methods(self) -> None:
        from agfrr.export.summary import methods_paragraph

        text, use = methods_paragraph(self.data, self.solved.result), "For a paper or a report."
        _draw_copyable("Methods paragraph", text, use, "methods", language=None, wrap_lines=True)

    def _python(self) -> None:
        code = write_snippet(self.saved)
        _draw_copyable("Python code", code, "It gives the same clusters.", "code", height=320)

    def _offer(self, title: str, caption: str, labels: Mapping[str, str]) -> None:
        with st.container(gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(f"**{title}**", width="stretch")
                for suffix, label in labels.items():
                    _button(self.data, self.solved, suffix, label, key=f"download{suffix}")
            st.caption(f"{caption} {omission(next(iter(labels)), self.data) or ''}")


def _saved(data: Dataset, solved: state.Solved) -> Saved:
    source, settings, result = solved
    origin = source if isinstance(source, Recipe) else source.options
    names = naming.own().names if source == state.source() else ()
    return Saved.of(data, settings, result.settings, origin, names)


def _button(
    data: Dataset, solved: state.Solved, suffix: str, label: str, key: str, help: str | None = None
) -> None:
    saved = _saved(data, solved)  # Here, as `build` runs outside the visitor's session.

    def build() -> bytes:
        memory = min(_BYTES_PER_CELL * data.X.size, SCHEDULER.memory)
        with SCHEDULER.admit(memory, waiting=lambda: None):
            return file_bytes(suffix, data, solved.result, saved)

    st.download_button(
        label,
        build,
        file_name(data.name, suffix),
        key=key,
        help=help,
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
    component("figure_list")(key="figure-list")
