"""A second set of answers under one player's name. Its rows are marked, and count for nothing.

The mark begins the row's `value`, so every export carries it.
"""

import re
from collections.abc import Iterable

from engine.contract.actions import COMMON_ACTIONS
from engine.replay.step import Logged, Step
from schema.row import Row

FIRST_SET = ""
_MARK = re.compile(r"second set ([0-9a-f]+)(?:, |$)")
_FORM_ENTRY = re.compile(r"by-([0-9a-f]+)-")


def set_of(row: Row) -> str:
    mark = _MARK.match(row.cells.get("value", ""))
    return mark[1] if mark else FIRST_SET


def in_set(row: Row, name: str) -> Row:
    """Return the same answer, as part of another set."""
    cells = dict(row.cells)
    value = cells.pop("value", "")
    parts = [name and f"second set {name}", _MARK.sub("", value, count=1) if set_of(row) else value]
    if any(parts):
        cells["value"] = ", ".join(filter(None, parts))
    return row.model_copy(update={"cells": cells})


def answer_sets(steps: Iterable[Step]) -> dict[tuple[int, str], list[Logged]]:
    """Return the rows of ratings and feedback, by their seat and the name of their set."""
    sets: dict[tuple[int, str], list[Logged]] = {}
    for step in steps:
        is_an_answer = step.action is COMMON_ACTIONS["rating"] or step.action is COMMON_ACTIONS["feedback"]
        if step.logged and is_an_answer:
            sets.setdefault((step.seat, set_of(step.logged.row)), []).append(step.logged)
    return sets


def latest_answers(rows: Iterable[Logged]) -> dict[tuple[str, str], Row]:
    """Return the last row on each question, with no mark and nothing but the answer."""
    bare = (
        in_set(Row(action=each.row.action, cells=each.row.cells, note=each.row.note), FIRST_SET)
        for each in rows
    )
    return {(row.action, row.cells.get("value", "")): row for row in bare}


def form_entry_id(sender: str, unique: str) -> str:
    return f"by-{sender}-{unique}"


def sender_of(entry_id: str) -> str | None:
    """Return who sent an answer through the form, as the hexadecimal name of a second set of theirs."""
    found = _FORM_ENTRY.match(entry_id)
    return found[1] if found else None
