"""What the rules have to say about one step while they apply it."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Flag(NamedTuple):
    message: str
    seat: int | None = None  # whose value is in dispute; None for the row's player
    setting: str | None = None  # the assumed setting that it rests on
    track: str = ""  # the track in dispute
    gap: bool = False  # something went unseen, and no rule was broken


class Shown(NamedTuple):
    """Dice and a card that the replay lays on the table for a player."""

    seat: int
    dice: tuple[int, ...] = ()
    card: str = ""
    faces: tuple[str, ...] = ()  # of dice that are no d6


@dataclass(slots=True)
class Story:
    step: int
    sentences: list[str] = field(default_factory=list)
    marks: list[tuple[str, int]] = field(default_factory=list)  # (kind, seat)
    shown: list[Shown] = field(default_factory=list)
    flags: dict[int, Flag | None] = field(default_factory=dict)  # by step; None withdraws one

    def copy(self) -> "Story":
        return Story(
            self.step, self.sentences.copy(), self.marks.copy(), self.shown.copy(), self.flags.copy()
        )

    def say(self, sentence: str, mark: str = "", seat: int = 0) -> None:
        self.sentences.append(sentence)
        if mark:
            self.marks.append((mark, seat))

    def flag(self, message: str, seat: int | None = None, *, step: int | None = None) -> None:
        """Raise a finding, here or on an earlier step. A step keeps only its first."""
        self.flags.setdefault(self.step if step is None else step, Flag(message, seat))

    def flag_gap(self, message: str, seat: int | None = None) -> None:
        """Raise a finding for a number that stays wrong until it is observed."""
        self.flags.setdefault(self.step, Flag(message, seat, gap=True))
