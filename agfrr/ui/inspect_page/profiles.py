"""The Profiles tab: all clusters at once, in the data's own columns and units."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from agfrr.analysis.profiles import has_many_features
from agfrr.analysis.wording import number, share_text, with_level
from agfrr.core.dataset import Dataset
from agfrr.export.summary import profile_table
from agfrr.inspection.sample import typical_members
from agfrr.pipeline.result import Result
from agfrr.plots import profiles as plots
from agfrr.plots.inspection import pictures_figure
from agfrr.plots.labelling import Labelling
from agfrr.plots.own_axes import telling_columns
from agfrr.ui import naming, verdicts
from agfrr.ui.cluster_cards import draw_cluster_cards
from agfrr.ui.inspect_page import layout, selection

_HEATMAP_ROWS = 24
_PICTURES = 10


def draw_profiles(data: Dataset, result: Result) -> None:
    if not result.labels.any():
        verdicts.offer_clusters("A profile sets a cluster against the rest, so it needs two.")
        return
    draw_cluster_cards(data, result, is_brief=False)
    labelling = Labelling(data, result.labels)
    if data.image_shape:
        _pictures(labelling, result)
        return
    profiles = naming.profiles(data, result)
    with layout.card(
        "What sets them apart",
        "The features that tell most about each cluster. The shade is the effect: how much more "
        "often a member is above another sample than below it.",
    ):
        figure = plots.overview(data, result.labels, profiles, _HEATMAP_ROWS, 900, letters=80)
        layout.show_chart(figure, plots.overview_reading(data), "profiles-heatmap")
    with layout.cards("profiles"):
        _distribution(labelling, profiles)
        _ranking(data, result, profiles)


def _pictures(labelling: Labelling, result: Result) -> None:
    with layout.card("Typical members", "The pictures closest to the middle of each cluster."):
        clusters = np.unique(result.labels)[: plots.MOST_CLUSTERS]
        rows = [np.resize(typical_members(result, at, _PICTURES), _PICTURES) for at in clusters]
        figure = pictures_figure(labelling, np.concatenate(rows), None, _PICTURES, 64 * len(rows))
        reading = "A row for each cluster. Click a picture to inspect it."
        layout.show_chart(figure, reading, "profiles-typical", selection.open_sample)


def _distribution(labelling: Labelling, profiles: pd.DataFrame) -> None:
    columns = naming.columns()
    with layout.card("One column by cluster", "Any column, whether it was clustered or not."):
        name = selection.select(
            "Column",
            columns.names,
            "profiles-column",
            lambda: telling_columns(columns, profiles)[0],
        )
        reading = "A box holds the middle half of a cluster, and its whiskers nine in ten members."
        if name in columns.categories:
            reading = "The share of each cluster that is in each category."
        figure = plots.distribution_figure(columns, labelling, name)
        layout.show_chart(figure, reading, "profiles-distribution")


def _ranking(data: Dataset, result: Result, profiles: pd.DataFrame) -> None:
    is_wide = has_many_features(data)
    with layout.card(
        "Markers" if is_wide else "One cluster against the rest",
        "**Effect** runs from −1, every member below every other sample, to 1, every member "
        "above. There are no p-values: the clusters were made from the same data, so a test "
        "would find differences even in noise.",
    ):
        cluster = selection.select_cluster(data, np.unique(result.labels).tolist(), "profiles")
        own = profiles[profiles["cluster"] == cluster].head(layout.MOST_ROWS)
        rows = list(own.itertuples())
        names = [with_level(row.feature, row.level) for row in rows]
        table = pd.DataFrame({"Feature": names, "Effect": own["effect"].to_numpy()})
        for title, side in {"Here": "", "The rest": "rest_"}.items():
            table[title] = [_typical(row._asdict(), side, is_wide) for row in rows]
        reading = "The median, with the middle half in brackets; or a category's share."
        if is_wide:
            reading = "The share of samples that show it, with the median in brackets."
        layout.show_table(
            table, reading, key="profiles-ranking", formats={"Effect": "%+.2f"}, most_height=390
        )
        st.caption(reading)
        layout.downloads("All profiles", "profiles", lambda: profile_table(data, profiles))


def _typical(row: dict, side: str, is_wide: bool) -> str:
    share, median = share_text(row[side + "share"]), number(row[side + "median"])
    if row["level"]:
        return share
    if is_wide and row["clustered"]:
        return f"{share} ({median})"
    return (
        f"{median} ({number(row[side + 'low_quartile'])} to {number(row[side + 'high_quartile'])})"
    )
