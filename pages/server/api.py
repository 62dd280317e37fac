"""The tap board's and the replay's line to the log. It is not a public interface."""

import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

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
from pages.web.table_page import table_page
from pages.web.table_view import drawn_card, table_view, tree_view
from pages.web.views import View, replay_view
from pages.web.vocabulary import vocabulary_view
from schema.problems import Refused
from schema.wording import in_one_line

MOST_ANSWERS = 1000
MOST_BYTES = 16 * 1024 * 1024


_VIEWS: dict[str, Callable[[LiveSession, Snapshot, str], View]] = {
    "table": lambda _, snapshot, show: table_view(snapshot, show),
    "replay": lambda live, now, show: replay_view(
        now.session,
        now.replay,
        *worked_out_for(live.database, now.session, now.replay),
        photos=photos_in(live.database, now.session),
        show=show,
    ),
}


def exchange(session_id: str, view: str, seen: str, body: bytes | None, show: str = "") -> dict[str, Any]:
    """Take an entry if there is one, and give the view if it is newer than `seen`."""
    live = live_session(open_database(), session_id)
    answer: dict[str, Any] = {}
    try:
        try:
            snapshot = live.current() if body is None else _submit(live, body)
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


async def _endpoint(request: Request) -> Response:
    if request.path_params["view"] not in _VIEWS:
        return Response(status_code=404)
    body = None
    if request.method == "POST" and (body := await body_of(request, MOST_BYTES)) is None:
        return Response(status_code=413)
    answer = await run_in_threadpool(
        exchange,
        request.path_params["session"],
        request.path_params["view"],
        request.query_params.get("seen", ""),
        body,
        request.query_params.get("show", ""),
    )
    # By these a page corrects its clock, and learns that it is from before an upgrade.
    headers = {"Playtrace-Time": f"{time.time() * 1000:.0f}", "Playtrace-Build": table_page().build}
    return JSONResponse(answer, headers=headers) if answer else Response(status_code=204, headers=headers)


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
    Route("/api/sessions/{session}/{view}", _endpoint, methods=["GET", "POST"]),
]
