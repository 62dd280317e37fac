"""The report without names: the designer reads what people wrote, and ticks what it may show."""

from functools import partial

import streamlit as st

from logs.design.disclosure import set_ticks, tick_for, ticks_of
from logs.design.games import DesignedGame
from pages.export.game_report import game_report, texts_to_tick
from pages.parts.address import database, link
from pages.parts.downloads import download
from pages.parts.text import plain, refusals_shown

FILE_NAME = "playtest-report-without-names.html"  # the game's own name may hold one


def download_without_names(game: DesignedGame, label: str) -> None:
    download(label, FILE_NAME, partial(game_report, database(), game, with_names=False))


def choose_what_it_shows(game: DesignedGame) -> None:
    st.title(f"The report without names :gray[· {plain(game.name)}]", anchor=False)
    st.markdown(
        "It has the figures, and calls the players Tester 1, Tester 2 and so on. Anything that people wrote "
        "may hold a name, so it has only **what you tick here**, just as it reads here. Your ticks are kept."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        download_without_names(game, "Download it")
        link("game", "Back to the game", game=game.name)
    _ticks(game, texts_to_tick(database(), game))


@st.fragment
def _ticks(game: DesignedGame, groups: dict[str, list[str]]) -> None:
    def tick(texts: list[str], is_ticked: bool) -> None:
        with refusals_shown():
            set_ticks(database(), game, texts, is_ticked=is_ticked)

    def follow(text: str, key: str) -> None:
        tick([text], st.session_state[key])

    ticked = ticks_of(database(), game)
    for group, texts in groups.items():
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{group}**")
            for text in texts:
                key = f"tick-{tick_for(text)}"
                st.session_state[key] = tick_for(text) in ticked
                label = "  \n".join(map(plain, text.splitlines()))
                st.checkbox(label, key=key, on_change=follow, args=(text, key))
            with st.container(horizontal=True):
                for label, value in (("Tick all these", True), ("Tick none", False)):
                    key = f"{label}-{group}"
                    st.button(f":blue[{label}]", key=key, type="tertiary", on_click=tick, args=(texts, value))
