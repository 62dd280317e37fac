"""The tap board's and the replay's line to the log. It is not a public interface."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.replay import Replay
from logs.db.notifier import listening_to
from logs.design.photos import photo_of, photos_in
from logs.disk import StorageError
from logs.lab.adviser import ADVISER
from logs.lab.results import worked_out_for
from logs.live import LiveSession, live_session
from logs.live.entry_checks import RuleBreak
from logs.live.parcels import preview
from logs.live.snapshot import Snapshot
from logs.sessions.store import UnknownSession
from logs.transfer.deliveries import Delivery, deliver
from logs.transfer.opening import open_database
from pages.server.bodies import body_of
from pages.web.change_view import changes_view, switch_view
from pages.web.table_page import table_page
from pages.web.table_view import drawn_card, table_view, tree_view
from pages.web.views import View, replay_view
from pages.web.vocabulary import vocabulary_view
from schema.problems import Refused
from schema.wording import in_one_line

HOLD_SECONDS = 1  # another process wakes nobody, so its entries show only after this
MOST_ANSWERS = 1000
MOST_BYTES = 16 * 1024 * 1024

_FACE_DOWN_VIEWS = WeakKeyDictionary[Replay, View]()


def _table_view(_: LiveSession, snapshot: Snapshot, show: str) -> View:
    """Work a table's view out once for all its phones. Each entry makes a new replay."""
    if show:
        return table_view(snapshot, show)
    if snapshot.replay not in _FACE_DOWN_VIEWS:
        _FACE_DOWN_VIEWS[snapshot.replay] = table_view(snapshot)
    return _FACE_DOWN_VIEWS[snapshot.replay]


_VIEWS: dict[str, Callable[[LiveSession, Snapshot, str], View]] = {
    "table": _table_view,
    "replay": lambda live, now, show: replay_view(
        now.session,
        now.replay,
        *worked_out_for(live.database, now.session, now.replay),
        photos=photos_in(live.database, now.session),
        show=show,
    ),
}


def exchange(
    live: LiveSession, view: str, seen: str, body: bytes | None, show: str = "", news: Snapshot | None = None
) -> dict[str, Any]:
    """Take an entry if there is one, and give the view if it is newer than `seen`. `news` saves a read."""
    answer: dict[str, Any] = {}
    try:
        try:
            snapshot = (news or live.current()) if body is None else _submit(live, body)
        except (StorageError, UnknownSession):
            raise
        except Refused as refused:
            problem = "rule" if isinstance(refused, RuleBreak) else "refused"
            answer, snapshot = {"problem": problem, "message": refused.reasons}, live.current()
        if body is not None or str(snapshot.seq) != seen:
            answer["view"] = _VIEWS[view](live, snapshot, show)
    except Refused as refused:
        return {"trouble": refused.reasons}  # the entry waits in the browser and is sent again
    return answer


def _submit(live: LiveSession, body: bytes) -> Snapshot:
    try:
        delivery = Delivery.model_validate(json.loads(body))
    except ValidationError as error:
        raise Refused(f"Not saved. {in_one_line(error)}") from None
    except (ValueError, RecursionError):
        raise Refused("Not saved. The entry did not arrive whole. Enter it again.") from None
    return deliver(live, delivery)


async def _photo(request: Request) -> Response:
    with suppress(Refused):
        if jpeg := await run_in_threadpool(photo_of, open_database(), request.path_params["entry"]):
            return Response(
                jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"}
            )
    return Response(status_code=404)


async def _wait_for_news(live: LiveSession, seen: str) -> Snapshot | None:
    """Return the session once this process has more of it than was `seen`, or None after a while.

    Only then is the database asked, since under busy tables its stamp is never the same twice.
    """
    with listening_to(live.id) as written, suppress(TimeoutError):
        if not live.latest or not (seen.isascii() and seen.isdigit() and len(seen) < 9):
            return None
        async with asyncio.timeout(HOLD_SECONDS):
            while live.latest.seq == int(seen):
                await written.wait()
                written.clear()
        return live.latest if live.latest.seq > int(seen) else None
    return None


