"""The five views and the eigengap, against values worked out the long way."""

import base64
import json
import tracemalloc
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agfrr import pipeline
from agfrr.core.dataset import Dataset
from agfrr.data import generators
from agfrr.plots import confusion, convergence, graph, heatmap, scatter, style
from agfrr.plots.labelling import Labelling
from agfrr.settings import Settings
from tests.plots.plotted import plotted


def solve(data, **settings):
    return pipeline.run(pipeline.prepare(data.X), Settings(**settings))


def named(figure, name):
    return next(trace for trace in plotted(figure).data if trace.name == name)


@pytest.fixture(scope="module")
def data():
    return generators.subspaces(n_subspaces=3, dimension=3, n_samples=90, noise=0.05)


@pytest.fixture(scope="module")
def result(data):
    return solve(data, n_clusters=3, rank=10, affinity="cosine")


@pytest.fixture(scope="module")
def mislabelled(data):
    """The first four samples are given to the wrong class."""
    return replace(data, y=np.concatenate([(data.y[:4] + 1) % 3, data.y[4:]]))


@pytest.mark.parametrize("matrix", heatmap.MATRICES)
def test_a_small_heatmap_holds_the_matrix_itself_in_class_order(data, result, matrix):
    order, solution = np.argsort(data.y, kind="stable"), result.solution
    Z, X = solution.block(), result.basis.samples.T
    whole = {"Z": Z, "WV": solution.W @ solution.codes.T, "Affinity": result.affinity}
    expected = {name: values[order] for name, values in whole.items()}
    expected |= {"V": solution.codes.T, "E": X - X @ Z}
    drawn = heatmap.heatmap_figure(data, result, matrix, "true").data[0]["z"]
    np.testing.assert_allclose(drawn, np.abs(expected[matrix][:, order]), atol=1e-5)


@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.float32, np.float64])
def test_an_array_is_sent_row_by_row_in_a_type_that_browsers_have(kind):
    values = np.arange(6, dtype=kind).reshape(2, 3).T
    text = style.figure([{"z": values, "name": "</script>", "x": [np.nan]}]).to_json()
    trace = json.loads(text)["data"][0]
    sent = np.frombuffer(base64.b64decode(trace["z"]["bdata"]), trace["z"]["dtype"])
    assert (sent.tolist(), trace["z"]["shape"]) == ([0, 3, 1, 4, 2, 5], "3,2")
    assert sent.dtype != np.int64 and trace["x"] == [None]
    assert "<" not in text and trace["name"] == "</script>"


def test_pooling_averages_magnitudes():
    values = np.random.default_rng(0).normal(size=(12, 12))
    expected = np.abs(values).reshape(4, 3, 4, 3).mean(axis=(1, 3))
    np.testing.assert_allclose(heatmap.pool(values, 4), expected, rtol=1e-5)


def test_neither_the_diagonal_nor_an_outlier_washes_the_colours_out():
    values = np.ones((30, 30)) + 100 * np.eye(30)
    values[0, 1:4] = 1000
    assert heatmap.colour_limit(values) == 1


def test_a_cluster_has_one_colour_in_every_figure(data, result):
    points = scatter.scatter_figure(data, result), graph.graph_figure(data, result)
    strips = plotted(heatmap.heatmap_figure(data, result, order="original")).data[1:]
    for cluster in range(3):
        colours = {named(figure, str(cluster + 1)).marker.color for figure in points}
        for strip in strips:
            (number,) = set(strip.z[0][result.labels == cluster])
            colours.add(strip.colorscale[2 * number][1])
        assert colours == {style.colour(cluster)}


def test_forty_clusters_get_forty_colours():
    assert len({style.colour(cluster) for cluster in range(40)}) == 40


def test_mistakes_are_marked_and_lie_off_the_diagonal(mislabelled, result):
    for draw in (scatter.scatter_figure, graph.graph_figure):
        assert list(named(draw(mislabelled, result), "Mistake").customdata) == [0, 1, 2, 3]
    counts = np.array(confusion.confusion_figure(mislabelled, result.labels).data[0]["z"])
    assert (counts.sum(), np.trace(counts)) == (90, 86)


def test_only_edges_between_classes_are_marked():
    positions = np.arange(8.0).reshape(4, 2)
    edges, classes = np.array([[0, 1], [1, 2], [2, 3]]), np.array([0, 0, 1, 1])
    inside, across = graph.edge_traces(positions, edges, classes)
    assert set(across["x"][~np.isnan(across["x"])]) == {2, 4}
    assert np.isnan(inside["x"]).sum() == 2


@given(st.sets(st.frozensets(st.integers(0, 9), min_size=2, max_size=2)))
def test_trails_cover_each_edge_once(edges):
    nodes = graph.trails(np.array([sorted(edge) for edge in edges], dtype=int).reshape(-1, 2))
    steps = [frozenset(step) for step in pairwise(nodes) if min(step) >= 0]
    assert len(steps) == len(edges) and set(steps) == edges


def test_convergence_shows_terms_that_add_up_and_marks_rebuilds(result):
    history = [replace(step, graph_rebuilt=step.iteration == 2) for step in result.solution.history]
    figure = convergence.convergence_figure(history)
    terms = sum(named(figure, f"{name} term").y for name in ("Rank", "Graph", "Error"))
    np.testing.assert_allclose(named(figure, "Objective").y, terms, rtol=1e-5)
    assert list(named(figure, "Graph rebuilt").x) == [2]
    assert [trace.yaxis for trace in plotted(figure).data].count("y2") == 2


def test_the_eigengap_is_marked_after_the_last_cluster():
    figure = plotted(convergence.eigengap_figure(np.array([0, 0, 0.01, 0.5, 0.6]), 3))
    assert 3 < figure.layout.shapes[0].x0 < figure.layout.shapes[0].x1 < 4
    assert list(figure.data[0].marker.symbol).count("circle") == 3


def test_users_names_are_never_markup(data, result):
    name = '<a href="x">y</a>'
    own = replace(data, sample_names=(name,) * 90, class_names=(name,) * 3)
    figures = [draw(own, result) for draw in (scatter.scatter_figure, heatmap.heatmap_figure)]
    for figure in (*figures, confusion.confusion_figure(own, result.labels)):
        text = str(json.loads(figure.to_json()))
        assert "&lt;a" in text and "<a" not in text


def test_spare_classes_get_colours_that_no_cluster_has():
    labelling = Labelling(Dataset(np.eye(4), np.array([0, 0, 1, 2])), np.array([1, 1, 0, 0]))
    assert labelling.class_colours[0] == 1
    assert sorted(labelling.class_colours) == [0, 1, 2]


def test_large_data_needs_no_square_array_and_fits_in_one_rerun():
    large = generators.subspaces(n_samples=20_000)
    result = solve(large, n_clusters=5, rank=26)
    tracemalloc.start()
    matrices = [heatmap.heatmap_figure(large, result, matrix) for matrix in heatmap.MATRICES]
    others = [graph.graph_figure(large, result), scatter.scatter_figure(large, result, 3)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000**2 / 4
    sizes = [len(figure.to_json()) for figure in (*matrices, *others)]
    assert max(sizes[:-2]) + sum(sizes[-2:]) < 1e6
