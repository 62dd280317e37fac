"""The turn in plain form controls, for keyboards and screen readers."""

import streamlit as st

from engine.actions import NOTE_TAGS
from engine.measures.synopsis import result_in_words
from engine.offers import UNSEEN, Prompt, Question, ruled_out
from engine.replay.prompts import outlook
from engine.words import count
from pages.parts import components
from pages.parts.forms import Form
from pages.parts.record.saving import Screen
from pages.parts.text import plain
from pages.web.views import table_view
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry

DID_NOT_SEE = "Didn't see it"


def turn_forms(screen: Screen) -> None:
    snapshot = screen.snapshot
    state, prompts, news = outlook(snapshot.replay)
    inputs, table = st.columns([2, 3], gap="medium")
    with table:
        components.still(table_view(snapshot))
    with inputs:
        st.subheader(plain(prompts[0].heading if prompts else result_in_words(snapshot.replay)), anchor=False)
        st.text(
            f"{snapshot.replay.steps[-1].text} {news}"
            if snapshot.replay.steps
            else "Seat the players under Fix."
        )
        screen.show_outcome()
        with st.container(border=bool(prompts), key="turn"):
            if prompts:
                _turn_form(screen, prompts)
        screen.undo_buttons()
        _remark_form(screen, state.round or None)


def _turn_form(screen: Screen, prompts: list[Prompt]) -> None:
    form = screen.form("turn")
    offers = {
        f"{prompt.heading}: {offer.label}" if position else offer.label: offer
        for position, prompt in enumerate(prompts)
        for offer in prompt.offers
    }
    if not offers:
        return
    # What was begun belongs to its turn. It outlasts any other entry, and never passes to the next player.
    turn = f"{prompts[0].heading}-{next(iter(offers))}"
    chosen = form.choice(
        turn, "What happened", [*offers], next(iter(offers)), plain, widget=st.radio, horizontal=True
    )
    offer = offers[chosen]
    with st.container():
        given = [
            _ask(form, f"{turn}-{chosen}-{question.cell}-{index}", question, may_be_unseen=not offer.instead)
            for index, question in enumerate(offer.questions)
        ]
    anyway = form.tick(f"{turn}-anyway", "The table did it anyway")
    note = form.text("note", "Reason or note", max_chars=MAX_TEXT)

    def entries() -> list[Entry]:
        row = offer.answered(UNSEEN if answer == DID_NOT_SEE else answer for answer in given)
        for question, answer in zip(offer.questions, given, strict=True):
            if answer is None and not question.optional and not ruled_out(question.unless, row.cells):
                raise Refused(f'"{_wording(question)}" is empty. Fill it in.')
        return [Entry(row=row.model_copy(update={"note": note}))]

    # A press from a screen that play has outdated finds no such button.
    if form.button("Save", f"save-{screen.snapshot.play_seq}", type="primary"):
        screen.save(form, entries, anyway=anyway)


def _wording(question: Question) -> str:
    return question.label.removeprefix("Tap ")[:1].upper() + question.label.removeprefix("Tap ")[1:]


def _ask(form: Form, name: str, question: Question, *, may_be_unseen: bool) -> str | None:
    label = _wording(question) + (", if seen" if question.kind == "die" else ", if any") * question.optional
    if question.kind == "number":
        number = form.number(name, label, question.start)
        return UNSEEN if number is None else str(number)
    ordered = sorted(question.options, key=lambda option: option.steps)
    labels = {
        o.value: o.label or (f"{o.value} ({count(o.steps, 'step')})" if o.steps else o.value) for o in ordered
    }
    if question.unseen and may_be_unseen:
        labels[DID_NOT_SEE] = DID_NOT_SEE
    return form.open_choice(
        name, label, labels, accept_new_options=question.kind == "place", placeholder="Choose or type"
    )


def _remark_form(screen: Screen, round_number: int | None) -> None:
    form, marks = screen.form("remark"), screen.form("marks")

    def note() -> list[Entry]:
        if not text and tag != "dragging":
            raise Refused("The note is empty. Write something first.")
        return [
            Entry(row=Row(round=round_number, action="note", note=text, cells={"value": tag} if tag else {}))
        ]

    with st.expander("Notes and marks", key="remarks"):
        text = form.text("text", "Note", lines=True, max_chars=MAX_TEXT)
        tags = {"": "None", **NOTE_TAGS}
        tag = form.choice("tag", "Tag", [*tags], "", tags.__getitem__, widget=st.radio, horizontal=True)
        if form.button("Save note"):
            screen.save(form, note)
        if marks.button("Late game starts here", f"late-{screen.snapshot.replay.late_mark}"):
            screen.save(marks, lambda: [Entry(row=Row(round=round_number, action="late"))])
