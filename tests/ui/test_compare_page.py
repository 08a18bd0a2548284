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
    page = AppTest.from_function(script, args=arguments, default_timeout=60).run()
    assert not page.exception
    return page


def table(page):
    return page.dataframe[0].value.set_index("name")


def text(page):
    return " ".join(element.value for element in page.markdown)


def test_when_agfrr_loses_the_page_says_so_with_its_true_accuracy():
    page = opened(rank=2)
    accuracy = clustering_accuracy(DATA.y, AGFRR(3, rank=2).fit_predict(DATA.X))
    assert table(page).accuracy["AGFRR"] == float(percent(accuracy).strip("%"))
    assert table(page).accuracy["LSR"] > 95
    assert "AGFRR loses here" in text(page)


def test_the_wrong_number_of_clusters_is_pointed_out_and_one_click_mends_it():
    page = opened(n_clusters=2)
    assert "There are 3 classes" in text(page)
    assert page.button[0].label == "Use 3 clusters"
    assert table(page.button[0].click().run()).accuracy["AGFRR"] > 95


def test_without_classes_the_odd_method_out_agrees_least():
    page = opened(replace(DATA, y=None, class_names=None))
    assert "accuracy" not in table(page)
    assert table(page).agreement.idxmin() == "k-means"
    assert "there is no winner" in text(page)


def test_a_method_that_is_too_slow_is_skipped_with_the_reason(monkeypatch):
    monkeypatch.setitem(
        methods.METHODS, "ssc", replace(methods.METHODS["ssc"], most_samples=lambda _: 50)
    )
    page = opened()
    assert list(table(page).index[table(page).accuracy.isna()]) == ["SSC"]
    assert "SSC was skipped" in text(page)
    assert "at most 50 samples. There are 90." in text(page)
    assert len(page.select_slider) == 2


def test_a_baselines_slider_changes_its_row_and_no_other():
    page = opened()
    before = table(page)
    after = table(page.select_slider(key="compare-lam-SSC").set_value(0.1).run())
    assert after.accuracy["SSC"] < 70 < before.accuracy["SSC"]
    assert after.drop("SSC").equals(before.drop("SSC"))


def test_one_cluster_is_not_shown_as_perfect_agreement():
    page = opened(replace(DATA, y=None, class_names=None), n_clusters=1)
    assert not page.dataframe
    assert "All samples are in one cluster" in page.info[0].value
    assert len(table(page.button[0].click().run())) == len(contenders())
