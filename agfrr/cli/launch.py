"""Serving the app."""

from __future__ import annotations

import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

from agfrr.core.folders import APP_FOLDER

LOOPBACK = "127.0.0.1"
OWN_NAMES = ("localhost", LOOPBACK, "::1")


def server_options(port: int | None, host: str, names: Sequence[str] = ()) -> dict[str, Any]:
    """Streamlit's settings, which outrank the user's own. `names` are more host names to accept."""
    is_open = host not in OWN_NAMES and not names
    options = {
        "server.address": host,
        "server.headless": True,
        "server.allowedHosts": ["*"] if is_open else [*OWN_NAMES, host, *names],
        # For a proxy that sends its own address as the host.
        "server.corsAllowedOrigins": [f"https://{name}" for name in names],
        "browser.gatherUsageStats": False,
    }
    # Without a port, Streamlit takes the first that is free.
    return options if port is None else options | {"server.port": port}


def _warm_up() -> None:
    """Import the app while the browser starts. A visit that comes sooner waits for this import."""
    gc.disable()  # Imports leave little garbage, and looking for it slows them.
    try:
        import_module("agfrr.ui.router")
    finally:
        gc.freeze()  # Or each full collection would go through every library, and hold up a slider.
        gc.enable()


def serve(
    port: int | None = None,
    host: str | None = None,
    open_browser: bool = True,
    names: Sequence[str] = (),
) -> None:
    """Run the app until it is interrupted. By default only this machine can reach it."""
    import streamlit as st
    from starlette.middleware import Middleware

    from agfrr.cli.hosts import HostCheck
    from agfrr.ui.internals import stay_private

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        if open_browser:
            name = "localhost" if host in ("0.0.0.0", "::", "::1") else host or LOOPBACK
            address = f"http://{name}:{st.get_option('server.port')}"
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        threading.Thread(target=_warm_up, daemon=True).start()
        yield

    stay_private()
    options, script = server_options(port, host or LOOPBACK, names), APP_FOLDER / "app.py"
    check = Middleware(HostCheck, allowed=options["server.allowedHosts"])
    sys.argv = [str(script)]  # Streamlit looks beside it for the app's theme and settings.
    st.App(script, lifespan=lifespan, middleware=[check]).run(config=options)
