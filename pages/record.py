"""Record: start a session, or enter its turns."""

import streamlit as st

from engine.rulesets import name_of, thaw
from logs.formats.exporting import bots_label
from logs.live import LiveSession
from logs.play.store import played_among
from logs.sessions.catalog import as_named_here
from pages.parts import components
from pages.parts.address import choose_view, link, open_live
from pages.parts.desk import desk
from pages.parts.record.finish import finish
from pages.parts.record.goal import ask_about_the_goal
from pages.parts.record.log_editor import log_editor
from pages.parts.record.new_session import new_session
from pages.parts.record.saving import Screen
from pages.parts.record.turn_form import turn_forms
from pages.parts.sharing import share_button
from pages.web.table_view import log_view, table_view


def record(live: LiveSession) -> None:
    snapshot = live.current()
    with st.container(horizontal=True, vertical_alignment="center"):
        view = choose_view({"board": "Board", "forms": "Forms", "fix": "Fix", "finish": "Finish"})
        share_button(live.id)
        if played_among(live.database, [live.id]):
            link("play", "Back to the game", session=live.id)
    own = {"own": [*desk().gestures]}
    if view == "board":
        components.recorder(table_view(snapshot) | own)
        if snapshot.replay.status == "in progress":  # after that, the board itself leads on
            with st.container(horizontal=True):
                link("dashboard", "See the charts", session=live.id)
                if snapshot.replay.game.referee.takes_newcomers:
                    link("record", "Somebody joins or leaves", session=live.id, view="forms", open="table")
        st.caption(
            f"[The table's page](/table?session={live.id}) is this board alone. It records offline too."
        )
    else:
        screen = Screen(live)
        components.changes(log_view(screen.snapshot) | own)
        if view == "finish":
            ask_about_the_goal(snapshot.session)
        {"forms": turn_forms, "fix": log_editor, "finish": finish}[view](screen)
        screen.follow_other_devices()
    session = as_named_here(live.database, snapshot.session)
    about = f"{session.details.title} · {name_of(thaw(session.rules))}"
    label = bots_label(session, snapshot.replay).lower()
    st.text(f"{about} · {label}" if label else about)


if "session" in st.query_params:
    record(open_live(st.query_params["session"]))
else:
    new_session()
