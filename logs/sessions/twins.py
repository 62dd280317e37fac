"""One evening that arrives twice: as a sheet, which has only the play, and whole, with its history."""

import datetime as dt
import hashlib
import re

from engine.replay import replay_of
from logs.sessions.summary import fingerprint
from schema.row import Row
from schema.session import Session

_SHEET_ID = re.compile(r"[0-9a-f]{10}(-[0-9]{6})?")


def sheet_id(play: str, date: dt.date | None) -> str:
    """From the play itself, so that a second import finds the first even after it was edited."""
    return play[:10] + (f"-{date:%y%m%d}" if date else "")


def play_of(rows_print: str, game_name: str, rounds: int | None) -> str:
    """A bare result is too little to know a game by: one table may play two on a day and win both."""
    if rounds:
        return rows_print
    return hashlib.sha256(ascii((rows_print, game_name)).encode()).hexdigest()


def tallied(session: Session) -> str | None:
    """The numbers of its sheet's rounds, which every release has read alike."""
    rows = (entry.row for entry in session.entries if entry.row and not entry.at)
    numbers = [
        (r.round, r.player, sorted(r.tracks.items())) for r in rows if r.action == "observe" and r.tracks
    ]
    return ascii(sorted(numbers, key=ascii)) if numbers else None


def came_from_a_sheet(session_id: str) -> bool:
    return bool(_SHEET_ID.fullmatch(session_id))


def share_their_history(one: Session, other: Session) -> bool:
    """An entry made in the app has a random id, which no other evening has."""
    mine, theirs = (next((entry.id for entry in log.entries if entry.at), None) for log in (one, other))
    return mine is not None and mine == theirs


def is_sheet_of(sheet: Session, whole: Session) -> bool:
    """Whether the sheet, as it was imported, has all of the other's play, or its first turns."""
    imported: list[Row] = [entry.row for entry in sheet.entries if entry.row and not entry.at]
    rows = replay_of(whole).written_rows()
    begun = len(rows) == len(imported) or any(row.round for row in imported)
    return begun and fingerprint("", imported) == fingerprint("", rows[: len(imported)])


def is_untouched(sheet: Session) -> bool:
    return not any(entry.at for entry in sheet.entries)
