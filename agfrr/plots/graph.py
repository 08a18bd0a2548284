"""A graph as nodes and edges, laid out so that linked samples lie together."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy import sparse

from agfrr.cluster.affinity import build_affinity
from agfrr.cluster.graph import Affinity
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.core.threads import single_thread
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling
from agfrr.plots.scatter import legend_room, legends, point_traces, shown_samples

MOST_NODES = 400
EDGES_PER_NODE = 3
_LAYOUT_STEPS = 40
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def strongest_edges(weights: Affinity, count: int = EDGES_PER_NODE) -> np.ndarray:
    """(edges, 2) each node's `count` strongest links, with each pair once."""
    dense = weights.toarray() if sparse.issparse(weights) else weights
    count = min(count, len(dense) - 1)
    ends = np.argpartition(-dense, count - 1, axis=1)[:, :count].ravel()
    starts = np.repeat(np.arange(len(dense)), count)
    edges = np.sort(np.column_stack([starts, ends])[dense[starts, ends] > 0], axis=1)
    return np.unique(edges, axis=0)


@single_thread()
def spring_layout(edges: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(n, 2) Fruchterman and Reingold's layout, started with each group in a place of its own."""
    count = len(groups)
    homes = _sunflower(groups.max() + 1)[groups]
    spread = _sunflower(count)[np.random.default_rng(0).permutation(count)]
    positions = (homes + spread * 0.5 / np.sqrt(groups.max() + 1)).astype(np.float32)
    starts, ends = np.concatenate([edges, edges[:, ::-1]]).T
    springs = (0.5 / np.bincount(starts, minlength=count)[starts]).astype(np.float32)
    ones = np.ones((count, 1), np.float32)
    for step in np.linspace(0.08, 0.005, _LAYOUT_STEPS).tolist():
        squares = (positions**2).sum(axis=1, keepdims=True)
        # One product gives all squared distances.
        pull = (
            np.hstack([positions, squares, ones])
            @ np.hstack([-2 * positions, ones, squares + 1e-4]).T
        )
        # Nodes push each other apart, edges pull, and a weak pull to the middle holds it all in.
        np.divide(-0.06 / count, pull, out=pull)
        pull[starts, ends] += springs
        moves = pull @ positions - positions * (pull @ ones + 0.07)
        positions += moves * (step / np.maximum(np.hypot(*moves.T), step))[:, None]
    return positions


def _sunflower(count: int) -> np.ndarray:
    """Points spread evenly over the unit disc; up to six lie on its rim."""
    index = np.arange(count)
    if count <= 6:
        radii, angles = np.full(count, 0.8), 2 * np.pi * index / count
    else:
        radii, angles = np.sqrt((index + 0.5) / count), _GOLDEN_ANGLE * index
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def trails(edges: np.ndarray) -> np.ndarray:
    """Walks that cover each edge once, as one row of nodes with −1 after each walk.

    They take half the points that separate edges would, and a saved figure far fewer shapes.
    """
    unused: dict[int, set[int]] = defaultdict(set)
    for start, end in edges.tolist():
        unused[start].add(end)
        unused[end].add(start)
    nodes = []
    # A walk can only get stuck at its start or at a node of odd degree, so those go first.
    for start in sorted(unused, key=lambda node: len(unused[node]) % 2 == 0):
        while unused[node := start]:
            while unused[node]:
                nodes.append(node)
                node = unused[node].pop()
                unused[node].discard(nodes[-1])
            nodes += [node, -1]
    return np.array(nodes, dtype=int)


def edge_traces(
    positions: np.ndarray, edges: np.ndarray, classes: np.ndarray | None
) -> list[style.Trace]:
    """Lines for `edges`; those that join two classes are red and dashed."""

    def lines(chosen: np.ndarray, line: dict, name: str | None = None) -> style.Trace:
        gap = [[np.nan, np.nan]]
        x, y = np.vstack([positions, gap])[trails(chosen)].T.astype(np.float32, order="C")
        return {
            "type": "scatter",
            "mode": "lines",
            "x": x,
            "y": y,
            "line": line | {"simplify": False},
            "hoverinfo": "skip",
            "name": name,
            "showlegend": name is not None,
            "legend": "legend2",
            "meta": style.ONE_SHAPE,
        }

    wrong = np.zeros(len(edges), bool)
    if classes is not None:
        first, second = classes[edges].T
        wrong = (first != second) & (first != UNLABELLED) & (second != UNLABELLED)
    traces = [lines(edges[~wrong], {"color": style.FAINT, "width": 1})]
    if wrong.any():
        dashed = {"color": "rgba(240,56,79,0.6)", "width": 1, "dash": "4px,2px"}
        traces.append(lines(edges[wrong], dashed, "Joins two classes"))
    return traces


def graph_figure(
    data: Dataset,
    result: Result,
    *,
    selected: int | None = None,
    height: int = 360,
) -> Figure:
    """The result's affinity."""
    labelling = Labelling(data, result.labels)
    samples = shown_samples(data.X.shape[0], MOST_NODES, selected)
    edges = strongest_edges(_affinity_among(result, samples))
    # Clusters take their classes' places, so the picture holds still as settings change.
    places = np.argsort(labelling.cluster_order)[result.labels[samples]]
    positions = spring_layout(edges, places)
    return style.figure(
        edge_traces(positions, edges, None if data.truth is None else data.truth[samples])
        + point_traces(labelling, samples, positions, selected),
        height=height + legend_room(labelling),
        xaxis=style.HIDDEN_AXIS,
        yaxis=style.HIDDEN_AXIS,
        **legends(labelling),
    )


@single_thread()
def _affinity_among(result: Result, samples: np.ndarray) -> Affinity:
    if len(samples) == len(result.labels):
        return result.affinity
    # Few of a sparse graph's edges have both ends in a sample of it, so the links are made afresh.
    whole = result.solution
    part = replace(
        whole, left=whole.left[samples], right=whole.right[samples], codes=whole.codes[samples]
    )
    return build_affinity(part, result.settings.affinity, EDGES_PER_NODE)


def weight_inside(weights: Affinity, groups: np.ndarray) -> float:
    """The share of all link weight that stays inside the `groups`."""
    if sparse.issparse(weights):
        links = weights.tocoo()
        inside = links.data[groups[links.row] == groups[links.col]].sum()
    else:
        inside = weights.sum(where=groups[:, None] == groups)
    return float(inside / max(weights.sum(), 1e-30))


def graph_note(count: int) -> str:
    strongest = f"{EDGES_PER_NODE} strongest links"
    if count <= MOST_NODES:
        return f"Showing each sample's {strongest}."
    return f"Showing {MOST_NODES} of the {count:,} samples, with their {strongest} to each other."
