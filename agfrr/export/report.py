"""One HTML file with a page of findings, and the method after it. It fetches nothing."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from plotly.offline import get_plotlyjs

from agfrr.analysis.columns import Columns
from agfrr.analysis.profiles import describe_clusters
from agfrr.analysis.verdict import RELIABILITY, judge, looks_like_noise
from agfrr.analysis.wording import can_be_named, summarise
from agfrr.cluster.scores import percent
from agfrr.core.dataset import Dataset
from agfrr.export import summary
from agfrr.export.cards import CARD_STYLES, CARDS_READING, cards_html
from agfrr.export.saved import Saved
from agfrr.export.snippet import write_snippet
from agfrr.inspection.relation import relation
from agfrr.pipeline.result import Result
from agfrr.plots import (
    confusion,
    convergence,
    graph,
    heatmap,
    own_axes,
    places,
    profiles,
    scatter,
    style,
)
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling

MOST_LISTED = 2000
MOST_OUTLIERS = 10
MOST_CARDS = 12
_PROFILE_ROWS = 10
_DISTRIBUTIONS = 4
Figures = list[tuple[str, str, Figure]]
_TEMPLATE = jinja2.Template(
    files("agfrr.export").joinpath("report.html").read_text(encoding="utf-8"),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def report_html(data: Dataset, result: Result, saved: Saved) -> str:
    count, found = data.X.shape[0], describe_clusters(data, result.labels)
    summaries = summarise(data, found)
    outliers = np.argsort(-result.outlier_scores, kind="stable")[:MOST_OUTLIERS]
    return _TEMPLATE.render(
        data=data,
        method=result.method.name,
        credit=saved.recipe.entry.credit if saved.recipe else "",
        finding=judge(data, result).finding,
        is_noise=looks_like_noise(data, result),
        scores=summary.scores(data, result),
        converged=result.solution.converged,
        reliability=RELIABILITY[result.trust.reliability],
        relation=relation(data, result.labels) if data.y is not None and data.y_is_guess else "",
        cards=cards_html(data, result, summaries, MOST_CARDS),
        card_styles=CARD_STYLES,
        cards_reading=f"The {MOST_CARDS} largest clusters. " * (len(summaries) > MOST_CARDS)
        + CARDS_READING,
        findings=_packed(_findings(data, result, found)),
        figures=_packed(_figures(data, result, found)),
        methods=summary.methods_paragraph(data, result),
        clusters=summary.cluster_table(data, result).drop(columns="Name", errors="ignore"),
        outliers=_samples(data, result, outliers),
        outlier_meaning=summary.OUTLIER_MEANING,
        samples=_samples(data, result, np.arange(count)) if count <= MOST_LISTED else [],
        settings=summary.setting_lines(result.settings),
        snippet=write_snippet(saved) if saved.recipe or saved.reading else "",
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


def _packed(figures: Figures) -> list[tuple[str, str, str]]:
    return [(title, caption, figure.to_json()) for title, caption, figure in figures]


def _findings(data: Dataset, result: Result, found: pd.DataFrame) -> Figures:
    """The figures that share the first page with the cards."""
    figures, labels = [], result.labels
    if data.pixel_map is not None:
        reading = "Each pixel has the colour of its cluster."
        figures.append(("The map of clusters", reading, places.cluster_map(data, labels, 380)))
    elif data.is_ordered:
        reading = "The clusters over the first signals."
        return [("The timeline", reading, places.timeline(data, labels, 380))]
    if profiles.has_overview(data, labels):
        figure = profiles.overview(data, labels, found, _PROFILE_ROWS, 380, letters=100)
        figures.append(("What sets them apart", profiles.overview_reading(data), figure))
    return figures


def _figures(data: Dataset, result: Result, found: pd.DataFrame) -> Figures:
    count, solution = data.X.shape[0], result.solution
    angle = "Seen from the angle that best parts the found clusters, which flatters them."
    if data.X.shape[1] <= 2:
        angle = "The samples as they were given."
    points = scatter.scatter_figure(data, result, 2, "clusters")
    figures = [("The data, by cluster", f"{angle} {scatter.scatter_note(count)}", points)]
    if can_be_named(data) and result.labels.any():
        columns, labelling = Columns(data), Labelling(data, result.labels)
        names = own_axes.telling_columns(columns, found)[:_DISTRIBUTIONS]
        if len(names) > 1 and own_axes.suits_columns(data):
            points = scatter.placed_figure(labelling, own_axes.by_columns(columns, names[:2]))
            caption = f"In the two most telling columns. {scatter.scatter_note(count)}"
            figures = [("The data, by cluster", caption, points)]
        figures += [
            (name, "By cluster.", profiles.distribution_figure(columns, labelling, name))
            for name in names
        ]
    title, caption = "Classes against clusters", "Where each true class went."
    if data.y is None:
        title, caption = "Cluster sizes", "The samples in each cluster."
    elif data.y_is_guess:
        title, caption = "A column against the clusters", "Where each of its values went."
    figures.append((title, caption, confusion.confusion_figure(data, result.labels)))
    if "Z" in result.method.shows:
        blocks = f"{heatmap.MATRICES['Z']} A good Z has a bright block for each cluster."
        links = f"The graph that is cut into clusters. {graph.graph_note(count)}"
        figures += [
            (
                "Who rebuilds whom",
                f"{blocks} {heatmap.heatmap_note(result, 'Z')}",
                heatmap.heatmap_figure(data, result),
            ),
            ("The links between samples", links, graph.graph_figure(data, result)),
        ]
    if "history" in result.method.shows:
        ending = "Converged" if solution.converged else "Not converged"
        steps = f"{ending} after {len(solution.history):,} iterations."
        figure = convergence.convergence_figure(solution.history, result.settings.tol)
        figures.append(("How the solver got there", steps, figure))
    return figures
