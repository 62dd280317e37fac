"""One session's form: what it asks, and storing a player's answers."""

import hashlib
from collections.abc import Mapping, Sequence

from engine.replay import Replay
from engine.replay.answer_sets import FIRST_SET, answer_sets, form_entry_id, in_set, sender_of
from engine.replay.step import Logged
from engine.words import quote
from logs.design.feedback import USUAL, Question, questions_of
from logs.design.games import games_in
from logs.design.second_sets import answers_in
from logs.live import LiveSession
from logs.live.entry_checks import with_entries
from logs.live.gestures import as_one_gesture
from logs.live.snapshot import Snapshot
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry, new_id, now


def questions_for(live: LiveSession) -> list[Question]:
    """Return what a session's form asks. A game with its own action `feedback` has rows only for ratings."""
    session, _, replay = live.current()
    asked = questions_of(live.database, games_in(live.database).of_session(session))
    has_a_row = replay.game.notation.action_called("feedback") not in replay.game.notation.actions
    return [question for question in asked if has_a_row or question in USUAL]


def yet_to_answer(replay: Replay) -> list[str]:
    done = {*replay.ratings, *(seat for seat, _, _ in replay.feedback)}
    return [name for seat, name in enumerate(replay.players) if seat not in done and name not in replay.bots]


def store_answers(
    live: LiveSession, player: str, answers: Mapping[Question, str], device: str | None = None
) -> bool:
    """Store a player's answers, and return whether they count.

    If others have answered under this name, these are kept as a second set. A device changes only what it
    sent itself, and a blank leaves its earlier answer. With no `device`, as when one goes round the table,
    only the very same answers are known for the same person's.
    """
    given = {question: text.strip() for question, text in answers.items() if text.strip()}
    sender = hashlib.sha256(ascii((live.id, device or (player, *given.items()))).encode()).hexdigest()[:8]

    def with_answers(before: Snapshot) -> Snapshot:
        _check(before.replay, player, given)
        name, so_far = _set_of(before, player, sender)
        entries = [Entry(row=in_set(row, name)) for row in _new_rows(so_far, player, given)]
        if not entries:
            return before
        return with_entries(
            before, as_one_gesture(form_entry_id(sender, new_id()), entries), now(), anyway=True
        )

    return _set_of(live.extend(with_answers), player, sender)[0] == FIRST_SET


def _set_of(snapshot: Snapshot, player: str, sender: str) -> tuple[str, list[Logged]]:
    """Return the name of the set that a sender's answers belong to, and its rows so far."""
    sets, seat = answer_sets(snapshot.replay.steps), snapshot.replay.players.index(player)
    first = sets.get((seat, FIRST_SET), [])
    senders = {sender_of(snapshot.session.entries[each.key - 1].id) for each in first}
    if (seat, sender) in sets or senders - {sender}:
        return sender, sets.get((seat, sender), [])
    return FIRST_SET, first


def _check(replay: Replay, player: str, given: Mapping[Question, str]) -> None:
    if player not in replay.players:
        raise Refused("Choose your name.")
    if not given:
        raise Refused("Answer at least one question.")
    for question, text in given.items():
        if len(text) > MAX_TEXT:
            raise Refused(
                f"Your answer to {quote(question.text)} is over {MAX_TEXT:,} characters. Shorten it."
            )
        if not question.is_free and text not in question.allowed:
            raise Refused(f"{quote(text)} is no answer to {quote(question.text)}. Choose one of those shown.")


def _new_rows(so_far: Sequence[Logged], player: str, given: Mapping[Question, str]) -> list[Row]:
    known = answers_in(so_far)
    new = {question: text for question, text in given.items() if known.get(question.key) != text}
    rows = []
    if new.keys() & USUAL:
        fun, late_fun, comment = (given.get(question, known.get(question.key, "")) for question in USUAL)
        marks = {cell: mark for cell, mark in (("fun", fun), ("late_fun", late_fun)) if mark}
        rows.append(Row(player=player, action="rating", cells=marks, note=comment))
    return rows + [
        Row(player=player, action="feedback", cells={"value": ": ".join(question.key)}, note=text)
        for question, text in new.items()
        if question not in USUAL
    ]
