"""One session of a file, or why there is none."""

import re
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.replay import Replay
from engine.replay.score_order import with_its_round
from engine.replay.step import Logged
from engine.rulesets import game_for
from engine.words import count, fold
from logs.formats.questions import Question
from logs.formats.sheets.draft import Draft
from schema.limits import MAX_ROWS
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Attachments, Details, Entry, Session
from schema.sizes import check_size

MOST_CAUSES = 10


class Origin(NamedTuple):
    """Where a game comes from: a score sheet or an app, whose next month's file will have it again."""

    game: str  # blank if only the file's own name says which
    app_id: str
    remade: Callable[[str, Ruleset], "Reading"]  # under another game's name and rules


@dataclass
class Reading:
    name: str
    session: Session | None = None
    replay: Replay | None = None
    draft: Draft | None = None  # None for JSON
    refusals: list[Refusal] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    how: str = ""  # the file was read, in one sentence
    blank: bool = False  # a tab with no play on it
    origin: Origin | None = None  # of a game of a score sheet or an app
    attachments: Attachments | None = None  # of a JSON export
    question: Question | None = None

    def whole(self) -> tuple[Session, Replay]:
        if self.refusals or self.session is None or self.replay is None:
            raise Refused(*first_causes(self.refusals)).within(self.name)
        return self.session, self.replay


def _check_length(rows: Sized) -> None:
    if len(rows) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")


def check_seats(players: int, game: AnyGame) -> None:
    """Refuse too many players once, rather than on every row of each player too many."""
    if players > game.referee.most_seats:
        raise Refused(
            f"This game has {players:,} players, "
            f"and its rules seat {game.referee.most_seats} players at most. "
            "If it is several games, number them in a column or give each its own tab."
        )


def entries_of(replay: Replay) -> list[Entry]:
    _check_length(rows := replay.rows)
    check_size(entries := [Entry(id=f"r{seq}", row=row) for seq, row in enumerate(rows, 1)])
    return entries


def reading_of_a_sheet(draft: Draft) -> Reading:
    """Return the reading of a sheet that has a row for each thing that happened."""
    _check_length(draft.rows)
    reading = Reading(draft.table.name, draft=draft, notices=draft.notices, refusals=draft.refusals)
    reading.blank = not draft.rows and next(draft.lines(), None) is None and not draft.uses
    if draft.rules is None:
        return reading
    game = game_for(draft.rules)
    seated = {fold(row.player) for row in draft.rows if row.player and fold(row.action) == "seat"}
    try:
        check_seats(len(seated), game)
    except Refused as refused:
        raise refused.within(draft.table.name) from None
    replay = reading.replay = _replayed(game, draft.rows)
    reading.refusals = _refusals_of(draft, replay)
    reading.session = Session(
        details=Details(
            title=draft.title[:300],
            date=draft.date,
            goal=draft.goal,
            minutes=draft.minutes,
            facts=draft.facts,
        ),
        simulated=draft.simulated,
        rules=draft.rules.model_dump(mode="json"),
        entries=entries_of(replay),
    )
    reading.how = f"Read as one session under {draft.rules.id}, with a row for each thing that happened."
    return reading


def _replayed(game: AnyGame, rows: Sequence[Row]) -> Replay:
    if game.referee.keeps_turns:
        return Replay.of_rows(game, rows)
    replay = Replay(game)
    for key, row in enumerate(rows, 1):
        replay.add(Logged(with_its_round(game, replay.state, row), key))
    return replay


def _refusals_of(draft: Draft, replay: Replay) -> list[Refusal]:
    refusals = sorted(draft.refusals + replay.refusals, key=lambda refusal: refusal.row or 0)
    # A play that an app logged without its players has only an ending.
    if replay.players or (not draft.unseated and (refusals or replay.ended)):
        return refusals
    nobody = Refusal(message="Nobody is seated. Add a 'seat' row for each player, in turn order.")
    return [nobody, *draft.refusals]  # said once, rather than on every row


def first_causes(refusals: Sequence[Refusal]) -> list[Refusal]:
    """Pick refusals to show: one of each kind before a second, in the file's order, and count the rest."""
    if len(refusals) <= MOST_CAUSES:
        return [*refusals]
    kinds: dict[tuple[str | None, str], list[int]] = {}
    for at, refusal in enumerate(refusals):
        kinds.setdefault(_kind_of(refusal), []).append(at)
    shown = [at for turn in zip_longest(*kinds.values()) for at in turn if at is not None][:MOST_CAUSES]
    rest, other_kinds = len(refusals) - MOST_CAUSES, len(kinds) - MOST_CAUSES
    more = "There is 1 more refusal" if rest == 1 else f"There are {rest:,} more refusals"
    if other_kinds > 0:
        more += f", with {count(other_kinds, 'kind')} not shown here"
    return [*(refusals[at] for at in sorted(shown)), Refusal(source=refusals[0].source, message=f"{more}.")]


def _kind_of(refusal: Refusal) -> tuple[str | None, str]:
    """Return a refusal's cell and how its message begins, less what that quotes or counts."""
    return refusal.cell, re.sub(r"'.*'|\(.*\)|[0-9]+", "", refusal.message)[:40]


def raise_refusals(readings: Sequence[Reading]) -> None:
    """Raise all of a file's refusals together, since a file stands or falls as a whole."""
    refusals = [r for reading in readings for r in Refused(*reading.refusals).within(reading.name).refusals]
    if refusals:
        raise Refused(*first_causes(refusals))
