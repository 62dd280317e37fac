"""Telling first plays from later ones."""

from collections.abc import Mapping

import streamlit as st

from logs.db.database import Database
from logs.design.testers_plays import BANDS, fun_by_plays, sessions_at
from logs.sessions.queries import Filters
from pages.figures.feedback import fun_by_plays_html
from pages.parts.address import from_address, in_address
from pages.parts.game.chosen import chosen_game

HOW_COUNTED = (
    "A person's plays are counted in date order over all versions, with undated sessions first. "
    "Names such as P1 don't count."
)
HOW_A_TABLE_COUNTS = "A table goes by its middle player, or the newer of two."


def chosen_band() -> str | None:
    return from_address("plays", BANDS, None)


def by_experience(database: Database, filters: Filters) -> Filters:
    st.selectbox(
        "The table's experience",
        BANDS,
        None,
        lambda name: BANDS[name].label,
        placeholder="Any",
        help=f"{HOW_COUNTED} {HOW_A_TABLE_COUNTS}",
        **in_address("plays", band := chosen_band()),
    )
    if band is None:
        return filters
    return filters._replace(among=sessions_at(database, chosen_game(), band))


def show_fun_by_plays(database: Database, filters: Filters, names: Mapping[str, str]) -> None:
    is_asked = "fun" in st.query_params
    st.toggle(
        "Fun by each player's number of plays",
        **in_address("fun", is_asked, lambda is_on: "by-plays" if is_on else None),
    )
    if not is_asked:
        return
    if found := fun_by_plays(database, chosen_game(), filters):
        st.html(fun_by_plays_html({names[key]: found[key] for key in filters.versions if key in found}))
        st.caption(HOW_COUNTED)
    else:
        st.caption("Nobody has rated these games under their own name.")
