"""What a page shows lives in its address, so that a reload or a link brings it back."""

from collections.abc import Mapping

import streamlit as st

from logs.database import Database
from logs.live import LiveSession, live_session
from logs.migrations import default_path, open_database
from logs.queries import list_sessions
from schema.problems import Refused

RECENT_SESSIONS = 50


def database() -> Database:
    return open_database(default_path())


def open_live(session_id: str) -> LiveSession:
    live = live_session(default_path(), session_id)
    live.current()  # refuses an unknown id
    st.session_state["last_session"] = session_id
    return live


def choose_session() -> LiveSession:
    """The session in the address; failing that, the one last looked at, or the newest."""
    recent = {
        session["id"]: session["title"]
        for session in list_sessions(database(), archived=False, limit=RECENT_SESSIONS)
    }
    wanted = (
        st.query_params.get("session") or st.session_state.get("last_session") or next(iter(recent), None)
    )
    if wanted is None:
        raise Refused("Every session is archived. Bring one back, or record a new one.")
    live = open_live(wanted)
    titles = {wanted: live.current().session.details.title, **recent}
    if st.query_params.get("session") != wanted:
        st.query_params["session"] = wanted

    def switch() -> None:
        st.query_params["session"] = st.session_state[key]
        st.query_params.pop("step", None)

    key = f"session-{wanted}"
    st.session_state[key] = wanted
    shared = {title for title in titles.values() if [*titles.values()].count(title) > 1}
    labels = {
        id_: f"{title} ({id_})" if title in shared or not title else title for id_, title in titles.items()
    }
    st.selectbox(
        "Session",
        list(titles),
        format_func=labels.__getitem__,
        key=key,
        on_change=switch,
        label_visibility="collapsed",
        width=340,
    )
    return live


def choose_view(views: Mapping[str, str]) -> str:
    """One of a page's views, by its name in the address."""
    wanted = st.query_params.get("view", "")
    key = f"view-{'-'.join(views)}"
    st.session_state[key] = view = wanted if wanted in views else next(iter(views))
    st.segmented_control(
        "View",
        list(views),
        format_func=views.__getitem__,
        key=key,
        required=True,
        label_visibility="collapsed",
        on_change=lambda: st.query_params.update(view=st.session_state[key]),
    )
    return view


def step_in_address(last: int) -> int | None:
    if (text := st.query_params.get("step")) is None:
        return None
    if text.isascii() and text.isdigit() and len(text) < 9 and int(text) <= last:
        return int(text)
    st.warning(f"The link names a step that this session doesn't have. Its steps run from 0 to {last}.")
    return last if text.isdigit() else None


def link(page: str, label: str, **query: object) -> None:
    st.page_link(
        f"pages/{page}.py",
        label=f":blue[{label}]",
        query_params={key: str(value) for key, value in query.items()},
    )


def go(page: str, **query: object) -> None:
    st.switch_page(f"pages/{page}.py", query_params={key: str(value) for key, value in query.items()})
