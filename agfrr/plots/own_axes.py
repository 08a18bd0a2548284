"""The scatter in the user's own terms: any columns as axes or as colour, and a neighbour map."""

from __future__ import annotations

import numpy as np
import pandas as pd

from agfrr.analysis.columns import Columns
from agfrr.core.dataset import Dataset
from agfrr.core.threads import single_thread
from agfrr.pipeline.result import Result
from agfrr.plots import scatter, style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling, sample_of, short
from agfrr.plots.profiles import level_colour
from agfrr.plots.scatter import Placing

_MAP_COMPONENTS = 30
_FEW_FEATURES = 30
_RAMP = [[0, "#B9C4E8"], [0.35, "#7166E8"], [0.7, "#DB5C7B"], [1, "#FB9F1B"]]


def telling_columns(columns: Columns, profiles: pd.DataFrame) -> list[str]:
    """The columns that part the clusters best, those that were clustered first."""
    power = (profiles["effect"] ** 2).groupby(profiles["feature"], sort=False).sum()
    ranked = power.sort_values(ascending=False, kind="stable").index
    return sorted(
        ranked, key=lambda name: (not columns.is_clustered(name), name not in columns.features)
    )


def suits_columns(data: Dataset) -> bool:
    """Two columns say much of a short table of numbers, and little of a long one."""
    return data.X.shape[1] <= _FEW_FEATURES and not data.categories


def by_columns(columns: Columns, names: list[str]) -> Placing:
    """A category's samples are spread about its tick, or they would hide each other."""
    samples = sample_of(columns.data.X.shape[0], scatter.MOST_POINTS)
    random, places, axes = np.random.default_rng(0), [], []
    for name in names:
        axis = style.axis(short(name, 40 if len(names) == 2 else 24))
        if name in columns.categories:
            codes, levels = columns.levels(name)
            places.append(codes[samples] + random.uniform(-0.3, 0.3, len(samples)))
            ticks = [short(level, 16) for level in levels]
            axis |= {"tickvals": list(range(len(levels))), "ticktext": ticks}
        else:
            places.append(columns.values([name], samples)[0])
        axes.append(axis)
    return Placing(samples, np.column_stack(places), axes)


@single_thread()
def neighbour_map(result: Result) -> Placing:
    """t-SNE of the scaled data's leading components. The clusters play no part in it."""
    from sklearn.manifold import TSNE

    samples = sample_of(len(result.labels), scatter.MOST_POINTS)
    points = result.scaled.basis.scores[samples, :_MAP_COMPONENTS]
    if points.shape[1] < 2:
        positions = np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
    else:
        tsne = TSNE(perplexity=min(30, len(samples) / 4), max_iter=400, angle=0.7, random_state=0)
        positions = tsne.fit_transform(points / abs(points).max())
    return Placing(samples, positions, [style.axis("", showticklabels=False, showgrid=False)] * 2)


def coloured_figure(
    labelling: Labelling, placing: Placing, columns: Columns, name: str, *, height: int
) -> Figure:
    """The samples in the colours of one column. Their clusters are still under the pointer."""
    samples, positions = placing.samples, placing.positions
    draw, size = scatter.points_of(labelling, samples, positions), scatter.point_size(positions)
    if name in columns.categories:
        codes, levels = columns.levels(name)
        traces = [
            draw(
                codes[samples] == place, short(level), {"color": level_colour(place), "size": size}
            )
            for place, level in enumerate(levels)
        ]
    else:
        values = columns.values([name], samples)[0]
        known = ~np.isnan(values)
        low, high = np.quantile(values[known], [0.01, 0.99]) if known.any() else (0, 0)
        bar = {
            "title": {"text": short(name, 30), "side": "right"},
            "thickness": 10,
            "outlinewidth": 0,
        }
        marker = {"color": values[known], "colorscale": _RAMP, "colorbar": bar, "size": size}
        limits = {"cmin": low, "cmax": high} if low < high else {}
        traces = [draw(known, "", marker | limits, showlegend=False)]
        if not known.all():
            traces.append(draw(~known, "Blank", {"color": style.FAINT, "size": size}))
    legend = style.LEGEND | {"itemsizing": "constant"}
    return style.figure(traces, height=height, legend=legend, **scatter.axes_layout(placing.axes))
