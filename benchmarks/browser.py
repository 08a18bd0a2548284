"""The app in Chromium beside a bare one: a slider's move, the start, and Compare on large data.

Run from the repository's root: python -m benchmarks.browser [sliders] [start] [compare]
"""

from __future__ import annotations

import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from agfrr.analysis.comparison import contenders
from benchmarks.timing import print_table
from tests.browser.driver import (
    Visitor,
    launch_chromium,
    running_command,
    running_server,
    subspaces_link,
)

SIZES, LARGE, STARTS = (500, 2000), 100_000, 3
# Stops that nobody has been at, so that nothing is cached. The first only warms up. These ranks are
# too low, so the clusters change and with them all five charts.
STOPS = {"Smoothing β": (7, 9, 11, 15, 17, 19, 8, 16), "Rank m": (20, 8, 18, 10, 16, 12, 14, 6)}
# Under Streamlit's default settings.
BARE_APP = """
import plotly.graph_objects as go
import streamlit as st
beta = st.sidebar.select_slider("Smoothing β", range(26), 13)
st.plotly_chart(go.Figure(go.Scatter(y=[1, beta, 2, 5])))
"""
# The clock runs in the page, from a release of the mouse to the frame after the last change to any
# chart (`painted`), or after that and the server's last message (`settled`).
STOPWATCH = """
Object.assign(window, {released: 0, painted: 0, settled: 0, received: 0});
addEventListener('pointerup', () => {
    Object.assign(window, {released: performance.now(), painted: 0, settled: 0, received: 0});
}, true);
const stamp = name => requestAnimationFrame(() => setTimeout(() => {
    window[name] = performance.now();
}));
new MutationObserver(changes => {
    if (changes.some(change => change.target.closest?.('.js-plotly-plot'))) {
        ['painted', 'settled'].forEach(stamp);
    }
}).observe(document, {subtree: true, childList: true, attributeFilter: ['d', 'href']});
window.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options);
        this.addEventListener('message', ({data}) => {
            window.received += data.byteLength;
            stamp('settled');
        });
    }
};
"""
Row = tuple[str, ...]


class Cost(NamedTuple):
    painted: float
    settled: float
    megabytes: float


class Meter:
    """A visitor, with a window that shows every chart, whose waits and bytes are counted."""

    def __init__(self, browser: Browser, url: str, query: str = "") -> None:
        self.app = Visitor(browser, url, height=1400)
        self.app.page.add_init_script(STOPWATCH)
        self.first_visit = self.measure(lambda: self.app.page.goto(f"{url}/?{query}"))

    def measure(self, act: Callable[[], object]) -> Cost:
        act()
        # Slow polling leaves the browser to its work.
        self.app.page.wait_for_function("window.painted > 0", polling=500)
        clock = "[(painted - released) / 1e3, (settled - released) / 1e3, received / 1e6]"
        return Cost(*self.app.idle().page.evaluate(clock))

    def drag(self, label: str, stop: int) -> Cost:
        page, slider = self.app.page, self.app.slider(label)
        track = slider.bounding_box()
        handle = slider.get_by_test_id("stSliderThumbValue").bounding_box()
        share = stop / int(slider.get_by_role("slider").get_attribute("max"))
        level = handle["y"] + handle["height"] + 6
        page.mouse.move(handle["x"] + handle["width"] / 2, level)
        page.mouse.down()
        page.mouse.move(track["x"] + 6 + (track["width"] - 12) * share, level)
        page.wait_for_timeout(100)
        return self.measure(page.mouse.up)


def time_sliders(browser: Browser, bare_server: Callable) -> Iterator[Row]:
    with bare_server() as bare, running_command() as server:
        cases = {"a bare app": (Meter(browser, bare.url), "Smoothing β")}
        for size, label in itertools.product(SIZES, STOPS):
            cases[f"{label}, n = {size:,}"] = (
                Meter(browser, server.url, subspaces_link(size)),
                label,
            )
        # Taking turns spreads any other load on the machine evenly.
        turns = [
            [meter.drag(label, STOPS[label][turn]) for meter, label in cases.values()]
            for turn in range(len(STOPS["Rank m"]))
        ]
        for meter, _ in cases.values():
            meter.app.page.context.close()
    medians = [
        Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*turns[1:], strict=True)
    ]
    for name, cost in zip(cases, medians, strict=True):
        ratio = f"{cost.painted / medians[0].painted:.1f}"
        yield (
            name,
            f"{cost.painted:.3f} s",
            ratio,
            f"{cost.settled:.3f} s",
            f"{cost.megabytes:.2f} MB",
        )


def time_start(browser: Browser, bare_server: Callable) -> Iterator[Row]:
    """The browser is open already, so none of the start is hidden behind its own."""

    def start(serve: Callable) -> float:
        began = time.perf_counter()
        with serve() as server:
            listening = time.perf_counter() - began
            meter = Meter(browser, server.url)
            meter.app.page.context.close()
        return listening + meter.first_visit.painted

    turns = [(start(bare_server), start(running_command)) for _ in range(STARTS)]
    bare, own = map(median, zip(*turns, strict=True))
    yield "a bare app", f"{bare:.2f} s", "1.0"
    yield "agfrr", f"{own:.2f} s", f"{own / bare:.2f}"


def time_compare(browser: Browser, _: Callable) -> Iterator[Row]:
    with running_command() as server:
        app = Visitor(browser, server.url).open(f"compare?{subspaces_link(LARGE)}")
        app.page.get_by_role("button", name="Run").click()
        began, waiting = time.perf_counter(), list(contenders())
        while waiting:
            app.page.wait_for_timeout(200)
            rows = app.main.locator("[role=grid] tbody tr").all_text_contents()
            for name, row in zip(contenders(), rows, strict=False):
                if name in waiting and "Not run yet" not in row:
                    waiting.remove(name)
                    if "Skipped" not in row:
                        yield name, f"{time.perf_counter() - began:.1f} s"
        app.page.context.close()


TABLES = {
    "sliders": (
        time_sliders,
        "from a slider's release",
        "all charts painted",
        "× bare",
        "all else",
        "sent",
    ),
    "start": (time_start, "from the command", "all charts painted", "× bare"),
    "compare": (time_compare, f"from Run, on Compare at {LARGE:,} samples", "its row is shown"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        script = Path(folder) / "bare.py"
        script.write_text(BARE_APP, encoding="utf-8")
        browser = launch_chromium(playwright)
        bare_server = partial(running_server, script, "--browser.gatherUsageStats=false")
        for name in sys.argv[1:] or TABLES:
            measure, *heading = TABLES[name]
            print_table(heading, measure(browser, bare_server))


if __name__ == "__main__":
    main()
