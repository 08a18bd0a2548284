"""One HTML file with the scores, figures and settings of a run. It fetches nothing."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from agfrr.analysis.verdict import judge, looks_like_noise
from agfrr.cluster.scores import percent
from agfrr.core.dataset import Dataset
from agfrr.export import summary
from agfrr.export.saved import Saved
from agfrr.export.snippet import write_snippet
from agfrr.pipeline.result import Result
from agfrr.plots import confusion, convergence, graph, heatmap, scatter, style

MOST_LISTED = 2000
MOST_OUTLIERS = 10
_TEMPLATE = jinja2.Template(
    files("agfrr.export").joinpath("report.html").read_text(encoding="utf-8"),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def report_html(data: Dataset, result: Result, saved: Saved) -> str:
    count = len(data.X)
    outliers = np.argsort(-result.outlier_scores, kind="stable")[:MOST_OUTLIERS]
    return _TEMPLATE.render(
        data=data,
        method=result.method.name,
        credit=saved.recipe.entry.credit if saved.recipe else "",
        finding=judge(data, result).finding,
        is_noise=looks_like_noise(data, result),
        scores=summary.scores(data, result),
        # Plotly's JSON has < and / escaped, so no name can end the script that holds it.
        figures=[
            (title, caption, figure.to_json(validate=False))
            for title, caption, figure in _figures(data, result)
        ],
        clusters=summary.cluster_table(data, result),
        outliers=_samples(data, result, outliers),
        outlier_meaning=summary.OUTLIER_MEANING,
        samples=_samples(data, result, np.arange(count)) if count <= MOST_LISTED else [],
        settings=summary.setting_lines(result.settings),
        snippet=write_snippet(saved),
        made_with=summary.made_with(),
        colour=style.colour,
        percent=percent,
        plotly=get_plotlyjs(),
    )


def _samples(data: Dataset, result: Result, which: np.ndarray) -> list[tuple[Any, ...]]:
    return [
        (
            data.sample_name(sample),
            None if data.y is None else data.class_name(data.y[sample]),
            int(result.labels[sample]) + 1,
            result.outlier_scores[sample],
        )
        for sample in which.tolist()
    ]


def _figures(data: Dataset, result: Result) -> list[tuple[str, str, go.Figure]]:
    count, solution = len(data.X), result.solution
    ending = "Converged" if solution.converged else "Not converged"
    has_classes = data.y is not None
    angle = "Seen from the angle that best parts the found clusters, which flatters them."
    if data.X.shape[1] <= 2:
        angle = "The samples as they were given."
    figures = (
        [
            (
                "Who rebuilds whom",
                f"{heatmap.MATRICES['Z']} A good Z has a bright block for each cluster. "
                + heatmap.heatmap_note(result, "Z"),
                heatmap.heatmap_figure(data, result),
            ),
            (
                "The links between samples",
                f"The graph that is cut into clusters. {graph.graph_note(count)}",
                graph.graph_figure(data, result),
            ),
        ]
        if "Z" in result.method.shows
        else []
    )
    figures += [
        (
            "The data, by cluster",
            f"{angle} {scatter.scatter_note(count)}",
            scatter.scatter_figure(data, result, 2, "clusters"),
        ),
        (
            "Classes against clusters" if has_classes else "Cluster sizes",
            "Where each true class went." if has_classes else "The samples in each cluster.",
            confusion.confusion_figure(data, result.labels),
        ),
    ]
    if "history" in result.method.shows:
        steps = f"{ending} after {len(solution.history):,} iterations."
        figure = convergence.convergence_figure(solution.history, result.settings.tol)
        figures.append(("How the solver got there", steps, figure))
    return figures
