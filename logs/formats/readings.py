"""One session of a file, or why there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from engine.replay import Replay
from engine.rulesets import game_for
from engine.words import count
from logs.formats.sheets.draft import Draft
from schema.limits import MAX_ROWS
from schema.problems import Refusal, Refused
from schema.session import Details, Entry, Session
from schema.sizes import check_size

MOST_CAUSES = 10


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
    has_its_own_id: bool = False  # a game of a score sheet or an app, which next month's file has again
    tally_rows: int = 0  # of its rows, so many are what the first release made of the same sheet

    def whole(self) -> tuple[Session, Replay]:
        if self.refusals or self.session is None or self.replay is None:
            raise Refused(*first_causes(self.refusals)).within(self.name)
        return self.session, self.replay


def entries_of(replay: Replay) -> list[Entry]:
    if len(rows := replay.rows) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")
    check_size(entries := [Entry(id=f"r{seq}", row=row) for seq, row in enumerate(rows, 1)])
    return entries


def reading_of_a_sheet(draft: Draft) -> Reading:
    """Of one with a row for each thing that happened."""
    if len(draft.rows) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")
    reading = Reading(draft.table.name, draft=draft, notices=draft.notices, refusals=draft.refusals)
    if draft.rules:
        replay = reading.replay = Replay.of_rows(game_for(draft.rules), draft.rows)
        if replay.players or (not draft.unseated and (draft.refusals or replay.refusals)):
            reading.refusals = sorted(draft.refusals + replay.refusals, key=lambda refusal: refusal.row or 0)
        elif not replay.ended:  # said once, rather than on every row
            nobody = Refusal(message="Nobody is seated. Add a 'seat' row for each player, in turn order.")
            reading.refusals = [nobody, *draft.refusals]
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
    reading.blank = not draft.rows and next(draft.lines(), None) is None and not draft.uses
    return reading


def first_causes(refusals: Sequence[Refusal]) -> list[Refusal]:
    """One of each kind before a second of any, in the order of the file, and a count of the rest."""
    if len(refusals) <= MOST_CAUSES:
        return [*refusals]
    kinds: dict[tuple[str | None, str], list[int]] = {}
    for at, refusal in enumerate(refusals):
        kinds.setdefault((refusal.cell, re.sub(r"'.*'|[0-9]+", "", refusal.message)[:40]), []).append(at)
    shown = [at for turn in zip_longest(*kinds.values()) for at in turn if at is not None][:MOST_CAUSES]
    other_kinds = len(kinds) - MOST_CAUSES
    rest = f"of {count(other_kinds, 'other kind')} too" if other_kinds > 0 else "of the same kinds"
    more = Refusal(
        source=refusals[0].source, message=f"There are {len(refusals) - len(shown):,} more refusals, {rest}."
    )
    return [*(refusals[at] for at in sorted(shown)), more]
