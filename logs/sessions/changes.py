"""A log as changes that are known by their ids, which two logs can pool.

In a stored log an entry means another by its position, and an undo means the last one in force. Both
shift when two logs are put together. Here each change names its target, and carries its own undos and redos.
"""

import datetime as dt
import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from schema.row import Row
from schema.session import Entry

_NO_TIME = dt.datetime.min.replace(tzinfo=dt.UTC)


class Change(NamedTuple):
    entry: Entry  # with no target of its own
    target: str | None = None
    toggles: tuple[Entry, ...] = ()  # undo, redo, undo and so on

    @property
    def is_in_force(self) -> bool:
        return len(self.toggles) % 2 == 0

    @property
    def meaning(self) -> tuple[object, ...]:
        """What the change does, less where a row was inserted, since another version may lack that place."""
        target = None if self.entry.kind == "insert" else self.target
        return self.entry.kind, target, self.entry.row and content(self.entry.row)


Changes = dict[str, Change]  # by id, in the order of the log


def content(row: Row) -> Row:
    """Return a row without its place in a file."""
    return row.model_copy(update={"line": None}) if row.line else row


def age(entry: Entry) -> tuple[dt.datetime, str]:
    return entry.at or _NO_TIME, entry.id


def digest(*parts: object) -> str:
    """Return an id for what a merge makes, so that every database makes the same."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def keys_of(entries: Sequence[Entry]) -> list[str]:
    """Return a distinct key for each entry: its id, which a file that was edited by hand may have twice."""
    keys: dict[str, None] = {}
    for seq, entry in enumerate(entries, 1):
        keys[f"{entry.id} {seq}" if entry.id in keys else entry.id] = None
    return [*keys]


def changes_of(entries: Sequence[Entry]) -> Changes:
    keys, changes = keys_of(entries), Changes()
    done, undone = list[str](), list[str]()
    for key, entry in zip(keys, entries, strict=True):
        if entry.kind in ("undo", "redo"):
            source, sink = (done, undone) if entry.kind == "undo" else (undone, done)
            if source:
                sink.append(last := source.pop())
                changes[last] = changes[last]._replace(toggles=(*changes[last].toggles, entry))
            continue
        if entry.target is None:
            changes[key] = Change(entry)
        else:
            target = keys[entry.target - 1] if entry.target <= len(keys) else key
            changes[key] = Change(entry.model_copy(update={"target": None}), target)
        done.append(key)
        undone.clear()
    return changes


def entries_of(changes: Changes, start: Sequence[Entry] = ()) -> list[Entry]:
    """Return a log that folds to these changes. It begins with `start`, if none of that was undone since."""
    begun = changes_of(start)
    if [*begun.items()] != [*changes.items()][: len(begun)]:
        start, begun = (), {}
    entries, undos = [*start], list[Entry]()
    places = {key: seq for seq, key in enumerate(keys_of(start), 1)}
    for key, change in [*changes.items()][len(begun) :]:
        if change.is_in_force:
            entries += reversed(undos)
            undos.clear()
        places[key] = len(entries) + 1
        target = change.target and places.get(change.target, places[key])
        entries += [change.entry.model_copy(update={"target": target}), *change.toggles]
        if not change.is_in_force:  # neighbours are undone together, so that Redo has them in order
            undos.append(entries.pop())
    return [*entries, *reversed(undos)]


def contradict(mine: Changes, theirs: Changes) -> bool:
    return any(key in theirs and theirs[key].meaning != change.meaning for key, change in mine.items())


def shared(mine: Changes, theirs: Changes) -> Changes:
    """Return the log as both sides last knew it."""
    return {
        key: min(change, theirs[key], key=lambda each: len(each.toggles))
        for key, change in mine.items()
        if key in theirs
    }


def pooled(mine: Changes, theirs: Changes, can_wait: Callable[[Change], bool]) -> Changes:
    """Pool two logs, each in its order. Between them the time decides, unless a change `can_wait`."""
    changes = Changes()
    queues = [deque(mine), deque(theirs)]

    def version_of(key: str) -> Change:
        """Pick a change's version. Whoever has toggled it more often knows all that the other does."""
        versions = [log[key] for log in (mine, theirs) if key in log]
        versions.sort(key=lambda each: each.target == key)  # one that has lost its place comes last
        return min(versions, key=lambda each: (-len(each.toggles), [*map(age, (each.entry, *each.toggles))]))

    def turn(key: str) -> tuple[object, ...]:
        return key in mine and key in theirs, can_wait(version_of(key)), age(version_of(key).entry)

    while queues := [queue for queue in queues if queue]:
        key = min((queue[0] for queue in queues), key=turn)
        changes[key] = version_of(key)
        for queue in queues:
            while queue and queue[0] in changes:
                queue.popleft()
    return changes


def undone(change: Change) -> Change:
    last = change.toggles[-1] if change.toggles else change.entry
    undo = Entry(id=digest("undo", last.id), at=last.at, kind="undo")
    return change._replace(toggles=(*change.toggles, undo))
