"""One session's form: the key that opens it, what it asks, and storing a player's answers."""

import secrets
from collections.abc import Mapping

from engine.replay import Replay
from engine.replay.step import Rating
from engine.words import quote
from logs.db.database import Database
from logs.design.feedback import USUAL, Question, questions_of
from logs.design.games import games_in
from logs.design.records import read_records, records_of, write_records
from logs.live import LiveSession
from logs.live.entry_checks import with_entries
from logs.live.snapshot import Snapshot
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry, now

_KEYS = "feedback key"


def form_key(database: Database, session_id: str) -> str:
    """Made when it is first asked for, and the same from then on."""
    if not (key := records_of(database, _KEYS).get(session_id)):
        with database.writing() as connection:
            key = read_records(connection, _KEYS).get(session_id) or secrets.token_urlsafe(16)
            write_records(connection, _KEYS, {session_id: key})
    return str(key)


def opens_form(database: Database, session_id: str, key: str) -> bool:
    kept = records_of(database, _KEYS).get(session_id)
    return kept is not None and secrets.compare_digest(kept.encode(), key.encode(errors="replace"))


def questions_for(live: LiveSession) -> list[Question]:
    """A game with an action of its own called `feedback` has no row for more than the ratings."""
    session, _, replay = live.current()
    asked = questions_of(live.database, games_in(live.database).of_session(session))
    has_a_row = replay.game.action_called("feedback") not in replay.game.actions
    return [question for question in asked if has_a_row or question in USUAL]


def yet_to_answer(replay: Replay) -> list[str]:
    done = {*replay.ratings, *(seat for seat, _, _ in replay.feedback)}
    return [name for seat, name in enumerate(replay.players) if seat not in done]


def store_answers(live: LiveSession, player: str, answers: Mapping[Question, str]) -> None:
    """Only what is new is stored, so a form sent twice counts once. A blank leaves an earlier answer."""
    given = {question: text.strip() for question, text in answers.items() if text.strip()}

    def with_answers(before: Snapshot) -> Snapshot:
        _check(before.replay, player, given)
        entries = [Entry(row=row) for row in _new_rows(before.replay, player, given)]
        return with_entries(before, entries, now(), anyway=True) if entries else before

    live.extend(with_answers)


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


def _new_rows(replay: Replay, player: str, given: Mapping[Question, str]) -> list[Row]:
    seat = replay.players.index(player)
    rated = [str(answer or "") for answer in replay.ratings.get(seat, Rating(None, None, ""))]
    fun, late_fun, comment = (given.get(question, old) for question, old in zip(USUAL, rated, strict=True))
    rows = []
    if [fun, late_fun, comment] != rated:
        marks = {cell: mark for cell, mark in (("fun", fun), ("late_fun", late_fun)) if mark}
        rows.append(Row(player=player, action="rating", cells=marks, note=comment))
    return rows + [
        Row(player=player, action="feedback", cells={"value": ": ".join(question.key)}, note=text)
        for question, text in given.items()
        if question not in USUAL and replay.feedback.get((seat, *question.key)) != text
    ]
