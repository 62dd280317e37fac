"""A stored session brought to what its file says now, by adding to its log. A person's changes stay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

from engine.contract.game import AnyGame
from engine.replay import replay_of
from engine.replay.history import fold_entries, fold_history
from engine.replay.step import Logged
from engine.rulesets import thawed_game
from logs.sessions.changes import content, digest
from logs.sessions.details import edited, last_editor
from logs.sessions.sources import FROM_A_FILE, is_from_a_file, rows_of_its_file
from schema.row import Row
from schema.session import Details, Entry, EntryKind, Session, just_after, now

LONGEST_ALIGNED = 2000  # rows; aligning takes time in the square of their number


class Telling(NamedTuple):
    """What a file says of one game."""

    rules: dict[str, Any]
    details: Details
    rows: list[Row]

    @classmethod
    def of(cls, session: Session) -> "Telling":
        told = rows_of_its_file(session.entries, thawed_game(session.rules))
        return cls(session.rules, session.details, [content(each.row) for each in told])


class Revised(NamedTuple):
    session: Session
    is_overruled: bool  # the file differs from something that a person changed, which stays


def revised(stored: Session, wanted: Telling) -> Revised:
    log = _Log(stored.entries, thawed_game(wanted.rules))
    log.bring_to(wanted.rows)
    session = stored.model_copy(update={"entries": log.entries})
    if wanted.rules != stored.rules:
        at = just_after(stored.changed_at, now())
        session = session.model_copy(update={"rules": wanted.rules, "rules_changed_at": at, "changed_at": at})
    if log.has_own_rows and len(replay_of(session).refusals) > len(replay_of(stored).refusals):
        return Revised(stored, is_overruled=True)
    changes = {field: value for field, value in wanted.details if value != getattr(stored.details, field)}
    free = {field: value for field, value in changes.items() if last_editor(stored, field) != "designer"}
    if free:
        session = edited(session, free, now(), by="file")
    return Revised(session, log.is_overruled)


class _Log:
    def __init__(self, entries: Sequence[Entry], game: AnyGame) -> None:
        self.entries, self._game = [*entries], game
        self.is_overruled = self._keeps_its_result = False
        self.has_own_rows = not all(map(is_from_a_file, entries))
        self._last_id = next((entry.id for entry in reversed(entries) if is_from_a_file(entry)), "")

    def bring_to(self, rows: Sequence[Row]) -> None:
        if [content(each.row) for each in rows_of_its_file(self.entries, self._game)] == rows:
            return
        self._rename_seats(rows)
        told = rows_of_its_file(self.entries, self._game)
        standing = {each.key: content(each.row) for each in fold_history(self.entries, self._game).log}
        # A player whom a person renamed has the new name in all that is written from here on.
        seats = (each for each in told if each.row.action == "seat" and each.key in standing)
        names = {each.row.player: standing[each.key].player for each in seats}
        told = [each._replace(row=_named(content(each.row), names)) for each in told]
        keys = {each.key for each in told}
        own = Counter(row.model_dump_json() for key, row in standing.items() if key not in keys)
        places, done = _next_keys(told, {*fold_entries(self.entries)[0]}), 0
        for old, new in _aligned(told, [_named(row, names) for row in rows]):
            row = old.row if old else new
            if old:
                done += 1
            if self._keeps_its_result and row and row.action == "end":
                continue  # the file's result follows from a score that doesn't stand
            if old:
                self._change(old, new, standing.get(old.key))
            elif new and own[new.model_dump_json()]:  # it was entered here first
                own[new.model_dump_json()] -= 1
            else:  # a row that is inserted before itself goes to the end, with no time of play
                self._write("insert", places[done] or len(self.entries) + 1, new)

    def _rename_seats(self, rows: Sequence[Row]) -> None:
        """Amend the seats with new names, which carries those into the players' rows and ratings."""
        old = [each for each in rows_of_its_file(self.entries, self._game) if each.row.action == "seat"]
        old_names = [each.row.player for each in old]
        new_names = [row.player for row in rows if row.action == "seat"]
        standing = {each.key: each.row for each in fold_history(self.entries, self._game).log}
        for seat, name in zip(old, new_names, strict=False):
            here = standing.get(seat.key)
            is_a_new_name = name not in old_names and seat.row.player not in new_names
            if here and is_a_new_name and here.player in (seat.row.player, name):
                self._write("amend", seat.key, content(here).model_copy(update={"player": name}))

    def _change(self, old: Logged, new: Row | None, standing: Row | None) -> None:
        if new in (old.row, standing):
            return
        if standing == old.row:
            self._write("amend" if new else "remove", old.key, new)
        else:
            self.is_overruled = True
            self._keeps_its_result |= old.row.action != "note"

    def _write(self, kind: EntryKind, target: int, row: Row | None) -> None:
        """Add an entry. Two laptops that import one correction make the same, which a merge keeps once."""
        aim = self.entries[target - 1].id if target <= len(self.entries) else None
        self._last_id = FROM_A_FILE + digest(self._last_id, kind, aim, row and row.model_dump_json())
        self.entries.append(Entry(id=self._last_id, at=now(), kind=kind, target=target, row=row))


def _named(row: Row, names: dict[str | None, str | None]) -> Row:
    name = names.get(row.player, row.player)
    return row if name == row.player else row.model_copy(update={"player": name})


def _next_keys(told: Sequence[Logged], in_force: set[int]) -> list[int | None]:
    """Return, for each place among the rows, the first row from there on that was not undone."""
    keys: list[int | None] = [None]
    for each in reversed(told):
        keys.append(each.key if each.key in in_force else keys[-1])
    return keys[::-1]


def _place_of(row: Row) -> tuple[object, ...]:
    """Return what two rows must agree in for one to amend the other. Notes have only their words."""
    return row.action, row.round, row.player, row.note if row.action == "note" else ""


def _aligned(old: Sequence[Logged], new: Sequence[Row]) -> Iterator[tuple[Logged | None, Row | None]]:
    """Pair each old row with what takes its place, in the order of the log."""
    places = [_place_of(each.row) for each in old], [*map(_place_of, new)]
    matcher = SequenceMatcher(None, *places, autojunk=len(new) > LONGEST_ALIGNED)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for before, after in zip_longest(old[old_start:old_end], new[new_start:new_end]):
            if before and after and not _may_amend(before.row, after):
                yield before, None
                yield None, after
            else:
                yield before, after


def _may_amend(old: Row, new: Row) -> bool:
    """Tell whether a new row may amend an old one.

    A reworded note stays the same entry, and so keeps its photo and the fate of its question.
    """
    return _place_of(old) == _place_of(new) or old.action == new.action == "note"
