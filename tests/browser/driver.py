"""Starting the app and using it as a person would. The browser benchmarks share this."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
OFFLINE = Path(__file__).with_name("offline_server.py")
SMALL = "data=subspaces&data.n_samples=60&data.n_subspaces=3&data.noise=0.05"
"""A query for tests in which the data does not matter, as every page is quick on it."""
IDLE = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    const busy = '[data-stale=true], [data-testid=stSkeleton], [aria-busy=true]';
    return app?.dataset.testScriptState === 'notRunning'
        && app.dataset.testConnectionState === 'CONNECTED'
        && !!document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
        && !document.querySelector(busy)
        && [...document.querySelectorAll('[data-testid=stBidiComponentRegular]')]
            .every(component => component.querySelector('*'));
}"""
TRACES = """plot => plot._fullData.map(({type, name, x, y, text, customdata}) => (
    {type, name, x: [...x ?? []], y: [...y ?? []], text, customdata: customdata && [...customdata]}
))"""

PLACE = """(plot, sample) => {
    const {x, y, customdata} = plot._fullData.find(trace => trace.customdata?.includes(sample));
    const [point, {xaxis, yaxis}] = [customdata.indexOf(sample), plot._fullLayout];
    const {left, top} = plot.getBoundingClientRect();
    return [left + xaxis._offset + xaxis.c2p(x[point]), top + yaxis._offset + yaxis.c2p(y[point])];
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    flags = [
        # Software WebGL lets 3-D figures draw on machines without a graphics card.
        "--enable-unsafe-swiftshader",
        # A request for another host still shows up in a test, but goes nowhere.
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
        "EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--no-proxy-server",
    ]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def running_server(script=ROOT / "app.py", *options, **environment):
    """It runs in the script's folder, so only the app itself gets the app's configuration."""
    local = ["--server.address=127.0.0.1", "--server.headless=true", "--server.port"]
    return serving([OFFLINE, "run", script, *options, *local], script.parent, **environment)


def running_command(*options, address="127.0.0.1"):
    """The app as the `agfrr` command serves it."""
    return serving([OFFLINE, "agfrr", "--no-browser", *options, "--port"], ROOT, address)


@contextmanager
def serving(arguments, folder, address="127.0.0.1", **environment):
    """Run Python in `folder`, with a free port as the last of its `arguments`."""
    port = free_port()
    command = [sys.executable, *arguments, str(port)]
    environment = os.environ | environment
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    try:
        wait_for_port(process, port, address)
        yield SimpleNamespace(url=f"http://{address}:{port}", pid=process.pid)
    finally:
        process.kill()
        process.wait()


def wait_for_port(process, port, address="127.0.0.1", seconds=90):
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((address, port)):
            return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


def subspaces_link(samples):
    """The query for the benchmarks' data: 5 noisy 5-dimensional subspaces in 30 dimensions."""
    options = {"n_samples": samples, "dimension": 5, "ambient_dimension": 30, "noise": 0.1}
    options |= {"n_subspaces": 5, "corruption": 0}
    return "data=subspaces" + "".join(f"&data.{name}={value}" for name, value in options.items())


class Visitor:
    """One browser tab. `page` is its Playwright page."""

    def __init__(self, browser, url, *, width=1440, height=900, dark=False):
        self.url = url
        self.page = browser.new_context(
            viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light"
        ).new_page()
        self.page.set_default_timeout(60_000)
        self.main = self.page.get_by_test_id("stMain")
        self.sidebar = self.page.get_by_test_id("stSidebar")
        self.hosts = set()
        """Every host that this tab has asked for anything."""
        for event in ("request", "websocket"):
            self.page.on(event, self._note_host)

    def _note_host(self, request):
        self.hosts |= {urlsplit(request.url).netloc} - {""}

    def open(self, path=""):
        """Start a new visit at `path`, such as "tune" or "?beta=2"."""
        self.page.goto(f"{self.url}/{path}")
        return self.idle()

    def go_to(self, title):
        """Change page by the menu, within the same visit."""
        self.menu_link(title).click()
        return self.idle()

    def menu_link(self, title):
        return self.page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True)

    def open_sidebar(self):
        if (arrow := self.page.get_by_test_id("stExpandSidebarButton")).is_visible():
            arrow.click()
        return self.idle()

    def idle(self):
        """Wait until the script has ended and every chart is drawn, and it stays that way."""
        while True:
            self.page.wait_for_function(IDLE)
            self.page.wait_for_timeout(400)  # Sliders send their value after a pause.
            if self.page.evaluate(IDLE):
                return self

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()
        return self.idle()

    def choose(self, label, option):
        """Pick `option` in the select box called `label`."""
        box = self.page.get_by_role("combobox", name=label).first
        box.scroll_into_view_if_needed()
        self.page.wait_for_timeout(200)  # A scroll that ends after the click closes the list.
        box.click()
        self.page.get_by_role("option", name=option).first.click()
        return self.idle()

    def slider(self, label):
        return self.page.get_by_test_id("stSlider").filter(has_text=label).first

    def slide(self, label, steps):
        """Move a slider by `steps` stops, with the keyboard."""
        handle = self.slider(label).get_by_role("slider")
        for _ in range(abs(steps)):
            handle.press("ArrowRight" if steps > 0 else "ArrowLeft")
        return self.idle()

    def slider_value(self, label):
        return self.slider(label).get_by_test_id("stSliderThumbValue").inner_text()

    def metric(self, label):
        metric = self.page.get_by_test_id("stMetric").filter(has_text=label).first
        return metric.get_by_test_id("stMetricValue").inner_text()

    def slide_to_end(self, label, end):
        """Move a slider to its "Home" or its "End"."""
        self.slider(label).get_by_role("slider").press(end)
        return self.idle()

    def chart(self, key):
        return self.page.locator(f'.chart[data-key="{key}"]')

    def traces(self, key):
        """The traces of a chart, with the values that Plotly drew."""
        return self.chart(key).locator(".js-plotly-plot").evaluate(TRACES)

    def place_of(self, key, sample):
        """Where in the window a chart has this sample's point."""
        self.chart(key).scroll_into_view_if_needed()
        return self.chart(key).locator(".js-plotly-plot").evaluate(PLACE, sample)

    def crashed(self):
        in_a_script = self.page.get_by_text("BidiComponent Error")
        return self.page.get_by_test_id("stException").or_(in_a_script).count() > 0
