from dataclasses import replace

import numpy as np
import pytest

from agfrr import read_dataset
from agfrr.data.gallery import Recipe, build
from agfrr.export.snippet import write_snippet
from agfrr.io import ReadOptions
from agfrr.settings import Settings
from tests.export.runs import HARD, UNUSUAL, hard_run, labels_of, run, write_table


def assert_reproduces(done):
    code, names = write_snippet(done.saved), {}
    exec(code, names)
    assert "'auto'" not in code
    np.testing.assert_array_equal(names["clusters"], done.result.labels + 1)


@pytest.mark.parametrize(("recipe", "settings"), [(HARD, UNUSUAL), (Recipe("wine"), Settings())])
def test_built_in_data(recipe, settings):
    assert_reproduces(run(build(recipe), settings, recipe))


def test_a_file_with_reading_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ReadOptions(header=True, roles=(("m3", "ignored"),))
    data = read_dataset(write_table(tmp_path / "Anna's data.csv"), options=options)
    assert_reproduces(run(data, UNUSUAL, options))


@pytest.mark.parametrize("change", [{"rank": 10}, {"beta": 3.0}, {"n_neighbors": 4}])
def test_these_labels_would_betray_a_lost_setting(change):
    done = hard_run()
    assert (labels_of(done.data, replace(UNUSUAL, **change)) != done.result.labels).any()
