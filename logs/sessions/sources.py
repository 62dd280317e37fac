"""What a session's file has said of it, apart from all that was added in Playtrace."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.replay.history import standing_rows
from engine.replay.step import Logged
from logs.formats.dates import dates_in
from logs.formats.scores.vocabulary import person
from logs.sessions.details import as_its_file_said
from schema.row import Row
from schema.session import Entry, Session

FROM_A_FILE = "file-"  # begins the id of each entry that a later import made
APP, SCORES, LOG, NOTES = "app", "scores", "log", "notes"
_UNCLEAR_DATE = "Date: "  # begins the note that a reader makes of one
_NO_PLAY = ("seat", "end", "note", "late", "rating", "feedback")
_OF_A_SCORE_SHEET = ("observe", "adjust", "final", "join", "leave")
_LABEL = re.compile(r", ([^,]*[0-9][^,]*)$")


class Source(NamedTuple):
    """The signs by which a game is recognised when its file comes again. They are kept with its summary."""

    kind: str  # app, scores, log or notes; only a game of the same kind corrects another
    days: Sequence[str]  # none if it is undated, and two for a date such as 3/4/2026
    players: str
    marks: Sequence[int]  # a checksum of each score or move; failing those, of its result or its notes
    is_bare: bool  # it tells no more than who won, which many games have in common
    label: str  # its number in its sheet
    line: int | None  # where it begins there; an app's play has none
    has_history: bool


def is_from_a_file(entry: Entry) -> bool:
    return entry.at is None or entry.id.startswith(FROM_A_FILE)


def rows_of_its_file(entries: Sequence[Entry], game: AnyGame) -> list[Logged]:
    """Return the rows as the latest import gave them, whatever has been corrected or undone since."""
    if all(entry.kind == "add" and entry.at is None for entry in entries):  # most logs, and quicker
        return [Logged(entry.row, seq) for seq, entry in enumerate(entries, 1) if entry.row]
    own = [seq for seq, entry in enumerate(entries, 1) if is_from_a_file(entry)]
    return standing_rows(entries, [seq for seq in own if entries[seq - 1].kind not in ("undo", "redo")], game)


def is_an_unclear_date(row: Row) -> bool:
    return row.action == "note" and row.note.startswith(_UNCLEAR_DATE)


def source_of(session: Session, game: AnyGame) -> Source:
    rows, details = [each.row for each in rows_of_its_file(session.entries, game)], as_its_file_said(session)
    play = [row for row in rows if row.action not in _NO_PLAY]
    ends = [row for row in rows if row.action == "end" and (row.player or row.cells)]
    notes = [row for row in rows if row.action == "note" and not is_an_unclear_date(row)]
    said = [each for row in play or ends for each in _facts_in(row)] or [row.note for row in notes]
    label = _LABEL.search(details.title)
    line = next((entry.row.line for entry in session.entries if entry.row and entry.row.line), None)
    return Source(
        kind=_kind_of(play, ends) if line else APP,
        days=[str(details.date)] if details.date else _unclear_days(rows),
        players=players_of([row.player or "" for row in rows if row.action == "seat"]),
        marks=sorted(zlib.crc32(each.encode(errors="replace")) for each in said),
        is_bare=bool(play or ends) and not any(row.round or {*row.tracks.values()} - {0, 1} for row in play),
        label=label[1] if label else "",
        line=line,
        has_history=bool(session.edits) or any(entry.at for entry in session.entries),
    )


def _kind_of(play: Sequence[Row], ends: Sequence[Row]) -> str:
    if any(row.action not in _OF_A_SCORE_SHEET for row in play):
        return LOG
    return SCORES if play or ends else NOTES


def players_of(names: Sequence[str]) -> str:
    return "\n".join(sorted(map(person, names)))


def with_day_and_month_swapped(day: str) -> str:
    return f"{day[:4]}-{day[8:]}-{day[5:7]}"


def _facts_in(row: Row) -> Iterator[str]:
    """Yield what a row says. A track's name is left out, since a heading may be reworded."""
    whose = f"{row.round} {person(row.player or '')}"
    yield from (f"{whose} {float(value)}" for value in row.tracks.values())
    if row.cells or not (row.tracks or row.action == "observe"):
        yield f"{whose} {row.action} {sorted(row.cells.items())}"


def _unclear_days(rows: Sequence[Row]) -> list[str]:
    for row in filter(is_an_unclear_date, rows):
        text = row.note.removeprefix(_UNCLEAR_DATE)
        return sorted({str(date) for date in dates_in(text) if date}) or [text]
    return []
