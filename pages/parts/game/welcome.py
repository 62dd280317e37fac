"""The three ways in, for a new database and for a new game."""

import datetime as dt
import re
from typing import Any

import streamlit as st

from engine.games import STARTER_RULESET
from engine.words import quote, repeated
from logs.design.games import put_samples_away
from logs.design.new_game import evident_lead, first_version
from logs.live import start_session
from pages.parts.address import database, go
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.game.chosen import all_games
from pages.parts.sharing import share_button
from pages.parts.text import refusals_shown
from schema.limits import MAX_NAME
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, new_id

NEW_GAME = "new-game"


def ask_its_name(**look: Any) -> str:
    """Ask for a new game's name. Rules shares the input, so a name typed on one page is on the other."""
    return Form(NEW_GAME).text("name", "The game's name", max_chars=100, **look)


def welcome() -> None:
    st.title("Which game are you working on?", anchor=False)
    st.caption("Each of these is about a minute from a first chart.")
    own, others = st.columns([3, 2], gap="medium")
    with own.container(border=True):
        _record_my_game()
    with others.container(border=True):
        st.subheader("Bring my notes or sheets", anchor=False)
        st.caption("Score sheets, an export of BG Stats or BoardGameGeek, or an evening written up in words.")
        with st.container(horizontal=True):
            if st.button("Import a file"):
                go("files")
            if st.button("Write or paste notes"):
                go("files", view="paste")
    with others.container(border=True):
        st.subheader("Look at the Crystals example", anchor=False)
        st.caption("Two real playtests of a prototype whose late game went stale.")
        are_away = all_games().samples_are_away
        if st.button("Bring the samples back" if are_away else "Open the example"):
            if are_away:
                put_samples_away(database(), away=False)
            go("dashboard", session="session-1")
    share_button()


def _record_my_game() -> None:
    form = Form(NEW_GAME)
    st.subheader("Record my game", anchor=False)
    name = ask_its_name()
    players = form.text("players", "The players, in turn order", placeholder="Ada, Bo, Cy", max_chars=2000)
    tracks = form.text(
        "tracks", "What each player counts", "points", max_chars=1000, help="Such as: gold, points"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        is_starting = form.button("Start recording", type="primary")
        if st.button(":blue[Or write its rules first]", type="tertiary"):  # a link would lose the name
            go("rules", rules=STARTER_RULESET, view="new")
    with refusals_shown():
        if is_starting or desk().visit.get("asks_the_lead"):
            desk().visit["asks_the_lead"] = False
            seats, counted = _names_in(players, "players"), _names_in(tracks, "things to count")
            lead = evident_lead(counted)
            if lead is None:
                desk().visit["asks_the_lead"] = True
                if lead := _ask_the_lead(form, counted):
                    _start(form, name, seats, counted, lead)
            elif is_starting:
                _start(form, name, seats, counted, lead)


def _ask_the_lead(form: Form, tracks: list[str]) -> str | None:
    st.text("Which of these decides the winner?")
    with st.container(horizontal=True):
        pressed = [track for track in tracks if form.button(track, f"lead-{track}")]
    return next(iter(pressed), None)


def _start(form: Form, name: str, players: list[str], tracks: list[str], lead: str) -> None:
    rules = first_version(database(), name, tracks, lead)
    # The id is drawn once, so that a double tap starts one session.
    session_id = desk().visit.setdefault("new_id", new_id())
    start_session(
        database(),
        rules,
        [Row(player=player, action="seat") for player in players],
        Details(title=f"Playtest of {name}", date=dt.date.today()),
        session_id=session_id,
    )
    form.clear()
    form.lead_to("record", session=session_id)


def _names_in(text: str, what: str) -> list[str]:
    names = [name for part in re.split(r"[,;]| and | & ", text) if (name := part.strip())]
    if not names or max(map(len, names)) > MAX_NAME:
        raise Refused(f"Name the {what}, with commas between them and {MAX_NAME} letters each at most.")
    if (twice := repeated(names)) is not None:
        raise Refused(f"{quote(twice)} is among the {what} twice. Give each a name of its own.")
    return names
