"""Starting a session: the rules, the players and their order."""

import datetime as dt

import streamlit as st

from engine.replay import Replay
from engine.rulesets import game_for
from logs.catalog import StoredCatalog
from logs.live import start_session
from logs.queries import list_sessions
from pages.parts.address import database, go, link
from pages.parts.choices import choose_players, choose_rules
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_NAME, MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, new_id

NOT_SEEN = "Not recorded"


def new_session() -> None:
    st.title("Record a session")
    recent = [
        session
        for session in list_sessions(database(), archived=False, limit=20)
        if session["date"] and not session["simulated"]
    ]
    for session in [session for session in recent if session["status"] == "in progress"][:3]:
        link(
            "record",
            plain(f"Continue {session['title']}, in round {session['rounds']}"),
            session=session["id"],
        )
    with st.container(horizontal=True):
        rules = choose_rules("Rules", StoredCatalog(database()), in_address=True)
        game = game_for(rules)
        count = choose_players(game)
    if rules.why:
        st.caption(plain(rules.why))
    last_table = recent[0]["players"] if recent else []
    with st.form("new-session", width=640):
        st.caption("The players, in turn order.")
        seats = []
        for seat in range(count):
            with st.container(horizontal=True, wrap=False):
                default = last_table[seat] if seat < len(last_table) else ""
                name = (
                    st.text_input(
                        f"Player {seat + 1}", default, placeholder=f"P{seat + 1}", max_chars=MAX_NAME
                    ).strip()
                    or f"P{seat + 1}"
                )
                place = (
                    st.selectbox(
                        game.seat_label, [*game.seat_places, NOT_SEEN], seat, key=f"place-{seat}", width=140
                    )
                    if game.seat_places
                    else NOT_SEEN
                )
            seats.append(Row(player=name, action="seat", cells={} if place == NOT_SEEN else {"to": place}))
        with st.container(horizontal=True, wrap=False):
            title = st.text_input("Title", placeholder=f"Playtest of {rules.id}", max_chars=300)
            date = st.date_input("Date", dt.date.today(), width=140)
        goal = st.text_input("Goal", placeholder="What should this session find out?", max_chars=MAX_TEXT)
        if not st.form_submit_button("Start", type="primary"):
            return
    try:
        if findings := Replay.of_rows(game, seats).findings:
            raise Refused(*(finding.message for finding in findings))
        details = Details(title=title.strip() or f"Playtest of {rules.id}", date=date, goal=goal.strip())
        # The id is drawn beforehand, so that a double tap starts one session.
        session_id = start_session(
            database(), rules, seats, details, session_id=st.session_state.setdefault("new_id", new_id())
        )
    except Refused as refused:
        show_refusals(refused, placed=False)
    else:
        go("record", session=session_id)
