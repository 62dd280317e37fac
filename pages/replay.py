"""Replay: a session step by step."""

import streamlit as st

from engine.lab.advice.chances import chances_in_words
from logs.design.photos import photos_in
from logs.formats.exporting import byline
from logs.lab.jobs import run_chances, run_stakes
from logs.lab.results import worked_out_for
from logs.sessions.catalog import as_named_here
from pages.parts import components
from pages.parts.address import choose_session, link, step_in_address
from pages.parts.downloads import session_downloads
from pages.parts.lab.jobs import job_status, start_job
from pages.parts.text import plain
from pages.web.views import replay_view
from schema.problems import Refused

KEYS = "Keys: ← → step, with Shift by turn, ↑ ↓ by round, Home, End, Space."

with st.container(horizontal=True, vertical_alignment="center"):
    live = choose_session()
    link("dashboard", "Dashboard", session=live.id)
    link("record", "Edit", session=live.id, view="fix")
    session_downloads(live)
    session, _, replay = live.current()
    if session.simulated:
        st.badge("Simulated", color="violet")
    elif replay.has_bots:
        st.badge("With bots", color="violet")
if not replay.steps:
    raise Refused("This session has no entries. Choose Edit to seat its players.")

chances, stakes = worked_out_for(live.database, session, replay)
view = replay_view(session, replay, chances, stakes, photos=photos_in(live.database, session), show="")
with st.container():
    step = step_in_address(len(replay.steps) - 1)
components.player(view if step is None else view | {"start": step})

st.caption(plain(f"{byline(as_named_here(live.database, session), replay)}. {KEYS}"))
if chances:
    st.text(chances_in_words(chances, replay))
if replay.game.bots and replay.state.round and not (chances and stakes):
    with st.container(horizontal=True):
        wants_chances = not chances and st.button("Work out each player's chance of winning")
        wants_stakes = not stakes and replay.game.bots and st.button("Find where the choices mattered")
    if wants_chances:
        start_job(
            "Bots play on from step after step", lambda workers: run_chances(workers, live.database, session)
        )
    if wants_stakes:
        start_job("Bots weigh each choice", lambda workers: run_stakes(workers, live.database, session))
    job_status()
