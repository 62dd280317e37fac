"""The gate decides who may reach the app. As middleware it also covers the websocket and downloads."""

import hashlib
import ipaddress
import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pages import web
from pages.templates import render
from schema.problems import Refused

CODE_VARIABLE, LINK_VARIABLE = "PLAYTRACE_ACCESS_CODE", "PLAYTRACE_SHARE_LINK"
PUBLIC_VARIABLE = "PLAYTRACE_PUBLIC_URL"
COOKIE = "playtrace_access"
COOKIE_SECONDS = 7 * 24 * 3600
TABLE_PATH, FEEDBACK_PATH = "/table", "/feedback"
# A seat's page, its line to the game and its feedback form. The link's own key opens them.
_OF_A_SEAT = re.compile(r"/seat/[\w-]+/[\w-]+(/view|/feedback)?", re.ASCII)
_FROM_A_PROXY = re.compile(r"forwarded|via|x-forwarded-.*|.*-(real|client|connecting)-ip")  # headers' names
FREE_GUESSES, LONGEST_WAIT = 3, 60.0
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that looks like something else


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(8))


def kept_code(database: Path, *, renew: bool = False) -> str:
    """Return an access code that outlasts a restart, so that a phone with waiting entries is let back in."""
    path = Path(f"{database}.code")
    with suppress(OSError, ValueError):
        if not renew and re.fullmatch(r"[a-z0-9]{8}", code := path.read_text(encoding="ascii").strip()):
            return code
    code = new_code()
    try:
        path.touch(mode=0o600)
        path.write_text(code, encoding="ascii")
    except OSError as error:
        raise Refused(
            f"The access code can't be kept in {path}: {error.strerror}. Set one in {CODE_VARIABLE}."
        ) from None
    return code


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.code = os.environ.get(CODE_VARIABLE, "").strip().lower().encode()
        # Slow to derive, so that guessing cookies is no way round the wait between guesses.
        self.token = (
            hashlib.pbkdf2_hmac("sha256", self.code, b"playtrace", 200_000).hex() if self.code else ""
        )
        self.guesses: dict[str, tuple[int, float]] = {}  # client: (wrong guesses, no more until)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else self._turn_away(HTTPConnection(scope))
        if answer is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, send)

    def _turn_away(self, request: HTTPConnection) -> Response | None:
        is_a_page = request.scope.get("method") in ("GET", "POST")
        if self.code and is_a_page and _OF_A_SEAT.fullmatch(request.scope["path"]):
            return None  # no cookie counts there, so another site gains nothing without the link
        host, origin = request.headers.get("host", ""), request.headers.get("origin", "")
        _scheme, _, origins_host = origin.partition("://")
        if origin and origins_host != host:
            return _door("Other sites may not use this app.", 403, form=False)
        if not self.code and _is_forwarded(request):
            message = "Playtrace takes no request from a proxy or tunnel unless it has an access code."
            return _door(f"{message} Start it with: playtrace serve --public-url URL", 403, form=False)
        if not self.code:
            # A site can point its own name at this machine. Its pages must not get in that way.
            return (
                None
                if _is_direct(host)
                else _door(
                    "To open Playtrace from another device, start it with: playtrace serve --share",
                    403,
                    form=False,
                )
            )
        if request.scope["path"] == FEEDBACK_PATH and is_a_page:
            return None  # that route asks for its own key
        known = secrets.compare_digest(
            request.cookies.get(COOKIE, "").encode(errors="replace"), self.token.encode()
        )
        guess = request.query_params.get("code")
        if known:
            return None if guess is None else self._admit(request)
        if guess is None:
            return _door("Enter the access code that the host's screen shows.", 401)
        return self._judge(request, guess)

    def _judge(self, request: HTTPConnection, guess: str) -> Response:
        # The server takes a forwarded address for the client's, and a guesser can make one up.
        forwarded = "x-forwarded-for" in request.headers
        client = request.client.host if request.client and not forwarded else "127.0.0.1"
        wrong, until = self.guesses.get(client, (0, 0.0))
        if (wait := until - time.monotonic()) > 0:
            response = _door(f"Too many wrong codes. Try again in {wait + 0.5:.0f} seconds.", 429)
            response.headers["Retry-After"] = f"{wait + 0.5:.0f}"
            return response
        if secrets.compare_digest(guess.strip().lower().encode(errors="replace"), self.code):
            self.guesses.pop(client, None)
            return self._admit(request)
        pause = (
            min(LONGEST_WAIT, 2.0 ** min(10, wrong + 1 - FREE_GUESSES)) if wrong + 1 >= FREE_GUESSES else 0
        )
        self.guesses[client] = wrong + 1, time.monotonic() + pause
        return _door("That is not the code. Check it and try again.", 401)

    def _admit(self, request: HTTPConnection) -> Response:
        """Set the cookie and send the browser back to the same link, without the code in the address bar."""
        query = urlencode(
            [(key, value) for key, value in request.query_params.multi_items() if key != "code"]
        )
        path = "/" + request.scope["path"].lstrip("/\\")
        response = RedirectResponse(f"{path}?{query}" if query else path, 303)
        response.set_cookie(COOKIE, self.token, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
        if path == TABLE_PATH:  # so that the QR code's link opens offline, for as long as its cookie lasts
            response.headers["Cache-Control"] = f"private, max-age={COOKIE_SECONDS}, immutable"
        return response


def _is_forwarded(request: HTTPConnection) -> bool:
    """Tell whether a request shows any sign of a proxy or a tunnel."""
    # No browser speaks HTTP/1.0, and nginx does unless it is told otherwise.
    if request.scope.get("http_version") == "1.0" or any(map(_FROM_A_PROXY.fullmatch, request.headers)):
        return True
    # A tunnel adds no header, but it brings to loopback what was addressed to another machine.
    reached, _port = request.scope.get("server") or ("", 0)
    own, meant = _address(reached), _address(_name_in(request.headers.get("host", "")))
    return bool(own and meant and own.is_loopback and not (meant.is_loopback or meant.is_unspecified))


def _is_direct(host: str) -> bool:
    name = _name_in(host)
    return _address(name) is not None or name == "localhost" or name.endswith(".localhost")


def _name_in(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _door(message: str, status: int, *, form: bool = True) -> Response:
    page = render("server/door", message=message, asks_for_code=form, styles=web.styles("door"))
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
