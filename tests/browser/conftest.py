"""A real server on a free loopback port, and the system's Chromium to visit it."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import Visitor, find_chromium, launch_chromium, running_server

expect.set_options(timeout=60_000)  # A busy machine is no fault of the page.


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("AGFRR_REQUIRE_BROWSER") else pytest.skip
        give_up("Browser tests need Chromium or Chrome on the PATH.")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with running_server() as running:
        yield running.url


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, each with a session of its own.

    None may be left facing a traceback, or have sent a request to any host but its server.
    """
    visitors = []

    def make(url=server, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield make
    crashed = [v.page.url for v in visitors if not v.page.is_closed() and v.crashed()]
    for visitor in visitors:
        visitor.page.context.close()
    assert not crashed
    assert not {host for v in visitors for host in v.hosts if f"http://{host}" != v.url}


@pytest.fixture
def app(new_visitor):
    return new_visitor()
