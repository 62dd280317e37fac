"""Puts a note after the unrecorded step that it was added to.

Such a step exists only once the next row shows that it was passed over. So the note's row comes first in the
log, and says how many of those steps it follows.
"""

from typing import NamedTuple

from engine.contract.actions import AFTER_STEPS
from engine.replay.step import Note, Step
from engine.words import to_number
from schema.problems import Finding


class Told(NamedTuple):
    """The parts of a replay that go by the index of a step."""

    steps: list[Step]
    notes: list[Note]
    flagged: dict[int, Finding]


def with_notes_in_place(told: Told, first_new: int) -> Told | None:
    """Move notes among the steps from `first_new` on, which have just been made.

    Return None if none moves.
    """
    steps, start, end = told.steps, first_new, first_new
    while end < len(steps) and not steps[end].logged:
        end += 1
    while end > first_new and start and _is_a_note(steps[start - 1]):
        start -= 1
    ranks = {index: (_steps_before(steps[index]), 1) for index in range(start, first_new)}
    if not any(rank for rank, _ in ranks.values()):
        return None
    ranks |= {index: (index - first_new + 1, 0) for index in range(first_new, end)}
    moved = {old: new for new, old in enumerate(sorted(ranks, key=ranks.__getitem__), start)}
    placed = steps[:start]
    for old in moved:
        step = steps[old]
        if step.logged and moved[old] > old:  # a note shows the table as the step before it left it
            own = {
                name: getattr(step, name) for name in ("logged", "seat", "text", "marks", "shown", "action")
            }
            step = placed[-1]._replace(**own, told_openly=None)
        placed.append(step)
    notes = (note._replace(step=moved.get(note.step, note.step)) for note in told.notes)
    findings = (each.model_copy(update={"step": moved.get(at, at)}) for at, each in told.flagged.items())
    return Told(placed + steps[end:], sorted(notes), {finding.step: finding for finding in findings})


def _is_a_note(step: Step) -> bool:
    return step.logged is not None and step.logged.row.action == "note" and not step.refusals


def _steps_before(note: Step) -> float:
    return (note.logged and to_number(note.logged.row.cells.get(AFTER_STEPS, ""))) or 0
