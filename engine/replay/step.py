"""What a replay is made of."""

import datetime as dt
from typing import NamedTuple

from engine.contract.actions import Action
from engine.contract.picture import Scene
from engine.contract.state import NOBODY
from engine.contract.story import Shown, ShownInSecret
from schema.problems import Refusal
from schema.row import Number, Row

RULE_CHANGE = "change"  # the mark of a step at which the rules change


class Logged(NamedTuple):
    """A row in its place in the log."""

    row: Row
    key: int = 0  # the sequence number of the entry that added it
    at: dt.datetime | None = None


class Step(NamedTuple):
    logged: Logged | None  # None for a turn that has no row
    round: int
    turn: int  # counts up through the session
    seat: int
    text: str
    marks: list[tuple[str, int]]
    shown: list[Shown]
    tracks: tuple[tuple[Number, ...], ...]  # by seat, after the step
    out: tuple[bool, ...]
    scene: Scene | None
    refusals: tuple[Refusal, ...] = ()  # why the row does not apply
    action: Action | None = None  # the kind of its row, if that applies
    table: tuple[Number, ...] = ()  # the table's own tracks
    unsure: tuple[tuple[int, int], ...] = ()  # (seat, track); NOBODY is the table
    told_openly: str | None = None  # in place of the text, if that or the row holds a secret

    @property
    def has_secret(self) -> bool:
        return self.told_openly is not None

    @property
    def open_text(self) -> str:
        """The text as an onlooker may hear it."""
        return self.text if self.told_openly is None else self.told_openly

    @property
    def open_shown(self) -> list[Shown]:
        return [shown for shown in self.shown if not isinstance(shown, ShownInSecret)]

    @property
    def is_play(self) -> bool:
        return self.action is not None and self.action.is_play

    @property
    def changes_a_rule(self) -> bool:
        return (RULE_CHANGE, NOBODY) in self.marks

    @property
    def sentence(self) -> str:
        return f"{round_name(self.round)}: {self.text}"

    @property
    def note(self) -> str:
        """The row's note. That of a change of rules is part of the text."""
        return self.logged.row.note if self.logged and not self.changes_a_rule else ""


class Change(NamedTuple):
    """A change of the rules in mid-game. A new name for an action or a track is none."""

    step: int
    round: int  # the first with a turn under the new rules
    words: str  # if the change is in words alone


class Note(NamedTuple):
    step: int
    round: int
    tag: str
    text: str


class Rating(NamedTuple):
    fun: int | None
    late_fun: int | None
    comment: str


def round_name(round_number: int) -> str:
    return f"Round {round_number}" if round_number else "Set-up"
