import numpy as np
from streamlit.testing.v1 import AppTest

from agfrr.core.dataset import Dataset
from agfrr.settings import Settings
from agfrr.tuning.reasons import reason
from agfrr.tuning.search import Candidate


def script(data):
    from agfrr.ui import session, state
    from agfrr.ui.tune_page import draw_tune

    if not session.peek(state.Visit):
        state.use_upload(data)
    draw_tune()


def opened(X, monkeypatch):
    """The page, and the cells of each map that it drew."""
    maps = []

    def pick(figure, *_, key, **__):
        if key != "tune-splits":
            maps.append(np.array(figure.data[0]["z"]))

    monkeypatch.setattr("agfrr.ui.charts.pick", pick)
    monkeypatch.setattr("agfrr.ui.tune_page.sweep._UNASKED_SECONDS", np.inf)  # on any machine
    page = AppTest.from_function(script, args=[Dataset(X)], default_timeout=60).run()
    assert not page.exception
    return page, maps


def test_the_map_of_round_clusters_does_not_favour_rank_one(monkeypatch):
    random = np.random.default_rng(0)
    X = np.vstack([random.normal(mean, 1, (20, 8)) for mean in random.normal(10, 3, (4, 8))])
    cells = opened(X, monkeypatch)[1][-1]
    assert cells[:, 0].max() < cells[:, -2].min()


def test_noise_gets_a_warning_and_no_map_until_clusters_are_asked_for(monkeypatch):
    page, maps = opened(np.random.default_rng(0).normal(size=(80, 8)), monkeypatch)
    assert not maps
    assert "No structure found" in page.button[0].click().run().warning[0].value
    assert maps


def test_an_alternative_that_scores_higher_says_why_it_is_not_first():
    found = [
        Candidate(Settings(beta=beta), np.array(labels), "agreement", score, beta == 1)
        for beta, labels, score in [(1, [0, 0, 1], 0.9), (3, [0, 1, 1], 0.91), (5, [0, 1, 0], 0.8)]
    ]
    assert ["too little" in reason(each, found) for each in found] == [False, True, False]
