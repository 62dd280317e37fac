"""The filters of the list of sessions. They are in the address, and are said in words beside their button."""

import streamlit as st

from engine.rulesets import name_of
from logs.design.games import DesignedGame
from logs.design.testers import spellings_of
from logs.sessions.queries import players_of
from logs.sessions.search import RESULTS, Narrowing
from pages.parts.address import database, date_in_address, date_input, from_address, in_address

NAMES = ("version", "player", "result", "from", "until", "archived")


def choose_filters(game: DesignedGame) -> tuple[Narrowing, str]:
    """Draw the filters, and return what they narrow the list to, with the same in words."""
    version, player = from_address("version", game.versions, None), st.query_params.get("player")
    result, archived = from_address("result", RESULTS, None), "archived" in st.query_params
    since, until = date_in_address("from"), date_in_address("until")
    with (popover := st.popover("Filters", key="session-filters", on_change="rerun")):
        if popover.open:
            names = {name: name_of(rules) for name, rules in game.versions.items()}
            _choice("Version", names, version)
            players = [*players_of(database(), game.keys), *filter(None, [player])]
            _choice("Player", {name: name for name in players}, player)
            _choice("Result", RESULTS, result, help="With a player chosen, it is theirs.")
            date_input("From", drops=["page"])
            date_input("Until", drops=["page"])
        st.toggle(
            "Archived", **in_address("archived", archived, lambda on: "yes" if on else None, drops=["page"])
        )
    is_theirs = player and result in ("won", "drawn", "lost")
    said = [
        "archived" if archived else "",
        version and f"of {name_of(game.versions[version])}",
        player and not is_theirs and f"with {player}",
        result and (f"that {player} {result.replace('drawn', 'drew')}" if is_theirs else result),
        since and f"from {since}",
        until and f"until {until}",
    ]
    key = game.versions[version].version_key() if version else None
    return Narrowing(
        key, since, until, [player, *spellings_of(database(), player)] if player else (), result
    ), ", ".join(map(str, filter(None, said)))


def _choice(label: str, options: dict[str, str], chosen: str | None, **look: str) -> None:
    st.selectbox(
        label,
        [*options],
        None,
        options.__getitem__,
        placeholder="Any",
        help=look.get("help"),
        **in_address(label.lower(), chosen, drops=["page"]),
    )
