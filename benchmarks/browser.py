"""The app in Chromium: slider release to all charts painted, each page's time, and the data sent.

Run from the repository's root: python -m benchmarks.browser
"""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from agfrr.ui.page import PAGES
from tests.browser.driver import Visitor, launch_chromium, running_server, subspaces_link

TARGETS = {500: 3, 2000: 5}
LARGE = 100_000
# Stops that nobody has been at, so that nothing is cached. The first only warms up. These ranks are
# too low, so the clusters change and with them all five charts.
STOPS = {"Smoothing β": (7, 9, 11, 15, 17, 19, 8, 16), "Rank m": (20, 8, 18, 10, 16, 12, 14, 6)}
BARE_APP = """
import plotly.graph_objects as go
import streamlit as st
beta = st.sidebar.select_slider("Smoothing β", range(26), 13)
st.plotly_chart(go.Figure(go.Scatter(y=[1, beta, 2, 5])))
"""
# The clock runs in the page, from a release of the mouse to the frame after the last change to any
# chart (`painted`), or after that and the server's last message (`settled`).
STOPWATCH = """
Object.assign(window, {released: 0, painted: 0, settled: 0});
addEventListener('pointerup', () => {
    Object.assign(window, {released: performance.now(), painted: 0, settled: 0});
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
        this.addEventListener('message', () => stamp('settled'));
    }
};
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Meter:
    """A visitor, with a window that shows every chart, whose waits and bytes are counted."""

    def __init__(self, browser: Browser, url: str, query: str = "") -> None:
        self.received = 0
        self.app = Visitor(browser, url, height=1400)
        self.app.page.add_init_script(STOPWATCH)
        self.app.page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        self.first_visit = self.measure(lambda: self.app.page.goto(f"{url}/?{query}"))

    def _count(self, frame: bytes | str) -> None:
        self.received += len(frame)

    def measure(self, act: Callable[[], object], until: str = "settled") -> Cost:
        self.received = 0
        act()
        # Slow polling leaves the browser to its work.
        self.app.page.wait_for_function(f"window.{until} > 0", polling=500)
        self.app.idle()
        return Cost(self.app.page.evaluate(f"{until} - released") / 1000, self.received / 1e6)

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
        return self.measure(page.mouse.up, "painted")


def time_sliders(browser: Browser, bare_url: str, url: str) -> None:
    bare = Meter(browser, bare_url)
    meters = {
        (size, label): Meter(browser, url, subspaces_link(size))
        for size in TARGETS
        for label in STOPS
    }
    bare_costs, costs = [], {case: [] for case in meters}
    # Taking turns spreads any other load on the machine evenly.
    for turn, stop in enumerate(STOPS["Smoothing β"]):
        bare_costs.append(bare.drag("Smoothing β", stop))
        for (size, label), meter in meters.items():
            costs[size, label].append(meter.drag(label, STOPS[label][turn]))
    unit = _median_seconds(bare_costs)
    print("| slider release to all charts painted | median | × bare | target | most sent |")
    print("|---|---|---|---|---|")
    print(f"| a bare rerun of one chart | {unit:.2f} s | 1 | | |")
    for (size, label), moves in costs.items():
        seconds, most = _median_seconds(moves), max(move.megabytes for move in moves)
        print(
            f"| {label}, n = {size:,} | {seconds:.2f} s | {seconds / unit:.1f} | {TARGETS[size]} "
            f"| {most:.2f} MB |"
        )
    for meter in (bare, *meters.values()):
        meter.app.page.context.close()


def _median_seconds(costs: list[Cost]) -> float:
    return statistics.median(cost.seconds for cost in costs[1:])


def time_pages(browser: Browser, url: str) -> None:
    print("\n| page | n | first paint | rerun | most sent |\n|---|---|---|---|---|")
    for size in (min(TARGETS), LARGE):
        meter = Meter(browser, url, subspaces_link(size))
        page = meter.app.page
        solve = page.get_by_role("button", name="Run").click
        # Opening or closing "Advanced" reruns the page with no setting changed.
        rerun = meter.app.sidebar.locator("summary", has_text="Advanced").click
        for name in PAGES:
            if name == "explore":
                first = meter.measure(solve) if size == LARGE else meter.first_visit
            else:
                first = meter.measure(meter.app.menu_link(name.title()).click)
            meter.app.open_sidebar()
            again = meter.measure(rerun)
            print(
                f"| {name.title()} | {size:,} | {first.seconds:.2f} s | {again.seconds:.2f} s "
                f"| {max(first.megabytes, again.megabytes):.2f} MB |"
            )
        page.context.close()
    print(f"\nExplore's first paint is from a new tab, or at n = {LARGE:,} from the Run button.")


def time_start(browser: Browser, serve: Callable) -> float:
    started = time.perf_counter()
    with serve() as server:
        listening = time.perf_counter() - started
        meter = Meter(browser, server.url)
        meter.app.page.context.close()
    return listening + meter.first_visit.seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        script = Path(folder) / "bare.py"
        script.write_text(BARE_APP, encoding="utf-8")
        browser, bare_server = launch_chromium(playwright), partial(running_server, script)
        with bare_server() as bare, running_server() as server:
            time_sliders(browser, bare.url, server.url)
        with running_server() as server:
            time_pages(browser, server.url)
        bare_start, start = time_start(browser, bare_server), time_start(browser, running_server)
    print(f"From the command to the first charts: {start:.1f} s (a bare app: {bare_start:.1f} s).")


if __name__ == "__main__":
    main()
