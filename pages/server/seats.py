"""The routes of a game that is played: each seat's, which its link's key opens, and the host's."""

import asyncio
import hashlib
import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from engine.contract.state import NOBODY
from logs.db.notifier import listening_to
from logs.disk import StorageError
from logs.play.orders import Order, carry_out
from logs.play.table import Table, table_for
from logs.transfer.opening import open_database
from pages.server.access import CODE_VARIABLE, LINK_VARIABLE, PUBLIC_VARIABLE
from pages.server.bodies import body_of
from pages.server.feedback import Sent, form_endpoint, form_or_trouble, seats_form
from pages.web import script
from pages.web.host_view import host_view, seats_here
from pages.web.seat_view import seat_view
from pages.web.table_page import in_table_frame
from pages.web.views import View
from schema.problems import Refused

# No request is held longer, since another process wakes nobody, and Ctrl+C waits for every request.
HOLD_SECONDS = 3
MOST_BYTES = 4 * 1024 * 1024  # a note with its photo
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "img-src data: blob:; connect-src 'self'; frame-ancestors 'none'",
}
_WRONG_LINK = "This link opens no seat. Ask the host for a new one."
_NO_DATABASE = "Playtrace can't use its database just now. Tell the host."

Look = Callable[[Request, Order | None, Table], View | None]


def _seat_opened(request: Request, table: Table) -> int | None:
    if not os.environ.get(CODE_VARIABLE, "").strip() or table.snapshot.session.details.archived:
        return None
    key = request.path_params["key"].encode(errors="replace")
    holders = enumerate(table.holders)
    return next((seat for seat, holder in holders if secrets.compare_digest(holder.key.encode(), key)), None)


def _as_a_seat(request: Request, order: Order | None, table: Table) -> View | None:
    if (seat := _seat_opened(request, table)) is None:
        return None
    refusal = _obey(order, table, [seat], is_host=False)
    return seat_view(table, seat) | {"refusal": refusal}


def _as_the_host(request: Request, order: Order | None, table: Table) -> View:
    refusal, query = _obey(order, table, seats_here(table), is_host=True), request.query_params
    shown = next((seat for seat in seats_here(table) if str(seat) == query.get("seat")), NOBODY)
    return host_view(table, shown, _site(request), hides_hands="open" not in query) | {"refusal": refusal}


def _obey(order: Order | None, table: Table, own_seats: list[int], *, is_host: bool) -> str:
    """Carry out an order and return why not, if not. With no order, somebody watches, so bots may move."""
    try:
        if order:
            carry_out(order, table, own_seats, is_host=is_host)
        else:
            table.let_bots_move()
    except StorageError:
        raise
    except Refused as refused:
        table.reload()
        return refused.reasons
    return ""


def _site(request: Request) -> str:
    """Return the address that seats' links begin with. With no access code there are no links."""
    if not os.environ.get(CODE_VARIABLE, "").strip():
        return ""
    address = urlsplit(os.environ.get(PUBLIC_VARIABLE) or os.environ.get(LINK_VARIABLE) or str(request.url))
    return f"{address.scheme}://{address.netloc}"


def _looked_at(request: Request, look: Look, order: Order | None) -> tuple[View | None, float | None]:
    """Return a view, with a stamp that changes only when it does, and the seconds until a bot is due."""

    def work(table: Table) -> tuple[View | None, float | None]:
        if view := look(request, order, table):
            shown = json.dumps(view | {"refusal": ""}).encode()
            view["stamp"] = hashlib.sha256(shown).hexdigest()[:16]
        return view, table.seconds_until_a_bot_moves()

    return table_for(open_database(), request.path_params["session"]).use(work)


async def _line(look: Look, request: Request) -> Response:
    """Take an order and answer at once, or else wait until the view is another than was `seen`."""
    order, until = None, time.monotonic() + HOLD_SECONDS
    try:
        if request.method == "POST":
            order = Order.model_validate_json(await body_of(request, MOST_BYTES) or b"")
        with listening_to(request.path_params["session"]) as written:
            while True:
                written.clear()
                view, pause = await run_in_threadpool(_looked_at, request, look, order)
                if not view:
                    return _trouble(_WRONG_LINK, 404)
                if order or view["stamp"] != request.query_params.get("seen"):
                    return JSONResponse(view, headers=_HEADERS)
                if (left := until - time.monotonic()) <= 0:
                    return Response(status_code=204, headers=_HEADERS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(written.wait(), left if pause is None else min(left, pause))
    except ValidationError:
        return _trouble("That did not arrive whole, or is too long. Try again.", 400)
    except StorageError as error:  # its own words name files, which are not for guests
        return _trouble(error.reasons if look is _as_the_host else _NO_DATABASE, 503)
    except Refused as refused:
        return _trouble(refused.reasons if look is _as_the_host else _WRONG_LINK, 404)


def _trouble(message: str, status: int) -> Response:
    return JSONResponse({"trouble": message}, status, _HEADERS)


@cache
def _page_text() -> str:
    return in_table_frame("server/table", "seat", build="", script=script("seat/page.js"))


def _page(request: Request) -> Response:
    """Serve the seat's page. It is the same for every link, and holds nothing of any game."""
    if not os.environ.get(CODE_VARIABLE, "").strip():
        return Response(status_code=404)
    return HTMLResponse(_page_text(), headers=_HEADERS)


def _feedback(request: Request, sent: Sent) -> Response:
    def open_form() -> Response | None:
        table = table_for(open_database(), request.path_params["session"])
        if (seat := table.use(partial(_seat_opened, request))) is None:
            return None
        link = request.url.path.removesuffix("/feedback")
        return seats_form(table.live, seat, link, request.query_params, sent)

    return form_or_trouble(open_form, _WRONG_LINK)


SEAT_ROUTES = [
    Route("/api/play/{session}", partial(_line, _as_the_host), methods=["GET", "POST"]),
    Route("/seat/{session}/{key}", _page),
    Route("/seat/{session}/{key}/view", partial(_line, _as_a_seat), methods=["GET", "POST"]),
    Route("/seat/{session}/{key}/feedback", form_endpoint(_feedback), methods=["GET", "POST"]),
]
