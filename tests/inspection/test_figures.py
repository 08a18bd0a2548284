import base64
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from agfrr.analysis.columns import Columns
from agfrr.analysis.profiles import describe_clusters
from agfrr.data import generators, real
from agfrr.inspection.sample import rebuild
from agfrr.plots import images, inspection, own_axes, profiles, scatter
from agfrr.plots.labelling import Labelling
from tests.plots.plotted import plotted


def sheet_of(figure):
    content = base64.b64decode(figure.data[0]["source"].split(",")[1])
    return np.asarray(Image.open(io.BytesIO(content)))


def test_a_mosaic_holds_each_picture_upright_under_its_own_number():
    pictures = np.random.default_rng(0).integers(0, 256, (5, 64, 40))
    figure = images.mosaic_figure(pictures, columns=3, samples=[7, 0, 9, 4, 2], hover=list("abcde"))
    sheet, targets = sheet_of(figure), plotted(figure).data[-1]
    assert list(targets.customdata) == [7, 0, 9, 4, 2]
    for picture, x, y in zip(pictures, targets.x, targets.y, strict=True):
        assert (sheet[int(y) - 32 : int(y) + 32, int(x) - 20 : int(x) + 20, 0] == picture).all()


def test_large_pictures_are_shrunk_before_they_are_sent():
    noise = np.random.default_rng(0).random((10, 300, 300))
    assert len(images.mosaic_figure(noise).to_json()) < 500_000


def test_the_standardised_profile_is_the_z_score_and_its_hover_the_own_value(solve):
    wine = real.wine()
    result = solve(wine, n_clusters=3, scale="standard")
    line = plotted(inspection.rebuilding_figure(wine, result, rebuild(wine, result, 0))).data[0]
    assert line.y == pytest.approx(((wine.X - wine.X.mean(axis=0)) / wine.X.std(axis=0))[0])
    assert line.hovertext[-1] == "proline: 1065"


def test_a_wide_profile_is_small_and_keeps_the_worst_feature(solve):
    data = generators.subspaces(n_subspaces=2, dimension=2, ambient_dimension=50_000, n_samples=40)
    data.X[3, 31_337] += 0.5
    result = solve(data, n_clusters=2, rank=5, n_components=4)
    figure = inspection.rebuilding_figure(data, result, rebuild(data, result, 3))
    errors = plotted(figure).data[2]
    assert errors.x[np.argmax(errors.y)] == 31_338
    assert len(figure.to_json()) < 150_000


def test_names_are_not_markup_in_any_figure(solve):
    data = generators.subspaces(n_subspaces=2, dimension=2, ambient_dimension=8, n_samples=40)
    name = "<b>%{x}"
    data = replace(
        data,
        sample_names=(name,) * 40,
        feature_names=tuple(name + end for end in "abcdefgh"),
        cluster_names=(name, name),
    )
    columns, first = Columns(data), name + "a"
    result = solve(data, n_clusters=2)
    labelling, parts = Labelling(data, result.labels), rebuild(data, result, 0)
    for figure in (
        inspection.rebuilding_figure(data, result, parts),
        inspection.weights_figure(labelling, np.arange(5), parts.weights[:5]),
        inspection.outliers_figure(labelling, result.outlier_scores, np.arange(40), 0, height=99),
        inspection.links_figure(data, result, 0),
        profiles.heatmap_figure(data, describe_clusters(data, result.labels), 5, 300),
        profiles.distribution_figure(columns, labelling, first),
        scatter.placed_figure(labelling, own_axes.by_columns(columns, [first, first])),
        own_axes.coloured_figure(
            labelling, own_axes.neighbour_map(result), columns, first, height=99
        ),
    ):
        assert name not in str(plotted(figure).to_dict())
        assert "&lt;b&gt;%&#123;x}" in str(plotted(figure).to_dict())
