"""Compare: a designer's questions, answered for each version from its sessions and simulated games."""

from functools import partial
from itertools import groupby

import streamlit as st

from engine.bots.playing import CAVEAT, house_rules_ignored
from engine.measures.metrics import figures_of
from engine.measures.tracks import charted_tracks
from engine.rulesets import game_for
from engine.words import count
from logs.sessions.overviews import overviews_of
from logs.sessions.queries import BY_BOTS, RECORDED, compare_groups
from pages.figures import versions as charts
from pages.figures.questions.asking import answers_about, panels_of
from pages.figures.questions.wins import likeliest_role, role_kinds
from pages.figures.spread import spread, spread_limit
from pages.figures.version_tables import groups_table, settings_table
from pages.parts.address import database, from_address, go, in_address
from pages.parts.answers import show_answer
from pages.parts.charts import show_charts
from pages.parts.choices import choose_figure
from pages.parts.compare.bots import offer_bots
from pages.parts.compare.examinations import show_examinations
from pages.parts.compare.experience import show_fun_by_plays
from pages.parts.compare.filters import choose_versions
from pages.parts.text import plain


def _choose(label: str, name: str, options: dict[str, str], chosen: str | None) -> None:
    if options.keys() - {chosen}:
        st.selectbox(
            label,
            list(options),
            None if chosen is None else 0,
            options.__getitem__,
            width=240,
            **in_address(name, chosen),
        )


store = database()
filters, versions, names = choose_versions(store)
if not versions:
    st.info("Choose one or more versions of the rules to compare.")
    st.stop()

games = [*map(game_for, versions.values())]
figures = {key: figure for game in games for key, figure in figures_of(game).items()}
groups = compare_groups(store, filters, figure := from_address("figure", figures, next(iter(figures))))
offer_bots(store, filters, versions, groups)
if not groups:
    st.info("No game matches. Widen the filters, record a session, or let bots play.")
    show_examinations(versions, names, filters.players)
    st.stop()
by_bots = {group.version_key for group in groups if group.source != RECORDED}
for caveat in filter(None, (house_rules_ignored(versions[key]) for key in versions if key in by_bots)):
    st.warning(plain(caveat))

played = [
    game for key, game in zip(versions, games, strict=True) if any(g.version_key == key for g in groups)
]
tracks = {
    (*game.tracks, *game.table_tracks)[at].key: label
    for game in reversed(played)
    for at, label in charted_tracks(game).items()
}
track = from_address("track", tracks, next(iter(tracks), ""))
panels = panels_of(overviews_of(store, filters, groups, track), versions, names)
kinds = {kind: kind for kind in role_kinds(panels)}
role = from_address("role", kinds, likeliest_role(panels))
has_rounds = any(group.figures["rounds"].count or group.points_with("rounds") for group in groups)
named = {f"{names[g.version_key]} ({g.games:,} {g.source}, {count(g.players, 'player')})": g for g in groups}
choosers = {
    "course": partial(_choose, "Track", "track", tracks if has_rounds else {}, track),
    "wins": partial(_choose, "A player's role is their", "role", kinds, role),
}
for key, answer in answers_about(panels, track, role).items():
    if clicked := show_answer(answer, key, choosers.get(key, lambda: None)):
        go("replay", step=clicked[0], session=clicked[1])
    if key == "course" and not has_rounds and (clicked := show_charts(charts.results(named), "results")):
        go("dashboard", session=clicked[0])
if any(group.source == BY_BOTS for group in groups):
    st.caption(f"Recorded and simulated games are never pooled. {CAVEAT}")

every_figure = st.expander("Every figure", "figure" in st.query_params, key="every-figure", on_change="rerun")
with every_figure:
    st.caption(
        f"A milestone is {games[0].figures.milestone_words}. "
        "Brackets hold the mean's 95% interval, once there are enough games. "
        "Of an unfinished session, only the ratings count toward a mean."
        if has_rounds
        else "These games have only their results, so no figure by round is recorded."
    )
    st.html(groups_table(names, groups, figures if has_rounds else {}))
    if every_figure.open:  # its charts take longer to draw than the table
        more = [charts.endings(named)]
        if has_rounds:
            choose_figure(figures)
            most = spread_limit(groups, figure)
            tables = groupby(groups, lambda group: (group.version_key, group.players))
            spreads = [
                spread(f"{names[key]}, {count(players, 'player')}", list(alike), figure, most)
                for (key, players), alike in tables
            ]
            more = [*spreads, *charts.results(named), *more]
        if clicked := show_charts([item for item in more if item["data"]], f"figure-{figure}"):
            go("dashboard", session=clicked[0])

if "fun" in st.query_params or any(group.ratings["fun"][0] for group in groups):
    show_fun_by_plays(store, filters, names)
if settings := settings_table(list(versions.values())):
    st.subheader("What differs", anchor=False)
    st.html(settings)
show_examinations(versions, names, filters.players)
