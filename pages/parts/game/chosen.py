"""The game that this tab is about. A link to a session or to rules chooses theirs."""

from contextlib import suppress

import streamlit as st

from engine.rulesets import look_up
from engine.rulesets.titles import is_a_starting_point
from engine.words import shorten
from logs.design.games import DesignedGame, Games, games_in, remember_game
from logs.live import live_session
from logs.transfer.opening import open_database
from pages.parts.text import plain
from schema.problems import Refused

_KEY = "chosen-game"
_VIEWS_OF_RULES = ("new", "book", "differences", "file")


def all_games() -> Games:
    return games_in(open_database())


def game_so_far() -> DesignedGame | None:
    """Return the chosen game, or None until a newcomer has taken one of the ways in."""
    games = all_games()
    if linked := _linked(games):
        if not _is_only_borrowed(linked):
            choose_game(linked)
        return linked
    with suppress(Refused):
        return games.called(name_in_hand())
    if usual := games.usual():
        st.session_state[_KEY] = usual.name
    return usual


def name_in_hand() -> str:
    return str(st.session_state.get(_KEY, ""))


def chosen_game() -> DesignedGame:
    games = all_games()
    return game_so_far() or next(iter(games.listed() or games.by_name.values()))


def game_in_the_menu() -> str:
    """Return the menu's name for the game's page. A bad link or database is left for the page to report."""
    with suppress(Refused):
        return plain(shorten(game.name, 24)) if (game := game_so_far()) else "Start"
    return "Game"


def page_title(title: str) -> None:
    """On a phone the menu is shut, so the title says which game this is."""
    st.title(f"{title} :gray[· {plain(shorten(chosen_game().name, 40))}]", anchor=False)


def choose_game(game: DesignedGame) -> None:
    if st.session_state.get(_KEY) != game.name:
        st.session_state[_KEY] = game.name
        if all_games().last_used not in game.titles:
            with suppress(Refused):  # a database that can't be written can still be looked at
                remember_game(open_database(), game)


def forget_the_game() -> None:
    st.session_state.pop(_KEY, None)


def choose_game_of(session_id: str) -> DesignedGame | None:
    if game := all_games().of_session(live_session(open_database(), session_id).current().session):
        choose_game(game)
        if "game" in st.query_params:  # or the next run would go back to that one
            st.query_params["game"] = game.name
    return game


def _is_only_borrowed(game: DesignedGame) -> bool:
    """Whoever looks at the blank pad or an example, to make a game from it, has not left their own."""
    is_on_rules = "rules" in st.query_params and st.query_params.get("view") in _VIEWS_OF_RULES
    return is_on_rules and not game.is_own and is_a_starting_point(game.latest)


def _linked(games: Games) -> DesignedGame | None:
    """Return the game that the address leads to.

    A wrong session or ruleset is left for its page to report.
    """
    query = st.query_params
    with suppress(Refused):
        if session_id := query.get("session") or query.get("again"):
            return games.of_session(live_session(open_database(), session_id).current().session)
    with suppress(Refused):
        if rules := query.get("rules"):
            return games.of_rules(look_up(rules, games.catalog))
    return games.called(name) if (name := query.get("game")) else None
