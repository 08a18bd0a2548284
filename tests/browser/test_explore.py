import io
import time

import numpy as np
import pandas as pd
import psutil
import pytest
from PIL import Image

from tests.browser.driver import running_server, subspaces_link
from tests.browser.socket_visitor import socket_visitor

ENDLESS = "tol=0&max_iter=100000000"
UNMERGE = """plot => Plotly.newPlot(plot, plot.data.map(trace => (
    {...trace, meta: null, connectgaps: false, marker: {...trace.marker, maxdisplayed: 0}}
)), plot.layout, {displayModeBar: false}) && 0"""


def test_a_first_visit_straight_to_a_page_script_gets_the_whole_app(new_visitor):
    with running_server() as fresh:
        app = new_visitor(fresh.url).open("data")
        assert app.slider("Smoothing β").is_visible()
        assert float(app.go_to("Explore").metric("Accuracy").rstrip("%")) > 90


def test_an_automatic_setting_shows_its_value_until_moved_and_reset_brings_it_back(app):
    slider = app.open().slider("Error cost λ")
    automatic = app.slider_value("Error cost λ")
    assert "automatic" in slider.inner_text()
    app.slide("Error cost λ", 1)
    assert "automatic" not in slider.inner_text()
    assert float(app.slider_value("Error cost λ")) > float(automatic)
    app.click("Reset")
    assert "automatic" in slider.inner_text()
    assert app.slider_value("Error cost λ") == automatic


def test_choosing_data_brings_its_settings_and_redraws_the_charts(app):
    app.open().choose("Data set", "Wines")
    assert app.page.get_by_role("heading", name="Wines").is_visible()
    assert app.slider_value("Number of clusters") == "3"
    clusters = [trace for trace in app.traces("explore-samples") if trace["name"] != "Mistake"]
    assert (len(clusters), sum(len(trace["x"]) for trace in clusters)) == (3, 178)


def test_only_firm_clusters_are_green_and_the_next_best_numbers_are_a_click_each(app):
    corners = np.repeat([[0, 0], [0, 8], [40, 0], [40, 8]], 40, axis=0)
    table = pd.DataFrame(np.random.default_rng(0).normal(corners), columns=["width", "height"])
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    app.open("data").page.locator(".st-key-intake input[type=file]").set_input_files(file)
    app.page.wait_for_url("**upload=**")
    green = app.idle().go_to("Explore").main.get_by_test_id("stAlertContentSuccess")
    assert "The 4 clusters are firm" in green.inner_text()
    app.slide("Number of clusters", 5)
    assert "The 9 clusters are tentative" in app.main.inner_text() and not green.count()
    assert app.click("4 clusters").metric("Clusters") == "4" and green.count()


def test_a_click_on_a_sample_opens_it_on_the_inspect_page(app):
    place = app.open().place_of("explore-samples", 123)
    app.page.mouse.move(*place)
    name = app.chart("explore-samples").locator(".hovertext tspan").first.text_content()
    assert name == "Sample 124"
    app.page.mouse.click(*place)
    app.page.wait_for_url("**/inspect")
    assert name in app.idle().main.inner_text()


def test_a_trace_drawn_as_one_shape_looks_as_plotly_would_draw_it_even_when_zoomed(app):
    def pixels():
        app.page.mouse.move(0, 0)
        return np.asarray(Image.open(io.BytesIO(plot.locator(".nsewdrag").screenshot())), dtype=int)

    plot = app.open("?rank=8").chart("explore-graph").locator(".js-plotly-plot")
    plot.evaluate("plot => Plotly.relayout(plot, {'xaxis.range': [-0.3, 0.6]}) && 0")
    merged, shapes = pixels(), plot.locator(".scatterlayer path").count()
    plot.evaluate(UNMERGE)
    assert shapes <= 8 and plot.locator(".scatterlayer path").count() > 400
    assert (np.abs(merged - pixels()).max(axis=2) > 80).mean() < 0.005


def test_a_saved_figure_has_every_point(app):
    chart = app.open().chart("explore-samples")
    chart.hover()
    with app.page.expect_download() as saving:
        chart.locator('[title="Save as SVG"]').click()
    assert saving.value.path().read_text(encoding="utf-8").count('class="point') >= 400


def test_help_opens_the_glossary_in_a_new_tab_so_that_the_visit_stays(app):
    app.open().slider("Rank m").get_by_test_id("stTooltipHoverTarget").hover()
    with app.page.expect_popup() as popup:
        app.page.get_by_role("link", name="More in the glossary").click()
    popup.value.wait_for_url("**/learn?term=rank")
    assert app.page.title() == "Explore · AGFRR"


def test_a_long_solve_shows_progress_and_a_slider_or_the_button_cancels_it(app):
    app.page.goto(f"{app.url}/?data=subspaces&{ENDLESS}")
    app.page.get_by_text("Finding the clusters").wait_for()
    app.page.get_by_role("button", name="Cancel").click()
    app.idle().page.get_by_role("button", name="Run").click()
    app.page.get_by_text("Finding the clusters").wait_for()
    app.sidebar.get_by_text("Advanced").click()
    assert app.slide_to_end("Tolerance", "End").metric("Accuracy")


def test_a_closed_tab_stops_its_work_and_meanwhile_others_are_served(new_visitor):
    def is_busy():
        return process.cpu_percent(interval=1) > 5

    with running_server() as server, socket_visitor(server.url) as other:
        process, app = psutil.Process(server.pid), new_visitor(server.url)
        app.open(f"?{subspaces_link(10_000)}&{ENDLESS}").page.get_by_role(
            "button", name="Run"
        ).click()
        app.page.get_by_text("Finding the clusters").wait_for()
        assert not other.open().failed and not other.move("Smoothing β", "2").failed
        assert is_busy()
        app.page.close()
        deadline = time.monotonic() + 30
        while is_busy():
            assert time.monotonic() < deadline


@pytest.mark.parametrize("width", [360, 1000])
def test_nothing_sticks_out_of_a_narrow_window(new_visitor, width):
    app = new_visitor(width=width, dark=True).open()
    boxes = [chart.bounding_box() for chart in app.page.locator(".chart").all()]
    assert len(boxes) == 5
    assert all(box["width"] > 250 and box["x"] + box["width"] <= width for box in boxes)
