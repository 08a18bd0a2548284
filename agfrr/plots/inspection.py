"""Figures that explain one sample."""

from __future__ import annotations

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.inspection.names import feature_name
from agfrr.inspection.sample import (
    Rebuilding,
    feature_units,
    is_standardised,
    largest,
    worst_features,
)
from agfrr.pipeline.result import Result
from agfrr.plots import images, style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling, sample_of, short

MOST_FEATURES = 500
MOST_CLUSTERS = 6
_MOST_TICKS = 20
_MOST_BARS = 150
_PARTS = ("Sample x", "Rebuilt Xz", "Error e")
_LOOKS = (
    {"color": "rgba(134,139,161,0.55)", "width": 5},
    {"color": style.ACCENT, "width": 1.7},
)


def named_rows(names: list[str]) -> dict:
    """An axis with a row for each name, from the top. Placed by number, as names may repeat."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    return ticks | {"range": [len(names) - 0.5, -0.5], "showgrid": False, "fixedrange": True}


def ring(x: np.ndarray, y: np.ndarray, colour: str = style.ACCENT) -> style.Trace:
    """The mark of the chosen sample."""
    marker = {"symbol": "circle-open", "size": 16, "color": colour, "line": {"width": 3}}
    quiet = {"hoverinfo": "skip", "showlegend": False}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker} | quiet


def _bars(values: np.ndarray, clusters: np.ndarray, texts: list[str]) -> style.Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "x": values.tolist(),
        "y": list(range(len(values))),
        "marker": {"color": [style.colour(cluster) for cluster in clusters]},
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def links_figure(data: Dataset, result: Result, sample: int) -> Figure:
    """The share of a sample's links that goes to its own cluster, and to the closest others."""
    shares, own = result.link_shares[sample], result.labels[sample]
    others = [cluster for cluster in largest(shares, MOST_CLUSTERS) if cluster != own]
    clusters = np.array([own, *others][:MOST_CLUSTERS])
    return style.figure(
        [_bars(shares[clusters], clusters, [f"{share:.0%}" for share in shares[clusters]])],
        height=64 + 30 * len(clusters),
        xaxis=style.axis("Share of its links", range=[0, 1.12], tickformat=".0%", fixedrange=True),
        yaxis=named_rows([short(data.cluster_name(cluster), 28) for cluster in clusters]),
    )


def pictures_figure(
    labelling: Labelling, samples: np.ndarray, captions: list[str] | None, columns: int, height: int
) -> Figure:
    """Samples that are images, framed in their clusters' colours. A click gives the sample."""
    data = labelling.data
    assert data.image_shape
    return images.mosaic_figure(
        data.X[samples].reshape(-1, *data.image_shape),
        captions,
        columns=columns,
        height=height,
        samples=samples.tolist(),
        hover=labelling.describe(samples),
        frames=[style.colour(cluster) for cluster in labelling.labels[samples]],
    )


def weights_figure(
    labelling: Labelling, helpers: np.ndarray, weights: np.ndarray, *, height: int = 300
) -> Figure:
    """The `helpers` with their `weights`, as pictures or bars. A click gives the sample."""
    data, clusters = labelling.data, labelling.labels[helpers]
    texts = [
        f"{weight:+.2g} ({cluster + 1})".replace("-", "−")
        for weight, cluster in zip(weights, clusters, strict=True)
    ]
    if data.image_shape:
        return pictures_figure(labelling, helpers, texts, 5, height)
    targets = {"customdata": helpers.tolist(), "hovertext": labelling.describe(helpers)}
    low, high = min(weights.min(), 0), max(weights.max(), 0)
    room = (0.6 if low * high else 0.4) * (high - low)
    span = [low - room * bool(low), high + room * bool(high)]
    return style.figure(
        [_bars(weights, clusters, texts) | targets | {"hoverinfo": "text"}],
        height=height,
        hovermode="y",
        xaxis=style.axis("Weight in z", range=span, fixedrange=True, tickformat=".2~g"),
        yaxis=named_rows([short(data.sample_name(sample), 20) for sample in helpers]),
    )


def rebuilding_figure(
    data: Dataset, result: Result, parts: Rebuilding, *, height: int = 300
) -> Figure:
    """x = Xz + e as three pictures, as a track, or as profiles."""
    if data.image_shape:
        whole = np.array([parts.values, parts.rebuilt]).reshape(2, *data.image_shape)
        limits = parts.values.min(), parts.values.max()
        error = images.signed(parts.error.reshape(1, *data.image_shape), np.ptp(parts.values) / 2)
        colours = np.concatenate([images.grey(whole, limits if np.ptp(limits) else None), error])
        captions = [_PARTS[0], f"= {_PARTS[1]}", f"+ {_PARTS[2]}"]
        return images.mosaic_figure(colours, captions, height=height)
    if data.is_tracks:
        return _track_figure(parts, height)
    return _profile_figure(data, result, parts, height)


