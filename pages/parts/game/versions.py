"""The versions in order, and what the last change did."""

import streamlit as st

from engine.rulesets import game_for
from logs.design.games import DesignedGame
from logs.design.last_change import what_it_did
from logs.design.versions import history_of
from pages.figures.history import history_chart
from pages.parts.address import database, link
from pages.parts.play.button import play_button
from pages.parts.text import plain


def show_versions(game: DesignedGame) -> None:
    history, latest = history_of(database(), game), game.latest
    first, *rest = what_it_did(history)
    st.markdown(f"**{plain(first)}** {plain(' '.join(rest))}")
    st.html(history_chart(history, has_links=True))
    with st.container(horizontal=True, vertical_alignment="center"):
        play_button(latest, "latest")
        link("rules", "Make a new version", rules=latest.id, view="new")
        if any(version.evenings or version.bots for version in history.versions):
            link("compare", "Compare in detail", game=game.name)
        if game_for(latest).bots:
            link("lab", "Let bots try a change", rules=latest.id, view="change")
