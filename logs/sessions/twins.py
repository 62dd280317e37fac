"""One evening that arrives twice: as a sheet, which has only the play, and whole, with its history."""

import datetime as dt
import hashlib
import re

from engine.replay import replay_of
from logs.sessions.changes import changes_of, entries_of, keys_of, undone
from logs.sessions.joining import bears_on_play, is_remark
from logs.sessions.summary import fingerprint
from schema.session import Entry, Session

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
    mine, theirs = ({entry.id for entry in log.entries if entry.at} for log in (one, other))
    return not mine.isdisjoint(theirs)


def moved_onto(sheet: Session, whole: Session) -> tuple[list[Entry], dict[str, str]] | None:
    """The whole log with what was added to the sheet since its import, and the new ids of the sheet's rows.

    It is None unless the sheet, as it was imported, has all of the other's play, or its first turns.
    """
    if not came_from_a_sheet(sheet.id) or sheet.simulated != whole.simulated:
        return None
    of_sheet, of_whole = changes_of(sheet.entries), changes_of(whole.entries)
    added = {key: change for key, change in of_sheet.items() if change.entry.at}
    imported = {
        key: change.entry.row for key, change in of_sheet.items() if change.entry.row and key not in added
    }
    entries = entries_of({key: change for key, change in of_whole.items() if key not in added})
    replay = replay_of(whole.model_copy(update={"entries": entries}))
    rows, game = replay.written_rows(), replay.game
    if fingerprint("", imported.values()) != fingerprint("", rows[: len(imported)]):
        return None
    if not all(is_remark(game, row) for row in rows[len(imported) :]):  # the other was played on
        has_own_play = any(bears_on_play(game, of_sheet, change) for change in added.values())
        if has_own_play or not any(row.round for row in imported.values()):
            return None
    keys = keys_of(entries)
    moved = dict(
        zip(imported, (keys[step.logged.key - 1] for step in replay.steps if step.logged), strict=False)
    )
    for key, change in added.items():
        of_whole[key] = change._replace(target=change.target and moved.get(change.target, change.target))
    for key, new_key in moved.items():
        if not of_sheet[key].is_in_force:
            of_whole[new_key] = undone(of_whole[new_key])
    return entries_of(of_whole, whole.entries), moved
