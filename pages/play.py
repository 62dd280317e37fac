"""Play: start a game against bots or on several devices, or take the host's seat in one."""

import streamlit as st

from logs.formats.exporting import byline
from logs.live import LiveSession
from logs.play.store import played_among
from logs.sessions.catalog import as_named_here
from pages.parts import components
from pages.parts.address import database, link, open_live
from pages.parts.play.new_table import new_table, play_on
from pages.parts.text import plain
from pages.server.feedback import form_address


def host(live: LiveSession) -> None:
    components.seat({"session": live.id, "url": f"/api/play/{live.id}", "feedback": form_address(live)})
    with st.container(horizontal=True):
        link("play", "New game, with other seats", again=live.id)
        link("replay", "Replay", session=live.id)
    session, _, replay = live.current()
    st.caption(plain(byline(as_named_here(live.database, session), replay)))


if "session" not in st.query_params:
    new_table()
elif "step" in st.query_params or not played_among(database(), [st.query_params["session"]]):
    play_on(open_live(st.query_params["session"]).current())
else:
    host(open_live(st.query_params["session"]))
