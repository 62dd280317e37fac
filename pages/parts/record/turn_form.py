"""The turn in plain form controls, for keyboards and screen readers."""

from collections.abc import Mapping

import streamlit as st

from engine.contract.actions import NOTE_TAGS
from engine.contract.game import AnyGame
from engine.contract.offers import UNSEEN, Offer, Prompt, Question, ruled_out
from engine.contract.picture import Face
from engine.contract.state import NOBODY
from engine.measures.synopsis import result_in_words
from engine.replay.prompts import grown, score_outlook
from engine.replay.showing import ALL, Showing
from engine.words import count
from pages.parts import components
from pages.parts.forms import Form
from pages.parts.record.saving import Screen
from pages.parts.record.table_changes import table_changes
from pages.parts.text import plain
from pages.web.table_view import play_view
from pages.web.views import setting_view
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry

DID_NOT_SEE = "Didn't see it"
HIDE = "Hide it and go on"


def turn_forms(screen: Screen) -> None:
    snapshot, replay = screen.snapshot, screen.snapshot.replay
    inputs, table = st.columns([2, 3], gap="medium")
    with table:
        drawing = st.container()
        showing = _ask_what_to_show(screen)
    with drawing:
        components.still(setting_view(snapshot.session, replay) | play_view(replay, showing))
    state, prompts, news = showing.outlook(replay)
    with inputs:
        if prompts and not replay.game.referee.keeps_turns and len(replay.players) > 1:
            state, prompts, news = score_outlook(replay, _ask_whose_score(screen, prompts[0].seat))
        heading = prompts[0].heading if prompts else ""
        st.subheader(plain(heading or result_in_words(replay)), anchor=False)
        st.text(f"{showing.text(replay.steps[-1])} {news}" if replay.steps else "Seat the players under Fix.")
        screen.show_outcome()
        with st.container(border=bool(prompts), key="turn"):
            counting = Prompt("Set the numbers of", NOBODY, showing.counting_offers(replay.game, state))
            if prompts or counting.offers:
                _turn_form(screen, [*(prompts or [Prompt("", NOBODY)]), counting])
        screen.undo_buttons()
        table_changes(screen)
        _remark_form(screen, state.round or None)


def _ask_what_to_show(screen: Screen) -> Showing:
    """Ask whose hidden cards to show. The choice is forgotten with the next entry of play."""
    replay = screen.snapshot.replay
    seats = replay.game.picture.scene(replay.state).secret_seats
    if not seats or not Showing.of(replay).face_down:
        return Showing.of(replay)
    labels = {**{str(seat): plain(replay.players[seat]) for seat in seats}, ALL: "Everybody"}
    key = f"show-{screen.live.id}-{screen.snapshot.play_seq}"
    return Showing.of(
        replay, st.pills("Show the cards of", [*labels], format_func=labels.__getitem__, key=key) or ""
    )


def _ask_whose_score(screen: Screen, due: int) -> int:
    state = screen.snapshot.replay.state
    present = [seat for seat, out in enumerate(state.out) if not out]
    return screen.form("turn").choice("whose", "Whose score", present, due, state.names.__getitem__)


