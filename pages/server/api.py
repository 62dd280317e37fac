"""The tap board's and the replay's line to the log. It is not a public interface."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from logs.disk import StorageError
from logs.lab.adviser import ADVISER
from logs.lab.results import worked_out_for
from logs.live import LiveSession, live_session
from logs.live.entry_checks import RuleBreak
from logs.live.snapshot import Snapshot
from logs.sessions.store import UnknownSession
from logs.transfer.opening import open_database
from pages.web.views import View, replay_view, table_view, tree_view
from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refused
from schema.session import Entry
from schema.wording import in_one_line

MOST_ANSWERS = 1000


class Submission(BaseModel):
    entry: Entry
    seen: NonNegativeInt | None  # how many entries the screen showed; None for a remark
    anyway: bool = False


_VIEWS: dict[str, Callable[[LiveSession, Snapshot], View]] = {
    "table": lambda _, snapshot: table_view(snapshot),
    "replay": lambda live, now: replay_view(
        now.session, now.replay, *worked_out_for(live.database, now.session, now.replay)
    ),
}


def exchange(session_id: str, view: str, seen: str, body: bytes | None) -> dict[str, Any]:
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
            answer["view"] = _VIEWS[view](live, snapshot)
    except Refused as refused:
        return {"trouble": refused.reasons}  # the entry waits in the browser and is sent again
    return answer


def _submit(live: LiveSession, body: bytes) -> Snapshot:
    try:
        submission = Submission.model_validate_json(body)
    except ValidationError as error:
        raise Refused(f"Not saved. {in_one_line(error)}") from None
    return live.submit([submission.entry], submission.seen, anyway=submission.anyway)


async def _endpoint(request: Request) -> Response:
    if request.path_params["view"] not in _VIEWS:
        return Response(status_code=404)
    body = None
    if request.method == "POST":
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_RULESET_BYTES:
                return Response(status_code=413)
    answer = await run_in_threadpool(
        exchange,
        request.path_params["session"],
        request.path_params["view"],
        request.query_params.get("seen", ""),
        body,
    )
    return JSONResponse(answer) if answer else Response(status_code=204)


class Asking(BaseModel):
    seat: int
    offer: str
    answers: Annotated[list[str], Field(max_length=MOST_ANSWERS)]


def _tree(session_id: str, query: str) -> View | None:
    try:
        asking = Asking.model_validate_json(query)
        return tree_view(
            live_session(open_database(), session_id).current(), asking.seat, asking.offer, asking.answers
        )
    except (ValidationError, Refused):
        return None


async def _ask(request: Request) -> Response:
    return JSONResponse(
        await run_in_threadpool(_tree, request.path_params["session"], request.query_params.get("q", ""))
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
    Route("/api/sessions/{session}/what-else", _what_else),
    Route("/api/sessions/{session}/ask", _ask),
    Route("/api/sessions/{session}/{view}", _endpoint, methods=["GET", "POST"]),
]
