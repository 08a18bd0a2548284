"""The Learn page's dealings with the rest of a visit."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from agfrr.core.dataset import Dataset
from agfrr.core.folders import APP_FOLDER
from agfrr.lessons import rank
from agfrr.settings import Settings
from agfrr.ui import state
from agfrr.ui.state import Upload


def learn(**query):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=60).run()
    app.switch_page("pages/6_learn.py").query_params.update(query)
    assert not app.run().exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def test_a_lesson_leaves_an_upload_alone_and_explore_keeps_it():
    app = learn(lesson="rank")
    visit, settings = app.session_state.kept[state.Visit], Settings(n_clusters=2, beta=7)
    upload = Upload(Dataset(np.random.default_rng(0).normal(size=(30, 5))), None, settings)
    visit.source, visit.upload, visit.data, visit.settings = upload, upload, upload.data, settings
    press(app, "Try it")
    assert (visit.source, visit.settings) == (upload, settings)
    press(app, "Open in Explore")
    assert (visit.source, visit.settings.rank) == (rank.RECIPE, rank.FEATURES)
    assert visit.upload is upload


@pytest.mark.parametrize(("name", "title"), [("lesson", "1 · "), ("term", "Glossary")])
def test_a_mistyped_link_says_so_in_plain_text_and_is_no_dead_end(name, title):
    app = learn(**{name: "![x](y)"})
    assert "` ![x](y) `" in app.main.info[0].value
    assert app.title[0].value.startswith(title)


def test_the_glossary_can_be_searched():
    app = learn(lesson="glossary")
    app.text_input[0].input("LAPLACIAN").run()
    assert [heading.value for heading in app.main.subheader] == ["Graph"]
