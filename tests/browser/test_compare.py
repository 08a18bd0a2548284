import pandas as pd

from agfrr.analysis.comparison import contenders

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
    app.open("compare?data=wine")
    table = app.main.get_by_test_id("stDataFrame").text_content()
    assert all(name in table for name in contenders())
    assert "Not run yet" not in table
    assert "The same for all" in app.main.inner_text()
    before = pictures(app)
    after = pictures(app.slide("LSR: Error cost λ", 3))
    assert [name for name in before if before[name] != after[name]] == ["LSR"]


def test_the_table_downloads_and_a_row_opens_in_explore(app):
    app.open("compare?data=wine")
    with app.page.expect_download() as download:
        app.click("Table as CSV")
    table = pd.read_csv(download.value.path())
    assert list(table.method) == list(contenders())
    assert set(table.seeds) == {10}
    grid = app.main.get_by_test_id("stDataFrame")
    place = {"x": OPEN_COLUMN, "y": ROW_HEIGHT * (list(contenders()).index("LSR") + 1.5)}
    grid.hover(position=place)
    grid.click(position=place, delay=100)
    app.page.wait_for_url(lambda url: "/compare" not in url and "method=lsr" in url)
    assert float(app.idle().metric("Accuracy").rstrip("%")) > 90


def test_the_stress_test_draws_every_method_and_is_kept_for_the_visit(app):
    app.open("compare").choose("Data set", "Lines and planes").click("Run the test")
    app.go_to("Explore").go_to("Compare")
    lines = {trace["name"]: trace["y"] for trace in app.traces("compare-stress-5")}
    assert set(contenders()) <= set(lines)
    assert lines["SSC"][0] > lines["SSC"][-1] + 0.1


def test_without_classes_the_methods_are_set_against_one_another(new_visitor):
    app = new_visitor(dark=True).open("compare").choose("Data set", "Pure noise")
    assert "no groups looks just as clustered" in app.main.inner_text()
    assert app.traces("compare-agreement")[0]["x"] == list(contenders())
    app.click("Switch to")
    assert app.main.get_by_text("Curvature", exact=True).is_visible()
    assert not app.chart("compare-agreement").count()
