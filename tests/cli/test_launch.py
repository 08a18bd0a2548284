import tomllib

import pytest
from streamlit import net_util
from streamlit.web import cli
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
    given = []
    monkeypatch.setattr(cli, "main", lambda arguments, **_: given.extend(arguments))
    return given


def test_the_command_listens_on_loopback_and_reports_to_nobody(flags):
    launch.serve()
    assert {"--server.address=127.0.0.1", "--browser.gatherUsageStats=false"} <= set(flags)
    assert "--server.allowedHosts=*" not in flags


def test_streamlit_run_does_the_same():
    config = tomllib.loads((launch.APP_FOLDER / ".streamlit/config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1", "::1"}
    assert config["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize(("host", "any_name"), [("::1", False), ("0.0.0.0", True)])
def test_only_a_served_class_may_call_the_machine_by_any_name(host, any_name):
    assert ("--server.allowedHosts=*" in launch.server_options(None, host, False)) == any_name


def test_a_foreign_page_causes_no_look_up_of_the_public_address(flags, look_ups):
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(look_ups) == 1
    launch.serve()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert len(look_ups) == 1
