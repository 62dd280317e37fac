"""The server gives each browser a random name in a cookie, under which its unsaved forms are kept."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "playtrace_device"
_LIFE_SECONDS = 365 * 24 * 3600


def device_in(cookies: Mapping[str, str]) -> str | None:
    name = str(cookies.get(COOKIE, ""))
    return name if re.fullmatch(r"[0-9a-f]{32}", name) else None


class NameDevices:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{COOKIE}={secrets.token_hex(16)}; Max-Age={_LIFE_SECONDS}"
                    headers.append("set-cookie", f"{cookie}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        nameless = scope["type"] == "http" and not device_in(HTTPConnection(scope).cookies)
        await self.app(scope, receive, send_with_name if nameless else send)
