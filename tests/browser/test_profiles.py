import io
import re

import numpy as np
import pandas as pd

from agfrr import read_dataset
from agfrr.export.formats import file_bytes
from agfrr.settings import Settings
from tests.browser.test_data import shows, upload
from tests.export.runs import run

NAME = "<b>Savers</b> ![x](y)"


def customers():
    random, groups = np.random.default_rng(0), np.arange(150) % 3
    centres = {"Age": [25, 45, 65], "Income (k$)": [30, 90, 55], "Spending": [80, 50, 15]}
    table = {
        name: random.normal(np.array(own)[groups], 3).round(1) for name, own in centres.items()
    }
    return pd.DataFrame(table | {"Region": random.choice(["North", "South"], 150)})


def download(app, label):
    with app.page.expect_download() as saved:
        app.page.get_by_role("button", name=label).first.click()
    return saved.value.path().read_bytes()


def test_a_table_comes_back_as_named_groups_in_its_own_words(app):
    upload(app.open("data"), ("customers.csv", customers().to_csv(index=False)))
    shows(app, "150 samples × 3 features").click("Find the clusters")
    cards = app.main.locator(".cluster-cards article")
    assert cards.count() == 3
    assert "Low Age" in cards.first.inner_text()
    assert "Accuracy" not in app.main.inner_text()

    app.click("Rename").page.get_by_label("Name of cluster 1").fill(NAME)
    app.page.keyboard.press("Enter")
    app.idle().page.keyboard.press("Escape")
    app.idle().slide("Smoothing β", 1).page.reload()
    app.idle()
    assert f"1 · {NAME}" in cards.first.inner_text()
    assert NAME in app.chart("explore-samples").text_content()
    assert app.main.locator("img").count() == 0

    sheets = pd.read_excel(io.BytesIO(download(app, "Clusters (Excel)")), None, engine="openpyxl")
    assert sheets["Samples"]["cluster_name"][0] == sheets["Profiles"]["Name"][0] == NAME
    ages = sheets["Profiles"].query("Cluster == 1 and Feature == 'Age'")
    assert ages["Median"].item() == customers()["Age"][::3].median()

    app.choose("Colour", "Region")
    assert [trace["name"] for trace in app.traces("explore-samples")] == ["North", "South"]
    app.click("Look closer").click("Open this cluster")
    shows(app, "50 samples × 3 features").click("Back to all samples")
    assert NAME in cards.first.inner_text()

    app.click("All profiles").choose("Column", "Region")
    assert [trace["type"] for trace in app.traces("profiles-distribution")] == ["bar", "bar"]
    assert not app.crashed()


def test_the_findings_of_many_wordy_clusters_print_on_one_page(browser):
    random = np.random.default_rng(0)
    X = random.normal(size=(12, 9)).repeat(20, axis=0) + random.normal(0, 0.05, (240, 9))
    table = pd.DataFrame(X).add_prefix("How much would you agree with the long statement number ")
    done = run(read_dataset(table), Settings(n_clusters=12))
    page = browser.new_page()
    page.set_content(file_bytes(".html", done.data, done.result, done.saved).decode())
    assert page.locator("article").count() == 12

    page.emulate_media(media="print")
    page.wait_for_function("findings.style.zoom < 1")
    sheet, last = (page.locator(part).last.bounding_box() for part in ("header", "header section"))
    assert last["y"] + last["height"] <= sheet["y"] + sheet["height"] + 1
    page.evaluate("document.querySelector('main').textContent = 'The second page'")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2
    page.close()
