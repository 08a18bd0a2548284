import numpy as np

from tests.browser.driver import SMALL


def cells(app):
    plot = app.chart("tune-map-chart").locator(".js-plotly-plot")
    return np.array(plot.evaluate("plot => plot._fullData[0].z.map(row => [...row])"), dtype=float)


def open_map(app):
    """A slow machine waits to be asked."""
    app.open("tune?data=subspaces&data.n_samples=120")
    return app if "Draw the map" not in app.main.inner_text() else app.click("Draw the map")


def click_cell(app, column, row):
    rows, columns = cells(app).shape
    area = app.chart("tune-map-chart").locator(".nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    x = box["x"] + box["width"] * (column + 0.5) / columns
    y = box["y"] + box["height"] * (1 - (row + 0.5) / rows)
    app.page.mouse.move(x, y)
    app.page.wait_for_timeout(200)
    app.page.mouse.click(x, y)
    return app.idle()


def test_good_settings_are_found_applied_and_undone(app):
    app.open(f"tune?{SMALL}").slide_to_end("Smoothing β", "End").click("Find good settings")
    assert "settings were tried" in app.main.inner_text()
    assert app.slider_value("Smoothing β") == "100"
    assert app.click("Apply").slider_value("Smoothing β") != "100"
    assert app.main.get_by_role("button", name="In use").first.is_disabled()
    assert app.click("Undo").slider_value("Smoothing β") == "100"


def test_the_map_fills_in_and_a_click_moves_the_sliders(app):
    before = cells(open_map(app))
    assert np.isfinite(before).all()
    assert click_cell(app, column=0, row=6).slider_value("Smoothing β") == "30"
    assert np.array_equal(cells(app), before)
    assert "flatters" not in app.main.inner_text()
    app.main.get_by_text("Accuracy", exact=True).first.click()
    assert "flatters" in app.idle().main.inner_text()
    assert np.ptp(cells(app)) > 0.2


def test_runs_are_restored_and_set_side_by_side(app):
    app.open(f"tune?{SMALL}").slide("Smoothing β", 1)
    app.main.get_by_text("See them side by side").click()
    assert "They differ in: Smoothing β." in app.idle().main.inner_text()
    assert app.chart("tune-run-chart-0").is_visible() and app.chart("tune-run-chart-1").is_visible()
    assert app.click("Restore").slider_value("Smoothing β") == "1"


def test_a_click_in_the_tree_of_splits_sets_the_number_of_clusters(app):
    app.open("tune?data=wine&method=kmeans")
    holding = next(trace for trace in app.traces("tune-splits") if trace["name"] == "Holds")
    assert holding["customdata"].count(3) == 3
    place = app.place_of("tune-splits", 2)
    app.page.mouse.move(*place)
    app.chart("tune-splits").get_by_text("Click to use 2 clusters").wait_for()
    app.page.mouse.click(*place)
    app.page.wait_for_url("**n_clusters=2**")
    assert app.idle().slider_value("Number of clusters") == "2"


def test_a_long_search_can_be_cancelled(app):
    app.open("tune?data=subspaces&data.n_samples=50000")
    app.page.get_by_role("button", name="Find good settings").click()
    app.click("Cancel")
    assert "settings were tried" not in app.main.inner_text()
    assert not app.page.get_by_test_id("stProgress").count()
