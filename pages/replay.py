"""Replay: a session step by step."""

import streamlit as st

from engine.lab.chances import chances_in_words
from logs.formats.exporting import byline
from logs.lab.jobs import run_chances
from logs.lab.results import chances_for
from pages.parts import components
from pages.parts.address import choose_session, link, step_in_address
from pages.parts.downloads import session_downloads
from pages.parts.lab.jobs import job_status, start_job
from pages.parts.text import plain
from pages.web.views import replay_view
from schema.problems import Refused

with st.container(horizontal=True, vertical_alignment="center"):
    live = choose_session()
    link("dashboard", "Dashboard", session=live.id)
    link("record", "Edit", session=live.id, view="fix")
    session_downloads(live)
    session, _, replay = live.current()
    if session.simulated:
        st.badge("Simulated", color="violet")
if not replay.steps:
    raise Refused("This session has no entries. Choose Edit to seat its players.")

chances = chances_for(live.database, session, replay)
view = replay_view(session, replay, chances)
with st.container():
    step = step_in_address(len(replay.steps) - 1)
components.player(view if step is None else view | {"start": step})

st.caption(
    plain(f"{byline(session, replay)}. Keys: ← → step, with Shift by turn, ↑ ↓ by round, Home, End, Space.")
)
if chances:
    st.text(chances_in_words(chances, replay))
elif replay.game.bots and replay.state.round:
    if st.button("Work out each player's chance of winning"):
        start_job(
            "Bots play on from step after step", lambda workers: run_chances(workers, live.database, session)
        )
    job_status()
