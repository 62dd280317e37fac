"""The button that lets bots play the versions on the page."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.bots.playing import usual_players
from engine.rulesets import game_for
from logs.db.database import Database
from logs.lab.jobs import run_comparison
from logs.sessions.overviews import usual_table
from logs.sessions.queries import BY_BOTS, Filters, Group
from pages.parts.lab.jobs import job_status, start_job
from schema.ruleset import Ruleset

FIRST_GAMES = 1000


def offer_bots(
    database: Database, filters: Filters, versions: Mapping[str, Ruleset], groups: Sequence[Group]
) -> None:
    """Offer games of each version that bots have not played at a table as large as people's."""
    untried = []
    for key, rules in versions.items():
        tried = {group.players for group in groups if (group.version_key, group.source) == (key, BY_BOTS)}
        players = (
            filters.players or usual_table(groups, key) or min(tried, default=usual_players(game_for(rules)))
        )
        if not filters.players:
            players = min(max(players, rules.min_players), rules.max_players)
        if (
            game_for(rules).bots
            and rules.min_players <= players <= rules.max_players
            and players not in tried
        ):
            untried.append((rules, players))
    which = "each version" if len(untried) == len(versions) else "each version that they haven't played"
    label = f"Let bots play {FIRST_GAMES:,} games of {which}"
    if untried and BY_BOTS in filters.sources and st.button(label, type="primary"):
        start_job(
            "Bots play",
            lambda workers: [
                run_comparison(workers, database, [rules], players, FIRST_GAMES, 1)
                for rules, players in untried
            ],
        )
    job_status()
