"""What a rule can hold besides numbers, text, lists and None: players, cards, spaces and piles."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from engine.words import shorten
from schema.limits import MAX_PLAYERS
from schema.problems import Refusal


class Mistake(Exception):
    """A fault in a rule. `line` counts within the rule; whoever knows the rule fills in its name."""

    def __init__(self, problem: str, line: int = 0, rule: str = "", code: str = "") -> None:
        super().__init__(problem, line, rule, code)
        self.problem, self.line, self.rule, self.code = problem, line, rule, code

    def __str__(self) -> str:
        return f"{self.rule}, line {self.line}: {self.problem}" if self.rule else self.problem

    def refusal(self) -> Refusal:
        return Refusal(message=str(self), code=self.code or None, line=self.line or None)


class Stop(Exception):
    """A rule needs something that nobody saw."""

    def __init__(self, what: str = "something that is unsure") -> None:
        self.what = what
        self.unrun: frozenset[Any] = frozenset()  # the effects of a rule that it kept from starting


class Ended(Exception):
    """A rule has ended the game, and runs no further."""


class Player:
    """A player, as a rule holds one. Every game shares these, so an answer holds in any copy of a state."""

    __slots__ = ("at",)

    def __init__(self, at: int) -> None:
        self.at = at

    def __reduce__(self) -> tuple[Any, ...]:
        return _player, (self.at,)

    def __repr__(self) -> str:
        return f"seat {self.at + 1}"


PLAYERS = tuple(map(Player, range(MAX_PLAYERS)))


def _player(at: int) -> Player:
    return PLAYERS[at]


class Card(str):
    """A card, which is equal to its name. Its field `x` is the attribute `f_x`."""

    order: int
    # Where the rules can tell one copy of a card from another, each is an object with a token of its own.
    has_copies = False
    token: object = None
    stands_for: "Card | None" = None  # of an option such as "Wolf #2", the copy itself

    def another(self) -> "Card":
        """Return a further copy of this kind of card."""
        if not self.has_copies:
            return self
        copy = Card(self)
        vars(copy).update(vars(self), token=object())
        return copy


class NamedSpace(str):
    at: int
    row: int
    column: int


class NumberedSpace(int):
    at: int


Space = NamedSpace | NumberedSpace


class Pile(list[Any]):
    """A pile, which holds its cards in their declared order, and after them any that are unseen."""

    __slots__ = ("at",)
    at: int


class UnsurePile(Pile):
    """A pile that a stopped rule might have changed. It holds a best guess, which no rule may read."""

    __slots__ = ()

    def _stop(self, *_: object) -> NoReturn:
        raise Stop("cards that are unsure")

    __len__ = __iter__ = __contains__ = __getitem__ = __eq__ = __ne__ = _stop

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return UnsurePile, (list.copy(self),), (None, {"at": self.at})


class SealedPile:
    """What a strategy gets of a pile that its player can't see."""

    __slots__ = ("at", "size")

    def __init__(self, pile: Pile) -> None:
        self.at, self.size = pile.at, len(pile)

    def __len__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        return type(other) is SealedPile and other.at == self.at

    def __hash__(self) -> int:
        return self.at


class Selections(list[list[Any]]):
    """The options of a choose_some(), within each of which the order means nothing."""


def _carrying(operation: Callable[[Any, Any], Any], *, swapped: bool = False) -> Callable[..., "Unsure"]:
    def method(self: "Unsure", other: object) -> "Unsure":
        try:
            return Unsure(operation(*(guess(other), self.guess) if swapped else (self.guess, guess(other))))
        except (ArithmeticError, TypeError):
            return Unsure(0)

    return method


class Unsure:
    """A value that the log leaves open. It spreads through arithmetic, and stops a deciding rule."""

    __slots__ = ("guess",)

    def __init__(self, value: Any) -> None:
        self.guess = value

    def _stop(self, *_: object) -> NoReturn:
        raise Stop

    def _compared(self, _: object) -> Any:
        return Unsure(0)

    __bool__ = __index__ = __iter__ = __len__ = __hash__ = _stop
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _compared
    __add__ = __radd__ = _carrying(operator.add)
    __mul__ = __rmul__ = _carrying(operator.mul)
    __sub__, __rsub__ = _carrying(operator.sub), _carrying(operator.sub, swapped=True)
    __mod__, __rmod__ = _carrying(operator.mod), _carrying(operator.mod, swapped=True)
    __truediv__, __rtruediv__ = _carrying(operator.truediv), _carrying(operator.truediv, swapped=True)
    __floordiv__, __rfloordiv__ = _carrying(operator.floordiv), _carrying(operator.floordiv, swapped=True)

    def __neg__(self) -> "Unsure":
        return self * -1

    def __getattr__(self, name: str) -> "Unsure":
        if name.startswith("__"):
            raise AttributeError(name)
        return Unsure(0)

    def __repr__(self) -> str:
        return f"{self.guess!r}?"


class UnseenCard(Unsure):
    """A card that nobody saw, which is one of those in a pool: see `knowledge`."""

    __slots__ = ("pool",)

    def __init__(self, pool: int) -> None:
        self.guess, self.pool = 0, pool

    def __bool__(self) -> bool:  # type: ignore[override]
        return True

    def __repr__(self) -> str:
        return f"card of pool {self.pool}"


def guess(value: Any) -> Any:
    return value.guess if isinstance(value, Unsure) else value


def spell(value: Any, names: Sequence[str]) -> str:
    """Return a value as a row's cell holds it."""
    if isinstance(value, Unsure):
        return "?"
    if isinstance(value, Player):
        return names[value.at]
    if isinstance(value, list):
        return "+".join(spell(item, names) for item in list.copy(value)) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "none" if value is None else str(value).strip() or '""'


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def describe(value: Any) -> str:
    """Describe a value for the message about a mistake. An unsure value stops the rule instead."""
    if isinstance(value, Unsure):
        raise Stop
    for kind, words in ((Player, "a player"), (Pile | SealedPile, "a pile"), (list, "a list")):
        if isinstance(value, kind):
            return words
    noun = "the card" if isinstance(value, Card) else "the space" if isinstance(value, Space) else ""
    if isinstance(value, str):
        return f"{noun or 'the text'} '{shorten(value, 40)}'"
    return "None" if value is None else f"{noun or 'the number'} {value}"
