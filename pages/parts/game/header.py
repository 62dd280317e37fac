"""The top of the game's page: which game, and what can be done to the game as a whole."""

from functools import partial

import streamlit as st

from logs.design.games import DesignedGame, NameInUse, part_games, put_samples_away, rename_game
from pages.export.game_report import game_report
from pages.parts.address import database, go, in_address, link, set_address
from pages.parts.desk import desk
from pages.parts.downloads import download
from pages.parts.forms import Form
from pages.parts.game.chosen import all_games, forget_the_game
from pages.parts.game.nameless_report import download_without_names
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
            download(
                "With the testers' names", f"{game.name}-report.html", partial(game_report, database(), game)
            )
            download_without_names(game, "Without names")
            st.caption("That leaves out all that people wrote, but for what you tick.")
            link("game", "Tick what it may show", game=game.name, view="report")
        if st.button("Record", type="primary"):
            go("record", game=game.name)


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
    with refusals_shown():
        _name(game, form)
        if len(game.titles) > 1 and form.button("Part the games that were made one", "part", type="tertiary"):
            part_games(database(), game)
            set_address(game=game.name)
            st.rerun()
        away = not games.samples_are_away
        if st.button("Put the samples away" if away else "Bring the samples back", type="tertiary"):
            put_samples_away(database(), away=away)
            if away and not game.is_own:
                forget_the_game()
                st.query_params.clear()
            st.rerun()


def _name(game: DesignedGame, form: Form) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = form.text("name", "Name", game.name, max_chars=100, width=190)
        is_renaming = form.button("Rename")
    asked = desk().visit.setdefault("names-in-use", {})
    try:
        if is_renaming and name != game.name:
            _rename(game, name, form, may_join=False)
    except NameInUse as refused:
        asked[game.name, name] = refused.reasons
    with st.container():
        if question := asked.get((game.name, name)):
            st.warning(plain(question))
            if form.button("Make the two one game", "join"):
                asked.clear()
                _rename(game, name, form, may_join=True)


def _rename(game: DesignedGame, name: str, form: Form, *, may_join: bool) -> None:
    rename_game(database(), game, name, may_join=may_join)
    form.clear()
    set_address(game=name)
