import pytest

from agfrr import methods
from agfrr.tuning.sweep import PAIRS
from tests.browser.driver import SMALL


@pytest.mark.parametrize("entry", methods.METHODS.values(), ids=methods.METHODS)
def test_each_method_has_its_own_sliders_and_only_its_own_views(app, entry):
    own = methods.parameters_of(entry.key)
    app.open(f"?{SMALL}&method={entry.key}")
    sliders = app.sidebar.get_by_test_id("stSlider").get_by_test_id("stWidgetLabel")
    assert [label.removesuffix(" (automatic)") for label in sliders.all_inner_texts()] == [
        each.label
        for each in own.values()
        if not (each.advanced or each.choices or each.name == "context")
    ]
    assert app.chart("explore-matrix").count() == ("Z" in entry.shows)
    assert app.chart("explore-convergence").count() == ("history" in entry.shows)

    app.go_to("Inspect")
    assert app.main.get_by_text("Who rebuilds it").count() == ("Z" in entry.shows)
    assert not app.crashed()

    text = app.go_to("Tune").main.inner_text()
    assert ("Find good settings" in text) == (entry.key == "agfrr")
    assert ("How each setting matters" in text) == any(set(pair) <= set(own) for pair in PAIRS)
    assert ("and β" in text) == ("beta" in own)
    assert app.chart("tune-splits").is_visible()


def test_a_method_gets_its_settings_back_and_its_runs_stand_beside_anothers(app):
    app.open(f"tune?{SMALL}&beta=3").choose("Method", "k-means")
    app.main.get_by_text("See them side by side").click()
    assert "They differ in: Method" in app.idle().main.inner_text()
    kinds = [app.traces(f"tune-run-chart-{side}")[0]["type"] for side in (0, 1)]
    assert kinds == ["scatter", "heatmap"]
    assert app.click("Switch to AGFRR").slider_value("Smoothing β") == "3"
