"""The `agfrr` command of a built wheel, away from the checkout."""

import subprocess
import sys
import zipfile

import psutil
import pytest

from agfrr.ui.page import PAGES
from tests.browser.driver import ROOT, serving


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_carries_the_sample_data(installed):
    carried, own = (folder / "sample_data" for folder in (installed / "agfrr/app", ROOT))
    assert {file.name for file in carried.iterdir()} == {file.name for file in own.iterdir()}


def test_it_serves_every_page_from_an_inner_one_on_and_sends_nothing_away(installed, new_visitor):
    # Python looks in the working folder first, so the wheel's package is the one that runs.
    with serving(["-m", "agfrr", "--no-browser", "--port"], installed) as server:
        app = new_visitor(server.url).open("inspect")
        assert app.slider("Smoothing β").is_visible()
        assert app.sidebar.evaluate("e => getComputedStyle(e).backgroundColor") == (
            "rgb(246, 247, 251)"
        )
        for title in map(str.title, PAGES):
            assert app.go_to(title).page.title() == f"{title} · AGFRR"
            assert app.page.get_by_role("button", name="Download and share").is_visible()
            assert not app.crashed()
        sockets = psutil.Process(server.pid).net_connections()
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}
