"""Starts a game to play, from its set-up or from a step of another session."""

import datetime as dt
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.bots.playing import check_players
from engine.bots.seating import bots_of, seat_players
from engine.contract.actions import details_cell, details_in
from engine.lab.experiments.what_if import branch, rows_until
from engine.play.bots import usual_bots
from engine.replay.history import fold_history
from engine.replay.step import Logged
from engine.rulesets import game_for, name_of, thaw
from logs.db.database import Database
from logs.live import start_session
from logs.live.snapshot import Snapshot
from logs.play.following import rows_of_play, seat_rows
from logs.play.store import add_play
from logs.play.table import table_for
from schema.limits import MAX_NAME
from schema.play import Holder, Play, new_key
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import BOT_FACT, PLAYED_ON_FACT, STAND_IN_FACT, Details, Entry, new_id


class Seat(NamedTuple):
    name: str
    bot: str = ""
    is_on_a_phone: bool = False


def unnamed(seat: int, bot: str) -> str:
    """Return a name for a seat that nobody has named, which makes no tester."""
    if bot:
        return f"{bot[: MAX_NAME - 10].capitalize()} {seat + 1}"
    return f"Player {seat + 1}"


def one_person_and_bots(rules: Ruleset, players: int) -> list[Seat]:
    bots = ["", *usual_bots(game_for(rules), players)[1:]]
    return [Seat(unnamed(seat, bot), bot) for seat, bot in enumerate(bots)]


def start_play(
    database: Database, rules: Ruleset, seats: Sequence[Seat], session_id: str | None = None
) -> str:
    game, rows = game_for(rules), list[Row]()
    bots_of(game)
    check_players(game, len(seats))
    seat_players(game, [seat.name for seat in seats], Random(), rows)
    rows = [_marked(row, seat) for row, seat in zip(rows, seats, strict=True)]
    details = Details(title=f"Play of {name_of(rules)}"[:300], date=dt.date.today())
    return _begin(database, rules, rows, details, seats, session_id or new_id())


def start_play_on(
    database: Database,
    source: Snapshot,
    step: int,
    rules: Ruleset,
    seats: Sequence[Seat],
    session_id: str | None = None,
) -> str:
    """Start a session that has another's play up to a step, and goes on under these rules."""
    session, played_under = source.session, thaw(source.session.rules)
    so_far = branch(played_under, rows_until(source.replay, step), rules)
    rows = [each.row for each in rows_of_play(so_far, (step.logged for step in so_far.steps if step.logged))]
    entries = [Entry(row=row.model_copy(update={"line": None, "note": ""})) for row in rows]
    seated = seat_rows(Logged(row, key) for key, row in enumerate(rows, 1))
    # Two players may swap names, so each first gets one that nobody has.
    for names in ([new_id() for _ in seats], [seat.name for seat in seats]):
        for (row, key, _), seat, name in zip(seated, seats, names, strict=True):
            marked = _marked(row, seat, was_a_bots=session.simulated)
            if row.action == "seat":  # only such a row renames its player throughout
                marked = marked.model_copy(update={"player": name})
            entries.append(Entry(kind="amend", target=key, row=marked))
    log = fold_history(entries, game_for(played_under)).log
    origin = session.details.title[:200] or session.id
    details = Details(
        title=f"{origin}, played on from round {max(1, so_far.state.round)}",
        date=dt.date.today(),
        facts={PLAYED_ON_FACT: f"{session.id}, step {step}"},
    )
    rows = [each.row.model_copy(update={"line": None}) for each in log]
    return _begin(database, played_under, rows, details, seats, session_id or new_id())


def _marked(row: Row, seat: Seat, *, was_a_bots: bool = False) -> Row:
    """Return a seat's row with the bot whose seat it is, and any that has played it before."""
    facts = details_in(row.cells.get("details", ""))
    if before := facts.pop(BOT_FACT, "a simulated player" if was_a_bots else ""):
        facts[STAND_IN_FACT] = before
    if seat.bot:
        facts[BOT_FACT] = seat.bot
    cells = row.cells | {"details": details_cell(facts)}
    return row.model_copy(update={"cells": {cell: text for cell, text in cells.items() if text}})


def _begin(
    database: Database,
    rules: Ruleset,
    rows: list[Row],
    details: Details,
    seats: Sequence[Seat],
    session_id: str,
) -> str:
    session_id = start_session(database, rules, rows, details, session_id=session_id)
    holders = (Holder(key=new_key() if seat.is_on_a_phone else "", bot=seat.bot) for seat in seats)
    with database.writing() as connection:
        add_play(connection, session_id, Play(holders=tuple(holders), start=len(rows)))
    # The first use sets the game up, and a bot that is asked for begins to practise.
    table_for(database, session_id).use(lambda table: [*map(table.playing_for, range(len(seats)))])
    return session_id
