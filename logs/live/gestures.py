"""A gesture is one tap, one line or one press of a form's button.

It may store several entries, and one Undo takes them all back.
"""

from collections.abc import Sequence
from itertools import takewhile

from schema.session import Entry


def gesture_of(entry_id: str) -> str:
    return entry_id.partition("_")[0]


def as_one_gesture(gesture: str, entries: Sequence[Entry]) -> list[Entry]:
    """Give entries the ids of one gesture. The last has its own id, by which a retry or photo finds it."""
    ids = [*(f"{gesture}_{number}" for number in range(1, len(entries))), gesture]
    return [entry.model_copy(update={"id": id_}) for entry, id_ in zip(entries, ids, strict=False)]


def topmost_gesture(entries: Sequence[Entry], stack: Sequence[int]) -> list[int]:
    """Return the sequence numbers that the next undo or redo moves off its stack, from the top down."""

    def goes_along(seq: int) -> bool:
        entry, top = entries[seq - 1], entries[stack[-1] - 1]
        if _adds(entry, "seat"):  # a table with nobody at it has nothing to offer
            return False
        # A result has a row for each winner, also where it came from a sheet.
        return gesture_of(entry.id) == gesture_of(top.id) or (_adds(entry, "end") and _adds(top, "end"))

    return [*takewhile(goes_along, reversed(stack))]


def _adds(entry: Entry, action: str) -> bool:
    return entry.kind == "add" and entry.row is not None and entry.row.action == action
