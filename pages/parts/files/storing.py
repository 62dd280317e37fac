"""Stores what a preview has shown, and says what became of it."""

import streamlit as st

from logs.design.remembered_sheets import remember_answers
from logs.formats.incoming import Found, readings_of
from logs.formats.reading import raise_refusals
from logs.transfer.importing import accepted, import_sessions
from pages.parts.address import database, link
from pages.parts.game.chosen import choose_game_of
from pages.parts.text import plain
from schema.ruleset import Ruleset

MOST_NOTICES = 5
LONG_WAIT = 200  # games
_FATES = {
    "added": "Stored.",
    "known": "This session was stored already.",
    "extended": "This session was stored already, and is now brought up to date.",
    "copied": "Stored as a copy, beside a version of it that went another way.",
}


def store_found(found: list[Found], name: str, rules: Ruleset | None, games: int) -> None:
    bar = st.empty()

    def show_progress(done: int, steps: int) -> None:
        if games >= LONG_WAIT and done % 100 == 0:
            bar.progress(done / steps, f"Storing {games:,} games")

    readings = readings_of(found, name, rules, lambda done, _: show_progress(done, 2 * games))
    raise_refusals(readings)
    prepared = []
    for done, reading in enumerate(readings, games):
        prepared.append(accepted(reading))
        show_progress(done, 2 * games)
    report = import_sessions(database(), prepared)
    remember_answers(database(), found)
    game = choose_game_of(report.stored[0].id)
    bar.empty()
    for notice in report.notices[:MOST_NOTICES]:
        st.info(plain(notice))
    if len(report.stored) == 1:
        st.success(_FATES[report.stored[0].fate])
    else:
        known = sum(stored.fate == "known" for stored in report.stored)
        st.success(
            f"Stored {len(report.stored) - known:,} of the {len(report.stored):,} sessions."
            + " The others were stored already." * bool(known)
        )
    with st.container(horizontal=True):
        first, which = report.stored[0].id, "its" if len(report.stored) == 1 else "the first one's"
        link("dashboard", f"Open {which} dashboard", session=first)
        link("replay", f"Open {which} replay", session=first)
        if game:
            link("game", plain(f"Go to {game.name}"), game=game.name)
        if report.stored[1:]:
            link("compare", "Compare them", rules=prepared[0].summary["version_key"])
            link("sessions", "See them all", among="all")
