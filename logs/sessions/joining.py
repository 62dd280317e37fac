"""The joining of two logs that had a shared start, if they tell of one game.

Notes, ratings and feedback never part two logs. The play does only where both changed it, and differently.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.replay import Replay
from engine.replay.answer_sets import FIRST_SET, answer_sets, in_set, latest_answers, sender_of
from engine.replay.history import fold_history
from engine.replay.phrases import in_brief
from engine.words import quote
from logs.sessions.changes import (
    Change,
    Changes,
    age,
    changes_of,
    content,
    contradict,
    digest,
    entries_of,
    keys_of,
    pooled,
    shared,
    undone,
)
from schema.row import Row
from schema.session import Entry


class Joined(NamedTuple):
    entries: list[Entry]
    notices: list[str]


def joined(game: AnyGame, mine: Sequence[Entry], theirs: Sequence[Entry]) -> Joined | None:
    """Join two logs, or return None if the play went two ways. It makes no difference which is `mine`."""
    sides = changes_of(mine), changes_of(theirs)
    if contradict(*sides):
        return None
    pool = pooled(*sides, can_wait=_renames_a_player)
    for entries, side in zip((mine, theirs), sides, strict=True):
        if pool == side:
            return Joined([*entries], [])
    plays = [_play(game, side) for side in sides]
    wanted = _play_of_both(_play(game, shared(*sides)), *plays)
    if wanted is None:
        return None
    refused = {key for side in sides for key in _refused(game, side)}
    for changes in _ways_to_join(game, pool, sides):
        if _play(game, changes) == wanted and _refused(game, changes) <= refused:
            marks, notices = _second_sets(game, changes, sides)
            start = [
                pair[0]
                for pair in takewhile(lambda pair: pair[0] == pair[1], zip(mine, theirs, strict=False))
            ]
            return Joined(entries_of(changes | marks, start), _overruled(game, changes, sides) + notices)
    return None


def is_remark(game: AnyGame, row: Row) -> bool:
    action = game.notation.all_actions.get(game.notation.action_called(row.action))
    return bool(action and action.is_remark)


def bears_on_play(game: AnyGame, changes: Changes, change: Change) -> bool:
    rows = [change.entry.row]
    if change.entry.kind != "insert" and change.target in changes:
        rows.append(changes[change.target].entry.row)
    return any(row and not is_remark(game, row) for row in rows)


def first_own_play(game: AnyGame, mine: Changes, theirs: Changes) -> Entry | None:
    """Return the entry with which the play of `mine` went its own way."""
    own: list[Entry] = []
    for key, change in mine.items():
        if not bears_on_play(game, mine, change):
            continue
        if key not in theirs or theirs[key].meaning != change.meaning:
            own += [change.entry] if change.is_in_force else []
        elif theirs[key].is_in_force != change.is_in_force:
            own += change.toggles[len(theirs[key].toggles) :]
    return min(own, key=age, default=None)


def _renames_a_player(change: Change) -> bool:
    """Tell whether a change renames a player.

    A new name reaches only the rows before it, so it goes after the other log's rows with the old name.
    """
    return change.entry.kind == "amend" and change.entry.row is not None and change.entry.row.action == "seat"


def _play(game: AnyGame, changes: Changes) -> list[Row]:
    """Return the rows of play as they were entered: a correction of a name shows only on its seat."""
    entries = entries_of(changes)
    history = fold_history(entries, game)
    latest = {
        entries[seq - 1].target: entries[seq - 1].row
        for seq in history.done
        if entries[seq - 1].kind == "amend"
    }
    rows = (latest.get(item.key) or entries[item.key - 1].row or item.row for item in history.log)
    return [content(row) for row in rows if not is_remark(game, row)]


def _play_of_both(start: list[Row], mine: list[Row], theirs: list[Row]) -> list[Row] | None:
    """Merge two sides' play, or return None.

    Each may have corrected other rows, and one may have played further than the other.
    """
    if start in (mine, theirs) or mine == theirs:
        return theirs if mine == start else mine
    shorter, longer = sorted((mine, theirs), key=len)
    if len(shorter) < len(start):
        return None
    rows = []
    for at, (one, other) in enumerate(zip(shorter, longer, strict=False)):
        before = start[at] if at < len(start) else None
        if one != other and before not in (one, other):
            return None
        rows.append(other if one == before else one)
    return rows + longer[len(rows) :]


def _ways_to_join(game: AnyGame, pool: Changes, sides: tuple[Changes, Changes]) -> list[Changes]:
    """Return the pools to try.

    Where both entered the same play, such as the game's end, one side's is undone, best the later.
    """
    own = [
        {
            key: undone(change)
            for key, change in side.items()
            if key not in other and change.is_in_force and bears_on_play(game, side, change)
        }
        for side, other in (sides, sides[::-1])
    ]
    own = sorted(filter(None, own), key=lambda side: min(age(each.entry) for each in side.values()))
    return [pool, *(pool | side for side in reversed(own))]


def _replayed(game: AnyGame, changes: Changes) -> tuple[Replay, list[str]]:
    entries = entries_of(changes)
    return Replay(game, fold_history(entries, game).log), keys_of(entries)


def _refused(game: AnyGame, changes: Changes) -> set[str]:
    replay, keys = _replayed(game, changes)
    return {keys[step.logged.key - 1] for step in replay.steps if step.logged and step.refusals}


def _second_sets(
    game: AnyGame, changes: Changes, sides: tuple[Changes, Changes]
) -> tuple[Changes, list[str]]:
    """Mark the later side's answers as a second set, where both have a player's answer to one question."""
    replay, keys = _replayed(game, changes)
    marks, notices = Changes(), list[str]()
    for (seat, name), rows in answer_sets(replay.steps).items():
        own = [[each for each in rows if keys[each.key - 1] not in other] for other in sides]
        one, other = map(latest_answers, own)
        if name != FIRST_SET or all(one[question] == other[question] for question in one.keys() & other):
            continue
        later = max(own, key=lambda side: age(changes[keys[side[0].key - 1]].entry))
        first = keys[later[0].key - 1]
        for each in later:
            key, row = keys[each.key - 1], in_set(content(each.row), sender_of(first) or digest(first))
            mark = Entry(id=digest(key, row.model_dump_json()), at=changes[key].entry.at, row=row)
            marks[mark.id] = Change(mark.model_copy(update={"kind": "amend"}), key)
        notices.append(
            f"There are two sets of answers by {replay.players[seat]}. "
            "The earlier counts until you settle it under the game's Feedback."
        )
    return marks, notices


def _overruled(game: AnyGame, changes: Changes, sides: tuple[Changes, Changes]) -> list[str]:
    """Return a notice for each remark that both sides corrected, and differently."""
    mine, theirs = (
        {
            change.target: change.entry.row
            for key, change in side.items()
            if key not in other and changes[key].is_in_force and change.entry.kind in ("amend", "remove")
        }
        for side, other in (sides, sides[::-1])
    )
    rows = (
        changes[key].entry.row for key in changes if key in mine.keys() & theirs and mine[key] != theirs[key]
    )
    return [
        f"Both sides changed {quote(in_brief(row, game))}. The later stands, and the history has both."
        for row in rows
        if row
    ]
