"""What is derived from a session's log and cached in the database, for listings and SQL."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from engine.contract.state import NOBODY
from engine.measures.course import Course, notes_of, recorded_course
from engine.measures.metrics import measure_replay
from engine.measures.results import details_of_players, result_figures, timed_minutes
from engine.measures.timing import minutes_by_round
from engine.replay import Replay, replay_of
from engine.replay.answer_sets import answer_sets
from engine.replay.step import Step
from engine.rulesets import thaw
from logs.db.database import Connection, Fields, insert
from logs.formats.exporting import game_name
from logs.sessions.sources import Source, is_an_unclear_date, source_of
from schema.row import Row
from schema.ruleset import FINGERPRINT_LENGTH
from schema.session import PLAYED_ON_FACT, Attachments, Session

RATING, COMMENT = "rating", "comment"
RATING_QUESTIONS = ((RATING, "Fun"), (RATING, "The late game"), (COMMENT, "Comment"))  # as in a Rating


class Prepared(NamedTuple):
    """A session with all that is to be stored of it, computed before the database is locked."""

    session: Session
    summary: Fields
    rounds: list[Fields]
    remarks: list[Fields]
    answers: list[Fields]
    second_sets: list[Fields]
    source: Source
    course: Course | None
    attachments: Attachments | None = None  # that its JSON export brought


def fingerprint(rules_key: str, rows: Iterable[Row]) -> str:
    """Return a hash of the play and its rules, however the sheet was laid out or its date was spelt."""
    said = [
        (
            row.round,
            row.player,
            row.action,
            sorted(row.cells.items()),
            sorted(row.tracks.items()),
            row.note.strip(),
        )
        for row in rows
        if not is_an_unclear_date(row)
    ]
    return hashlib.sha256(ascii((rules_key, said)).encode()).hexdigest()[:24]


def prepare(session: Session, replay: Replay | None = None) -> Prepared:
    replay = replay or replay_of(session)
    rules, state, measures = thaw(session.rules), replay.state, measure_replay(replay)
    findings, ratings = replay.findings, replay.ratings.values()
    summary = {
        "fingerprint": fingerprint(version_key := rules.version_key(), replay.written_rows()),
        "rules_key": version_key[:FINGERPRINT_LENGTH],
        "version_key": version_key,
        "rules_id": rules.id,
        "game": rules.game,
        "players": replay.players,
        "tracks": [track.key for track in replay.game.tracks],
        "table_tracks": [track.key for track in replay.game.table_tracks],
        "status": replay.status,
        "winner": replay.winner,
        "finding_count": len(findings),
        "fun": [rating.fun for rating in ratings if rating.fun],
        "late_fun": [rating.late_fun for rating in ratings if rating.late_fun],
        "player_count": len(replay.players),
        "finished": state.over,
        "winner_seat": state.winner + 1 or None,
        "won_by": state.won_by or None,
        "outcome": state.outcome or None,
        "winner_seats": [replay.players.index(name) + 1 for name in replay.winners],
        "cards": measures.card_use,
        **measures.figures,
        "game_name": game_name(session, replay),
        "finals": [*replay.final.values()],
        "teams": replay.teams,
        "with_bots": replay.has_bots,
        "bots": replay.bots,
        "rules_changed": bool(replay.changes),
        "played_on": PLAYED_ON_FACT in session.details.facts,
        "details": [
            {"player": player, "name": name, "value": value}
            for player, facts in (
                (None, session.details.facts),
                *zip(replay.players, details_of_players(replay), strict=True),
            )
            for name, value in facts.items()
        ],
        **result_figures(replay)._asdict(),
        "timed_minutes": timed_minutes(replay),
    }
    minutes, ends = minutes_by_round(replay), replay.round_ends()
    closing = [replay.steps[end] for end in ends[1:]]
    values = [None, *((*step.tracks, step.table) if step.table else step.tracks for step in closing)]
    unsure = [None, *map(_unsure_places, closing)]
    rounds = [
        {
            "round": number,
            "late": measures.late_round is not None and number >= measures.late_round,
            "stale": stale,
            "milestone": tally.milestone,
            "cards": len(tally.cards),
            "fights": getattr(tally, "fights", 0),
            "bare_fights": getattr(tally, "bare_fights", 0),
            "minutes": minutes.get(number),
            "track_values": values[number]
            if (values[number], unsure[number]) != (values[number - 1], unsure[number - 1])
            else None,
            "unsure": unsure[number],
        }
        for number, (tally, stale) in enumerate(zip(measures.rounds, measures.stale, strict=True), 1)
    ]
    remarks: list[Fields] = [
        *(
            {
                "step": f.step,
                "round": f.round,
                "kind": "finding",
                "player": f.player,
                "text": f.message,
                "entry": None,
            }
            for f in findings
        ),
        *(
            {"step": n.step, "round": n.round, "kind": n.tag or "note", "player": None, "text": n.text}
            | {"entry": _entry_of(session, replay, n.step)}
            for n in notes_of(replay)
        ),
    ]
    second_sets = [{"player": replay.players[seat]} for seat, name in answer_sets(replay.steps) if name]
    return Prepared(
        session,
        summary,
        rounds,
        remarks,
        answers_in(replay),
        second_sets,
        source_of(session, replay.game),
        recorded_course(replay, measures),
    )


def answers_in(replay: Replay) -> list[Fields]:
    """Return what stands of each player's ratings and feedback."""
    rated = {
        (seat, *question): str(answer)
        for seat, rating in replay.ratings.items()
        for question, answer in zip(RATING_QUESTIONS, rating, strict=True)
        if answer
    }
    return [
        {"player": replay.players[seat], "question": question, "kind": kind, "answer": answer}
        for (seat, kind, question), answer in (rated | replay.feedback).items()
    ]


