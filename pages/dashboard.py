"""Dashboard: what happened in one session, and where it went stale."""

import streamlit as st

from engine.measures.metrics import figures_of, measure_replay
from engine.measures.synopsis import closing_notes, synopsis
from engine.measures.tracks import charted_tracks, telling_tracks
from engine.rulesets import thaw
from engine.words import count, shorten
from logs.formats.exporting import byline
from logs.sessions.catalog import StoredCatalog, as_named_here, saved_as
from pages.figures.questions.asking import answers_about_one
from pages.figures.session import TRACKS_AT_ONCE, session_charts
from pages.figures.session_tables import (
    details_table,
    figures_table,
    own_notes,
    ratings_table,
    remarks_table,
    result_table,
)
from pages.figures.timelines import timelines
from pages.parts.address import choose_session, database, go, in_address, link
from pages.parts.answers import show_answer
from pages.parts.charts import show_charts
from pages.parts.downloads import session_downloads
from pages.parts.lab.what_if import start_what_if
from pages.parts.record.next_version import offer_next_version
from pages.parts.text import plain
from schema.ruleset import Ruleset

MOST_CLOSING_NOTES = 3


def _link_name(rules: Ruleset) -> str:
    """A session's rules may share their name with other rules here."""
    saved = saved_as(rules, StoredCatalog(database()))
    return saved.id if saved and not saved.is_variant else rules.version_key()


with st.container(horizontal=True, vertical_alignment="center"):
    live = choose_session()
    link("replay", "Replay", session=live.id)
    link("compare", "Compare", rules=_link_name(thaw(live.current().session.rules)))
    session_downloads(live)
session, _, replay = live.current()
session = as_named_here(live.database, session)
measures = measure_replay(replay)

st.title(plain(session.details.title or session.id), anchor=False)
goal = f" · Goal: {session.details.goal}" if session.details.goal else ""
st.caption(plain(byline(session, replay) + goal))
st.markdown(f"##### {plain(' '.join(synopsis(replay, measures)))}", anchors=False)
if replay.has_only_a_result:
    result, chart = st.columns(2, gap="medium")
    result.html(
        result_table(replay)
        + details_table(session.details)
        + remarks_table(replay, live.id)
        + ratings_table(replay)
        or "<p></p>"
    )
    with chart:
        show_charts(session_charts(replay, measures), f"session-{live.id}")
    st.caption("Its rounds were not recorded, so it has no figures by round.")
    st.stop()
for note in closing_notes(replay)[-MOST_CLOSING_NOTES:]:
    st.markdown(f"> {plain(shorten(note.text, 400))}")
if not measures.rounds:
    link("record", "Record its first turn", session=live.id)
    st.stop()
with st.container(horizontal=True, gap="large"):
    for key, figure in figures_of(replay.game).items():
        if key in replay.game.figures.headline and (value := measures.figures[key]) is not None:
            shown = figure.format(value) if key != "longest_freeze" else count(value, "round")
            st.metric(figure.label, shown, help=figure.meaning, width="content")
telling, labels = telling_tracks(replay), charted_tracks(replay.game)
tracks = telling[:2]
if (listed := st.query_params.get("tracks")) is not None:
    tracks = [index for index in labels if str(index) in listed.split(",")]
clicked = show_charts(timelines(replay, measures, tracks), f"session-{live.id}")
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("A point on a chart leads to that moment in the replay.", width="content")
    if replay.game.bots:
        if not replay.state.over and st.button("Let bots play on"):
            step = len(replay.steps) - 1
            if started := start_what_if(session, step, replay.game.rules):
                go("lab", view="what-if", session=live.id, step=step, run=started)
        link("lab", "Find a cure for these rules", view="cure", session=live.id)

offer_next_version(live.current())
if remarks := remarks_table(replay, live.id):
    kinds = {"finding": len(replay.findings), "note": len(own_notes(replay))}
    told = [count(number, kind) for kind, number in kinds.items() if number]
    with st.expander(" and ".join(told) or "Entries that don't apply"):
        st.html(remarks)
ending = details_table(session.details)
if replay.state.over or replay.ended:
    ending = result_table(replay) + ending
if ending or replay.ratings:
    with st.expander(
        "Result and ratings" if ending and replay.ratings else "Result" if ending else "Ratings"
    ):
        st.html(ending + ratings_table(replay))
with st.expander("Figures"):
    st.caption(f"A milestone is {replay.game.figures.milestone_words}.")
    st.html(figures_table(replay, measures))
with (more := st.expander("More charts", key="more-charts", on_change="rerun")):
    if more.open:  # they take longer to draw than all the rest
        if len(labels) > min(TRACKS_AT_ONCE, len(telling)):
            st.multiselect(
                "Tracks to chart above",
                list(labels),
                format_func=labels.__getitem__,
                **in_address("tracks", tracks, lambda chosen: ",".join(map(str, chosen))),
            )
        others = [track for track in telling if track not in tracks][: TRACKS_AT_ONCE - 2]
        clicked += show_charts(session_charts(replay, measures, others), f"more-{live.id}")
for key, answer in answers_about_one(session, replay, measures).items():
    clicked += show_answer(answer, f"{key}-{live.id}")
if clicked:
    go("replay", session=live.id, step=clicked[0])
