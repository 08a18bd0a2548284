"""For samples with neighbours: the maps of a scene, or the timeline of a recording."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.core.places import segments
from agfrr.export.places import map_npy, map_png, segments_csv
from agfrr.io.wording import counted
from agfrr.pipeline.result import Result
from agfrr.plots import places
from agfrr.ui import cards
from agfrr.ui.downloads import file_name
from agfrr.ui.explore_page.figures import HEIGHT, show_figure


def place_views(data: Dataset) -> dict[str, Callable[[Dataset, Result], None]]:
    if data.pixel_map is None:
        return {"timeline": _timeline} if data.is_ordered else {}
    return {"scene": _scene, "map": _map} | ({} if data.truth is None else {"true-map": _true_map})


def _scene(data: Dataset, result: Result) -> None:
    cards.title("The scene", "Red, green and blue each stand for a third of the bands.")
    reading = "In false colours. Click a pixel, here or on a map, to inspect it."
    _show(data, result, "scene", partial(places.scene, data, HEIGHT), reading)


def _map(data: Dataset, result: Result) -> None:
    assert data.pixel_map is not None
    cards.title("The map of clusters", "Each pixel has the colour of its cluster.")
    draw = partial(places.cluster_map, data, result.labels, HEIGHT)
    _show(data, result, "map", draw, _neighbourhood(result, "pixels"))
    with st.container(horizontal=True, gap="xsmall"):
        _download(data, "Picture", "-map.png", partial(map_png, data.pixel_map, result.labels))
        _download(data, "Array", "-map.npy", partial(map_npy, data.pixel_map, result.labels))


def _true_map(data: Dataset, result: Result) -> None:
    cards.title("The true map", "It is used only to score the clusters.")
    blank = " Blank pixels have no class." * (data.y is not None and bool(data.y.min() < 0))
    draw = partial(places.class_map, data, result.labels, HEIGHT)
    _show(data, result, "true-map", draw, f"Each class has the colour of its cluster.{blank}")


def _timeline(data: Dataset, result: Result) -> None:
    cards.title("The timeline", "The clusters over the signals. Click a moment to inspect it.")
    reading = f"{counted(len(segments(result.labels)[0]), 'segment')}. "
    reading += _neighbourhood(result, "rows")
    if data.X.shape[1] > places.MOST_SIGNALS:
        reading += f" Only the first {places.MOST_SIGNALS} signals are drawn."
    _show(data, result, "timeline", partial(places.timeline, data, result.labels), reading)
    _download(data, "Segments", "-segments.csv", partial(segments_csv, data, result.labels))


def _neighbourhood(result: Result, unit: str) -> str:
    if not result.settings.context:
        return "With Neighbourhood at 0, each sample is clustered on its own."
    return f"Neighbours within about {result.settings.context:.3g} {unit} are taken into account."


def _show(data: Dataset, result: Result, name: str, draw: Callable, reading: str) -> None:
    show_figure(
        data, result, (name,), draw, f"The {name}. {reading}", clickable=True, by_labels=True
    )
    st.caption(reading)


def _download(data: Dataset, label: str, ending: str, build: Callable[[], bytes]) -> None:
    name = file_name(data.name, ".csv").removesuffix(".csv").removesuffix("-clusters") + ending
    st.download_button(label, build, name, on_click="ignore", icon=":material/download:")
