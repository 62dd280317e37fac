"""A clause: who, which verb, whether it happened, and what follows the verb."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

DONE, TRIED, MEANT, DENIED, EARLIER = "done", "tried", "meant", "denied", "earlier"


@dataclass
class Clause:
    subject: tuple[str, ...] = ()  # tags
    is_named: bool = False  # in this clause, and by no pronoun
    verb: str = ""  # its heading in words.toml, or A:0 for a game's action; blank if it has none
    form: str = ""
    mood: str = DONE
    is_passive: bool = False
    is_aside: bool = False  # it gives a reason, or describes somebody
    gender: str = ""  # of a pronoun
    object_gender: str = ""
    owner_gender: str = ""  # of the first "his" or "her"
    joint: str = ""  # the word before its subject
    is_starting: bool = False  # "starts to walk"
    is_ongoing: bool = False  # that, or "is walking"
    is_impersonal: bool = False  # "it went badly"
    is_noun: bool = False  # "the fight"
    round: int = 0  # as in "on turn 9"
    rest: list[str] = field(default_factory=list)
    named_before: list[int] = field(default_factory=list)  # between the subject and the verb

    @property
    def text(self) -> str:
        return f" {' '.join(self.rest)} "

    def find(self, pattern: str) -> re.Match[str] | None:
        """A pattern over whole tags."""
        return re.search(f"(?<= )(?:{pattern})(?= )", self.text)

    def begins(self, pattern: str) -> re.Match[str] | None:
        return re.match(f"(?:{pattern})(?= )", self.text[1:])


def is_verb(tag: str) -> bool:
    return tag[:2] in ("V:", "A:")


def is_seat(tag: str) -> bool:
    return tag[:1] == "@" and tag[1:].isdigit()


def seats_in(tags: Iterable[str]) -> list[int]:
    return [int(tag[1:]) for tag in tags if is_seat(tag)]
