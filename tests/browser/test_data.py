import time

import pandas as pd

from tests.browser.driver import ROOT

SAMPLES = ROOT / "sample_data"


def upload(app, file, zone=".st-key-intake"):
    """`file` is the name of a sample file, or a name and a text."""
    if isinstance(file, tuple):
        file = {"name": file[0], "mimeType": "text/csv", "buffer": file[1].encode()}
    else:
        file = SAMPLES / file
    app.page.locator(f"{zone} input[type=file]").set_input_files(file)


def shows(app, text):
    app.main.get_by_text(text).first.wait_for()
    return app.idle()


def test_one_click_leads_from_a_file_to_its_clusters_and_no_one_else_sees_it(app, new_visitor):
    upload(app.open("data"), "sensors.csv")
    shows(app, "120 samples × 12 features")
    assert "Filled 5 missing cells" in app.main.inner_text()
    shows(app.click("These are the true classes"), "in 3 true classes").click("Find the clusters")
    assert float(app.metric("Accuracy").rstrip("%")) > 60
    shows(app.go_to("Data"), "120 samples × 12 features")

    other = new_visitor().open("data")
    assert "120 samples" not in other.main.inner_text()
    other.page.get_by_role("combobox", name="Data set").click()
    options = other.page.get_by_role("option")
    options.first.wait_for()
    assert not any("sensors" in text for text in options.all_inner_texts())


def test_a_bad_file_leaves_the_data_and_settings(app):
    app.open("data").click("Try it").slide("Smoothing β", 2)
    beta = app.slider_value("Smoothing β")
    upload(app, ("page.csv", "<html>Not found</html>"))
    shows(app, "is a web page")
    upload(app, ("![x](y).csv", "a,b\n1.5,2\n2.5,inf\n3.5,1\n"))
    shows(app, "row 3 of “b” is infinite")
    assert app.main.locator("img").count() == 0
    assert app.slider_value("Smoothing β") == beta
    assert "customers.xlsx" in app.page.get_by_role("combobox", name="Data set").input_value()
    shows(app.click("Go back"), "300 samples × 4 features")
    shows(app.choose("Ignored columns", "Age"), "300 samples × 3 features")
    assert app.slider_value("Smoothing β") == beta


def test_a_slider_moved_during_a_long_reading_does_not_lose_the_file(app):
    rows = "".join(f"{row % 7}.5,{row % 11}.25,{row % 13}.75," * 20 + "\n" for row in range(60_000))
    upload(app.open("data"), ("long.csv", rows))
    handle = app.slider("Smoothing β").get_by_role("slider")
    deadline = time.monotonic() + 60
    while "60,000 samples" not in app.main.inner_text():
        assert time.monotonic() < deadline and not app.crashed()
        handle.press("ArrowRight")
        app.page.wait_for_timeout(300)


def test_turning_a_table_and_adding_its_classes(app):
    upload(app.open("data"), "genes.tsv")
    shows(app, "100 samples × 60 features")
    app.main.get_by_text("Samples are in columns").click()
    shows(app, "60 samples × 100 features").click("Classes from a second file")
    upload(app, "genes_labels.csv", "[data-testid=stPopoverBody]")
    shows(app, "60 samples × 100 features, in 3 true classes").click("Find exactly 3")
    assert app.slider_value("Number of clusters") == "3"


def test_pasted_cells_with_a_mark_to_choose(app):
    app.open("data").click("Paste cells")
    app.page.get_by_role("textbox").fill("a\tb\n1,234\t5\n2,345\t9\n7,456\t2\n")
    shows(app.click("Use these cells"), "decimals or thousands").click("More options")
    shows(app.choose("Decimal mark", "Comma"), "3 samples × 2 features")


def test_the_gallery_opens_data_and_explains_a_failed_download(app):
    app.open("data").page.get_by_role("tab", name="Gallery").click()
    shows(app.idle().click("Download and open"), "could not be downloaded")
    widths = app.main.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)")
    assert len(widths) > 8
    assert all(widths)
    app.page.locator(".st-key-open-wine button:visible").click()
    app.page.get_by_role("heading", name="Wines").wait_for()
    assert app.idle().slider_value("Number of clusters") == "3"


def test_a_file_without_classes_goes_to_excel_in_two_clicks(app):
    wines = pd.read_csv(SAMPLES / "wines.csv").drop(columns="grape")
    upload(app.open("data"), ("mine.csv", wines.to_csv(index=False)))
    shows(app, "178 samples").click("Find the clusters")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Clusters (Excel)").first.click()
    saved = pd.read_excel(download.value.path(), engine="openpyxl")
    assert saved.wine.tolist() == wines.wine.tolist()
    assert saved.cluster.nunique() == int(app.metric("Clusters"))
