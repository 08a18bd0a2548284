"""How the open file was read, and the way on to its clusters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.core.errors import Remedy
from agfrr.inspection.names import column_names
from agfrr.io import Reading, ReadOptions, Role
from agfrr.io.roles import Roles
from agfrr.io.table import Table
from agfrr.io.wording import counted
from agfrr.ui import page, results, state
from agfrr.ui.data_page import desk
from agfrr.ui.data_page.choices import draw_layout_choices, draw_role_choices
from agfrr.ui.data_page.pictures import picture_of
from agfrr.ui.text import literal, show_problem

SHOWN_ROWS = 20
SHOWN_COLUMNS = 40  # of each role
LONGEST_CELL = 60
# In the order of the preview, which puts what is easiest to overlook first.
_HEADINGS: dict[Role, tuple[str, str]] = {
    "name": ("Name", "background-color: rgba(86, 180, 233, 0.16)"),
    "label": ("Class", "background-color: rgba(113, 102, 232, 0.2)"),
    "ignored": ("Ignored", "color: #868BA1"),
    "feature": ("Features", ""),
}
_ANSWERS = {
    Remedy("cube", True): "It is a scene",
    Remedy("cube", False): "They are pictures",
    Remedy("ordered", True): "The rows are in order",
    Remedy("transpose", True): "Turn the table",
}
_FILLED = "background-color: rgba(230, 159, 0, 0.35)"


def draw_reading(reading: Reading) -> None:
    if reading.data:
        _summary(reading.data, reading.options)
    else:
        _problem(reading)
    with st.container(border=True):
        st.subheader("How the file is read", anchor=False)
        draw_layout_choices(reading)
        draw_role_choices(reading)
        if reading.table and reading.roles and reading.table.names:
            _preview(reading.table, reading.roles)


def _problem(reading: Reading) -> None:
    title = f"{literal(reading.document.name)} cannot be used like this. {desk.NOT_CHANGED}"
    show_problem(reading.problem, title)
    st.button(
        "Go back" if desk.current().good else "Put this file aside",
        icon=":material/undo:",
        on_click=desk.go_back,
    )


def _summary(data: Dataset, options: ReadOptions) -> None:
    n_classes = 0 if data.y_is_guess else len(data.class_names or ())
    size = f"{counted(data.X.shape[0], 'sample')} × {counted(len(column_names(data)), 'feature')}"
    classes = f", in {n_classes:,} true class{'es' * (n_classes > 1)}" if n_classes else ""
    with st.container(border=True, horizontal=True, gap="medium", key="summary"):
        with st.container(width="stretch"):
            st.markdown(f":green[:material/check_circle:] {literal(data.name)} **{size}{classes}**")
            notes = _questions(data, options)
            with st.container(horizontal=True):
                if st.button("Find the clusters", icon=":material/arrow_forward:", type="primary"):
                    _explore()
                if 1 < n_classes < data.X.shape[0] and st.button(
                    f"Find exactly {n_classes:,} clusters",
                    help="Ask for as many clusters as there are true classes. Which sample is in "
                    "which class is used only to score the result.",
                ):
                    _explore(n_clusters=n_classes)
            with st.container(gap="xxsmall", key="notes"):
                st.caption("What was dropped, filled or guessed")
                st.text("\n".join(f"•  {note}" for note in notes) or "Nothing.")
        if data.image_shape or data.is_tracks or data.pixel_map is not None:
            with st.container(width=300, key="picture"):
                picture = state.cached("picture", lambda: picture_of(data), state.visit().upload)
                st.image(picture, width="stretch", alt="Some of the samples")


def _questions(data: Dataset, options: ReadOptions) -> list[str]:
    """What only the user can tell, each with its one click. Returns the other notes."""
    others = []
    for place, note in enumerate(data.notes):
        remedy = getattr(note, "remedy", None)
        if not (remedy and (answer := _answer(remedy, options))):
            others.append(note)
            continue
        key = f"question-{remedy.option}-{place}"
        with st.container(horizontal=True, vertical_alignment="center", key=key):
            st.text(note, width="stretch")
            st.button(answer[0], key=f"answer-{place}", on_click=answer[1])
    if options.missing:
        undo = partial(desk.change_options, missing=())
        label = "Take the codes as numbers again"
        st.button(label, icon=":material/undo:", type="tertiary", on_click=undo)
    return others


def _answer(remedy: Remedy, options: ReadOptions) -> tuple[str, Callable[[], None]] | None:
    """A button's label, and what it does."""
    if remedy.option == "missing":
        label, codes = f"Treat {remedy.value[0][1]} as missing", options.missing + remedy.value
        return label, partial(desk.change_options, missing=codes)
    if remedy.option == "labels":
        roles = options.with_roles({remedy.value: "label"}).roles
        return "These are the true classes", partial(desk.change_options, roles=roles)
    if remedy in _ANSWERS:
        return _ANSWERS[remedy], partial(desk.change_layout, **{remedy.option: remedy.value})
    return None


def _explore(**changes: int) -> None:
    visit = state.visit()
    if visit.upload and visit.source is not visit.upload:
        state.use(visit.upload)
    state.change_settings(**changes)
    results.request_run()
    page.switch("explore")


def _preview(table: Table, roles: Roles) -> None:
    cells = table.cells.rows(slice(SHOWN_ROWS))
    is_missing = np.isnan(cells.values) & table.is_numeric
    texts, styles = {}, {}
    for role, (heading, style) in _HEADINGS.items():
        for column in roles.columns(role)[:SHOWN_COLUMNS]:
            title = "Class?" if role == "label" and roles.label_is_guess else heading
            key = title, table.names[column][:LONGEST_CELL]
            texts[key] = [text[:LONGEST_CELL] for text in cells.texts(np.s_[:, column])]
            styles[key] = np.where(is_missing[:, column] & (role == "feature"), _FILLED, style)
    st.dataframe(
        pd.DataFrame(texts).style.apply(lambda _: pd.DataFrame(styles), axis=None),
        hide_index=True,
        height=min(len(is_missing) + 2, 9) * 33 + 4,
        alt="The first samples, with each column under its role",
    )
    height, width = table.cells.shape
    has_gaps = any(_FILLED in style for style in styles.values())
    st.caption(
        f"The first {len(is_missing):,} of {height:,} samples and {len(texts):,} of {width:,} "
        "columns, as written in the file. Only the features are clustered."
        + " Amber cells hold no number, and are filled."
        * has_gaps
    )
