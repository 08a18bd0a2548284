"""The sidebar, the Explore page and the caches behind them, without a browser."""

import gc
import json
import urllib.error
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from agfrr.core.dataset import Dataset
from agfrr.core.folders import APP_FOLDER
from agfrr.data import gallery, generators
from agfrr.data.gallery import GALLERY, Recipe
from agfrr.export.link import read_query
from agfrr.export.saved import Saved
from agfrr.export.settings_file import read_settings, write_settings
from agfrr.pipeline import stages
from agfrr.settings import PARAMETERS, Settings
from agfrr.ui import jobs, kept_work, page, state
from agfrr.ui.controls import stops
from agfrr.ui.store import Store
from tests.ui.widgets import picker, slider

FIVE_VIEWS = ["matrix", "graph", "samples", "convergence", "confusion"]
SMALL = Recipe("subspaces", {"n_samples": 100, "n_subspaces": 3, "noise": 0.05})


@pytest.fixture(autouse=True)
def empty_store(monkeypatch):
    monkeypatch.setattr(state, "STORE", Store(2**28))


@pytest.fixture
def solves(monkeypatch):
    """The settings of every solve that has begun."""
    begun, solve = [], stages.solve

    def counted(prepared, settings, on_progress):
        begun.append(settings)
        return solve(prepared, settings, on_progress)

    monkeypatch.setattr(stages, "solve", counted)
    return begun


def visit(source=SMALL, settings=None):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120)
    if isinstance(source, Dataset):
        source = state.Upload(source, None, Settings())
    upload = source if isinstance(source, state.Upload) else None
    data = upload.data if upload else source.entry.make(**dict(source.options))
    settings = settings or state.starting_settings(source)
    app.session_state.kept = {state.Visit: state.Visit(source, data, settings, upload)}
    return rerun(app)


def rerun(app):
    app.run()
    assert not app.exception
    # AppTest begins every run as a fresh server does, which skips app.py unless it is asked for.
    del app.session_state.kept[page.Routed]
    return app


def charts(app):
    drawn = [json.loads(element.proto.json) for element in app.get("bidi_component")][1:]
    return {chart["key"].removeprefix("explore-"): chart for chart in drawn}


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def move(app, name, value):
    slider(app, f"setting-{name}").set_value(value)
    return rerun(app)


def press(app, label):
    next(each for each in app.button if each.label == label).click()
    return rerun(app)


@pytest.mark.parametrize("key", [key for key in GALLERY if not GALLERY[key].needs_download])
def test_every_built_in_data_set_opens_solved(key):
    app = visit(Recipe(key))
    assert set(FIVE_VIEWS[:4]) <= charts(app).keys()
    assert all(chart["alt"] for chart in charts(app).values())


def test_each_of_the_three_sliders_changes_the_opening_picture():
    app = visit(Recipe(next(iter(GALLERY))))
    opening = charts(app)["matrix"]
    for name, value in {"beta": 10.0, "lam": 0.05, "rank": 8}.items():
        assert charts(move(app, name, value))["matrix"] != opening
        assert charts(press(app, "Reset"))["matrix"] == opening


@pytest.mark.parametrize("name", [name for name in PARAMETERS if not PARAMETERS[name].choices])
def test_both_ends_of_a_slider_give_the_views(name):
    positions = stops(PARAMETERS[name])
    for value in (*positions[:2], *positions[-2:]):
        app = visit(settings=replace(state.starting_settings(SMALL), **{name: value}))
        assert list(charts(app))[:5] == FIVE_VIEWS


def test_without_classes_the_score_needs_none_and_the_count_is_explained():
    app = visit(Dataset(generators.subspaces(n_subspaces=4, noise=0.05).X))
    assert list(scores(app)) == ["Clusters", "Separation", "Iterations", "Time"]
    assert scores(app)["Clusters"] == "4"
    assert list(charts(app))[:4] == ["samples", "profiles", "matrix", "graph"]
    assert "after eigenvalue 4" in charts(app)["eigengap"]["alt"]


def test_the_evidence_is_shown_on_request_and_says_where_it_disagrees():
    app = move(visit(), "n_clusters", 6)
    assert "eigengap" not in charts(app)
    app.toggle("explore-evidence").set_value(True)
    assert "suggests 3 clusters. You asked for 6" in charts(rerun(app))["eigengap"]["alt"]


@pytest.mark.parametrize("n_clusters", ["auto", 4])
def test_pure_noise_is_said_to_have_no_structure(n_clusters):
    noise = Dataset(np.random.default_rng(0).normal(size=(300, 20)))
    app = visit(noise, Settings(n_clusters=n_clusters))
    assert "No structure found" in app.warning[0].value
    assert not app.success
    assert "eigengap" in charts(app)


