"""Every tab of Inspect, for each kind of data and each method, without a browser."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from agfrr import methods
from agfrr.core.dataset import Dataset
from agfrr.data import real
from agfrr.settings import Settings
from agfrr.ui import page
from agfrr.ui.inspect_page.selection import TAB_KEY
from tests.analysis.test_profiles import cells, shoppers
from tests.ui.test_explore_page import charts, rerun, visit


def few_cells():
    data, _ = cells(600)
    return replace(data, X=data.X[::10])


def scene():
    X = np.random.default_rng(0).normal(size=(100, 12)) + 5 * (np.arange(100) // 34)[:, None]
    chain = sparse.diags_array([np.ones(99)] * 2, offsets=[-1, 1]).tocsr()
    return Dataset(X, connectivity=chain, pixel_map=np.arange(100).reshape(10, 10))


def pictures():
    return Dataset(real.digits().X[:90], image_shape=(8, 8))


def table():
    return shoppers()[0]


@pytest.mark.parametrize(
    ("make", "method"),
    [(make, "agfrr") for make in (few_cells, scene, pictures)]
    + [(table, method) for method in methods.METHODS],
)
def test_the_clusters_are_described_on_explore_and_every_tab_is_drawn(make, method):
    app = visit(make(), methods.switched(Settings(n_clusters=3), method))
    assert "Accuracy" not in [metric.label for metric in app.metric]
    assert sum(html.proto.body.count("<article") for html in app.get("html")) == 3
    app.switch_page(str(page.script("inspect")))
    for tab in ("Samples", "Profiles", "Clusters", "Outliers and mistakes"):
        app.session_state[TAB_KEY] = tab
        assert charts(rerun(app))
