"""/table: the tap board as a page of its own, which a browser keeps so that it opens offline."""

import gzip
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from logs.live import live_session
from logs.sessions.queries import list_sessions
from logs.transfer.opening import open_database
from pages.server.access import TABLE_PATH
from pages.web.table_page import plain_page, table_page
from schema.problems import Refused

MOST_SESSIONS = 200
_KEPT = "private, max-age=31536000, immutable"


def _table(request: Request) -> Response:
    try:
        if not (session_id := request.query_params.get("session")):
            return _never_kept(_sessions_in_progress())
        live_session(open_database(), session_id).current()
    except Refused as refused:
        way_on = f'<p><a href="{TABLE_PATH}">The sessions in progress</a></p>'
        return _never_kept(f'<p role="alert">{escape(refused.reasons)}</p>{way_on}', 404)
    # The page holds no view of the session, so a kept copy can't show an old one.
    html, headers = table_page().html, {"Cache-Control": _KEPT}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return HTMLResponse(html, headers=headers)
    return HTMLResponse(gzip.compress(html.encode(), 6), headers=headers | {"Content-Encoding": "gzip"})


def _sessions_in_progress() -> str:
    links = "".join(
        f'<a class="button" href="{TABLE_PATH}?session={session["id"]}">'
        f"{escape(session['title'] or 'Untitled')}"
        f"<small>{escape(', '.join(session['players']))} · {escape(session['rules_name'])}</small></a>"
        for session in list_sessions(open_database(), archived=False, limit=MOST_SESSIONS)
        if session["status"] == "in progress"
    )
    heading = "Sessions in progress" if links else "No session is in progress"
    return f'<h3>{heading}</h3>{links}<p><a href="/record">Start a session</a></p>'


def _never_kept(body: str, status: int = 200) -> Response:
    return HTMLResponse(plain_page(body), status, {"Cache-Control": "no-store"})


TABLE_ROUTE = Route(TABLE_PATH, _table)
