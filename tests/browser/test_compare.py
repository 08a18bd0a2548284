import pandas as pd
from playwright.sync_api import expect

from agfrr.analysis.comparison import contenders, row_name
from agfrr.settings import Settings
from tests.browser.driver import SMALL

# The table is a canvas, so its buttons are found by their place.
OPEN_COLUMN, ROW_HEIGHT = 665, 33


def pictures(app):
    """Method name → the numbers in its picture of Z."""
    return {
        name: app.chart(f"compare-z-{name}")
        .locator(".js-plotly-plot")
        .evaluate("plot => plot._fullData[0].z.map(row => row.reduce((a, b) => a + b))")
        for name, method in contenders().items()
        if "Z" in method.method.shows
    }


def test_a_first_visit_compares_all_methods_and_a_slider_redraws_only_its_own(app):
    grid = app.open(f"compare?{SMALL}&graph=data").main.get_by_test_id("stDataFrame")
    expect(grid).not_to_contain_text("Not run yet")
    expect(grid).to_contain_text(f"{row_name(Settings(graph='data'))} (your run)")
    table = grid.text_content()
    assert all(name in table for name in contenders())
    assert table.count("★") > 1 and "tie" in app.main.inner_text()
    before = pictures(app)
    after = pictures(app.slide("LSR: Error cost λ", 3))
    assert [name for name in before if before[name] != after[name]] == ["LSR"]


def test_the_table_downloads_and_a_row_opens_in_explore(app):
    app.open(f"compare?{SMALL}").main.get_by_text("3 seeds").click()
    with app.idle().page.expect_download() as download:
        app.click("Table as LaTeX")
    assert r"\pm" in download.value.path().read_text("utf-8")
    with app.page.expect_download() as download:
        app.click("Table as CSV")
    table = pd.read_csv(download.value.path())
    assert list(table.method) == list(contenders())
    assert set(table.seeds) == {3}
    grid = app.main.get_by_test_id("stDataFrame")
    place = {"x": OPEN_COLUMN, "y": ROW_HEIGHT * (list(contenders()).index("LSR") + 1.5)}
    grid.hover(position=place)
    grid.click(position=place, delay=100)
    app.page.wait_for_url(lambda url: "/compare" not in url and "method=lsr" in url)
    assert float(app.idle().metric("Accuracy").rstrip("%")) > 90


def test_the_stress_test_draws_every_method_and_is_kept_for_the_visit(app):
    app.open("compare?data=lines-and-planes&data.n_samples=60").click("Run the test")
    app.go_to("Explore").go_to("Compare")
    lines = {trace["name"]: trace["y"] for trace in app.traces("compare-stress-5")}
    assert set(contenders()) <= set(lines)
    assert lines["SSC"][0] > lines["SSC"][-1] + 0.1


def test_without_classes_the_methods_are_set_against_one_another(new_visitor):
    app = new_visitor(dark=True).open("compare?data=noise&data.n_samples=100")
    assert "no groups looks just as clustered" in app.main.inner_text()
    assert app.traces("compare-agreement")[0]["x"] == list(contenders())
    app.click("Switch to")
    assert app.main.get_by_text("Curvature", exact=True).is_visible()
    assert not app.chart("compare-agreement").count()
