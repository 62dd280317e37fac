"""The turn in plain form controls, for keyboards and screen readers."""

import streamlit as st

from engine.offers import UNSEEN, Offer, Question, ruled_out
from engine.prompts import outlook
from engine.synopsis import result_in_words
from engine.table_talk import NOTE_TAGS
from engine.words import count
from logs.live import LiveSession
from logs.snapshot import Snapshot
from pages.parts import components
from pages.parts.recording.saving import saver, saves, show_outcome, undo_buttons
from pages.parts.text import plain
from pages.web.views import table_view
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry

DID_NOT_SEE = "Didn't see it"


def turn_forms(live: LiveSession, snapshot: Snapshot) -> None:
    state, prompts, news = outlook(snapshot.replay)
    form, table = st.columns([2, 3], gap="medium")
    with table:
        components.still(table_view(snapshot))
    with form:
        st.subheader(plain(prompts[0].heading if prompts else result_in_words(snapshot.replay)), anchor=False)
        st.text(
            f"{snapshot.replay.steps[-1].text} {news}"
            if snapshot.replay.steps
            else "Seat the players under Fix."
        )
        show_outcome()
        offers = {
            f"{prompt.heading}: {offer.label}" if position else offer.label: offer
            for position, prompt in enumerate(prompts)
            for offer in prompt.offers
        }
        if offers:
            chosen = st.radio(
                "What happened", list(offers), format_func=plain, horizontal=True, key=f"offer-{snapshot.seq}"
            )
            _offer_form(live, snapshot, offers[chosen])
        undo_buttons(live, snapshot)
        _remark_form(live, snapshot, state.round or None)


def _offer_form(live: LiveSession, snapshot: Snapshot, offer: Offer) -> None:
    # The sequence number in every key gives a fresh form after a save, and keeps it after a refusal.
    prefix = f"{snapshot.seq}-{offer.id}-{offer.row.player}"

    def entries() -> list[Entry]:
        given = [st.session_state[f"{prefix}-{index}"] for index in range(len(offer.questions))]
        row = offer.answered(
            None if answer is None else UNSEEN if answer == DID_NOT_SEE else str(answer) for answer in given
        )
        for question, answer in zip(offer.questions, given, strict=True):
            if answer is None and not question.optional and not ruled_out(question.unless, row.cells):
                raise Refused(f'"{_wording(question)}" is empty. Fill it in.')
        return [Entry(row=row.model_copy(update={"note": st.session_state[f"{prefix}-note"].strip()}))]

    # The form and its button outlive a save, so that the keyboard's focus does too.
    with st.form("turn"):
        with st.container():
            for index, question in enumerate(offer.questions):
                _ask(question, f"{prefix}-{index}", may_be_unseen=question.unseen and not offer.instead)
        st.checkbox("The table did it anyway", key=f"{prefix}-anyway")
        st.text_input("Reason or note", key=f"{prefix}-note", max_chars=MAX_TEXT)
        st.form_submit_button(
            "Save",
            type="primary",
            on_click=saver(live, snapshot, "turn", entries, lambda: st.session_state[f"{prefix}-anyway"]),
        )


def _wording(question: Question) -> str:
    return question.label.removeprefix("Tap ")[:1].upper() + question.label.removeprefix("Tap ")[1:]


def _ask(question: Question, key: str, *, may_be_unseen: bool) -> None:
    label = plain(_wording(question) + ", if any" * question.optional)
    if question.kind == "number":
        st.number_input(label, value=float(question.start), step=1.0, format="%g", key=key)
        return
    ordered = sorted(question.options, key=lambda option: option.steps)
    labels = {
        o.value: o.label or (f"{o.value} ({count(o.steps, 'step')})" if o.steps else o.value) for o in ordered
    }
    st.selectbox(
        label,
        [*labels, *[DID_NOT_SEE] * may_be_unseen],
        None,
        lambda value: labels.get(value, value),
        key=key,
        accept_new_options=question.kind == "place",
        placeholder="Choose or type",
    )


def _remark_form(live: LiveSession, snapshot: Snapshot, round_number: int | None) -> None:
    key = f"remark-{saves()}"

    def note() -> list[Entry]:
        text, tag = st.session_state[key].strip(), st.session_state[f"{key}-tag"]
        if not text and tag != "dragging":
            raise Refused("The note is empty. Write something first.")
        return [
            Entry(row=Row(round=round_number, action="note", note=text, cells={"value": tag} if tag else {}))
        ]

    with st.expander("Notes and marks"):
        with st.form(f"{key}-form", border=False):
            st.text_area("Note", key=key, max_chars=MAX_TEXT)
            st.radio(
                "Tag",
                ["", *NOTE_TAGS],
                format_func=lambda tag: NOTE_TAGS.get(tag, "None"),
                key=f"{key}-tag",
                horizontal=True,
            )
            st.form_submit_button("Save note", on_click=saver(live, snapshot, "note", note))
        st.button(
            "Late game starts here",
            on_click=saver(
                live, snapshot, "late", lambda: [Entry(row=Row(round=round_number, action="late"))]
            ),
        )
