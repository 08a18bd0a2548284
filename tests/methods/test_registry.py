"""Every registered method works wherever AGFRR does."""

import io
from urllib.parse import parse_qsl

import numpy as np
import pytest

from agfrr import methods
from agfrr.core.errors import SettingError
from agfrr.data.gallery import Recipe, build
from agfrr.export.formats import CONTENTS, file_bytes
from agfrr.export.link import read_query, write_query
from agfrr.export.settings_file import read_settings, write_settings
from agfrr.export.snippet import write_snippet
from agfrr.settings import Settings
from tests.export.runs import labels_of, run

RECIPE = Recipe("affine", {"n_samples": 80, "noise": 0.05})
OWN = {"ensc": {"l1_ratio": 0.6}, "mixture": {"covariance": "tied"}}


@pytest.fixture(scope="module", params=methods.METHODS)
def done(request):
    settings = Settings(n_clusters=4, method=request.param).changed(**OWN.get(request.param, {}))
    return run(build(RECIPE), settings, RECIPE)


def test_a_link_a_settings_file_and_the_snippet_give_its_clusters_again(done):
    link = read_query(dict(parse_qsl(write_query(done.saved))), RECIPE)
    for saved in (link, read_settings(write_settings(done.saved))):
        assert saved.ignored == ()
        assert methods.values_of(saved.exact) == methods.values_of(done.result.settings)
        np.testing.assert_array_equal(labels_of(done.data, saved.exact), done.result.labels)
    exec(write_snippet(done.saved), names := {})
    np.testing.assert_array_equal(names["clusters"], done.result.labels + 1)


def test_it_assigns_its_own_samples_as_it_clustered_them(done):
    assert np.mean(done.result.predict(done.data.X) == done.result.labels) > 0.95


@pytest.mark.parametrize("suffix", CONTENTS)
def test_every_download_that_it_has(done, suffix):
    if CONTENTS[suffix] == "matrices" and "Z" not in done.result.method.shows:
        with pytest.raises(SettingError, match="no matrix Z"):
            file_bytes(suffix, done.data, done.result, done.saved)
        return
    content = file_bytes(suffix, done.data, done.result, done.saved)
    if suffix == ".npz":
        file = dict(np.load(io.BytesIO(content)))
        np.testing.assert_allclose(file["X"] @ file["Z"] + file["E"], file["X"], atol=1e-6)
    elif suffix == ".html":
        assert (b"Who rebuilds whom" in content) == ("Z" in done.result.method.shows)
    else:
        assert len(content) > 200


def test_a_setting_of_another_method_is_refused_by_name():
    with pytest.raises(SettingError, match="k-means has no setting “beta”"):
        methods.changed(Settings(), method="kmeans", beta=3)


def test_only_shared_settings_follow_a_change_of_method():
    changed = methods.changed(Settings(n_clusters=7, lam=5, scale="unit"), method="lsr")
    assert changed == Settings(n_clusters=7, scale="unit", method="lsr")
