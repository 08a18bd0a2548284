"""Serving the app."""

from __future__ import annotations

from functools import cache

from agfrr.core.folders import APP_FOLDER

LOOPBACK = "127.0.0.1"


def server_options(port: int | None, host: str, open_browser: bool) -> list[str]:
    """Streamlit's flags, which outrank any settings of the user's own."""
    options = [
        f"--server.address={host}",
        f"--server.headless={str(not open_browser).lower()}",
        "--browser.gatherUsageStats=false",
    ]
    if port is not None:  # Without one, Streamlit takes the first that is free.
        options.append(f"--server.port={port}")
    if host not in (LOOPBACK, "localhost", "::1"):
        options.append("--server.allowedHosts=*")
    return options


def stay_private() -> None:
    """Stop Streamlit from asking a web service for this machine's public address.

    It does so when another site's page tries to connect, and has no setting against it.
    """
    from streamlit import net_util

    net_util.get_external_ip = cache(lambda: None)


def serve(port: int | None = None, host: str | None = None, open_browser: bool = True) -> None:
    """Run the app until it is interrupted. By default only this machine can reach it."""
    from streamlit.web import cli

    stay_private()
    flags = server_options(port, host or LOOPBACK, open_browser)
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], standalone_mode=False)
