"""What the rules have to say about one step while they apply it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Secret(str):
    """Words that tell of a secret card. They carry the words that an onlooker may hear instead."""

    openly = ""


def secret(words: str, openly: str) -> Secret:
    kept = Secret(words)
    kept.openly = openly
    return kept


def openly(words: str) -> str:
    return words.openly if isinstance(words, Secret) else words


def joined(sentences: Iterable[str]) -> str:
    """Return the sentences as one text, which is a secret if any of them is."""
    parts = [*sentences]
    if not any(isinstance(part, Secret) for part in parts):
        return " ".join(parts)
    return secret(" ".join(parts), " ".join(filter(None, map(openly, parts))))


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


class ShownInSecret(Shown):
    """What an onlooker must not be shown."""

    __slots__ = ()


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
