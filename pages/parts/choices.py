"""Choices that several pages ask for."""

import streamlit as st

from engine.game import AnyGame
from engine.lab.playout import usual_players
from engine.metrics import FIGURES
from engine.rulesets import Catalog, look_up
from schema.ruleset import Ruleset


def choose_rules(label: str, catalog: Catalog, *, in_address: bool = False, default: str = "") -> Ruleset:
    names = list(catalog)
    key = f"rules-{label}-{default}"
    if in_address:
        last = st.session_state.get("last_rules", "")
        st.session_state[key] = look_up(
            st.query_params.get("rules", last if last in names else names[0]), catalog
        ).id
        name = st.selectbox(
            label,
            names,
            key=key,
            width=240,
            on_change=lambda: st.query_params.update(rules=st.session_state[key]),
        )
        st.session_state["last_rules"] = name
    else:
        name = st.selectbox(label, names, names.index(default) if default in names else 0, key=key, width=240)
    return catalog[name]


def choose_players(game: AnyGame) -> int:
    counts = range(game.rules.min_players, game.rules.max_players + 1)
    return st.selectbox(
        "Players", counts, counts.index(usual_players(game)), key=f"players-{counts}", width=90
    )


def choose_figure() -> str:
    key = st.selectbox("Figure", list(FIGURES), format_func=lambda key: FIGURES[key].label, width=240)
    st.caption(FIGURES[key].meaning)
    return key
