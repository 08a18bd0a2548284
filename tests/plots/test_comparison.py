import numpy as np

from agfrr.analysis.comparison import contenders
from agfrr.plots.comparison import agreement_figure, stress_figure
from tests.plots.plotted import plotted


def test_a_stress_line_is_the_mean_in_a_band_from_the_worst_seed_to_the_best():
    accuracies = np.array([[[1.0], [0.4]], [[0.8], [0.7]], [[0.9], [0.4]]])
    band, line = plotted(stress_figure(["AGFRR"], "Noise", [0, 2], accuracies)).data
    np.testing.assert_allclose(line.y, [0.9, 0.5])
    assert list(zip(band.x, band.y, strict=True)) == [(0, 0.8), (2, 0.4), (2, 0.7), (0, 1.0)]


def test_every_method_has_its_own_colour_and_shape():
    figure = stress_figure(list(contenders()), "Noise", [0], np.ones((1, 1, len(contenders()))))
    lines = plotted(figure).data[len(contenders()) :]
    assert len({line.line.color for line in lines}) == len(contenders())
    assert lines[0].marker.symbol != lines[1].marker.symbol


def test_agreement_below_chance_is_drawn_as_chance():
    figure = agreement_figure(["LRR", "SSC"], np.array([[1, -0.004], [-0.004, 1]]))
    np.testing.assert_array_equal(figure.data[0]["z"], np.eye(2))
