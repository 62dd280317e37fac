"""check, replay and metrics: commands that read one log."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.measures.metrics import figures_of, measure_replay
from engine.measures.synopsis import result_in_words, synopsis
from engine.replay import Replay
from engine.words import count, quote
from logs.db.database import Database
from logs.design.new_game import NewestVersion
from logs.design.remembered_sheets import remembered_answers
from logs.formats.exporting import bots_label, game_name
from logs.formats.incoming import read_file, reading_of
from logs.formats.questions import Answers
from logs.formats.reading import Reading, raise_refusals
from logs.formats.ruleset_files import find_rules
from logs.sessions.catalog import StoredCatalog
from logs.sessions.store import UnknownSession, load_session
from logs.transfer.opening import open_database
from playtrace.cli import DONE, FINDINGS
from playtrace.terminal import expanded, say, say_json, say_table, warn
from schema.problems import Finding, Refused
from schema.session import Session


def run_check(options: Namespace) -> int:
    readings, status = _read(options), DONE
    for reading in readings:
        _, replay = reading.whole()
        source = f"{reading.name}, " if len(readings) > 1 else ""
        for finding in replay.findings:
            say(f"{source}{_place(finding)}: {finding.full_message}")
        for refusal in replay.refusals:  # in a stored session, after an amendment
            say(f"{source}{refusal} This entry no longer applies.")
        say(
            f"{source}{count(len(replay.findings), 'finding') if replay.findings else 'No findings'} in "
            f"{count(replay.state.round, 'round')}."
        )
        status = FINDINGS if replay.findings or replay.refusals else status
    return status


def run_replay(options: Namespace) -> None:
    session, replay = only_session(options)
    if options.json:
        say_json(
            {
                "rules": session.rules["id"],
                "players": replay.players,
                "game": game_name(session, replay),
                "final": replay.final,
                "winner": replay.winner,
                "winners": replay.winners,
                "outcome": replay.state.outcome or None,
                "status": replay.status,
                "simulated": session.simulated,
                "with_bots": replay.has_bots,
                "rules_changed": bool(replay.changes),
                "rounds": _rounds(replay),
                "findings": [
                    {**f.model_dump(exclude={"setting", "gap"}), "message": f.full_message}
                    for f in replay.findings
                ],
            }
        )
        return
    if session.simulated:
        say(f"{bots_label(session, replay)}: bots played this.")
    elif replay.has_bots:
        say(f"{bots_label(session, replay)}.")
    for index, step in enumerate(replay.steps):
        if index and step.round != replay.steps[index - 1].round:
            say()
        say(step.sentence)
        if step.note:
            say(f"    Note: {step.note}")
        if finding := replay.flagged.get(index):
            say(f"    Finding: {finding.full_message}")
    say()
    say(result_in_words(replay))


def _rounds(replay: Replay) -> list[dict[str, Any]]:
    game, rounds = replay.game, []
    for number, (tracks, end) in enumerate(
        zip(replay.round_tracks(), replay.round_ends()[1:], strict=True), 1
    ):
        step, entry = replay.steps[end], dict[str, Any](round=number, players=tracks)
        if step.table:
            entry["table"] = {
                track.key: value for track, value in zip(game.table_tracks, step.table, strict=True)
            }
        if step.unsure:
            entry["unsure"] = [
                {
                    "player": None if seat < 0 else replay.players[seat],
                    "track": (game.table_tracks if seat < 0 else game.tracks)[at].key,
                }
                for seat, at in step.unsure
            ]
        rounds.append(entry)
    return rounds


def run_metrics(options: Namespace) -> None:
    session, replay = only_session(options)
    measures = measure_replay(replay)
    if options.json:
        say_json(measures.figures)
        return
    summary = " ".join(synopsis(replay, measures))
    label = bots_label(session, replay)
    say(f"{label}. {summary}" if label else summary)
    say()
    say_table(
        [
            (key, figure.format(measures.figures[key]), figure.meaning)
            for key, figure in figures_of(replay.game).items()
        ]
    )


def _place(finding: Finding) -> str:
    return f"row {finding.row}, round {finding.round}" if finding.row else f"round {finding.round}"


def answers_in(options: Namespace, database: Database) -> Answers:
    """Collect the answers that the flags give.

    Each flag has its answer's name, and a command may lack some.
    """
    given = {name: value for name, value in vars(options).items() if name in Answers._fields}
    given["roles"] = tuple(options.roles)
    return Answers(**given, remembered=remembered_answers(database), newest_version=NewestVersion(database))


def _read(options: Namespace) -> list[Reading]:
    database = open_database(options.db)
    catalog = StoredCatalog(database)
    rules = find_rules(options.rules, catalog) if options.rules else None
    (name,) = expanded([options.log], several=False)
    if os.path.exists(name) and not os.path.isdir(name):
        readings = read_file(Path(name), catalog, rules, answers_in(options, database))
    else:
        try:
            readings = [reading_of(load_session(database, options.log), options.log, rules)]
        except UnknownSession:
            raise Refused(
                f"There is no file or stored session {quote(options.log)}. "
                "'playtrace sessions' lists the sessions."
            ) from None
    for name, reading in {reading.name: reading for reading in readings}.items():
        for notice in [reading.how, *reading.notices] if reading.origin else reading.notices:
            warn(f"{name}: {notice}")
    raise_refusals(readings)
    return readings


def only_session(options: Namespace) -> tuple[Session, Replay]:
    readings = _read(options)
    if len(readings) > 1:
        raise Refused(
            f"{options.log} holds {len(readings)} sessions. "
            "Store them with 'playtrace import', then name one by its id."
        )
    return readings[0].whole()