async def _endpoint(request: Request) -> Response:
    if request.path_params["view"] not in _VIEWS:
        return Response(status_code=404)
    body = None
    if request.method == "POST" and (body := await body_of(request, MOST_BYTES)) is None:
        return Response(status_code=413)
    live, query = live_session(open_database(), request.path_params["session"]), request.query_params
    seen, show = query.get("seen", ""), query.get("show", "")
    news = await _wait_for_news(live, seen) if body is None and "wait" in query else None
    answer = await run_in_threadpool(exchange, live, request.path_params["view"], seen, body, show, news)
    # By these a page corrects its clock, and learns that it is from before an upgrade.
    headers = {"Playtrace-Time": f"{time.time() * 1000:.0f}", "Playtrace-Build": table_page().build}
    if not answer:
        return Response(status_code=204, headers=headers)
    return Response(to_json(answer), headers=headers, media_type="application/json")  # quicker than `json`


def _consulting(answer: Callable[[Snapshot, str], View]) -> Callable[[Request], Awaitable[Response]]:
    """Make an endpoint that looks at a session, and at the `text` in its query."""

    def consult(request: Request) -> View | None:
        try:
            snapshot = live_session(open_database(), request.path_params["session"]).current()
        except Refused:
            return None
        return answer(snapshot, request.query_params.get("text", ""))

    async def endpoint(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(consult, request))

    return endpoint


class Asking(BaseModel):
    seat: int
    offer: str
    answers: Annotated[list[str], Field(max_length=MOST_ANSWERS)]
    show: str = ""
    by_chance: bool = False  # for a card, in place of the questions that follow


def _answer(session_id: str, query: str) -> View | str | None:
    try:
        asking = Asking.model_validate_json(query)
        replay = live_session(open_database(), session_id).current().replay
        if asking.by_chance:
            return drawn_card(replay, asking.seat, asking.offer, asking.answers)
        return tree_view(replay, asking.show, asking.seat, asking.offer, asking.answers)
    except (ValidationError, Refused):
        return None


async def _ask(request: Request) -> Response:
    return JSONResponse(
        await run_in_threadpool(_answer, request.path_params["session"], request.query_params.get("q", ""))
    )


def _advice(session_id: str, step: str, *, onward: bool) -> View:
    try:
        session, _, replay = live_session(open_database(), session_id).current()
        if not (step.isascii() and step.isdigit() and len(step) < 9 and int(step) < len(replay.steps)):
            raise Refused("The session no longer has this step. Reload the page.")
        found, decisions = ADVISER.ask(session, replay, int(step), onward=onward)
    except Refused as refused:
        return {"trouble": refused.reasons}
    return {"step": found, "decisions": [advice.model_dump() for advice in decisions]}


async def _what_else(request: Request) -> Response:
    query = request.query_params
    return JSONResponse(
        await run_in_threadpool(
            _advice, request.path_params["session"], query.get("step", ""), onward="onward" in query
        )
    )


ROUTES = [
    Route("/api/photos/{entry}", _photo),
    Route("/api/sessions/{session}/what-else", _what_else),
    Route("/api/sessions/{session}/ask", _ask),
    Route("/api/sessions/{session}/line", _consulting(lambda now, text: preview(now, text)._asdict())),
    Route("/api/sessions/{session}/vocabulary", _consulting(lambda now, _: vocabulary_view(now.replay))),
    Route("/api/sessions/{session}/changes", _consulting(lambda now, _: changes_view(open_database(), now))),
    Route(
        "/api/sessions/{session}/switch",
        _consulting(lambda now, text: switch_view(open_database(), now, text)),
    ),
    Route("/api/sessions/{session}/{view}", _endpoint, methods=["GET", "POST"]),
]
