"""The pieces that the page's tabs share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from PIL import ImageColor

from agfrr.core.dataset import Dataset
from agfrr.export.tables import MOST_COLUMNS, csv_bytes, xlsx_bytes
from agfrr.plots import images, style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import clipped
from agfrr.ui import charts, session
from agfrr.ui.cards import title
from agfrr.ui.text import literal

HEIGHT = 300
MOST_ROWS = 100
STYLES = """<style>
[class*=st-key-inspect-cards] > div { flex: 1 1 max(19rem, 40%); min-width: 0; }
[class*=st-key-inspect-cards] h3 { padding-block: 0 0.9rem; overflow-wrap: anywhere; }
[class*=st-key-inspect-cards] code {
    color: inherit; font: inherit; white-space: normal; padding: 0;
}
div:has(> .st-key-inspect-status):not(:has(p)) { display: none; }
</style>"""


def cards(name: str) -> Any:
    """Holds cards, two to a row where they fit."""
    return st.container(horizontal=True, key=f"inspect-cards-{name}")


@contextmanager
def card(heading: str, explanation: str) -> Iterator[None]:
    with st.container(border=True, gap="xsmall", height="stretch"):
        title(heading, explanation)
        yield


def quote(name: str) -> str:
    """A name from a user's file, for Markdown."""
    return literal(clipped(name))


def sample_title(data: Dataset, sample: int) -> str:
    return quote(data.sample_name(sample)) if data.sample_names else data.sample_name(sample)


def cluster_title(data: Dataset, cluster: int) -> str:
    name = data.cluster_name(cluster)
    return name if name.startswith("Cluster") else literal(name)


def sample_buttons(
    data: Dataset, samples: Sequence[int], on_pick: Callable[[int], None], key: str
) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for sample in samples:
            label = sample_title(data, sample)
            st.button(label, key=f"{key}-{sample}", on_click=on_pick, args=[sample], size="small")


def show_chart(
    figure: Figure, reading: str, key: str, on_pick: Callable[[int], None] | None = None
) -> None:
    """The `reading` is its caption, and stands for it to those who cannot see it."""
    if on_pick:
        charts.pick(figure, reading, key=key, on_pick=on_pick)
    else:
        charts.show(figure, reading, key=key)
    st.caption(reading)


def show_table(
    table: pd.DataFrame,
    alt: str,
    *,
    key: str,
    on_pick: Callable[[int], None] | None = None,
    pictures: Sequence[str] | None = None,
    formats: Mapping[str, str] | None = None,
    most_height: int = HEIGHT,
) -> None:
    """`on_pick` gets the position of the row in which a cell was chosen."""

    def picked() -> None:
        if on_pick and (cells := session.widget(key).selection.cells):
            on_pick(cells[0][0])

    shown = table.map(lambda cell: clipped(cell) if isinstance(cell, str) else cell)
    columns = {
        name: st.column_config.NumberColumn(format=form, alignment="left")
        for name, form in {"Cluster": "%d", **(formats or {})}.items()
    }
    if pictures:
        shown.insert(0, "Picture", pictures)
        columns["Picture"] = st.column_config.ImageColumn("", width=44)
    st.dataframe(
        shown,
        hide_index=True,
        height=min(most_height, 35 * len(table) + 38),
        row_height=35,
        column_config=columns,
        key=key,
        alt=alt,
        on_select=picked if on_pick else "ignore",
        selection_mode="single-cell",
    )


def swatches(clusters: Sequence[int]) -> list[str]:
    """A small square of each cluster's colour."""
    colours = (ImageColor.getrgb(style.colour(cluster)) for cluster in clusters)
    return [images.png_uri(np.full((16, 16, 3), colour, np.uint8)) for colour in colours]


def downloads(label: str, name: str, table: Callable[[], pd.DataFrame], width: int = 0) -> None:
    """Buttons that make their file only when pressed. `width` is the table's, if it may be huge."""
    files = {"csv": lambda: csv_bytes(table())}
    if width <= MOST_COLUMNS:
        files["xlsx"] = lambda: xlsx_bytes(table())
    with st.container(horizontal=True, gap="xsmall"):
        for suffix, make in files.items():
            st.download_button(
                f"{label} ({'CSV' if suffix == 'csv' else 'Excel'})",
                make,
                f"{name}.{suffix}",
                icon=":material/download:",
                on_click="ignore",
                size="small",
            )
