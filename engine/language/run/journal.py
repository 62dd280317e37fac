"""All that has happened to the cards of a game, from which what a seat knows of them is worked out."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from engine.language.parts.values import Card


class How(Enum):
    NAMED = auto()  # a rule moved these very cards
    ALL = auto()  # a rule moved the whole pile
    DRAWN = auto()
    SETTLED = auto()  # a card came out of the middle, to lie under those on top
    SHUFFLED = auto()
    PASSED = auto()
    SHOWN = auto()
    OFFERED = auto()  # shown for a choice
    LOST = auto()  # the log has a gap, in which cards may have gone from any pile to any other


class Onto(Enum):
    MIDDLE = auto()
    TOP = auto()
    BOTTOM = auto()


class Movement(NamedTuple):
    how: How
    cards: tuple[Card | None, ...] = ()  # None for one that the log lacks
    source: int = 0
    to: int = 0
    depths: tuple[int, ...] = ()  # where each card was in the source's stack, as it was taken or shown
    onto: Onto = Onto.MIDDLE
    seats: tuple[int, ...] = ()  # to whom the cards were shown
    ways: tuple[tuple[int, int], ...] = ()  # from and to which piles all cards were passed at once


class Journal:
    """The latest movement, and the journal before it. It never changes, so copies of a state share it."""

    __slots__ = ("before", "movement", "views")

    def __init__(self, before: "Journal | None" = None, movement: Movement | None = None) -> None:
        self.before, self.movement = before, movement
        self.views: dict[int, Any] = {}  # what each seat knew at this point, if that has been worked out

    def back(self) -> Iterator["Journal"]:
        """Yield this journal and each earlier one."""
        journal: Journal | None = self
        while journal:
            yield journal
            journal = journal.before

    def movements(self) -> list[Movement]:
        return [each.movement for each in self.back() if each.movement][::-1]

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it flat, since a long chain would be too deep."""
        *_, first = self.back()
        return _chained, (first.views, self.movements())


def _chained(views: dict[int, Any], movements: list[Movement]) -> Journal:
    journal = Journal()
    journal.views = views
    for movement in movements:
        journal = Journal(journal, movement)
    return journal
