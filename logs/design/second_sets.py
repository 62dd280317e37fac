"""Two or more sets of answers under one player's name, and settling whose each is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.replay.answer_sets import FIRST_SET, answer_sets, in_set, latest_answers, set_of
from engine.replay.step import Logged
from logs.db.database import Database
from logs.design.feedback import USUAL
from logs.design.games import IS_ITS_PLAY, DesignedGame
from logs.live import LiveSession
from logs.live.entry_checks import with_entries
from logs.live.gestures import as_one_gesture
from logs.live.snapshot import Snapshot
from logs.sessions.store import refresh_summaries
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry, new_id, now


class AnswerSet(NamedTuple):
    name: str
    rows: list[Logged]

    @property
    def counts(self) -> bool:
        return self.name == FIRST_SET


def sessions_to_settle(database: Database, game: DesignedGame) -> list[str]:
    refresh_summaries(database)
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT id FROM sessions JOIN summaries USING (number)
                WHERE number IN (SELECT number FROM summary_second_sets) AND {IS_ITS_PLAY}
                ORDER BY number DESC""",
            {"keys": game.keys},
        ).fetchall()
    return [id_ for (id_,) in rows]


def sets_to_settle(snapshot: Snapshot) -> dict[str, list[AnswerSet]]:
    """Return all the sets of each player who has a second, with the one that counts first."""
    by_player: dict[str, list[AnswerSet]] = {}
    for (seat, name), rows in answer_sets(snapshot.replay.steps).items():
        by_player.setdefault(snapshot.replay.players[seat], []).append(AnswerSet(name, rows))
    return {
        player: sorted(sets, key=lambda each: not each.counts)
        for player, sets in by_player.items()
        if not all(each.counts for each in sets)
    }


def answers_in(rows: Iterable[Logged]) -> dict[tuple[str, str], str]:
    """Return what stands of a set of answers, by the key of each question."""
    answers: dict[tuple[str, str], str] = {}
    for (action, value), row in latest_answers(rows).items():
        if action == "rating":
            given = row.cells.get("fun", ""), row.cells.get("late_fun", ""), row.note
            answers |= {question.key: text for question, text in zip(USUAL, given, strict=True) if text}
        else:
            kind, _, question = value.partition(": ")
            answers[(kind, question) if question else ("", value)] = row.note
    return answers


def settle_sets(
    live: LiveSession, player: str, shown: Sequence[AnswerSet], owners: Mapping[str, str | None]
) -> None:
    """Give each of a player's sets of answers to its owner.

    `owners` says whose each set is, by its name. One that is nobody's stays in the log's history only. Of two
    sets that are one player's, the later answer to each question stands.
    """

    def settled(before: Snapshot) -> Snapshot:
        if not (sets := sets_to_settle(before).get(player)):
            return before  # a second tap
        if _keys(sets) != _keys(shown):
            raise Refused(f"More answers have just come in under the name {player}. Look at them again.")
        players = before.replay.players
        answered = {players[seat] for seat, name in answer_sets(before.replay.steps) if name == FIRST_SET}
        if other := next((name for name in owners.values() if name != player and name in answered), None):
            raise Refused(f"{other} has answers already. Choose somebody else, or leave this set out.")
        entries: list[Entry] = []
        for owner in dict.fromkeys(owners.values()):
            rows = [row for each in sets if owners[each.name] == owner for row in each.rows]
            entries += _given_to(owner, sorted(rows, key=lambda row: row.key))
        return with_entries(before, as_one_gesture(new_id(), entries), now(), anyway=True)

    live.extend(settled)


def _given_to(owner: str | None, rows: Sequence[Logged]) -> Iterator[Entry]:
    """Yield the entries that give these rows to an owner, or remove them if there is none.

    A rating's row replaces the one before it, so it takes over what only another set has answered.
    """
    ratings: dict[str, Row] = {}  # the latest of each set, and the latest of all last
    for row, key, _ in rows:
        if not owner:
            yield Entry(kind="remove", target=key)
            continue
        new = in_set(row, FIRST_SET).model_copy(update={"player": owner})
        if row.action == "rating":
            ratings.pop(set_of(row), None)
            ratings[set_of(row)] = new
            cells = {cell: mark for each in ratings.values() for cell, mark in each.cells.items()}
            comment = next((each.note for each in reversed(ratings.values()) if each.note), "")
            new = new.model_copy(update={"cells": cells, "note": comment})
        if new != row:
            yield Entry(kind="amend", target=key, row=new)


def _keys(sets: Sequence[AnswerSet]) -> list[int]:
    return [row.key for each in sets for row in each.rows]
