"""Figures that describe one cluster as a subspace."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.inspection.subspaces import Flat
from agfrr.plots import images, style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import sample_of, short

MOST_PICTURES = 7
_MOST_ANGLES = 30
_MOST_TRACKS = 60
_MOST_FRAMES = 100


def spectrum_figure(flat: Flat, cluster: int, *, height: int) -> Figure:
    """Each direction's share of the spread, with the subspace's own in the cluster's colour."""
    shares = np.pad(flat.shares, (0, int(flat.is_sharp)))[: max(2 * flat.dimension, 12)]
    colours = [style.colour(cluster)] * flat.dimension + [style.FAINT] * len(shares)
    bars = {
        "type": "bar",
        "x0": 1,
        "y": shares,
        "marker": {"color": colours[: len(shares)]},
        "hovertemplate": "Direction %{x}: %{y:.1%}<extra></extra>",
    }
    edge = {"type": "line", "yref": "paper", "y0": 0, "y1": 1}
    edge |= dict.fromkeys(("x0", "x1"), flat.dimension + 0.5)
    return style.figure(
        [bars],
        height=height,
        shapes=[edge | {"line": {"color": style.MUTED, "width": 1, "dash": "dot"}}],
        xaxis=style.axis("Direction", dtick=1 + len(shares) // 16),
        yaxis=style.axis("Share of the spread", tickformat=".0%"),
    )


def angles_figure(data: Dataset, angles: Mapping[int, np.ndarray], *, height: int) -> Figure:
    """The principal angles to each other cluster. A click gives that cluster."""
    traces = []
    for place, (cluster, all_angles) in enumerate(angles.items()):
        some = all_angles[np.linspace(0, len(all_angles) - 1, _MOST_ANGLES).round().astype(int)]
        degrees = np.unique(some.round(1)).tolist()
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "x": [place] * len(degrees),
                "y": degrees,
                "line": {"color": style.colour(cluster), "width": 1},
                "marker": {"symbol": style.symbol(cluster), "size": 9 if len(angles) < 12 else 5},
                "customdata": [cluster] * len(degrees),
                "hovertemplate": f"{short(data.cluster_name(cluster))}: %{{y}}°<extra></extra>",
            }
        )
    step = 1 + len(angles) // 16
    ticks = [str(cluster + 1) for cluster in angles][::step]
    names = {"tickvals": list(range(0, len(angles), step)), "ticktext": ticks}
    xaxis = style.axis("Other cluster, closest first", range=[-0.7, len(angles) - 0.3], **names)
    return style.figure(
        traces,
        height=height,
        showlegend=False,
        xaxis=xaxis | {"showgrid": False, "tickangle": 0},
        yaxis=style.axis("Angle", range=[-4, 94], dtick=15, ticksuffix="°"),
    )


def basis_pictures_figure(
    centre: np.ndarray, directions: np.ndarray, shape: tuple[int, int], *, height: int
) -> Figure:
    """The mean picture, and the first ways in which the cluster's pictures differ from it."""
    shown = directions[:MOST_PICTURES].reshape(-1, *shape)
    colours = [images.signed(picture, abs(picture).max()) for picture in shown]
    captions = ["Centre", *(f"Direction {number + 1}" for number in range(len(shown)))]
    pictures = np.array([images.grey(centre.reshape(shape)), *colours])
    return images.mosaic_figure(pictures, captions, columns=4, height=height)


def tracks_figure(data: Dataset, is_member: np.ndarray, cluster: int, *, height: int) -> Figure:
    """The paths of some of the cluster's points, over those of the rest."""

    def paths(which: np.ndarray, name: str, colour: str) -> style.Trace:
        samples = np.flatnonzero(which)
        tracks = data.X[samples[sample_of(len(samples), _MOST_TRACKS)]]
        frames = tracks.reshape(len(tracks), data.X.shape[1] // 2, 2)
        frames = frames[:, :: 1 + frames.shape[1] // _MOST_FRAMES]
        broken = np.pad(frames, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        x, y = broken.reshape(-1, 2).T.astype(np.float32, order="C")
        line = {"mode": "lines", "line": {"color": colour, "width": 1}, "hoverinfo": "skip"}
        return {"type": "scatter", "x": x, "y": y, "name": name} | line

    return style.figure(
        [
            paths(~is_member, "The rest", style.FAINT),
            paths(is_member, short(data.cluster_name(cluster)), style.colour(cluster)),
        ],
        height=height,
        yaxis={"scaleanchor": "x", "autorange": "reversed"},
    )
