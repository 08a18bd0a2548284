import io
from urllib.parse import urlsplit
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from agfrr import cli, read_dataset
from agfrr.export.report import report_html
from agfrr.settings import Settings
from tests.export.runs import STORED, run, write_table

HARD = "?data=subspaces&data.n_samples=120&data.noise=0.9&data.angle=20&data.seed=7&n_clusters=4"


def menu(visitor, tab):
    tabs = visitor.page.get_by_role("tab", name=tab)
    if not tabs.is_visible():
        visitor.click("Download and share")
    tabs.click()
    return visitor.page.get_by_role("tabpanel", name=tab)


def download(visitor, tab, button):
    panel = menu(visitor, tab)
    with visitor.page.expect_download() as saving:
        panel.get_by_role("button", name=button).click()
    return saving.value.path().read_bytes()


def code(visitor, tab):
    return menu(visitor, tab).locator("code").text_content()


def table(visitor):
    return pd.read_csv(io.BytesIO(download(visitor, "Results", "CSV")))


def snippet_clusters(visitor):
    names = {}
    exec(code(visitor, "Python"), names)
    return names["clusters"].tolist()


def add_settings_file(visitor, path):
    visitor.click("Open settings")
    uploader = visitor.page.get_by_test_id("stFileUploader").filter(has_text="A settings file")
    uploader.locator("input").set_input_files(path)
    visitor.idle().page.keyboard.press("Escape")


def add_data(visitor, path):
    visitor.page.locator(".st-key-intake input").set_input_files(path)
    expect(visitor.sidebar.get_by_role("combobox").first).to_have_value(
        f"Yours: {path.name}", timeout=60_000
    )
    visitor.idle()


def test_link_table_and_snippet_agree_with_the_chart(new_visitor):
    first = new_visitor().open(HARD).slide("Smoothing", 2)
    assert "beta=" in urlsplit(first.page.url).query
    shown = {
        sample: int(trace["name"])
        for trace in first.traces("explore-samples")
        if trace["name"].isdigit()
        for sample in trace["customdata"]
    }
    clusters = [shown[sample] for sample in range(120)]
    assert table(first)["cluster"].tolist() == snippet_clusters(first) == clusters
    link = code(first, "Share")
    assert "lam=auto:" in link

    second = new_visitor().open(f"?{urlsplit(link).query}")
    assert table(second)["cluster"].tolist() == clusters
    assert code(second, "Share") == link


def test_an_old_link_keeps_its_automatic_values_and_a_damaged_part_is_named(app):
    link = (STORED / "link-1.txt").read_text().strip()
    app.open("?" + link.replace("beta=0.5", "beta=**lots**"))
    expect(app.main).to_contain_text("Ignored “**lots**” for Smoothing β")
    assert app.slider_value("Error cost") == "1.25"
    assert "affinity=cosine" in code(app, "Share")


def test_a_settings_file_repeats_an_upload_in_the_app_and_the_command(
    new_visitor, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    path, settings = write_table(tmp_path / "own.csv"), tmp_path / "settings.json"
    first = new_visitor().open("data")
    add_data(first, path)
    first.slide("Number of clusters", 2).slide("Smoothing", 2)
    clusters = table(first)["cluster"].tolist()
    settings.write_bytes(download(first, "Share", "Settings"))
    assert snippet_clusters(first) == clusters

    assert cli.main(["cluster", "own.csv", "--settings", "settings.json", "-o", "out.csv"]) == 0
    assert pd.read_csv("out.csv")["cluster"].tolist() == clusters

    second = new_visitor().open("data")
    add_data(second, path)
    add_settings_file(second, settings)
    expect(second.slider("Smoothing")).to_contain_text(first.slider_value("Smoothing"))
    assert table(second)["cluster"].tolist() == clusters
    assert download(second, "Share", "Settings") == settings.read_bytes()


def test_a_settings_file_may_come_before_its_data(app):
    add_settings_file(app.open("data"), STORED / "settings-1-upload.json")
    add_data(app, STORED / "trees.csv")
    snippet = code(app, "Python")
    assert "'weight': 'ignored'" in snippet
    assert "lam=1.25," in snippet


def test_figures_are_saved_by_the_browser(app):
    app.open(HARD)
    picture = Image.open(io.BytesIO(download(app, "Figures", "Who rebuilds whom as PNG")))
    assert picture.width > 800
    assert np.asarray(picture.convert("L")).std() > 30
    drawing = ElementTree.fromstring(download(app, "Figures", "How the solver got there as SVG"))
    assert "Objective" in "".join(drawing.itertext())


def test_the_report_opens_offline_and_text_stays_text(browser, tmp_path):
    name = "</script><b>oak</b> {{ 7 * 7 }}"
    path = write_table(tmp_path / "own.csv", **{"class": [name, "<b>elm"], name: [1, np.nan, 2.5]})
    done, report = run(read_dataset(path), Settings(n_clusters=3)), tmp_path / "report.html"
    report.write_text(report_html(done.data, done.result, done.saved), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(report.as_uri())
        expect(page.locator(".plot .cartesianlayer")).to_have_count(10, timeout=60_000)
        expect(page.get_by_role("cell", name=name, exact=True).first).to_be_visible()
        with page.expect_download() as saving:
            page.locator('[data-title="Save as PNG"]').first.dispatch_event("click")
        assert Image.open(saving.value.path()).width > 800
        assert not page.locator("td b, li b").count()
    assert [url for url in requests if not url.startswith("blob:")] == [report.as_uri()]
    assert not errors


def test_the_python_code_is_copied_whole(app):
    app.page.context.grant_permissions(["clipboard-read"])
    app.open().click("Download and share").page.get_by_role("tab", name="Python").click()
    app.idle().click("Copy")
    shown = app.page.locator(".st-key-share-code code").text_content()
    assert app.page.evaluate("navigator.clipboard.readText()").strip() == shown.strip()
