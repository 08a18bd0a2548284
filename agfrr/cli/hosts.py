"""Telling a visitor why a host name is refused. Streamlit would leave their page blank."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

_UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@dataclass
class HostCheck:
    app: ASGIApp
    allowed: Sequence[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if message := self._objection(f"//{headers.get('host', '')}"):
            return PlainTextResponse(message, 403, _UNCACHED)
        # If a proxy replaces the host, only the page's request for its script has the real name.
        page = headers.get("referer") if scope["path"].endswith(".js") else None
        if page and (message := self._objection(page)):
            script = f"document.body.textContent = {json.dumps(message)};"
            return Response(script, headers=_UNCACHED, media_type="text/javascript")
        return None

    def _objection(self, address: str) -> str | None:
        try:
            name = (urlsplit(address).hostname or "").rstrip(".")
        except ValueError:
            name = ""
        if "*" in self.allowed or name in self.allowed:
            return None
        return (
            f"agfrr does not answer to the name “{name}”. If this copy is yours, start it with: "
            f"agfrr --allow-host {name or 'NAME'}"
        )
