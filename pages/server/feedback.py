"""/feedback: one session's form. The gate lets anybody by, so the link's key is checked here."""

from collections.abc import Mapping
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


def form_address(live: LiveSession) -> str:
    return _address(live.id, form_key(live.database, live.id))


def _address(session_id: str, key: str) -> str:
    return f"{FEEDBACK_PATH}?{urlencode({'session': session_id, 'key': key})}"


async def _endpoint(request: Request) -> Response:
    sent = None
    if request.method == "POST":
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                return _reply(feedback_page(trouble=_TOO_LONG), 413)
        sent = dict(parse_qsl(body.decode(errors="replace")))
    return await run_in_threadpool(respond, request.query_params, sent, device_in(request.cookies))


def respond(query: Mapping[str, str], sent: Mapping[str, str] | None, device: str | None) -> Response:
    session_id, key = query.get("session", ""), query.get("key", "")
    try:
        if not (opened := session_opened_by(database := open_database(), session_id, key)):
            return _reply(feedback_page(trouble=_WRONG_LINK), 404)
        return _form(live_session(database, opened), _address(session_id, key), query, sent, device)
    except StorageError:  # its own words name files, which are not for guests
        return _reply(feedback_page(trouble=_NO_DATABASE), 503)
    except Refused:
        return _reply(feedback_page(trouble=_WRONG_LINK), 404)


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
    form = AnswerForm(session.details.title, here, replay.players, waiting, questions, sent or {})

    if sent is not None:
        fields = {field_of(question): question for question in questions}
        try:
            if sent.keys() - {"player", *fields}:
                raise Refused("The questions have just been changed. Look over your answers.")
            answers = {
                question: sent.get(name, "").replace("\r\n", "\n") for name, question in fields.items()
            }
            counts = store_answers(live, sent.get("player", ""), answers, None if passed else device)
        except StorageError:
            return _reply(feedback_page(form, trouble=f"Not saved. {_NO_DATABASE}"), 503)
        except Refused as refused:
            return _reply(feedback_page(form, trouble=f"Not saved. {refused.reasons}"), 422)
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


FEEDBACK_ROUTE = Route(FEEDBACK_PATH, _endpoint, methods=["GET", "POST"])
