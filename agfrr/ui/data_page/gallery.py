"""The built-in data sets, as cards."""

from __future__ import annotations

import streamlit as st

from agfrr.core.errors import DataError
from agfrr.data import gallery
from agfrr.data.gallery import GALLERY, Entry, Recipe
from agfrr.settings import AUTO
from agfrr.ui import page, state
from agfrr.ui.data_page.pictures import NOT_DOWNLOADED, picture_of
from agfrr.ui.text import show_problem

# Subspaces of 30 dimensions are a blur on paper, so their thumbnails show a small case.
_SKETCH = {
    "n_subspaces": 3,
    "dimension": 1,
    "ambient_dimension": 3,
    "noise": 0.04,
    "corruption": 0.0,
}


def draw_gallery() -> None:
    with st.container(key="gallery"):
        for entry in GALLERY.values():
            with st.container(border=True, gap="xsmall"):
                _card(entry)


def _card(entry: Entry) -> None:
    recipe, source = Recipe(entry.key), state.source()
    is_current = isinstance(source, Recipe) and source.key == entry.key
    picture: str | bytes = NOT_DOWNLOADED
    if is_current or not entry.needs_download:
        picture = state.cached("thumbnail", lambda: _thumbnail(recipe), recipe)
    st.image(picture, width="stretch", alt=f"A picture of the data set {entry.title}")
    st.markdown(f"**{entry.title}**" + " :violet-badge[in use]" * is_current)
    credit = f" Data: {entry.credit}." if entry.credit else ""
    count = state.starting_settings(recipe).n_clusters
    start = "" if count == AUTO else f" Starts with {count} clusters."
    st.caption(f"{entry.sentence}{start}{credit}")
    slot = st.container(gap="xsmall")
    label = "Download and open" if entry.needs_download and not is_current else "Open"
    if slot.button(label, key=f"open-{entry.key}", width="stretch"):
        try:
            with slot, st.spinner("Fetching the data"):
                state.open_example(entry.key)
        except DataError as error:
            with slot:
                show_problem(error, "The data set was not changed")
        else:
            page.switch("explore")


def _thumbnail(recipe: Recipe) -> str | bytes:
    if "n_subspaces" in dict(recipe.options):
        return picture_of(gallery.build(recipe.changed(**_SKETCH)))
    return picture_of(state.dataset_of(recipe))
