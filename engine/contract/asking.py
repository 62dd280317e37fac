"""How a rule asks for a die, a draw or a choice. Whoever answers, the rule is the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from schema.problems import Refused

CHANCE = -2
ACTION = "action"
END_TURN = "end turn"  # an option once nothing more has to be done
D6 = (1, 2, 3, 4, 5, 6)


@dataclass(slots=True)
class Ask:
    """A die, draw or choice that a rule needs. It never changes, so a game may use one many times."""

    cell: str  # of the row that the answer goes into
    by: int  # a seat, or CHANCE
    options: Sequence[Any]  # all legal; chance takes each entry as often as any other
    about: str = ACTION  # or the action, card or trigger that asks
    kind: Literal["choice", "place", "some", "die", "draw"] = "choice"
    label: str = ""
    seen_by: tuple[int, ...] | None = None  # the seats that learn the answer at once; None for all
    spell: Callable[[Any], str] = str  # an option as a cell holds it
    is_together: bool = False  # others choose at the same time, and nobody's options depend on their answers
    hints: Mapping[str, str] | None = None  # by an option's spelling, what tells it from others of its name
    shown: tuple[Any, ...] = ()  # the hidden cards that the row has so far shown to whoever is asked


Answer = Callable[[Ask], Any]


def is_about_moves(ask: Ask) -> bool:
    """Tell whether an ask is for an action or a card to play. A card to discard or buy is not played."""
    return ask.by != CHANCE and (ask.about == ACTION or ask.cell in ("card", "target_card"))


class Unanswered(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class BrokenRule(Refused):
    """A designer's rule failed while bots played. Whoever ran the game says which it was."""

    rules: dict[str, Any] | None = None
    game: tuple[int, int, tuple[str, ...]] | None = None  # players, seed, line-up
    session = ""  # where that game is stored


def stop(ask: Ask) -> Any:
    raise Unanswered(ask)


def in_order(answers: Iterable[Any], then: Answer = stop) -> Answer:
    """Return an answerer that gives these one by one. A rule is resumed by running it again with them."""
    waiting = [*answers][::-1]
    return lambda ask: waiting.pop() if waiting else then(ask)
