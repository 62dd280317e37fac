"""The mending of a held entry as a person has corrected it, and of those that depended on it."""

from collections.abc import Sequence

from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for, thaw
from logs.formats.lines import read_line
from logs.formats.shorthand.scribe import Awareness
from logs.live.held import FOLLOWS_A_HELD_ONE, as_held, held_in, held_note, is_held
from logs.live.snapshot import Snapshot
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry


def mended(snapshot: Snapshot, key: int, line: str) -> list[Entry]:
    """Return the entries that put a line in a held entry's place, and apply those held because of it."""
    if all(held.key != key for held in held_in(snapshot.replay)):
        raise Refused("That entry has been mended or dismissed already.")
    log = snapshot.history.log
    at = [logged.key for logged in log].index(key)
    replay = Replay(game_for(thaw(snapshot.session.rules)), log[:at])
    entries = _in_place_of(key, read_line(replay, line, Awareness.BLIND), replay)
    for logged in log[at + 1 :]:
        if not is_held(logged.row):
            replay.add(logged)
            continue
        if (held := as_held(logged)).reason != FOLLOWS_A_HELD_ONE:
            break
        try:
            entries += _in_place_of(held.key, read_line(replay, held.text, Awareness.BLIND), replay)
        except Refused as refused:
            entries.append(Entry(kind="amend", target=held.key, row=held_note(held.text, refused.reasons)))
            break
    return entries


def _in_place_of(key: int, rows: Sequence[Row], replay: Replay) -> list[Entry]:
    """Return the entries that put rows in a held entry's place, and move the replay on with them."""
    for row in rows:
        replay.add(Logged(row))
    if not rows:
        return [Entry(kind="remove", target=key)]
    inserted = [Entry(kind="insert", target=key, row=row) for row in rows[:-1]]
    return [*inserted, Entry(kind="amend", target=key, row=rows[-1])]
