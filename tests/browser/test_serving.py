"""Serving a class: behind nginx under a host name, with a teacher's files. All on loopback."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.browser.driver import ROOT, free_port, running_command, wait_for_port

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d;
    scgi_temp_path e;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""
KEEP_HOST = "proxy_set_header Host $http_host;"


@contextmanager
def proxy(url, folder, keeps_host):
    """nginx with the manual's own settings."""
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("AGFRR_REQUIRE_BROWSER") else pytest.skip)("Needs nginx.")
    location = (ROOT / "docs/hosting.md").read_text("utf-8").split("```nginx")[1].split("```")[0]
    assert KEEP_HOST in location
    location = location.replace("http://127.0.0.1:8501", url)
    location, port = location if keeps_host else location.replace(KEEP_HOST, ""), free_port()
    (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        wait_for_port(process, port)
        yield port
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def hosted(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    shutil.copy(ROOT / "sample_data/wines.csv", folder)
    options = "--host", "127.0.0.2", "--allow-host", "class.test", "--data", str(folder)
    with running_command(*options, address="127.0.0.2") as server:
        yield server


def test_host_is_the_only_address_listened_on(hosted):
    sockets = psutil.Process(hosted.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.2"}


@pytest.mark.parametrize("keeps_host", [True, False])
def test_an_allowed_name_gets_the_app_and_another_a_message(
    hosted, new_visitor, tmp_path, keeps_host
):
    with proxy(hosted.url, tmp_path, keeps_host) as port:
        app = new_visitor(f"http://class.test:{port}").open("data?data=wines.csv")
        assert app.page.get_by_role("combobox", name="Data set").input_value() == "wines.csv"
        app.page.get_by_role("tab", name="Gallery").click()
        assert "class's own files" in app.idle().main.inner_text()
        app.page.get_by_role("tab", name="Your data").click()
        intake = app.page.locator(".st-key-intake input[type=file]")
        intake.set_input_files(ROOT / "sample_data/sensors.csv")
        app.page.wait_for_function("location.search.includes('upload')")
        app.idle().page.reload()
        assert "sensors.csv" in app.idle().main.inner_text()

        refused = new_visitor(f"http://other.test:{port}")
        refused.page.goto(refused.url)
        refused.page.get_by_text("agfrr --allow-host other.test").wait_for()
