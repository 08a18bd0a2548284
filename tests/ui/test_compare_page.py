from dataclasses import replace

from streamlit.testing.v1 import AppTest

from agfrr import AGFRR, clustering_accuracy, methods
from agfrr.analysis.comparison import contenders
from agfrr.cluster.scores import percent
from agfrr.data.generators import subspaces
from agfrr.settings import Settings

DATA = subspaces(n_subspaces=3, n_samples=90, noise=0.2)


def script(data, settings):
    from agfrr.ui import session, state
    from agfrr.ui.compare_page import draw_compare

    if not session.peek(state.Visit):
        state.use_upload(data, settings=settings)
    draw_compare()


def opened(data=DATA, **settings):
    arguments = data, Settings(**{"n_clusters": 3} | settings)
    page = AppTest.from_function(script, args=arguments, default_timeout=60)
    page.session_state["compare-seeds-10"] = 1
    page.run()
    assert not page.exception
    return page


def table(page):
    rows = page.dataframe[0].value
    return rows.set_index(rows.name.str.replace(r"★ | \(your run\)", "", regex=True))


def text(page):
    return " ".join(element.value for element in page.markdown)


def test_when_agfrr_loses_the_page_says_so_with_its_true_accuracy():
    page = opened(rank=2)
    accuracy = clustering_accuracy(DATA.y, AGFRR(3, rank=2).fit_predict(DATA.X))
    assert table(page).accuracy["AGFRR"] == float(percent(accuracy).strip("%"))
    assert table(page).accuracy["LSR"] > 95
    assert "Your run, AGFRR, is" in text(page)


def test_the_wrong_number_of_clusters_is_pointed_out_and_one_click_mends_it():
    page = opened(n_clusters=2)
    assert "There are 3 classes" in text(page)
    assert page.button[0].label == "Use 3 clusters"
    assert table(page.button[0].click().run()).accuracy["AGFRR"] > 95


def test_the_users_own_run_is_marked_and_agfrr_keeps_its_own_graph():
    rows = table(opened(graph="data"))
    assert list(rows.index[rows.name.str.endswith("(your run)")]) == ["FRR, graph from X"]


def test_with_another_method_current_agfrr_has_its_sliders_here():
    page = opened(method="kmeans")
    assert table(page).name["k-means"].endswith("(your run)")
    assert table(page).accuracy["AGFRR"] > 95
    after = table(page.select_slider(key="compare-rank-agfrr").set_value(2).run())
    assert max(after.accuracy["AGFRR"], after.accuracy["FRR"]) < 90


def test_a_guessed_column_is_not_scored_against_and_the_odd_method_out_agrees_least():
    page = opened(replace(DATA, y_is_guess=True))
    assert "accuracy" not in table(page)
    assert table(page).agreement.idxmin() in ("k-means", "Spectral clustering", "Gaussian mixture")
    assert "there is no winner" in text(page)


def test_a_method_that_is_too_slow_is_skipped_with_the_reason(monkeypatch):
    monkeypatch.setitem(
        methods.METHODS, "ssc", replace(methods.METHODS["ssc"], most_samples=lambda _: 50)
    )
    page = opened()
    assert list(table(page).index[table(page).accuracy.isna()]) == ["SSC"]
    assert "**SSC:** Skipped" in text(page)
    assert "at most 50 samples. There are 90." in text(page)
    assert not [one for one in page.select_slider if one.key.endswith("-ssc")]


def test_a_baselines_slider_changes_its_row_and_no_other():
    page = opened(scale="unit")
    before = table(page)
    after = table(page.select_slider(key="compare-lam-ssc").set_value(0.1).run())
    assert after.accuracy["SSC"] < 70 < before.accuracy["SSC"]
    assert after.accuracy.drop("SSC").equals(before.accuracy.drop("SSC"))


def test_one_cluster_is_not_shown_as_perfect_agreement():
    page = opened(replace(DATA, y=None, class_names=None), n_clusters=1)
    assert not page.dataframe
    assert "All samples are in one cluster" in page.info[0].value
    assert len(table(page.button[0].click().run())) == len(contenders())