def _entry_of(session: Session, replay: Replay, step: int) -> str | None:
    logged = replay.steps[step].logged
    return session.entries[logged.key - 1].id if logged and 0 < logged.key <= len(session.entries) else None


def write_summaries(connection: Connection, numbered: dict[int, Prepared]) -> None:
    insert(
        connection,
        "summaries",
        [{"number": number, "fresh": True, **item.summary} for number, item in numbered.items()],
    )
    insert(
        connection,
        "summary_rounds",
        [{"number": number, **row} for number, item in numbered.items() for row in item.rounds],
    )
    insert(
        connection,
        "summary_remarks",
        [{"number": number, **row} for number, item in numbered.items() for row in item.remarks],
    )
    insert(
        connection,
        "summary_answers",
        [{"number": number, **row} for number, item in numbered.items() for row in item.answers],
    )
    insert(
        connection,
        "summary_second_sets",
        [{"number": number, **row} for number, item in numbered.items() for row in item.second_sets],
    )
    insert(
        connection,
        "summary_sources",
        [{"number": number, **item.source._asdict()} for number, item in numbered.items()],
    )
    insert(
        connection,
        "summary_courses",
        [{"number": number, **item.course} for number, item in numbered.items() if item.course],
    )


def mark_stale(connection: Connection, number: int) -> None:
    connection.execute("UPDATE summaries SET fresh = false WHERE number = ? AND fresh", [number])


def drop_summaries(connection: Connection, numbers: list[int]) -> None:
    parts = ("rounds", "remarks", "answers", "second_sets", "sources", "courses")
    for table in ("summaries", *(f"summary_{part}" for part in parts)):
        connection.execute(f"DELETE FROM {table} WHERE number IN (SELECT unnest(?))", [numbers])


def _unsure_places(step: Step) -> list[tuple[int, int]] | None:
    """Return a step's unsure numbers as (holder, track) from 1. The table follows the players."""
    places = [((len(step.tracks) if seat == NOBODY else seat) + 1, track + 1) for seat, track in step.unsure]
    return places or None
