"""/feedback: one session's form. The gate lets anybody by, so the link's key is checked here."""

from collections.abc import Awaitable, Callable, Mapping
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from logs.design.feedback_form import questions_for, store_answers, yet_to_answer
from logs.design.feedback_links import form_key, session_opened_by
from logs.disk import StorageError
from logs.live import LiveSession, live_session
from logs.transfer.opening import open_database
from pages.server.access import FEEDBACK_PATH
from pages.server.bodies import body_of
from pages.server.device import device_in
from pages.templates import Link
from pages.web.feedback_page import AnswerForm, Thanks, feedback_page, field_of
from schema.problems import Refused

MOST_BYTES = 1024 * 1024
RECORDER = "recorder"
_HEADERS = {
    "Cache-Control": "no-store",  # Back must not show the next player what the last one wrote
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
}
_WRONG_LINK = "This link opens no form. Scan the QR code on the session's Finish view again."
_NO_DATABASE = "Playtrace can't use its database just now. Tell the host, and try again."
_TOO_LONG = "These answers are too long. Go back and shorten them."

Sent = dict[str, str] | None  # a form's fields, unless it is only asked for


def form_address(live: LiveSession) -> str:
    return _address(live.id, form_key(live.database, live.id))


def _address(session_id: str, key: str) -> str:
    return f"{FEEDBACK_PATH}?{urlencode({'session': session_id, 'key': key})}"


def form_endpoint(answer: Callable[[Request, Sent], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        sent = None
        if request.method == "POST":
            if (body := await body_of(request, MOST_BYTES)) is None:
                return _reply(feedback_page(trouble=_TOO_LONG), 413)
            sent = dict(parse_qsl(body.decode(errors="replace")))
        return await run_in_threadpool(answer, request, sent)

    return endpoint


def form_or_trouble(open_form: Callable[[], Response | None], wrong_link: str) -> Response:
    """Return the form that a link opens, or a page that says why it opens none."""
    try:
        form = open_form()
    except StorageError:  # its own words name files, which are not for guests
        return _reply(feedback_page(trouble=_NO_DATABASE), 503)
    except Refused:
        form = None
    return form or _reply(feedback_page(trouble=wrong_link), 404)


def respond(query: Mapping[str, str], sent: Mapping[str, str] | None, device: str | None) -> Response:
    session_id, key = query.get("session", ""), query.get("key", "")

    def open_form() -> Response | None:
        if not (opened := session_opened_by(database := open_database(), session_id, key)):
            return None
        return _form(live_session(database, opened), _address(session_id, key), query, sent, device)

    return form_or_trouble(open_form, _WRONG_LINK)


def seats_form(live: LiveSession, seat: int, link: str, query: Mapping[str, str], sent: Sent) -> Response:
    """Return the form of a seat in a game that is played. It answers under that player's name alone."""
    session, _, replay = live.current()
    player, here, waiting = replay.players[seat], f"{link}/feedback", yet_to_answer(replay)
    typed = {**(sent or {}), "player": player}
    form = AnswerForm(session.details.title, here, [player], waiting, questions_for(live), typed)
    back = Link("Back to the game", link)
    if sent is not None:
        counts = _save(live, form, f"seat {seat}")
        if isinstance(counts, Response):
            return counts
        return RedirectResponse(f"{here}?{'thanks' if counts else 'beside'}=yes", 303, _HEADERS)
    if query.keys() & {"thanks", "beside"}:
        return _reply(feedback_page(thanks=Thanks(player, waiting, "beside" in query), way_on=back))
    return _reply(feedback_page(form, way_on=back))


def _save(live: LiveSession, form: AnswerForm, device: str | None) -> bool | Response:
    """Store what was typed and return whether it counts, or else return the form again with the reason."""
    fields, sent = {field_of(question): question for question in form.questions}, form.typed
    try:
        if sent.keys() - {"player", *fields}:
            raise Refused("The questions have just been changed. Look over your answers.")
        answers = {question: sent.get(name, "").replace("\r\n", "\n") for name, question in fields.items()}
        return store_answers(live, sent.get("player", ""), answers, device)
    except StorageError:
        return _reply(feedback_page(form, trouble=f"Not saved. {_NO_DATABASE}"), 503)
    except Refused as refused:
        return _reply(feedback_page(form, trouble=f"Not saved. {refused.reasons}"), 422)


def _form(
    live: LiveSession,
    address: str,
    query: Mapping[str, str],
    sent: Mapping[str, str] | None,
    device: str | None,
) -> Response:
    session, _, replay = live.current()
    questions, waiting = questions_for(live), yet_to_answer(replay)
    passed = query.get("passed")  # whose phone goes round
    here = f"{address}&{urlencode({'passed': passed})}" if passed else address
    people = [name for name in replay.players if name not in replay.bots]
    form = AnswerForm(session.details.title, here, people, waiting, questions, sent or {})

    if sent is not None:
        counts = _save(live, form, None if passed else device)
        if isinstance(counts, Response):
            return counts
        outcome = {"thanks": sent["player"]} if counts else {"thanks": sent["player"], "beside": "yes"}
        return RedirectResponse(f"{here}&{urlencode(outcome)}", 303, _HEADERS)
    if (player := query.get("thanks", "")) not in replay.players:
        return _reply(feedback_page(form))
    thanks = Thanks(player, waiting, is_a_second_set="beside" in query)
    if passed and waiting:
        return _reply(feedback_page(form, thanks=thanks))
    if passed == RECORDER:
        way_on = Link("Back to the session", f"/record?{urlencode({'session': live.id, 'view': 'finish'})}")
    elif waiting:
        way_on = Link("Pass this phone on", f"{address}&passed=player")
    else:
        way_on = Link("Change an answer", address)
    return _reply(feedback_page(thanks=thanks, way_on=way_on))


def _reply(page: str, status: int = 200) -> Response:
    return HTMLResponse(page, status, _HEADERS)


FEEDBACK_ROUTE = Route(
    FEEDBACK_PATH,
    form_endpoint(lambda request, sent: respond(request.query_params, sent, device_in(request.cookies))),
    methods=["GET", "POST"],
)
