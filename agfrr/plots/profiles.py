"""All clusters side by side, in the data's own columns."""

from __future__ import annotations

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from agfrr.analysis.columns import BLANK, Columns
from agfrr.analysis.profiles import has_many_features
from agfrr.analysis.wording import has_telling_features, number, share_text, with_level
from agfrr.core.dataset import Dataset
from agfrr.inspection.sample import dense
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.inspection import named_rows
from agfrr.plots.labelling import Labelling, clipped, sample_of, short

MOST_CLUSTERS = 30
_LETTERS_FOR_NAMES, _LETTERS_FOR_FIGURES = (6, 12), 4
_MOST_DOTS = 60
_MOST_BANDS = 400
_SHADES = [
    [0, "rgba(43,131,214,0.75)"],
    [0.49, "rgba(43,131,214,0.03)"],
    [0.51, "rgba(232,128,28,0.03)"],
    [1, "rgba(232,128,28,0.75)"],
]


def _wrapped(text: str, width: int, most: int) -> str:
    fitting = clipped(text, width * most * 5 // 6)  # Lines are seldom full.
    lines = textwrap.wrap(fitting, width, max_lines=most, placeholder="…")
    return "<br>".join(map(style.plain, lines))


def _telling_rows(profiles: pd.DataFrame, most: int) -> pd.DataFrame:
    """Every cluster's best feature, then their second best, and so on; in the clusters' order.

    A column that was not clustered waits for three that were.
    """
    is_blank = profiles["level"] == BLANK
    profiles = profiles[~is_blank | (is_blank.groupby(profiles["cluster"]).cumsum() == 1)]
    place = profiles.groupby(["cluster", "clustered"]).cumcount()
    ranked = profiles.assign(place=place.where(profiles["clustered"], 3 * place + 2.5))
    best = ranked.sort_values("place", kind="stable").drop_duplicates(["feature", "level"])
    order = ["clustered", "cluster", "place"]
    return best.head(most).sort_values(order, ascending=[False, True, True])


def heatmap_figure(
    data: Dataset, profiles: pd.DataFrame, most_rows: int, height: int, letters: int = 48
) -> Figure:
    """The most telling features by cluster, shaded by their effect. `letters` fit above it."""
    clusters = np.unique(profiles["cluster"])[:MOST_CLUSTERS].tolist()
    profiles = profiles[profiles["cluster"] <= clusters[-1]]
    rows = _telling_rows(profiles, max(most_rows, len(clusters)))[["feature", "level"]]
    cells = rows.assign(y=np.arange(len(rows))).merge(profiles).sort_values(["y", "cluster"])
    shape, found = (len(rows), len(clusters)), list(cells.itertuples())
    shades = {
        "type": "heatmap",
        "z": cells["effect"].to_numpy().reshape(shape).round(3),
        "zmin": -1,
        "zmax": 1,
        "colorscale": _SHADES,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": np.reshape([_hover(data, cell) for cell in found], shape),
        "hovertemplate": "%{text}<extra></extra>",
    }
    y, x = np.indices(shape).reshape(2, -1)
    is_share = (cells["level"] != "") | (cells["clustered"] & has_many_features(data))
    texts = cells["share"].map(share_text).where(is_share, cells["median"].map(number)).tolist()
    numbers = {"type": "scatter", "mode": "text", "x": x, "y": y, "hoverinfo": "skip"}
    key = {
        "type": "heatmap",
        "z": [[cluster % len(style.PALETTE) for cluster in clusters]],
        "y": [-0.5 - 0.035 * len(rows), -0.5 - 0.01 * len(rows)],
        "xgap": 2,
        "showscale": False,
        "hoverinfo": "skip",
        **style.by_number(len(style.PALETTE)),
    }
    room = letters // len(clusters)
    names = [data.cluster_name(at) for at in clusters]
    if room < np.clip(max(map(len, names)) / 4, *_LETTERS_FOR_NAMES):
        names = [str(at + 1) for at in clusters]
    across = named_rows([_wrapped(name, max(room, 9), 6) for name in names])
    down = named_rows([_row_name(*row) for row in rows.itertuples(index=False)])
    return style.figure(
        [shades, key, numbers | {"text": texts}] if room >= _LETTERS_FOR_FIGURES else [shades, key],
        height=min(height, 130 + 50 * len(rows)),
        showlegend=False,
        xaxis=across
        | {"side": "top", "range": [-0.5, len(clusters) - 0.5], "tickfont": {"size": 11}},
        yaxis=down | {"range": [len(rows) - 0.5, key["y"][0]]},
    )


def _row_name(feature: str, level: str) -> str:
    if not level:
        return _wrapped(feature, 30, 2)
    if len(feature + level) <= 24:
        return style.plain(with_level(feature, level))
    # Questions tend to begin alike, and to differ at their ends.
    end = feature if len(feature) <= 36 else f"…{feature[-35:]}"
    return f"{style.plain(end)}<br>{short(level, 36)}"


def _hover(data: Dataset, cell: Any) -> str:
    shares = f"{share_text(cell.share)}, against {share_text(cell.rest_share)} of the rest"
    found = f"{short(cell.level, 60)}: {shares}"
    if not cell.level:
        found = (
            f"Median {number(cell.median)}, against {number(cell.rest_median)} in the rest<br>"
            f"Middle half {number(cell.low_quartile)} to {number(cell.high_quartile)}"
        )
    name = short(data.cluster_name(cell.cluster), 60)
    lines = f"<b>{name}</b>", _wrapped(cell.feature, 60, 3), found, f"Effect {number(cell.effect)}"
    return "<br>".join(lines)


def distribution_figure(columns: Columns, labelling: Labelling, name: str) -> Figure:
    """One column by cluster: boxes for numbers, and shares for categories."""
    clusters = np.unique(labelling.labels)[:MOST_CLUSTERS].tolist()
    members = [labelling.labels == cluster for cluster in clusters]
    if name in columns.categories:
        traces, xaxis = _shares(*columns.levels(name), members), {"tickformat": ".0%"}
    else:
        traces, xaxis = _boxes(columns.values([name])[0], clusters, members), {}
    return style.figure(
        traces,
        height=max(110 + 38 * len(clusters), 260),
        barmode="stack",
        showlegend=name in columns.categories,
        legend=style.LEGEND | {"traceorder": "normal"},
        xaxis=style.axis(_wrapped(name, 50, 2), **xaxis),
        yaxis=named_rows([_wrapped(labelling.data.cluster_name(at), 26, 2) for at in clusters]),
    )


def _shares(codes: np.ndarray, levels: list[str], members: list[np.ndarray]) -> list[style.Trace]:
    shares = np.array([np.bincount(codes[own], None, len(levels)) / own.sum() for own in members])
    return [
        {
            "type": "bar",
            "orientation": "h",
            "name": short(level),
            "x": shares[:, place],
            "marker": {"color": level_colour(place)},
            "texttemplate": ["%{x:.0%}" if share >= 0.1 else "" for share in shares[:, place]],
            "textposition": "inside",
            "hovertemplate": f"{short(level, 80)}: %{{x:.0%}}<extra></extra>",
        }
        for place, level in enumerate(levels)
    ]


def level_colour(place: int) -> str:
    """From where the first clusters' colours end, so that a level is not taken for a cluster."""
    return style.colour(place + 8)


def _boxes(values: np.ndarray, clusters: list[int], members: list[np.ndarray]) -> list[style.Trace]:
    """Whiskers end at 5% and 95%, and no dot lies beyond them: one wild value would flatten all."""
    traces, random = [], np.random.default_rng(0)
    for row, (cluster, is_member) in enumerate(zip(clusters, members, strict=True)):
        if not len(own := values[is_member & ~np.isnan(values)]):
            continue
        marks = np.quantile(own, [0.05, 0.25, 0.5, 0.75, 0.95])
        marks[[0, -1]] = marks[[0, -1]].clip(*(marks[[1, 3]] + np.array([-9, 9]) * _reach(values)))
        keys = ("lowerfence", "q1", "median", "q3", "upperfence")
        box = {key: [mark] for key, mark in zip(keys, marks.tolist(), strict=True)}
        look = {"line": {"color": style.colour(cluster), "width": 1.5}, "width": 0.6}
        traces.append(
            {"type": "box", "orientation": "h", "y": [row], "hoverinfo": "x"} | box | look
        )
        own = own[(marks[0] <= own) & (own <= marks[-1])]
        dots = own[sample_of(len(own), _MOST_DOTS)]
        marker = {"color": style.colour(cluster), "size": 4, "opacity": 0.6}
        places = {"x": dots, "y": row + random.uniform(-0.22, 0.22, len(dots))}
        traces.append(
            {"type": "scatter", "mode": "markers", "marker": marker, "hoverinfo": "skip"} | places
        )
    return traces


def _reach(values: np.ndarray) -> float:
    return float(np.ptp(np.nanquantile(values, [0.1, 0.9]))) or np.inf


def overview(
    data: Dataset,
    labels: np.ndarray,
    profiles: pd.DataFrame,
    most_rows: int,
    height: int,
    letters: int = 48,
) -> Figure:
    """All clusters at once: spectra for a scene, and else the heatmap."""
    if data.pixel_map is None:
        return heatmap_figure(data, profiles, most_rows, height, letters)
    return _spectra_figure(Labelling(data, labels), min(height, 420))


def overview_reading(data: Dataset) -> str:
    if data.pixel_map is not None:
        return "Each cluster's spectrum: its median in every band."
    value = "the cluster's median, or a category's share"
    if has_many_features(data):
        value = "the share of the cluster that shows the feature"
    return f"Each cell has {value}. Orange is higher than in the other samples, and blue lower."


def has_overview(data: Dataset, labels: np.ndarray) -> bool:
    """One cluster has no rest to differ from."""
    return bool(labels.any()) and has_telling_features(data)


def _spectra_figure(labelling: Labelling, height: int) -> Figure:
    """Each cluster's median across the features, for data whose features are bands."""
    X, labels = labelling.data.X, labelling.labels
    bands, traces = sample_of(X.shape[1], _MOST_BANDS), []
    for cluster in np.unique(labels)[:MOST_CLUSTERS].tolist():
        members = np.flatnonzero(labels == cluster)
        some = dense(X[members[sample_of(len(members), 500)]][:, bands])
        line = {
            "x": bands + 1,
            "y": np.median(some, axis=0),
            "line": {"color": style.colour(cluster)},
        }
        traces.append(
            {"type": "scatter", "mode": "lines", "name": labelling.cluster_name(cluster)} | line
        )
    return style.figure(traces, height=height, xaxis=style.axis("Band"), yaxis=style.axis("Median"))
