"""A player joins a game on a score pad, or leaves it."""

import streamlit as st

from pages.parts.record.saving import Screen
from schema.limits import MAX_NAME
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry


def table_changes(screen: Screen) -> None:
    replay, form = screen.snapshot.replay, screen.form("table")
    if not replay.game.referee.takes_newcomers or replay.state.over or replay.ended:
        return
    present = [name for name, out in zip(replay.players, replay.state.out, strict=True) if not out]

    def joining() -> list[Entry]:
        if not name:
            raise Refused("The name is empty. Write who joins.")
        return [Entry(row=Row(player=name, action="join", cells={"team": team} if team else {}))]

    with st.expander(
        "Somebody joins or leaves", expanded=st.query_params.get("open") == "table", key="table-changes"
    ):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = form.text("name", "Who joins", max_chars=MAX_NAME, width=200)
            team = form.text("team", "Team", max_chars=MAX_NAME, width=140) if any(replay.teams) else ""
            if form.button("Join", "join"):
                screen.save(form, joining)
        if len(present) > 1:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                leaver = form.choice("leaver", "Who leaves", present, present[-1], width=200)
                if form.button("Leave", f"leave-{len(present)}"):
                    screen.save(form, lambda: [Entry(row=Row(player=leaver, action="leave"))])
