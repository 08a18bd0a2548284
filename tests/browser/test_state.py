"""Reloads, Back, lost connections and a quick hand cost nobody their work."""

import json
import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from agfrr import pipeline
from agfrr.cluster.scores import percent, score_labels
from agfrr.data import gallery
from agfrr.export.link import read_query
from agfrr.settings import AUTO, PARAMETERS
from agfrr.ui.controls import format_value
from tests.browser.driver import ROOT, running_server

WINES = ROOT / "sample_data/wines.csv"
BETA = "Smoothing β"
# The page's sockets, to be cut, and with every message from the server held back for a while.
SOCKETS = """(delay => {
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(...given) { super(...given); sockets.push(this); }
        addEventListener(kind, listener) {
            const late = event => setTimeout(() => listener(event), delay);
            super.addEventListener(kind, kind === "message" ? late : listener);
        }
    };
})"""
GO_TO = """query => {
    history.pushState({}, "", query);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture(scope="module")
def hard_server(browser):
    """It is slow, and drops a session as soon as its connection is lost."""
    slow = {"SECONDS_PER_STAGE": "0.3"}
    with running_server(ROOT / "app.py", "--server.disconnectedSessionTTL=0", **slow) as running:
        yield running.url


def query(app):
    return dict(parse_qsl(urlsplit(app.page.url).query))


def data_name(app):
    return app.page.get_by_role("combobox", name="Data set").input_value()


def upload(app, file):
    app.page.locator(".st-key-intake input[type=file]").set_input_files(file)
    app.page.wait_for_function("name => location.search.includes('upload')")
    return app.idle()


def reload(app):
    app.page.reload()
    return app.idle()


def back(app):
    app.page.go_back()
    return app.idle()


def test_the_address_is_the_state_and_back_leads_to_states_that_were_had(app, new_visitor):
    app.open("?data=wine&beta=2")
    steps = app.page.evaluate("history.length")
    for _ in range(3):
        app.slide(BETA, 1)
    assert app.page.evaluate("history.length") == steps + 1
    assert (query(app)["data"], query(app)["beta"]) == ("wine", "7.0")
    other = new_visitor().open(f"?{urlsplit(app.page.url).query}")
    assert (other.slider_value(BETA), other.metric("Accuracy")) == ("7", app.metric("Accuracy"))
    assert other.page.get_by_role("slider", name="Rank m (automatic)").count() == 1

    app.choose("Data set", "Rings").go_to("Inspect")
    assert query(app)["data"] == "rings"
    seen = [(data_name(back(app)), app.slider_value(BETA), query(app)["beta"]) for _ in range(3)]
    assert seen == [("Rings", "1", "1.0"), ("Wines", "7", "7.0"), ("Wines", "2", "2.0")]

    reload(app.slide(BETA, 1))
    assert (data_name(app), app.slider_value(BETA)) == ("Wines", "3")
    runs = app.go_to("Tune").main.locator("[role=grid]").last
    assert int(runs.get_attribute("aria-rowcount")) >= 5


def test_an_upload_survives_for_its_browser_alone_until_it_is_forgotten(new_visitor, hard_server):
    app = new_visitor(hard_server)
    app.page.add_init_script(f"{SOCKETS}(0)")
    upload(app.open("data"), WINES).choose("Ignored columns", "alcohol")
    app.page.keyboard.press("Escape")
    app.slide(BETA, 1).choose("Data set", "Rings").choose("Data set", "Yours")
    reload(app)
    assert (data_name(app), app.slider_value(BETA)) == ("Yours: wines.csv", "1.5")
    assert "alcohol" in app.main.locator(".st-key-roles").inner_text()

    app.page.evaluate("sockets.at(-1).close()")
    app.page.wait_for_function("sockets.length > 1")
    app.idle().go_to("Explore")
    assert (data_name(app), app.slider_value(BETA)) == ("Yours: wines.csv", "1.5")

    address = f"data?{urlsplit(app.page.url).query}"
    stranger = new_visitor(hard_server).open(address)
    assert "no longer here" in stranger.main.inner_text()
    assert "Yours" not in data_name(stranger) and not stranger.main.locator(".st-key-roles").count()

    app.click("Forget my data").click("Forget it now")
    assert "no longer here" in app.open(address).main.inner_text()
    assert "Yours" not in data_name(app) and not app.main.locator(".st-key-roles").count()


def test_a_tab_whose_upload_has_gone_is_told_so(new_visitor, hard_server):
    app = new_visitor(hard_server)
    app.page.add_init_script(f"{SOCKETS}(0)")
    upload(app.open("data"), WINES).page.context.clear_cookies()
    app.page.evaluate("sockets.at(-1).close()")
    app.page.wait_for_function("sockets.length > 1")
    assert "no longer here" in app.idle().go_to("Inspect").main.inner_text()


@pytest.mark.parametrize("seed", range(2))
def test_quick_moves_leave_the_rest_automatic_and_show_their_result(new_visitor, hard_server, seed):
    chance, app = random.Random(seed), new_visitor(hard_server, width=800, height=1500)
    app.page.add_init_script(f"{SOCKETS}(250)")
    app.open("?data=subspaces&data.seed=6&data.n_samples=150&n_clusters=auto")
    app.sidebar.get_by_text("Shape this data").click()
    # Until the panel has unfolded, a click that was aimed at β would hit the slider above it.
    app.slider("Dimension").wait_for()
    app.idle().page.wait_for_function(
        "() => !document.getAnimations().some(each => each.playState === 'running')"
    )
    for label in chance.choices(["Subspaces", "Subspaces", "Dimension", BETA], k=10):
        box = app.slider(label).get_by_role("group").bounding_box()
        place = box["x"] + box["width"] * chance.uniform(0.05, 0.5), box["y"] + box["height"] / 2
        app.page.mouse.click(*place)
        app.page.wait_for_timeout(chance.uniform(100, 700))
    app.page.wait_for_timeout(1000)
    saved = read_query(query(app.idle()), fallback=gallery.Recipe("wine"))
    data, settings = gallery.build(saved.recipe), saved.settings
    assert (settings.n_clusters, settings.rank, settings.lam) == (AUTO, AUTO, AUTO)
    assert saved.recipe != gallery.Recipe("subspaces", {"seed": 6, "n_samples": 150})

    result = pipeline.run(pipeline.prepare(data.X), settings)
    for name in ("n_clusters", "beta", "rank"):
        shown = app.slider_value(PARAMETERS[name].label)
        assert shown == format_value(getattr(result.settings, name))
    assert app.slider_value("Subspaces") == str(dict(saved.recipe.options)["n_subspaces"])
    assert app.metric("Accuracy") == percent(score_labels(data.y, result.labels).accuracy)


def strength(locator):
    """How opaque an element is drawn."""
    return locator.evaluate("""element => {
        let all = 1;
        for (; element; element = element.parentElement) all *= getComputedStyle(element).opacity;
        return all;
    }""")


def test_old_results_are_marked_wherever_they_are_seen(new_visitor, hard_server):
    app = new_visitor(hard_server, height=600).open("?data=subspaces&data.n_samples=6000")
    parts = app.page.get_by_test_id("stMetric").first, app.chart("explore-confusion")
    app.click("Run")
    assert [strength(part) for part in parts] == [1, 1]
    app.slide("Rank m", 1).chart("explore-confusion").scroll_into_view_if_needed()
    assert max(map(strength, parts)) < 0.5
    assert 0 < app.main.get_by_text("earlier settings").bounding_box()["y"] < 300

    app.open("?data=wine").slider(BETA).get_by_role("slider").press("ArrowRight")
    app.page.wait_for_function(
        """() => [...document.querySelectorAll('[data-stale=true]:has(.chart)')]
            .some(chart => getComputedStyle(chart).opacity < 0.5)"""
    )
    assert strength(app.idle().chart("explore-confusion")) == 1


def test_settings_that_cannot_run_leave_the_old_results_marked(app):
    app.open("?data=subspaces&data.n_samples=200&n_clusters=3")
    app.page.evaluate(GO_TO, "?data=subspaces&data.n_samples=200&n_clusters=300")
    expect(app.main).to_contain_text("These settings cannot be run")
    assert strength(app.idle().chart("explore-matrix")) < 0.5


def test_a_slider_keeps_the_keyboard_when_it_turns_automatic(app):
    app.open("?data=wine&rank=2").slide_to_end("Rank m", "Home")
    expect(app.page.get_by_role("slider", name="Rank m (automatic)")).to_be_focused()


def test_a_settings_file_waits_for_its_own_file(app):
    stored = ROOT / "tests/export/stored"
    beta = json.loads((stored / "settings-1-upload.json").read_text())["settings"]["beta"]
    upload(app.open("data"), WINES).click("Open settings")
    box = app.page.get_by_test_id("stPopoverBody").locator("input[type=file]")
    box.set_input_files(stored / "settings-1-upload.json")
    app.page.wait_for_timeout(1000)
    upload(app.idle(), stored / "trees.csv").sidebar.locator("[value*=trees]").wait_for()
    assert app.idle().slider_value(BETA) == format_value(beta)
