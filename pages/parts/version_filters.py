"""Which games the Compare page looks at."""

import streamlit as st

from engine.games import GAMES, STARTER_RULESET
from logs.catalog import StoredCatalog
from logs.database import Database
from logs.queries import BY_BOTS, RECORDED, SOURCES, Filters, played_versions
from schema.limits import MAX_PLAYERS
from schema.ruleset import Ruleset

SHOWN_AT_FIRST = 4


def choose_versions(database: Database) -> tuple[Filters, dict[str, Ruleset], dict[str, str]]:
    """Gives the filters, and the chosen versions and their names by fingerprint."""
    catalog = StoredCatalog(database)
    known = played_versions(database)
    saved = {rules.fingerprint(): rules for rules in reversed(list(catalog.values()))}
    # Saved versions first, under their saved names; then the lab's unsaved variants.
    known = {print_: saved[print_] for print_ in [*known, *reversed(saved)] if print_ in saved} | {
        p: r for p, r in known.items() if p not in saved
    }
    ids = [rules.id for rules in known.values()]
    names = {
        print_: rules.id if ids.count(rules.id) == 1 else f"{rules.id} ({print_[:4]})"
        for print_, rules in known.items()
    }
    wanted = next(
        (rules for rules in known.values() if rules.id == st.query_params.get("rules")),
        next(iter(known.values())),
    )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = st.selectbox(
            "Game", list(GAMES), list(GAMES).index(wanted.game), lambda key: GAMES[key].title, width=150
        )
        options = [print_ for print_, rules in known.items() if rules.game == game]
        first = wanted if wanted.game == game else known[options[0]]
        family = [
            p
            for p in options
            if known[p] is first or (p in saved and _origin(known[p], catalog) == _origin(first, catalog))
        ]
        chosen = st.multiselect(
            "Versions",
            options,
            [p for p in family if p in family[-SHOWN_AT_FIRST:] or known[p] is first],
            names.__getitem__,
            key=f"versions-{game}",
            width=560,
        )
        with st.popover("Filters"):
            sources = st.pills(
                "Games",
                SOURCES,
                selection_mode="multi",
                default=[RECORDED, BY_BOTS],
                format_func=str.capitalize,
            )
            players = st.selectbox("Players", range(1, MAX_PLAYERS + 1), None, placeholder="Any number")
            since, until = st.date_input("From", None), st.date_input("Until", None)
    return (
        Filters(chosen, sources, players, since, until),
        {print_: known[print_] for print_ in chosen},
        names,
    )


def _origin(rules: Ruleset, catalog: StoredCatalog) -> str:
    """The first ruleset in the line of versions that led to this one."""
    line = [rules.id, STARTER_RULESET]  # games that merely began from the blank pad are no kin
    while rules.based_on in catalog and rules.based_on not in line:
        rules = catalog[rules.based_on]
        line.append(rules.id)
    return rules.id
