"""The ways in: a file, pasted cells, a sample file or a settings file."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from agfrr.core.folders import APP_FOLDER
from agfrr.io import ReadOptions
from agfrr.ui import session, sharing
from agfrr.ui.data_page import desk
from agfrr.ui.internals import release_upload


class Sample(NamedTuple):
    name: str
    shows: str
    options: ReadOptions = ReadOptions()
    labels: str | None = None


_GRAPES = ReadOptions(roles=(("grape", "label"),))
SAMPLES = (
    Sample("customers.xlsx", "A shop's customers, whose groups nobody knows yet."),
    Sample("wines.csv", "A plain table: a name, measurements and a class in each row.", _GRAPES),
    Sample("wines.xlsx", "An Excel workbook with a cover sheet and a title row.", _GRAPES),
    Sample(
        "sensors.csv",
        "Semicolons, decimal commas, an ID column and a few empty cells.",
        ReadOptions(roles=(("Zustand", "label"),)),
    ),
    Sample(
        "genes.tsv",
        "Samples in columns, with their classes in a second file.",
        ReadOptions(transpose=True),
        "genes_labels.csv",
    ),
    Sample("digits.zip", "Images, in a folder for each class."),
    Sample("motions.mat", "MATLAB: points tracked through a film, in the Hopkins layout."),
    Sample("subspaces.npz", "NumPy: a matrix X and its classes y."),
)


def draw_intake() -> None:
    has_file = desk.current().shown is not None
    with st.container(key="intake"):
        uploader(
            "Drop a table (CSV, Excel, ODS, SPSS, Stata, Parquet, ARFF), a matrix (NumPy, "
            "MATLAB, h5ad) or a ZIP of images",
            desk.open_file,
            key="file",
            help="A table has a row for each sample and a column for each measurement; names and "
            "classes are optional. Up to 100,000 samples, 100,000 features and 50 million cells. "
            "The file stays on the computer that runs this app, and only you see it.",
        )
    with st.container(horizontal=True):
        with st.popover("Paste cells", icon=":material/content_paste:", key=_fresh("paste")):
            _paste_box()
        if has_file:
            with st.popover("Sample files", icon=":material/draft:", key=_fresh("samples")):
                for sample in SAMPLES:
                    st.button(sample.name, help=sample.shows, on_click=_try, args=(sample,))
        with st.popover("Open settings", icon=":material/settings:", key=_fresh("settings")):
            sharing.draw_settings_upload(desk.use_stored)
    if desk.current().stored and not has_file:
        st.info("The settings are ready. Now add the file they were made for.")
    if not has_file:
        _sample_cards()


def _fresh(key: str) -> str:
    return f"{key}-{desk.current().turn}"


def uploader(label: str, take: Callable[[io.BytesIO], None], *, key: str, help: str) -> None:
    """A drop zone that hands its file to `take`, and is then empty again."""
    key = _fresh(key)

    def taken() -> None:
        # A slider moved during the reading sends the file again, as a `DeletedFile`.
        if isinstance(file := session.widget(key), UploadedFile):
            take(file)
            release_upload(file.file_id)

    st.file_uploader(label, key=key, help=help, on_change=taken)


def _paste_box() -> None:
    def pasted() -> None:
        desk.open_file(desk.named(session.widget("pasted").encode(), "Pasted cells"))

    with st.form("paste", border=False, width=520):
        st.text_area(
            "Copy cells in a spreadsheet, with their column names, and paste them here",
            key="pasted",
            height=200,
        )
        st.form_submit_button("Use these cells", type="primary", on_click=pasted)


def _sample_cards() -> None:
    st.subheader("No file at hand? Try one of these", anchor=False)
    with st.container(key="samples"):
        for sample in SAMPLES:
            with st.container(border=True, gap="xsmall"):
                st.markdown(f"**{sample.name}**")
                st.caption(sample.shows)
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.button("Try it", key=f"try-{sample.name}", on_click=_try, args=(sample,))
                    _download("Download", sample.name)
                    if sample.labels:
                        _download("Classes", sample.labels)


def _download(label: str, name: str) -> None:
    st.download_button(
        label,
        _sample_file(name),
        name,
        key=f"download-{name}",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )


def _sample_file(name: str) -> io.BytesIO:
    return desk.named((APP_FOLDER / "sample_data" / name).read_bytes(), name)


def _try(sample: Sample) -> None:
    labels = _sample_file(sample.labels) if sample.labels else None
    desk.open_file(_sample_file(sample.name), sample.options, labels)