@pytest.mark.parametrize(
    "X", [np.ones((30, 4)), np.zeros((8, 1)), np.eye(2), np.arange(12.0)[:, None], np.eye(3, 900)]
)
def test_degenerate_data_is_drawn(X):
    assert set(FIVE_VIEWS[:4]) <= charts(visit(Dataset(X))).keys()


def test_a_change_redoes_only_the_stages_after_it(solves):
    app = visit()
    app.session_state.kept[state.Visit].settings = state.starting_settings(SMALL).changed(
        random_state=4
    )
    rerun(app)
    assert len(solves) == 1
    move(move(app, "beta", 2.0), "beta", state.starting_settings(SMALL).beta)
    assert len(solves) == 2


def test_built_in_results_are_shared_between_visitors_and_uploads_never(solves):
    visit(), visit()
    assert len(solves) == 1
    data = generators.subspaces(n_samples=100)
    visit(data), visit(data)
    assert len(solves) == 3


def test_an_upload_leaves_the_cache_once_no_tab_or_kept_work_holds_it():
    app = visit(generators.subspaces(n_samples=100))
    assert state.STORE.size > 0
    kept_work.WORKS.clear(app.session_state.kept[kept_work.Tab].browser)
    del app.session_state.kept[state.Visit], app
    gc.collect()
    assert state.STORE.size == 0


def test_large_data_waits_for_run_and_keeps_its_last_views_meanwhile(solves):
    app = visit(SMALL.changed(n_samples=7000), Settings(n_clusters=3))
    assert not solves and not charts(app)
    solved = charts(press(app, "Run"))
    assert list(solved) == FIVE_VIEWS
    rank = slider(app, "setting-rank").value
    assert charts(move(app, "beta", 2.0)) == solved
    assert slider(app, "setting-rank").value == rank != "auto"
    assert len(solves) == 1
    assert charts(press(app, "Run")) != solved


def test_a_job_too_large_for_memory_is_refused_before_it_starts(monkeypatch, solves):
    monkeypatch.setattr(jobs.SCHEDULER, "memory", 1000)
    app = visit()
    assert "GB of memory" in app.text[0].value
    assert not solves and state.STORE.size == 0


def test_built_in_data_too_large_for_memory_is_refused_before_it_is_made(monkeypatch):
    app, made, build = visit(), [], gallery.build
    monkeypatch.setattr(jobs.SCHEDULER, "memory", 2**27)
    monkeypatch.setattr(gallery, "build", lambda recipe: made.append(recipe) or build(recipe))
    app.session_state.shape = True
    slider(rerun(app), "data-subspaces-n_samples").set_value(100_000)
    app.session_state.shape = True
    assert "Ask for fewer samples" in rerun(app).text[0].value
    assert app.session_state.kept[state.Visit].source == SMALL
    assert max(dict(recipe.options)["n_samples"] for recipe in made) <= 1000


def test_a_failed_download_says_so_and_changes_nothing(monkeypatch):
    def offline(**options):
        raise urllib.error.URLError("offline")

    monkeypatch.setattr("sklearn.datasets.fetch_olivetti_faces", offline)
    app = move(visit(), "beta", 2.0)
    picker(app, "data").set_value("faces")
    assert "could not be downloaded" in rerun(app).text[0].value
    assert (picker(app, "data").value, slider(app, "setting-beta").value) == (SMALL.key, 2)


def test_downloaded_faces_open_solved(monkeypatch):
    y = np.repeat(np.arange(40), 3)
    chance = np.random.default_rng(0)
    X = (chance.random((40, 4096))[y] + 0.1 * chance.random((120, 4096))).astype(np.float32)
    monkeypatch.setattr("sklearn.datasets.fetch_olivetti_faces", lambda **_: (X, y))
    app = visit()
    picker(app, "data").set_value("faces")
    assert scores(rerun(app))["Accuracy"] == "100.0%"


def test_a_methods_own_setting_is_in_the_sidebar_the_address_and_the_settings_file():
    app = visit()
    picker(app, "setting-method").set_value("ensc")
    current = move(rerun(app), "l1_ratio", 0.5).session_state.kept[state.Visit]
    assert not [each for each in app.select_slider if each.label == PARAMETERS["beta"].label]
    query = dict(parse_qsl(app.session_state.kept[kept_work.Tab].query))
    for saved in (read_query(query, SMALL), read_settings(write_settings(Saved(current.settings)))):
        assert (saved.settings.method, dict(saved.settings.own)) == ("ensc", {"l1_ratio": 0.5})
        assert not saved.ignored
