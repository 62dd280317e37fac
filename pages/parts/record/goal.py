"""At Finish: the question that this session set out to answer."""

import streamlit as st

from logs.design.questions import Fate, asked_by, questions_of, settle
from pages.parts.address import database, link
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game
from pages.parts.text import plain, refusals_shown
from schema.limits import MAX_TEXT
from schema.session import Session


def ask_about_the_goal(session: Session) -> None:
    with st.container():
        if not session.details.goal:
            return
        asked = asked_by(session.details.goal, questions_of(database(), game := chosen_game()))
        still_open = [each.id for each in asked if each.is_open]
        if not still_open and not (asked := [each for each in asked if each.fate.session == session.id]):
            return
        with st.container(border=True):
            st.markdown(f"**This session was to find out:** {plain(session.details.goal)}")
            if still_open:
                _answer(session, still_open)
            else:
                st.success(plain(asked[0].outcome))
                link("game", "See the game's questions", game=game.name, view="questions")


def _answer(session: Session, ids: list[str]) -> None:
    form = Form(f"{session.id}-goal")
    answer = form.text(
        "answer", "What did it show?", placeholder="Left blank, it stays open.", max_chars=MAX_TEXT
    )
    is_answered = form.button("Save the answer")
    with refusals_shown():
        if is_answered:
            settle(database(), ids, Fate("answered", answer, session=session.id))
            form.clear()
