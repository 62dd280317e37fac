"""Compare: versions of the rules side by side, across sessions and simulated games."""

from itertools import groupby

import streamlit as st

from engine.bots.playing import CAVEAT, house_rules_ignored, usual_players
from engine.measures.metrics import figures_of
from engine.rulesets import game_for
from engine.words import count
from logs.lab.jobs import run_comparison
from logs.sessions.queries import BY_BOTS, RECORDED, compare_groups
from pages.figures import versions as charts
from pages.figures.spread import spread, spread_limit
from pages.figures.version_tables import groups_table, settings_table
from pages.parts.address import database, from_address, go
from pages.parts.charts import show_charts
from pages.parts.choices import choose_figure
from pages.parts.compare.examinations import show_examinations
from pages.parts.compare.experience import show_fun_by_plays
from pages.parts.compare.filters import choose_versions
from pages.parts.lab.jobs import job_status, start_job
from pages.parts.text import plain

FIRST_GAMES = 1000

store = database()
filters, versions, names = choose_versions(store)
if not versions:
    st.info("Choose one or more versions of the rules to compare.")
    st.stop()

figures = {key: f for rules in versions.values() for key, f in figures_of(game_for(rules)).items()}
groups = compare_groups(store, filters, key := from_address("figure", figures, next(iter(figures))))
if not groups or any(group.figures["rounds"].count or group.points_with("rounds") for group in groups):
    choose_figure(figures)
else:  # only results were recorded
    figures = {}
simulated = {group.version_key for group in groups if group.source == BY_BOTS}
untried = [
    rules
    for print_, rules in versions.items()
    if print_ not in simulated
    and game_for(rules).bots
    and rules.min_players <= (filters.players or rules.min_players) <= rules.max_players
]
which = "each version" if len(untried) == len(versions) else "each version that they haven't played"
if (
    untried
    and BY_BOTS in filters.sources
    and st.button(f"Let bots play {FIRST_GAMES:,} games of {which}", type="primary")
):
    start_job(
        "Bots play",
        lambda workers: [
            run_comparison(
                workers, store, [rules], filters.players or usual_players(game_for(rules)), FIRST_GAMES, 1
            )
            for rules in untried
        ],
    )
job_status()
if not groups:
    st.info("No game matches. Widen the filters, record a session, or let bots play.")
    show_examinations(versions, names, filters.players)
    st.stop()

if "fun" in st.query_params or any(group.ratings["fun"][0] for group in groups):
    show_fun_by_plays(store, filters, names)

by_bots = {group.version_key for group in groups if group.source != RECORDED}
most = spread_limit(groups, key)
spreads = [
    spread(f"{names[print_]}, {count(players, 'player')}", list(alike), key, most)
    for (print_, players), alike in groupby(groups, lambda group: (group.version_key, group.players))
]
if clicked := show_charts([item for item in spreads if item["data"]], f"spread-{key}"):
    go("dashboard", session=clicked[0])
if simulated:
    st.caption(f"Recorded and simulated games are never pooled. {CAVEAT}")
for caveat in filter(None, (house_rules_ignored(versions[key]) for key in versions if key in by_bots)):
    st.warning(plain(caveat))

if settings := settings_table(list(versions.values())):
    st.subheader("What differs", anchor=False)
    st.html(settings)
show_examinations(versions, names, filters.players)
st.subheader("Every figure", anchor=False)
st.caption(
    f"A milestone is {game_for(next(iter(versions.values()))).figures.milestone_words}. "
    "Brackets hold the mean's 95% interval, once there are enough games. "
    "Of an unfinished session, only the ratings count toward a mean."
    if figures
    else "These games have only their results, so no figure by round is recorded."
)
st.html(groups_table(names, groups, figures))

named = {f"{names[g.version_key]} ({g.games:,} {g.source}, {count(g.players, 'player')})": g for g in groups}
if clicked := show_charts([*charts.results(named), *charts.outcomes(named)], "outcomes"):
    go("dashboard", session=clicked[0])
if any(group.cards for group in groups):
    st.caption(
        "There is no win rate by card: it would flatter every card, since survivors get more of them. "
        "To test a card, take it out of the deck in a new version."
    )
if any(game_for(rules).referee.takes_newcomers for rules in versions.values()):
    st.caption("An imported game's seats are in its sheet's order, which may not have been the turn order.")
