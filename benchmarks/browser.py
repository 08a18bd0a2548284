"""The app in Chromium: slider release to all charts painted, each page's time, and the data sent.

Run from the repository's root: python -m benchmarks.browser
"""

from __future__ import annotations

import itertools
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from agfrr.ui.page import PAGES
from benchmarks.timing import print_table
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
TUNING = "--runner.postScriptGC=false"
BARE_NOTE = f"""The bare app is one slider and one `st.plotly_chart` under Streamlit's defaults.
These collect garbage after the script, which holds up the chart on its way out. "Tuned" turns that
off (`{TUNING}`), as this app does.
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
# A chart is drawn again when its box changes. Without `meta`, Plotly draws each marker itself.
REDRAW = """async merged => {
    for (const chart of document.querySelectorAll('.chart')) {
        chart.sent ??= chart.spec;
        if (!chart.sent.includes('"one shape"')) continue;
        chart.spec = merged ? chart.sent : chart.sent.replaceAll('"one shape"', 'null');
        chart.style.height = `${chart.clientHeight ^ 1}px`;
    }
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""
Row = tuple[str, ...]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Meter:
    """A visitor, with a window that shows every chart, whose waits and bytes are counted."""

    def __init__(self, browser: Browser, url: str, query: str = "") -> None:
        self.app = Visitor(browser, url, height=1400)
        self.app.page.add_init_script(STOPWATCH)
        self.first_visit = self.measure(lambda: self.app.page.goto(f"{url}/?{query}"))

    def measure(self, act: Callable[[], object], until: str = "settled") -> Cost:
        act()
        # Slow polling leaves the browser to its work.
        self.app.page.wait_for_function(f"window.{until} > 0", polling=500)
        self.app.idle()
        return Cost(*self.app.page.evaluate(f"[({until} - released) / 1e3, received / 1e6]"))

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


def time_sliders(browser: Browser, bare_urls: dict[str, str], url: str) -> Iterator[Row]:
    # Name → its meter, the slider that is moved, and the target.
    cases = {name: (Meter(browser, bare), "Smoothing β", "") for name, bare in bare_urls.items()}
    for (size, target), label in itertools.product(TARGETS.items(), STOPS):
        meter = Meter(browser, url, subspaces_link(size))
        cases[f"{label}, n = {size:,}"] = meter, label, str(target)
    costs: dict[str, list[Cost]] = {name: [] for name in cases}
    # Taking turns spreads any other load on the machine evenly.
    for turn in range(len(STOPS["Rank m"])):
        for name, (meter, label, _) in cases.items():
            costs[name].append(meter.drag(label, STOPS[label][turn]))
    medians = {name: statistics.median(cost.seconds for cost in costs[name][1:]) for name in cases}
    for name, (meter, _, limit) in cases.items():
        meter.app.page.context.close()
        bare, tuned = (f"{medians[name] / medians[unit]:.1f}" for unit in bare_urls)
        most = max(cost.megabytes for cost in costs[name])
        yield name, f"{medians[name]:.3f} s", bare, limit, tuned, f"{most:.2f} MB"


def time_shapes(browser: Browser, url: str) -> Iterator[Row]:
    """The browser's CPU time for the graph and the samples, with and without merged markers."""
    for size in TARGETS:
        page = Visitor(browser, url, height=1400).open(f"?{subspaces_link(size)}").page
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        medians = []
        for merged in (True, False):
            clock = []
            for _ in range(10):
                page.evaluate(REDRAW, merged)
                metrics = meter.send("Performance.getMetrics")["metrics"]
                clock += [each["value"] for each in metrics if each["name"] == "TaskDuration"]
            medians.append(statistics.median(b - a for a, b in itertools.pairwise(clock)))
        page.context.close()
        yield (
            f"{size:,}",
            *(f"{1000 * m:.0f} ms" for m in medians),
            f"{medians[1] / medians[0]:.1f}",
        )


def time_pages(browser: Browser, url: str) -> Iterator[Row]:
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
            times = (f"{cost.seconds:.2f} s" for cost in (first, again))
            most = max(first.megabytes, again.megabytes)
            yield name.title(), f"{size:,}", *times, f"{most:.2f} MB"
        page.context.close()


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
        browser = launch_chromium(playwright)
        bare_server = partial(running_server, script, "--browser.gatherUsageStats=false")
        with bare_server() as bare, bare_server(TUNING) as tuned, running_server() as server:
            bare_urls = {"a bare rerun of one chart": bare.url, "the same, tuned": tuned.url}
            heading = ("median", "× bare", "target", "× tuned", "most sent")
            rows = time_sliders(browser, bare_urls, server.url)
            print_table(("slider release to all charts painted", *heading), rows)
            heading = ("redrawing n samples", "merged", "by Plotly alone", "ratio")
            print_table(heading, time_shapes(browser, server.url))
        print(BARE_NOTE)
        with running_server() as server:
            heading = ("page", "n", "first paint", "rerun", "most sent")
            print_table(heading, time_pages(browser, server.url))
        print(f"Explore's first paint is from a new tab, or at n = {LARGE:,} from the Run button.")
        bare_start, start = time_start(browser, bare_server), time_start(browser, running_server)
    print(f"From the command to the first charts: {start:.1f} s (a bare app: {bare_start:.1f} s).")


if __name__ == "__main__":
    main()
