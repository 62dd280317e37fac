"""The top of the game's page: which game, and what can be done to the game as a whole."""

from functools import partial

import streamlit as st

from logs.design.games import DesignedGame, part_games, put_samples_away, rename_game
from pages.export.game_report import game_report
from pages.parts.address import database, go, in_address, link, set_address
from pages.parts.downloads import download
from pages.parts.forms import Form
from pages.parts.game.chosen import all_games, forget_the_game
from pages.parts.sharing import share_button
from pages.parts.text import plain, refusals_shown


def header(game: DesignedGame) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(plain(game.name), anchor=False, width="content")
        with st.popover("Games", type="tertiary"):
            _games(game)
        st.space("stretch")
        share_button()
        with st.popover("Report"):
            st.caption("One file to send or print: the versions, the players' word, the rules.")
            for label, with_names in (("With the testers' names", True), ("Without names", False)):
                download(label, f"{game.name}-report.html", partial(_report, game, with_names=with_names))
        if st.button("Record", type="primary"):
            go("record", game=game.name)


def _report(game: DesignedGame, *, with_names: bool) -> bytes:
    return game_report(database(), game, with_names=with_names)


def _games(game: DesignedGame) -> None:
    games, form = all_games(), Form(f"game[{game.name}]")
    listed = {each.name: each for each in [*games.listed(), game]}
    st.selectbox(
        "Go to",
        [*listed],
        format_func=lambda name: name + ("" if listed[name].is_own else " (sample)"),
        **in_address("game", game.name, drops=["session", "rules", "again"]),
    )
    link("game", "Add a game", view="new")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = form.text(
            "name", "Name", game.name, max_chars=100, width=190, help="Another game's name makes the two one."
        )
        is_renaming = form.button("Rename")
    with refusals_shown():
        if is_renaming and name != game.name:
            rename_game(database(), game, name)
            form.clear()
            set_address(game=name)
        if game.titles[1:] and form.button("Part the games that were made one", "part", type="tertiary"):
            part_games(database(), game)
            set_address(game=game.titles[0])
            st.rerun()
        away = not games.samples_are_away
        if st.button("Put the samples away" if away else "Bring the samples back", type="tertiary"):
            put_samples_away(database(), away=away)
            if away and not game.is_own:
                forget_the_game()
                st.query_params.clear()
            st.rerun()
