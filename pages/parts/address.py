"""What a page shows lives in its address, so that a reload or a link brings it back."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from logs.db.database import Database
from logs.live import LiveSession, live_session
from logs.sessions.queries import list_sessions
from logs.transfer.opening import open_database
from pages.parts.desk import desk
from pages.parts.game.chosen import chosen_game, name_in_hand
from pages.parts.text import plain

T = TypeVar("T")
RECENT_SESSIONS = 50
# Streamlit keeps the old date, in red, for one outside its bounds. So there are none.
ANY_DATE: dict[str, Any] = {"min_value": dt.date.min, "max_value": dt.date.max}


def database() -> Database:
    return open_database()


def open_live(session_id: str) -> LiveSession:
    live = live_session(database(), session_id)
    live.current()  # refuses an unknown id
    st.session_state["last_session"] = session_id
    return live


def choose_session() -> LiveSession:
    """Return the session in the address, or else the one last looked at, or else the newest."""
    listed = list_sessions(
        database(), game=(game := chosen_game()).keys, archived=False, limit=RECENT_SESSIONS
    )
    recent = {session["id"]: session["title"] for session in listed}
    last = st.session_state.get("last_session")
    wanted = st.query_params.get("session") or (last if last in recent else next(iter(recent), None))
    if wanted is None:
        st.info(plain(f"{game.name} has no session to show."))
        link("record", "Record one")
        link("files", "Import a sheet")
        st.stop()
    live = open_live(wanted)
    titles = {wanted: live.current().session.details.title, **recent}
    if st.query_params.get("session") != wanted:
        st.query_params["session"] = wanted

    dates = {wanted: live.current().session.details.date} | {s["id"]: s["date"] for s in listed}
    labels = _told_apart(_told_apart(titles, dates), {id_: id_ for id_ in titles})
    st.selectbox(
        "Session",
        list(titles),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        width=340,
        **in_address("session", wanted, drops=["step", "run", "under", "tracks"]),
    )
    return live


def _told_apart(labels: Mapping[str, str], by: Mapping[str, object]) -> dict[str, str]:
    times = Counter(labels.values())
    return {
        id_: f"{label} ({by[id_]})" if by[id_] and (times[label] > 1 or not label) else label
        for id_, label in labels.items()
    }


def in_address(
    name: str, value: Any, written: Callable[[Any], object] = lambda value: value, drops: Sequence[str] = ()
) -> dict[str, Any]:
    """Return the arguments that make a widget show `value` and write its changes to the address."""
    # When a link changes the value, the widget gets a new key. Or the browser's next message, such as
    # the text that was typed before the tap, would report the old value, and that would undo the link.
    counter = f"address-{name}-changes"
    changes = st.session_state.get(counter, 0)
    if st.session_state.get(f"address-{name}-{changes}", value) != value:
        changes = st.session_state[counter] = changes + 1
    key = f"address-{name}-{changes}"
    st.session_state[key] = value
    return {
        "key": key,
        "on_change": lambda: set_address(**{name: written(st.session_state[key])}, **dict.fromkeys(drops)),
    }


def set_address(**changes: object) -> None:
    """Change the address, as one step for the Back button. A value of None takes its name out."""
    query = {**st.query_params.to_dict(), **changes}
    if not query.keys() & {"game", "session", "rules"} and (name := name_in_hand()):
        query["game"] = name  # or a reload would follow another tab to its game
    st.query_params.from_dict({name: str(value) for name, value in query.items() if value is not None})


def keep_in_address(**values: object) -> None:
    """Write what the page chose by default into the address, so that a link shows the same later."""
    if any(st.query_params.get(name) != str(value) for name, value in values.items()):
        set_address(**values)


def from_address(name: str, options: Iterable[T], default: T) -> T:
    return next((option for option in options if str(option) == st.query_params.get(name)), default)


def date_in_address(name: str) -> dt.date | None:
    try:
        return dt.date.fromisoformat(st.query_params.get(name, ""))
    except ValueError:
        return None


def date_input(label: str, drops: Sequence[str] = ()) -> dt.date | None:
    date = date_in_address(name := label.lower())
    st.date_input(label, None, **ANY_DATE, **in_address(name, date, drops=drops))
    return date


def choose_view(views: Mapping[str, str]) -> str:
    """Offer a page's views, and return the chosen one's name, which is kept in the address."""
    view = from_address("view", views, next(iter(views)))
    st.container(key="address-view", width="content").segmented_control(
        "View",
        list(views),
        format_func=views.__getitem__,
        required=True,
        label_visibility="collapsed",
        **in_address("view", view, drops=["run"]),
    )
    return view


def step_in_address(last: int) -> int | None:
    if (text := st.query_params.get("step")) is None:
        return None
    if text.isascii() and text.isdigit() and len(text) < 9 and int(text) <= last:
        return int(text)
    st.warning(f"The link names a step that this session doesn't have. Its steps run from 0 to {last}.")
    return last if text.isdigit() else None


def link(page: str, label: str, /, **query: object) -> None:
    st.page_link(
        f"pages/{page}.py",
        label=f":blue[{label}]",
        query_params={key: str(value) for key, value in query.items()},
    )


def go(page: str, /, **query: object) -> None:
    desk().screens += 1
    st.switch_page(f"pages/{page}.py", query_params={key: str(value) for key, value in query.items()})