def _turn_form(screen: Screen, prompts: list[Prompt]) -> None:
    form = screen.form("turn")
    offers = {
        f"{prompt.heading}: {offer.label}" if position else offer.label: (prompt, offer)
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
    prompt, offer = offers[chosen]
    if offer.hint:
        st.caption(plain(offer.hint))
    with st.container():
        offer, given = _ask_each(form, f"{turn}-{chosen}", screen.snapshot.replay.game, prompt, offer)
    guesses = [at for at, question in enumerate(offer.questions) if question.is_a_guess]
    if (
        guesses
        and not offer.grows
        and form.tick(f"{turn}-{chosen}-confirm", "The guesses that I left are right")
    ):
        for at in guesses:
            given[at] = given[at] or str(offer.questions[at].start)
    anyway = form.tick(f"{turn}-anyway", "The table did it anyway")
    note = form.text("note", "Reason or note", max_chars=MAX_TEXT)

    def entries() -> list[Entry]:
        if len(given) < len(offer.questions):
            raise Refused(f'There is more to enter. Press "{HIDE}".')
        row = offer.answered(map(_answer, given))
        for question, answer in zip(offer.questions, given, strict=True):
            if (
                answer is None
                and not question.optional
                and question.kind != "draw"
                and not ruled_out(question.unless, row.cells)
            ):
                raise Refused(f'"{_wording(question)}" needs an answer. Choose one from its list.')
        return [Entry(row=row.model_copy(update={"note": note}))]

    # A press from a screen that play has outdated finds no such button.
    if form.button("Save", f"save-{screen.snapshot.play_seq}", type="primary"):
        screen.save(form, entries, anyway=anyway)


def _ask_each(
    form: Form, prefix: str, game: AnyGame, prompt: Prompt, offer: Offer
) -> tuple[Offer, list[str | None]]:
    """Return the offer as far as it has grown, and its answers. They stop at a sealed one that shows."""
    given: list[str | None] = []
    faces = {face.name: face for face in game.picture.board().faces}
    # In an offer that grows, each answer brings the next question.
    while len(given) < len(offer.questions):
        question = offer.questions[len(given)]
        so_far = "|".join(map(str, given)) if offer.grows else ""
        name = f"{prefix}-{question.cell}-{len(given)}-{so_far[-60:]}"
        seal = f"{name}-sealed"
        hidden, changes = form.unseen(seal, (None, 0)) if question.is_sealed else (None, 0)
        if hidden is None:
            # Each change has a new input, so that pressing Change shows nobody what the answer was.
            given.append(_ask(form, f"{name}-{changes}", question, offer, faces))
        else:
            given.append(hidden)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{_wording(question)} (chosen)")
                form.button("Change", f"{name}-change", on_click=form.hold, args=(seal, (None, changes + 1)))
        if offer.grows and None not in given:
            offer = grown(game, prompt, offer, [_answer(each) or "" for each in given])
            if question.is_sealed and hidden is None and len(given) < len(offer.questions):
                form.button(HIDE, f"{name}-hide", on_click=form.hold, args=(seal, (given[-1], changes)))
                break
    return offer, given


def _answer(given: str | None) -> str | None:
    return UNSEEN if given == DID_NOT_SEE else given


def _wording(question: Question) -> str:
    return question.label.removeprefix("Tap ")[:1].upper() + question.label.removeprefix("Tap ")[1:]


def _ask(form: Form, name: str, question: Question, offer: Offer, faces: Mapping[str, Face]) -> str | None:
    label = _wording(question) + (", if seen" if question.kind == "die" else ", if any") * question.optional
    if question.kind == "number":
        if question.is_a_guess:
            number = form.number(name, label, None, placeholder=f"{question.start}?")
        else:
            number = form.number(name, label, question.start)
        if offer.grows and form.tick(f"{name}-unseen", DID_NOT_SEE):
            return DID_NOT_SEE
        return UNSEEN if number is None else str(number)
    if question.kind == "some":
        return _ask_some(form, name, label, question, faces)
    if question.kind == "draw" and len(question.options) == 1:
        return question.options[0].value
    ordered = sorted(question.options, key=lambda option: option.steps)
    labels = {
        o.value: o.label or (f"{o.value} ({count(o.steps, 'step')})" if o.steps else o.value) for o in ordered
    }
    if question.kind == "choice" and offer.grows:
        labels = {value: _with_its_face(text, faces) for value, text in labels.items()}
    if question.unseen and not offer.instead:
        labels[DID_NOT_SEE] = DID_NOT_SEE
    return form.open_choice(
        name,
        label,
        labels,
        accept_new_options=question.kind in ("place", "die") or question.typed,
        placeholder="Choose or type",
    )


def _with_its_face(option: str, faces: Mapping[str, Face]) -> str:
    """Add the cost and the text to an option that is a card, or a copy such as "Wolf #2"."""
    face = faces.get(option) or faces.get(option.rpartition(" #")[0])
    if not face or option.isdigit():  # a number is an amount, even if a card has that name
        return option
    named = f"{option} (cost {face.cost})" if face.cost else option
    return f"{named}: {face.text}" if face.text else named


def _ask_some(form: Form, name: str, label: str, question: Question, faces: Mapping[str, Face]) -> str | None:
    fewest, most = question.sizes
    items = {
        (f"{o.value} ({copy + 1})" if copy else o.value): o.value
        for o in question.options
        for copy in range(min(o.weight, most))
    }
    taken = form.several(
        name,
        plain(f"{label}, {fewest} to {most}"),
        [*items, DID_NOT_SEE],
        placeholder="None",
        format_func=lambda item: _with_its_face(item, faces),
    )
    if DID_NOT_SEE in taken:
        return DID_NOT_SEE
    return ("+".join(items[each] for each in taken) or "-") if fewest <= len(taken) <= most else None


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
