"""One evening that arrives twice: as a sheet, which has only the play, and whole, with its history."""

import datetime as dt
import hashlib
import re
from collections.abc import Iterator, Sequence

from engine.replay import replay_of
from logs.db.database import Fields
from logs.sessions.changes import changes_of, entries_of, keys_of, undone
from logs.sessions.joining import bears_on_play, is_remark
from logs.sessions.summary import fingerprint
from schema.session import GAME_FACT, Entry, Session

_SHEET_ID = re.compile(r"[0-9a-f]{10}(-[0-9]{6})?")


def sheet_id(play: str, date: dt.date | None) -> str:
    """Make an id from the play itself, so that a second import finds the first even after an edit."""
    return play[:10] + (f"-{date:%y%m%d}" if date else "")


def play_of(summary: Fields) -> str:
    """Return a key for a session's play.

    A bare result is too little to know a game by: one table may play two on a day and win both.
    """
    if summary["rounds"]:
        return str(summary["fingerprint"])
    return hashlib.sha256(ascii((summary["fingerprint"], summary["game_name"])).encode()).hexdigest()


def once_was(stored: Session, sheet: Session) -> bool:
    """Tell whether a sheet has the rows that the stored session once had, and a date that it has had."""
    dates = {str(stored.details.date), *(str(edit.value) for edit in stored.edits if edit.field == "date")}
    rows = [entry.row for entry in sheet.entries if entry.row]
    has_moved = stored.rules_changed_at and sheet.details.title == stored.details.title
    if str(sheet.details.date) not in dates or not (has_moved or _game_of(sheet) == _game_of(stored)):
        return False
    imported = sum(entry.at is None for entry in stored.entries)
    cuts = [cut for cut, length in enumerate(_lengths(stored.entries), 1) if length == len(rows)]
    earlier = (stored.model_copy(update={"entries": stored.entries[:cut]}) for cut in cuts if cut >= imported)
    return fingerprint("", rows) in (fingerprint("", replay_of(each).written_rows()) for each in earlier)


def _game_of(session: Session) -> tuple[object, ...]:
    return session.rules["id"], session.details.facts.get(GAME_FACT), session.simulated


def _lengths(entries: Sequence[Entry]) -> Iterator[int]:
    """Yield how many rows stand after each entry."""
    lengths, undone = [0], list[int]()
    for entry in entries:
        if entry.kind == "undo" and len(lengths) > 1:
            undone.append(lengths.pop())
        elif entry.kind == "redo" and undone:
            lengths.append(undone.pop())
        elif entry.kind not in ("undo", "redo"):
            lengths.append(lengths[-1] + {"amend": 0, "remove": -1}.get(entry.kind, 1))
            undone.clear()
        yield lengths[-1]


def came_from_a_sheet(session_id: str) -> bool:
    return bool(_SHEET_ID.fullmatch(session_id))


def share_their_history(one: Session, other: Session) -> bool:
    """Tell whether two logs share an entry made in the app, whose random id no other evening has."""
    mine, theirs = ({entry.id for entry in log.entries if entry.at} for log in (one, other))
    return not mine.isdisjoint(theirs)


def moved_onto(sheet: Session, whole: Session) -> tuple[list[Entry], dict[str, str]] | None:
    """Return the whole log with what was added to the sheet since its import, and its rows' new ids.

    Return None unless the sheet, as it was imported, has all of the other's play, or its first turns.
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
