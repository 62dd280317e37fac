"""Choices that several pages ask for."""

from collections.abc import Mapping

import streamlit as st

from engine.bots.playing import usual_players
from engine.bots.search import SEARCH
from engine.bots.seating import bots_of
from engine.contract.game import AnyGame
from engine.measures.metrics import FIGURES, Figure
from engine.rulesets import Catalog, look_up, name_of
from pages.parts.address import from_address, in_address
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game
from schema.ruleset import Ruleset


def choose_rules(label: str, catalog: Catalog, default: str = "", name: str = "rules") -> Ruleset:
    """Offer the chosen game's versions, starting at the one in the address, the default or the last one."""
    game = chosen_game()
    versions = {id_: catalog.get(id_, rules) for id_, rules in game.versions.items()}
    last = st.session_state.get("last_rules", "")
    if name not in st.query_params and not default and last != game.latest.id and last in versions:
        st.query_params[name] = last
    rules = look_up(st.query_params.get(name, default or game.latest.id), {**versions, **catalog})
    st.session_state["last_rules"], versions[rules.id] = rules.id, rules
    versions |= {default: catalog[default]} if default else {}
    st.selectbox(
        label,
        list(versions),
        format_func=lambda id_: name_of(versions[id_]),
        width=240,
        **in_address(name, rules.id, drops=["run"]),
    )
    return rules


def choose_players(game: AnyGame, default: int | None = None) -> int:
    counts = range(game.rules.min_players, game.referee.max_players + 1)
    usual = default if default is not None and default in counts else usual_players(game)
    players = from_address("players", counts, usual)
    st.selectbox("Players", counts, width=90, **in_address("players", players, drops=["run"]))
    return players


def choose_bots(form: Form, game: AnyGame) -> list[str]:
    """Ask for a line-up, if the game has bots to choose among. An empty one means the game's own mixes."""
    styles = [*bots_of(game).styles()]
    if game.bots:
        styles.append(SEARCH)
    if len(styles) < 2:
        return []
    hint = "Repeated if too few. The bot search looks ahead and takes seconds for a game, so ask for fewer."
    return form.several("bots", "Bots, by seat", styles, placeholder="Mixed", width=260, help=hint)


def choose_figure(figures: Mapping[str, Figure]) -> str:
    key = from_address("figure", figures, next(iter(figures)))
    st.selectbox(
        "Figure",
        list(figures),
        format_func=lambda key: FIGURES[key].label,
        width=240,
        **in_address("figure", key),
    )
    st.caption(FIGURES[key].meaning)
    return key
