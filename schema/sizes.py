"""How large a session may grow: no larger than its exports can be read back."""

from collections.abc import Sequence

from schema.limits import MAX_ROWS, MAX_SESSION_BYTES
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry

_BYTES_FOR_A_CHARACTER = 6  # at the worst, escaped
_BYTES_FOR_A_KEY = 600


def check_size(entries: Sequence[Entry]) -> None:
    if len(entries) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} entries at most. Split it, or start a new one.")
    # Measuring is slow, and no ordinary session comes near.
    if sum(_at_most(entry.row) for entry in entries if entry.row) > MAX_SESSION_BYTES and (
        sum(len(entry.model_dump_json(exclude_none=True).encode()) for entry in entries) > MAX_SESSION_BYTES
    ):
        raise Refused(
            f"A session holds {MAX_SESSION_BYTES // 2**20} MB at most. Split it, or start a new one."
        )


def _at_most(row: Row) -> int:
    text = len(row.note) + sum(map(len, row.cells.values()))
    return _BYTES_FOR_A_CHARACTER * text + _BYTES_FOR_A_KEY * (1 + len(row.cells) + len(row.tracks))
