"""Nothing is covered or clipped, the keyboard reaches everything, and no chart is sent twice."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from agfrr.lessons.course import LESSONS
from tests.browser.driver import SMALL

SCREENS = {"phone": (375, 700), "laptop": (1280, 720), "projector": (1920, 1080)}
FLAWS = """() => [...document.querySelectorAll('.chart')].flatMap(chart => {
    const box = element => element.getBoundingClientRect();
    const overlap = (a, b, slack) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
    const shown = query => [...chart.querySelectorAll(query)].filter(part => box(part).width);
    const [plot, tools] = [...chart.children].map(box);
    const flaws = overlap(plot, tools, 1) ? ['the tools lie on the figure'] : [];
    const words = shown('svg text');
    for (const word of words) {
        const {left, right, top, bottom} = box(word);
        // A line of text has a little room above and below its letters.
        if (left < plot.left - 1 || right > plot.right + 1 || top < plot.top - 4
            || bottom > plot.bottom + 4) flaws.push(`${word.textContent} is clipped`);
    }
    for (const name of shown('.legendtext, .infolayer > [class$=title] text, .annotation-text')) {
        const under = words.find(word => word !== name && overlap(box(word), box(name), 4));
        if (under) flaws.push(`${name.textContent} covers ${under.textContent}`);
    }
    if (shown('.scrollbar').length) flaws.push('a legend is cut short');
    return flaws.map(flaw => `${chart.dataset.key} at ${innerWidth}: ${flaw}`);
})"""
FOCUS = """() => {
    let part = document.activeElement;
    part = part.shadowRoot?.activeElement ?? part;
    const {left, right} = part.getBoundingClientRect();
    const name = part.ariaLabel || part.labels?.[0]?.innerText || part.innerText
        || part.getAttribute('aria-labelledby')
        || part.closest('[role=region]')?.ariaLabel;
    const seen = part.visited;
    part.visited = true;
    return {ended: seen || part === document.body, inView: right >= 0 && left <= innerWidth, name,
        html: part.outerHTML.slice(0, 200)};
}"""


def flaws_on_every_screen(app):
    for width, height in SCREENS.values():
        app.page.set_viewport_size({"width": width, "height": height})
        yield from app.idle().page.evaluate(FLAWS)


@pytest.mark.parametrize(
    "paths",
    [
        ["?data=subspaces&n_clusters=auto", "?data=digits", "inspect?data=wine"],
        [f"learn?lesson={slug}" for slug in LESSONS],
    ],
    ids=["pages", "lessons"],
)
def test_no_word_of_a_chart_is_covered_or_clipped_on_any_screen(app, paths):
    assert [flaw for path in paths for flaw in flaws_on_every_screen(app.open(path))] == []


def test_a_narrow_card_leaves_its_curves_room_and_its_saved_picture_every_label(new_visitor):
    app = new_visitor(width=1280, height=720).open("?data=subspaces&n_clusters=auto")
    chart = app.chart("explore-convergence")
    curves = sum(panel.bounding_box()["height"] for panel in chart.locator(".nsewdrag").all())
    assert curves > 0.55 * chart.bounding_box()["height"]
    for key in ("explore-convergence", "explore-confusion", "explore-matrix"):
        with app.page.expect_download() as saving:
            app.chart(key).get_by_role("button", name="Save as PNG").press("Enter")
        pixels = np.asarray(Image.open(io.BytesIO(saving.value.path().read_bytes())).convert("L"))
        assert pixels.min() < 100
        assert min(pixels[:, [0, -1]].min(), pixels[[0, -1]].min()) > 250, key


def test_a_chart_that_has_not_changed_is_neither_sent_nor_drawn_again(app):
    received = []
    app.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda d: received.append(d))
    )
    app.open()
    assert sum(b"plot_bgcolor" in message for message in received) >= 5
    received.clear()
    app.page.evaluate("() => { window.drawn = 0; Plotly.react = () => drawn++ }")
    app.sidebar.get_by_text("Advanced").click()
    assert app.idle().page.evaluate("drawn") == 0
    assert received and not any(b"plot_bgcolor" in message for message in received)


@pytest.mark.parametrize("path", ["", "data", "tune", "compare", "inspect", "learn"])
def test_every_stop_of_the_keyboard_is_in_view_and_has_a_name(new_visitor, path):
    app, stops = new_visitor(width=375, height=700).open(f"{path}?{SMALL}"), []
    while not stops or not stops[-1]["ended"]:
        app.page.keyboard.press("Tab")
        stops.append(app.page.evaluate(FOCUS))
    assert len(stops) > 5
    assert [stop["html"] for stop in stops[:-1] if not (stop["inView"] and stop["name"])] == []


def test_the_phones_menu_closes_and_next_takes_the_keyboard_to_the_top(new_visitor):
    app = new_visitor(width=375, height=700).open("data").open_sidebar()
    app.sidebar.get_by_role("link", name="Learn").press("Enter")
    expect(app.idle().sidebar).not_to_be_in_viewport()
    app.page.locator(".st-key-learn-next button").press("Enter")
    expect(app.idle().main.locator("h1")).to_contain_text(LESSONS["mixing"].title)
    expect(app.page.locator(".st-key-learn-menu")).to_be_focused()
    expect(app.page.locator(".st-key-learn-menu")).to_be_in_viewport(ratio=1)


def test_a_chart_that_comes_before_its_library_waits_for_it(app):
    held = []
    app.page.route("**/plotly.min.js", lambda route: held.append(route))
    app.page.goto(f"{app.url}/?{SMALL}")
    app.chart("explore-graph").wait_for()
    assert not app.page.locator(".js-plotly-plot").count()
    held[0].continue_()
    assert app.idle().traces("explore-graph")
