import asyncio
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
import streamlit as st
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from agfrr.cli import launch


@pytest.fixture
def look_ups(monkeypatch):
    """Stands in for both of Streamlit's look-ups of its own address, and counts the public one."""
    calls = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: calls.append("public address"))
    return calls


@pytest.fixture
def flags(monkeypatch, look_ups):
    given = {}
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(MultiPartParser, "spool_max_size", 2**20)
    monkeypatch.setattr(st, "App", lambda *_, **__: Mock(run=lambda config: given.update(config)))
    return given


def test_the_command_listens_on_loopback_and_reports_to_nobody(flags):
    launch.serve()
    assert (flags["server.address"], flags["browser.gatherUsageStats"]) == ("127.0.0.1", False)
    assert set(flags["server.allowedHosts"]) == {"localhost", "127.0.0.1", "::1"}


def test_an_upload_is_received_into_memory(flags):
    async def receive():
        heading = b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'

        async def body():
            yield heading + bytes(2**21) + b"\r\n--x--"

        kind = Headers({"content-type": "multipart/form-data; boundary=x"})
        file = (await MultiPartParser(kind, body()).parse())["f"].file
        with file:
            return file.name  # None unless it is on disk.

    with ThreadPoolExecutor(1) as pool:  # The browser tests keep an event loop in this thread.
        assert pool.submit(asyncio.run, receive()).result() is not None
        launch.serve()
        assert pool.submit(asyncio.run, receive()).result() is None


def test_streamlit_run_does_the_same():
    config = tomllib.loads((launch.APP_FOLDER / ".streamlit/config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1", "::1"}
    assert config["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize(
    ("host", "names", "any_name"),
    [("::1", [], False), ("0.0.0.0", [], True), ("0.0.0.0", ["class.test"], False)],
)
def test_only_a_served_class_may_call_the_machine_by_any_name(host, names, any_name):
    assert ("*" in launch.server_options(None, host, names)["server.allowedHosts"]) == any_name


def test_a_foreign_page_causes_no_look_up_of_the_public_address(flags, look_ups):
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(look_ups) == 1
    launch.serve()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(look_ups) == 1
