"""Questions and ideas: what the table noted, each to be answered, dropped, or closed by a version."""

import streamlit as st

from engine.replay.step import round_name
from engine.rulesets import name_of
from logs.design.games import DesignedGame
from logs.design.photos import photos_among
from logs.design.questions import (
    DRAGGING,
    IDEA,
    QUESTION,
    Fate,
    Question,
    make_the_next_goal,
    next_goal,
    questions_of,
    settle,
    write_down,
)
from pages.parts.address import database, from_address, in_address, link, set_address
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.text import plain, refusals_shown
from pages.templates import render
from schema.limits import MAX_TEXT

AT_ONCE = 15
_BADGES = {QUESTION: ":blue-badge[Question]", IDEA: ":green-badge[Idea]", DRAGGING: ":gray-badge[It dragged]"}
_NONE_YET = {
    "open": "Nothing is open. A note that is tagged at the table as a rule question or an idea comes here.",
    "settled": "Nothing has been answered, dropped or closed yet.",
    "dragging": 'Nobody has tapped "This is dragging".',
}


def show_questions(game: DesignedGame) -> None:
    questions = questions_of(database(), game)
    groups = {
        "open": [each for each in questions if each.is_open],
        "settled": [each for each in questions if each.fate.state != "open"],
        "dragging": [each for each in questions if each.kind == DRAGGING],
    }
    group = from_address("show", groups, "open")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.pills(
            "Show",
            [name for name in groups if groups[name] or name in ("open", group)],
            format_func=lambda name: f"{name.capitalize()} ({len(groups[name]):,})",
            required=True,
            label_visibility="collapsed",
            **in_address("show", group, drops=["most"]),
        )
        with st.popover("Write one down", type="tertiary"):
            _write_one_down(game)
    most = from_address("most", range(AT_ONCE, len(questions) + AT_ONCE, AT_ONCE), AT_ONCE)
    # The list keeps its rows until it is left, or a second tap would settle the next one.
    kept = desk().visit.setdefault(f"questions-{game.name}-{group}", set())
    kept.update(each.id for each in groups[group][:most])
    shown, goal = [each for each in questions if each.id in kept], next_goal(database(), game, questions)
    photos = photos_among(database(), (each.moment.entry for each in shown if each.moment))
    for question in shown:
        with st.container(border=True, gap="xsmall"):
            _show(
                question,
                photos.get(question.moment.entry) if question.moment else None,
                is_goal=question is goal,
            )
            if question.kind != DRAGGING:
                _actions(game, question, is_goal=question is goal)
    if not shown:
        st.info(_NONE_YET[group])
    if len(groups[group]) > most:
        st.button("Show more", on_click=set_address, kwargs={"most": most + AT_ONCE})


def _write_one_down(game: DesignedGame) -> None:
    form = Form(f"question-of[{game.name}]")
    text = form.text("text", "A question or an idea", lines=True, max_chars=MAX_TEXT)
    with st.container(horizontal=True):
        kinds = [kind for kind in (QUESTION, IDEA) if form.button(f"Add the {kind}", kind)]
    with refusals_shown():
        for kind in kinds:
            write_down(database(), game, kind, text)
            form.clear()


def _show(question: Question, photo: str | None, *, is_goal: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        badges = _BADGES[question.kind]
        if is_goal:
            badges += " :orange-badge[The next goal]"
        st.markdown(badges, width="content")
        if moment := question.moment:
            where = f"{moment.title or moment.session}, {round_name(moment.round).lower()} · {moment.rules}"
            link("replay", plain(where), session=moment.session, step=moment.step)
    if question.text:
        st.text(question.text)
    for answer in question.earlier:
        st.caption(plain(f"An earlier answer: {answer}"))
    if photo:
        st.html(render("parts/photo", address=photo))


def _actions(game: DesignedGame, question: Question, *, is_goal: bool) -> None:
    form = Form(f"settle[{question.id}]")
    with st.container(horizontal=True, vertical_alignment="center"):
        if not question.is_open:
            st.markdown(f"**{plain(question.outcome)}**", width="content")
            if question.fate.session:
                link("dashboard", "That session", session=question.fate.session)
            if form.button("Open it again", "reopen", type="tertiary"):
                settle(database(), [question.id], Fate())
                form.clear()
            return
        with st.popover("Settle it"):
            _settle(game, question, form)
        label, name = ("Not the next goal", "no-goal") if is_goal else ("Make it the next goal", "goal")
        if form.button(label, name, type="tertiary"):
            make_the_next_goal(database(), game, None if is_goal else question)
            desk().redraw = True


def _settle(game: DesignedGame, question: Question, form: Form) -> None:
    answer = form.text("answer", "The answer, or the reason", lines=True, max_chars=MAX_TEXT)
    with st.container(horizontal=True):
        fate = Fate("answered", answer) if form.button("Answered", "answered", type="primary") else None
        fate = Fate("dropped", answer) if form.button("Drop it", "drop") else fate
    with st.container(horizontal=True, vertical_alignment="bottom"):
        versions = {name: name_of(rules) for name, rules in reversed(game.versions.items())}
        version = form.choice(
            "version",
            "Or closed by the version",
            [*versions],
            next(iter(versions)),
            versions.__getitem__,
            width=190,
        )
        fate = Fate("closed", answer, version) if form.button("Close it", "close") else fate
    with refusals_shown():
        if fate:
            settle(database(), [question.id], fate)
            form.clear()
