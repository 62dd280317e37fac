"""/table: the tap board as a page of its own, which a browser keeps so that it opens offline."""

import gzip

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from logs.db.database import Fields
from logs.live import live_session
from logs.sessions.queries import list_sessions
from logs.transfer.opening import open_database
from pages.server.access import TABLE_PATH
from pages.web.table_page import in_table_frame, table_page
from schema.problems import Refused

MOST_SESSIONS = 200
_KEPT = "private, max-age=31536000, immutable"


def _table(request: Request) -> Response:
    try:
        if not (session_id := request.query_params.get("session")):
            return _never_kept("server/table_sessions", 200, sessions=_sessions_in_progress())
        live_session(open_database(), session_id).current()
    except Refused as refused:
        return _never_kept("server/table_refused", 404, reasons=refused.reasons)
    # The page holds no view of the session, so a kept copy can't show an old one.
    html, headers = table_page().html, {"Cache-Control": _KEPT}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return HTMLResponse(html, headers=headers)
    return HTMLResponse(gzip.compress(html.encode(), 6), headers=headers | {"Content-Encoding": "gzip"})


def _sessions_in_progress() -> list[Fields]:
    latest = list_sessions(open_database(), archived=False, limit=MOST_SESSIONS)
    return [session for session in latest if session["status"] == "in progress"]


def _never_kept(template: str, status: int, **values: object) -> Response:
    page = in_table_frame(template, table_path=TABLE_PATH, **values)
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


TABLE_ROUTE = Route(TABLE_PATH, _table)
