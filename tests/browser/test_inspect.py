import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from agfrr import AGFRR
from agfrr.data import generators

ROW = 35
ODD_NAME = "**b** [a](b) <i>x</i> `"


def open_tab(app, name):
    app.page.get_by_role("tab", name=name, exact=True).click()
    return app.idle()


def heading(app, name):
    return app.main.get_by_role("heading").get_by_text(name, exact=True)


def click_point(app, key, number):
    place = app.place_of(key, number)
    app.page.mouse.move(*place)
    app.chart(key).locator(".hovertext").first.wait_for(state="attached")
    app.page.mouse.click(*place)
    return app.idle()


def click_row(app, row):
    table = app.main.get_by_test_id("stDataFrame").first
    position = {"x": 120, "y": ROW * (row + 1.5)}
    table.hover(position=position)
    app.idle()  # The grid takes a click only on a cell that it has seen the pointer reach.
    table.click(position=position)
    return app.idle()


def saved_table(app, button):
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name=button).click()
    return pd.read_csv(download.value.path())


def upload(app, table):
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    app.main.locator("input[type=file]").first.set_input_files(file)
    return app.idle()


@pytest.mark.parametrize("view", ["Widest spread", "Links"])
def test_a_click_on_a_point_explains_that_sample(app, view):
    app.open("inspect?data=wine").main.get_by_text(view, exact=True).click()
    clusters = [
        t for t in app.idle().traces("inspect-map") if t["name"][:3] in ("1 ·", "2 ·", "3 ·")
    ]
    _, sample = max(pair for t in clusters for pair in zip(t["x"], t["customdata"], strict=True))
    expect(heading(click_point(app, "inspect-map", sample), f"Sample {sample + 1}")).to_be_visible()
    app.slide("Smoothing β", 1)
    expect(heading(app, f"Sample {sample + 1}")).to_be_visible()


def test_pictures_lead_from_sample_to_sample_and_from_a_cluster_to_its_members(app):
    helper = app.open("inspect?data=light").traces("sample-weights")[-1]["customdata"][6]
    click_point(app, "sample-weights", helper)
    expect(heading(app, f"Sample {helper + 1}")).to_be_visible()
    assert "Error e" in app.chart("sample-rebuilding").inner_text()

    click_row(open_tab(app, "Clusters"), 2)
    expect(heading(app, "Cluster 3")).to_be_visible()
    directions = saved_table(app, "Basis (CSV)").filter(like="Direction").to_numpy()
    assert len(directions) == 32 * 32
    assert directions.T @ directions == pytest.approx(np.eye(directions.shape[1]), abs=1e-6)
    typical = app.traces("cluster-typical")[-1]["customdata"][1]
    click_point(app, "cluster-typical", typical)
    expect(heading(app, f"Sample {typical + 1}")).to_be_visible()
    assert app.metric("Cluster") == "3"


def test_choosing_an_outlier_or_a_mistake_shows_it(app):
    open_tab(app.open("inspect?data=digits"), "Outliers and mistakes")
    ranking = saved_table(app, "Whole list (CSV)")
    assert len(ranking) == 1797
    assert ranking["Outlier score"].is_monotonic_decreasing
    expect(heading(click_row(app, 2), ranking["Sample"][2])).to_be_visible()
    assert app.metric("Outlier place") == "3 of 1,797"
    app.main.get_by_text("Mistakes", exact=True).click()
    expect(app.idle().main.get_by_text("This is a mistake")).to_be_visible()


def test_own_file_by_name_and_then_a_second_file(app):
    data = generators.subspaces(n_subspaces=3, dimension=3, angle=90, n_samples=150, noise=0.05)
    table = pd.DataFrame(data.X).add_prefix("Gene ").assign(species=np.array(list("abc"))[data.y])
    table.insert(0, "name", [f"{ODD_NAME} {row}" for row in range(150)])
    upload(app.open("data"), table[:120])
    expect(app.main.get_by_text("120 samples").first).to_be_visible(timeout=60_000)
    app.idle().go_to("Inspect")
    app.main.get_by_placeholder("Find a sample").fill("</I> ` 77")
    expect(heading(app.idle(), f"{ODD_NAME} 77")).to_be_visible()
    assert not app.main.locator("a[href=b]").count()

    second = table[120:].iloc[:, ::-1].rename(columns=str.upper)
    upload(open_tab(app, "New samples"), second)
    expect(app.main.get_by_text("30 new samples")).to_be_visible(timeout=60_000)
    saved = saved_table(app.idle(), "Results (CSV)")
    assert saved["NAME"].tolist() == second["NAME"].tolist()
    model = AGFRR(n_clusters="auto").fit(data.X[:120])
    assert saved["cluster"].tolist() == (model.predict(data.X[120:]) + 1).tolist()
    assert saved["cluster"].nunique() > 1

    upload(app, second.drop(columns="GENE 4"))
    expect(app.main.get_by_text("lacks 1 column")).to_contain_text("Gene 4", timeout=60_000)
    expect(app.main.get_by_text("30 new samples")).to_be_visible()
