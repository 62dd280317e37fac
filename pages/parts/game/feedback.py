"""What the players are asked, and what they have answered."""

from collections.abc import Callable

import streamlit as st

from engine.contract.actions import CHOICE, FREE_TEXT, SCALE
from engine.words import listing
from logs.db.database import Database
from logs.design.feedback import (
    LONGEST_OPTION,
    LONGEST_QUESTION,
    USUAL,
    Question,
    add_question,
    feedback_of,
    move_question_up,
    questions_of,
    remove_question,
)
from logs.design.games import DesignedGame
from pages.figures.feedback import feedback_html
from pages.parts.address import database
from pages.parts.forms import Form
from pages.parts.game.second_sets import settle_the_games_answers
from pages.parts.text import plain, show_refusals
from pages.web.feedback_page import field_of
from schema.problems import Refused

_KINDS = {SCALE: "A scale of 1 to 5", CHOICE: "A choice", FREE_TEXT: "Free text"}


def show_feedback(game: DesignedGame) -> None:
    with st.container():
        settle_the_games_answers(game)
    with st.expander("What the players are asked", key="feedback-questions"):
        asked = questions_of(database(), game)
        _list(game, asked)
        _new_question(game)
    if chart := feedback_html(feedback_of(database(), game), has_links=True):
        st.html(chart)
    else:
        st.info("Nobody has answered yet. After a game, Finish has the form for the players.")


def _list(game: DesignedGame, asked: list[Question]) -> None:
    def button(
        label: str, change: Callable[[Database, DesignedGame, Question], None], question: Question, at: int
    ) -> None:
        # With the place in its key, a second tap on a button that has moved does nothing.
        if st.button(label, key=f"{change.__name__}-{field_of(question)}-{at}", type="tertiary"):
            change(database(), game, question)
            st.rerun()

    for at, question in enumerate(asked):
        how = (
            "free text" if question.is_free else listing(question.options, "or") or question.ends or "1 to 5"
        )
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(question.text)}** :gray[{plain(how)}]", width="stretch")
            if at:
                button(":blue[Up]", move_question_up, question, at)
            button(":blue[Remove]", remove_question, question, at)
    if missing := [question for question in USUAL if question not in asked]:
        with st.container(horizontal=True):
            for question in missing:
                button(f":blue[Ask “{question.text}” again]", add_question, question, 0)


def _new_question(game: DesignedGame) -> None:
    form = Form(f"feedback-{game.titles[0]}")
    text = form.text(
        "text", "A new question", placeholder="How clear were the rules?", max_chars=LONGEST_QUESTION
    )
    kind = form.choice(
        "kind", "Answered by", [*_KINDS], SCALE, _KINDS.__getitem__, widget=st.radio, horizontal=True
    )
    question = Question(kind, text)
    with st.container(horizontal=True):
        if kind == SCALE:
            low, high = (
                form.text(name, label, placeholder="Optional", max_chars=LONGEST_OPTION, width=150)
                for name, label in (("low", "1 is"), ("high", "5 is"))
            )
            question = question._replace(low=low, high=high)
        elif kind == CHOICE:
            options = form.text("options", "The options, one on each line", lines=True)
            question = question._replace(options=tuple(options.splitlines()))
    if form.button("Add the question"):
        try:
            add_question(database(), game, question)
        except Refused as refused:
            show_refusals(refused)
        else:
            form.clear()
