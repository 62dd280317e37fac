"""Where two sets of answers have one name, the designer says whose each is."""

import streamlit as st

from engine.words import count
from logs.design.games import DesignedGame
from logs.design.second_sets import AnswerSet, answers_in, sessions_to_settle, sets_to_settle, settle_sets
from logs.live import LiveSession, live_session
from pages.figures.tables import html_table
from pages.parts.address import database
from pages.parts.forms import Form
from pages.parts.text import plain, refusals_shown
from schema.problems import Refused

SESSIONS_AT_ONCE = 5


def settle_the_games_answers(game: DesignedGame) -> None:
    sessions = sessions_to_settle(database(), game)
    for session_id in sessions[:SESSIONS_AT_ONCE]:
        settle_answers(live_session(database(), session_id))
    if more := len(sessions[SESSIONS_AT_ONCE:]):
        st.caption(f"After these, there are answers to settle in {count(more, 'more session')}.")


def settle_answers(live: LiveSession) -> None:
    snapshot = live.current()
    title = snapshot.session.details.title or live.id
    for player, sets in sets_to_settle(snapshot).items():
        with st.container(border=True):
            heading = f"{title}: {count(len(sets), 'set')} of answers under the name {player}"
            st.markdown(f"**{plain(heading)}**")
            _settle(live, player, sets, snapshot.replay.players)


def _settle(live: LiveSession, player: str, sets: list[AnswerSet], players: list[str]) -> None:
    labels = [f"Set {number}" for number in range(1, len(sets) + 1)]
    answers = [answers_in(each.rows) for each in sets]
    questions = dict.fromkeys(key for each in answers for key in each)
    rows = [(wording, *(each.get((kind, wording), "") for each in answers)) for kind, wording in questions]
    st.html(html_table(("", *labels), rows))
    counting = "only set 1 counts" if sets[0].counts else "none counts"
    st.caption(f"Until you settle this, {counting}. Of two that are one player's, the later answers stand.")
    form = Form(f"sets[{live.id}][{player}][{' '.join(each.name for each in sets)}]")
    options = {name: f"{name}'s" for name in players} | {"": "Nobody's: leave it out"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = {
            each.name: form.open_choice(label, f"{label} is", options, placeholder="Whose?", width=200)
            for each, label in zip(sets, labels, strict=True)
        }
        is_settling = form.button("Settle it", type="primary")
    with refusals_shown():
        if is_settling:
            if None in chosen.values():
                raise Refused("Say of each set whose it is.")
            settle_sets(live, player, sets, chosen)
            form.clear()
