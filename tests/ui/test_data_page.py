import numpy as np
import pytest
from scipy import sparse
from streamlit.testing.v1 import AppTest

from agfrr.core.dataset import Dataset
from agfrr.export.saved import Saved
from agfrr.io import ReadOptions, grids
from agfrr.settings import Settings
from agfrr.ui import page, session, state
from agfrr.ui.data_page import desk
from agfrr.ui.data_page.intake import SAMPLES
from agfrr.ui.data_page.pictures import picture_of
from tests.io.tables import CSV, X, file, saved


def script():
    from agfrr.ui import page
    from agfrr.ui.data_page.layout import draw_data
    from agfrr.ui.sidebar import draw_sidebar

    draw_sidebar(aside=False)
    page.begin()
    draw_data()


@pytest.fixture
def app():
    app = AppTest.from_function(script, default_timeout=120)
    app.session_state.kept = {page.Routed: page.Routed()}
    yield app.run()
    assert not app.exception


def drop(app, content):
    stored = app.session_state.kept[session.Lasting][desk.Desk].stored
    app.session_state.kept[session.Lasting][desk.Desk].request = desk.Request(
        file(content), stored or ReadOptions()
    )
    return app.run().session_state.kept[state.Visit]


def box(app, label):
    return next(box for box in (*app.selectbox, *app.multiselect) if box.label == label)


def test_every_sample_file_opens_with_its_classes(app):
    for sample in SAMPLES:
        next(b for b in app.button if sample.name in (b.label, str(b.key)[4:])).click().run()
        data = app.session_state.kept[state.Visit].data
        assert (data.name, data.y is not None) == (sample.name, True)
        assert not app.exception


def test_a_file_is_parsed_once(app, monkeypatch):
    calls, parse = [], grids.read_delimited
    monkeypatch.setattr(grids, "read_delimited", lambda *given: calls.append(1) or parse(*given))
    visit = drop(app, CSV)
    app.select_slider(key="setting-beta").set_value(3.0).run()
    box(app, "Ignored columns").select("tilt").run()
    assert (visit.settings.beta, visit.data.X.shape[1], len(calls)) == (3, 3, 1)


def test_the_classes_can_be_taken_away_and_given_back(app):
    visit = drop(app, CSV)
    assert (visit.data.y_name, visit.data.truth) == ("tree", None)
    next(button for button in app.button if "the true classes" in button.label).click().run()
    assert visit.data.truth is not None
    box(app, "True classes").set_value(None).run()
    assert visit.data.y is None
    box(app, "True classes").set_value("tree").run()
    assert visit.data.class_names == ("ash", "elm", "oak")
    np.testing.assert_array_equal(visit.data.X, X)


@pytest.mark.parametrize(("n_clusters", "is_used"), [(4, True), (31, False)])
def test_stored_settings_wait_for_a_file_with_enough_samples(app, n_clusters, is_used):
    options = ReadOptions(roles=(("tilt", "ignored"),))
    app.session_state.kept[session.Lasting][desk.Desk].stored = Saved(
        Settings(n_clusters=n_clusters), reading=options
    )
    visit = drop(app, CSV)
    assert (visit.data.X.shape == (30, 3)) == is_used
    assert (visit.settings.n_clusters == n_clusters) == is_used
    assert any("only 30 samples" in text.value for text in app.text) != is_used


def test_a_likely_code_becomes_missing_with_one_click(app):
    visit = drop(app, CSV.replace(str(X[0, 0]), "999", 1))
    assert visit.data.X[0, 0] == 999
    next(button for button in app.button if button.label == "Treat 999 as missing").click().run()
    assert visit.data.X[0, 0] == np.median(X[1:, 0])


def test_a_role_and_the_settings_outlast_a_change_of_layout(app):
    visit = drop(app, CSV)
    app.select_slider(key="setting-beta").set_value(3.0).run()
    box(app, "Ignored columns").select("tilt").run()
    for header in ("There are none", "In the first row"):
        box(app, "Column names").set_value(header).run()
    assert (visit.settings.beta, visit.data.feature_names) == (3, ("length", "density", "mass"))


def test_a_very_wide_file_makes_a_small_page(app):
    drop(app, saved(lambda stream: np.save(stream, np.random.default_rng(0).random((5, 50_000)))))
    assert app.session_state.kept[state.Visit].data.X.shape == (5, 50_000)
    assert sum(item.proto.ByteSize() for item in app.main if getattr(item, "proto", None)) < 300_000


def test_a_sparse_file_has_a_thumbnail():
    assert picture_of(Dataset(sparse.csr_array(X))) == picture_of(Dataset(X))
