"""The controls that overrule the reader's guesses."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from agfrr.io import Reading, ReadOptions, Role, assign_roles
from agfrr.io.options import CODE_PAGES
from agfrr.io.roles import turned_names
from agfrr.ui import session
from agfrr.ui.data_page import desk
from agfrr.ui.data_page.intake import uploader
from agfrr.ui.text import literal

MOST_LISTED = 1000  # Past this many columns, the others are reached by typing their names.
_SINGLE: dict[Role, tuple[str, str]] = {
    "name": ("Names of the samples", "Shown in charts and kept in the results. Not clustered."),
    "label": ("True classes", "Known groups, used only to score the clusters. Not clustered."),
}
_HEADER = {None: "Automatic", True: "In the first row", False: "There are none"}
_ALPHABETS = {None: "Automatic"} | CODE_PAGES
_DECIMAL = {None: "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def _control(widget: Any, label: str, changed: Callable[[Any], None], **options: Any) -> None:
    key = f"{label}-{desk.current().turn}"
    widget(label, key=key, on_change=session.passing(key, changed), **options)


def draw_role_choices(reading: Reading) -> None:
    if not (reading.table and reading.roles):
        return
    names, roles = reading.table.names, reading.roles
    holders = {role: [names[column] for column in roles.columns(role)] for role in _SINGLE}
    ignored = [names[column] for column in roles.columns("ignored")[:MOST_LISTED]]
    if roles.label_is_guess:
        ignored, holders["label"] = holders["label"] + ignored, []
    ends = [*names[: MOST_LISTED - 50], *names[-50:]]
    listed = list(dict.fromkeys([*ends, *holders["name"], *holders["label"], *ignored]))
    common = {"options": listed, "accept_new_options": len(listed) < len(names)}
    with st.container(horizontal=True, key="roles"):
        for role, (label, explanation) in _SINGLE.items():
            chosen = holders[role][0] if holders[role] else None
            # Only a box that starts empty can be cleared.
            key = f"{label}-{desk.current().turn}"
            session.set_widget(key, session.widget(key, chosen))
            _control(
                st.selectbox,
                label,
                partial(_give_role, reading, role),
                index=None,
                placeholder="None",
                help=explanation,
                **common,
            )
        _control(
            st.multiselect,
            "Ignored columns",
            partial(_ignore, reading, ignored),
            default=ignored,
            wrap=True,
            placeholder="None",
            help="Kept in the results, but not clustered. Take a column off this list to make it "
            "a feature, be it numbers or categories.",
            **common,
        )
        if samples := turned_names(reading.table)[:MOST_LISTED]:
            left_out = [name for name, _ in reading.options.roles if name not in names]
            left_out = [name for name in left_out if name in samples]
            _control(
                st.multiselect,
                "Columns that are no samples",
                partial(_leave_out, reading, left_out),
                options=list(dict.fromkeys(samples)),
                default=left_out,
                placeholder="None",
                help="Columns of the file that describe its rows, such as a gene's length.",
            )


def _give_role(reading: Reading, role: Role, name: str | None) -> None:
    chosen = dict(reading.options.roles)
    if name is not None:
        chosen = {other: given for other, given in chosen.items() if given != role} | {name: role}
    elif reading.table and reading.roles:
        # The reader's own guess must not step in.
        guessed = assign_roles(reading.table, ReadOptions()).columns(role)
        for column in guessed:
            chosen.setdefault(reading.table.names[column], "ignored")
        for column in reading.roles.columns(role):
            chosen[reading.table.names[column]] = "ignored"
    desk.change_options(roles=tuple(chosen.items()))


def _ignore(reading: Reading, before: list[str], after: list[str]) -> None:
    chosen = dict(reading.options.roles)
    for name in (*before, *after):
        if (name in before) != (name in after):
            chosen[name] = "ignored" if name in after else "feature"
    desk.change_options(roles=tuple(chosen.items()))


def _leave_out(reading: Reading, before: list[str], after: list[str]) -> None:
    chosen = {name: role for name, role in reading.options.roles if name not in before}
    desk.change_options(roles=tuple((chosen | dict.fromkeys(after, "ignored")).items()))


def draw_layout_choices(reading: Reading) -> None:
    document, options, table = reading.document, reading.options, reading.table
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if len(document.parts) > 1:
            label = "Sheet" if document.has_text else "Variable"
            part = options.part or document.default_part
            _option(label, "part", {name: name for name in document.parts}, part, width=220)
        if document.can_turn and not (table and table.is_tracks):
            label = "Bands come first" if table and table.scene_shape else "Samples are in columns"
            explanation = "Turn the table, if each sample runs down a column and not along a row."
            is_turned = table.is_transposed if table else options.transpose
            _switch(label, "transpose", is_turned, explanation)
        _neighbour_choices(reading)
        _second_file(reading)
        if document.has_text:
            with st.popover("More options", icon=":material/tune:"):
                _option("Column names", "header", _HEADER, options.header)
                _option("Decimal mark", "decimal", _DECIMAL, options.decimal)
                if not document.parts:
                    label = "Alphabet, if names look wrong"
                    _option(label, "encoding", _ALPHABETS, options.encoding)


def _neighbour_choices(reading: Reading) -> None:
    options, data = reading.options, reading.data
    is_scene = bool(reading.table and reading.table.scene_shape)
    if is_scene or options.cube is not None:
        _switch("A scene", "cube", is_scene, "Cluster the pixels of one scene, not whole pictures.")
    if not is_scene:
        explanation = "For a recording. Each row is then described by the rows around it too."
        _switch("Rows are in order", "ordered", options.ordered, explanation)
    if options.labelled_only or (data and data.truth is not None and data.truth.min() < 0):
        explanation = "Leave out the samples without a class, as most papers on scenes do."
        _switch("Only labelled samples", "labelled_only", options.labelled_only, explanation)


def _switch(label: str, name: str, value: bool | None, explanation: str) -> None:
    def changed(chosen: bool) -> None:
        desk.change_layout(**{name: chosen})

    _control(st.toggle, label, changed, value=bool(value), help=explanation)


def _option(label: str, name: str, choices: Mapping[Any, str], value: Any, **more: Any) -> None:
    values = {text: choice for choice, text in choices.items()}
    _control(
        st.selectbox,
        label,
        lambda text: desk.change_layout(**{name: values[text]}),
        options=list(values),
        index=list(choices).index(value) if value in choices else None,
        **more,
    )


def _second_file(reading: Reading) -> None:
    if reading.labels:
        st.button(
            f"Remove the classes of {literal(reading.labels.name)}",
            icon=":material/close:",
            on_click=desk.change_labels,
            args=(None,),
        )
        return
    title = "Classes from a second file"
    wanted = "One class for each sample, in the same order or beside the sample's name"
    if reading.table and reading.table.scene_shape:
        title, wanted = "A map of classes", "A whole number for each pixel, with 0 for no class"
    with st.popover(title, icon=":material/label:"):
        uploader(
            wanted,
            desk.change_labels,
            key="labels",
            help="A text file, a workbook, or a NumPy or MATLAB array.",
        )
