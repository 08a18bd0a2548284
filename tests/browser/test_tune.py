import numpy as np


def cells(app):
    plot = app.chart("tune-map-chart").locator(".js-plotly-plot")
    return np.array(plot.evaluate("plot => plot._fullData[0].z.map(row => [...row])"), dtype=float)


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
    app.open("tune").slide_to_end("Smoothing β", "End").click("Find good settings")
    assert "settings were tried" in app.main.inner_text()
    assert app.slider_value("Smoothing β") == "100"
    assert app.click("Apply").slider_value("Smoothing β") != "100"
    assert app.main.get_by_role("button", name="In use").first.is_disabled()
    assert app.click("Undo").slider_value("Smoothing β") == "100"


def test_the_map_fills_in_and_a_click_moves_the_sliders(app):
    before = cells(app.open("tune"))
    assert np.isfinite(before).all()
    assert click_cell(app, column=0, row=6).slider_value("Smoothing β") == "30"
    assert np.array_equal(cells(app), before)
    assert "flatters" not in app.main.inner_text()
    app.main.get_by_text("Accuracy", exact=True).first.click()
    assert "flatters" in app.idle().main.inner_text()
    assert np.ptp(cells(app)) > 0.2


def test_runs_are_restored_and_set_side_by_side(app):
    app.open("tune").slide("Smoothing β", 1)
    app.main.get_by_text("See them side by side").click()
    assert "They differ in: Smoothing β." in app.idle().main.inner_text()
    assert app.chart("tune-run-chart-0").is_visible() and app.chart("tune-run-chart-1").is_visible()
    assert app.click("Restore").slider_value("Smoothing β") == "1"


def test_a_long_search_can_be_cancelled(app):
    app.open("tune?data=subspaces&data.n_samples=50000")
    app.page.get_by_role("button", name="Find good settings").click()
    app.click("Cancel")
    assert "settings were tried" not in app.main.inner_text()
    assert not app.page.get_by_test_id("stProgress").count()
