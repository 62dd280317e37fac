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
COOKIE = "playtrace_access"
COOKIE_SECONDS = 7 * 24 * 3600
TABLE_PATH, FEEDBACK_PATH = "/table", "/feedback"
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
        host, origin = request.headers.get("host", ""), request.headers.get("origin", "")
        _scheme, _, origins_host = origin.partition("://")
        if origin and origins_host != host:
            return _door("Other sites may not use this app.", 403, form=False)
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
        if request.scope["path"] == FEEDBACK_PATH and request.scope.get("method") in ("GET", "POST"):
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


def _is_direct(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return True


def _door(message: str, status: int, *, form: bool = True) -> Response:
    page = render("server/door", message=message, asks_for_code=form, styles=web.styles("door"))
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