def _two_panels(
    traces: list[style.Trace], errors: style.Trace, height: int, **axes: dict
) -> Figure:
    """x and Xz above, and e below."""
    below = {"type": "bar", "name": _PARTS[2], "marker": {"color": style.WRONG}, "yaxis": "y2"}
    lines = [
        {"type": "scatter", "mode": "lines", "name": name, "line": look} | trace
        for name, look, trace in zip(_PARTS, _LOOKS, traces, strict=False)
    ]
    return style.figure([*lines, below | errors], height=height, **axes)


def _track_figure(parts: Rebuilding, height: int) -> Figure:
    tracks = [values.reshape(-1, 2).T for values in (parts.values, parts.rebuilt)]
    errors = np.hypot(*parts.error.reshape(-1, 2).T)
    hover = {"hovertemplate": "x %{x:.4~g}, y %{y:.4~g}"}
    frames = {"x0": 1, "xaxis": "x2", "hovertemplate": "Frame %{x}: %{y:.3~g}"}
    return _two_panels(
        [{"x": x, "y": y} | hover for x, y in tracks],
        {"y": errors} | frames,
        height,
        xaxis={"side": "top", "showticklabels": False},
        yaxis=style.axis("Path", domain=[0.34, 1], scaleanchor="x", autorange="reversed"),
        xaxis2=style.axis("Frame", anchor="y2"),
        yaxis2=style.axis("Off by", domain=[0, 0.26], anchor="x2"),
    )


def _profile_figure(data: Dataset, result: Result, parts: Rebuilding, height: int) -> Figure:
    count = len(parts.values)
    shown = np.union1d(sample_of(count, MOST_FEATURES), worst_features(data, result, parts, 20))
    own = np.array([parts.values, parts.rebuilt, parts.error])[:, shown]
    drawn, title = own, "Value"
    if is_standardised(result):  # In mixed units, one feature would flatten the rest.
        spreads = feature_units(data, result)
        spreads = spreads[shown] / np.sqrt(np.count_nonzero(spreads) or 1)
        means = np.asarray(result.scaling.offset)[shown]
        drawn = (own - np.outer([1, 1, 0], means)) / np.where(spreads > 0, spreads, np.inf)
        title = "Standardised value"
    names = [feature_name(data, feature) for feature in shown]
    traces = [
        {"x": shown + 1, "y": heights, "hoverinfo": "text+name"}
        | {"hovertext": [f"{short(n)}: {v:.4g}" for n, v in zip(names, values, strict=True)]}
        for heights, values in zip(drawn, own, strict=True)
    ]
    xaxis = style.axis("Feature" if data.pixel_map is None else "Band", anchor="y2", showgrid=False)
    if data.feature_names and count <= _MOST_TICKS:
        ticks = {"tickvals": shown + 1, "ticktext": [short(name, 14) for name in names]}
        xaxis = xaxis | ticks | {"title": None}
    if count > _MOST_BARS:
        traces[0]["line"] = _LOOKS[0] | {"width": 2}
        traces[1]["line"] = _LOOKS[1] | {"width": 0.7}
        traces[2] |= {"type": "scatter", "mode": "lines", "line": {"width": 1}}
    # e is drawn to the scale of x, so that a small error looks small.
    reach = max(np.ptp(drawn[:2]) * 0.22, 1.05 * abs(drawn[2]).max()) or 1
    return _two_panels(
        traces[:2],
        traces[2],
        height,
        xaxis=xaxis,
        yaxis=style.axis(title, domain=[0.34, 1]),
        yaxis2=style.axis("Error", domain=[0, 0.27], range=[-reach, reach], nticks=3),
    )


def outliers_figure(
    labelling: Labelling, scores: np.ndarray, ranking: np.ndarray, selected: int, *, height: int
) -> Figure:
    """Outlier scores by rank, on which real outliers stand on a step. A click gives the sample."""
    count = len(ranking)
    own_rank = np.flatnonzero(ranking == selected)
    ranks = np.union1d(np.geomspace(1, count, 300).round().astype(int) - 1, own_rank)
    samples = ranking[ranks]
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": ranks + 1,
        "y": scores[samples],
        "marker": {"color": [style.colour(at) for at in labelling.labels[samples]], "size": 6},
        "customdata": samples.tolist(),
        "text": labelling.describe(samples),
        "hovertemplate": "%{text}<br>Place %{x:,}, score %{y:.3~g}<extra></extra>",
    }
    return style.figure(
        [points, ring(own_rank + 1, scores[[selected]])],
        height=height,
        showlegend=False,
        xaxis=style.axis("Place, most unusual first", type="log", dtick=1, tickformat=","),
        yaxis=style.axis("Score", rangemode="tozero"),
    )
