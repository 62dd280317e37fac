"""What a rule can hold besides numbers, text, lists and None: players, cards, spaces and piles."""

import operator
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, NoReturn, Protocol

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


class Table(Protocol):
    """The people at the table, who can be asked what a log leaves open."""

    def ask(self, value: "Unsure") -> Any:
        """Return what a value truly is, or stop the rule."""

    def recall(self, value: "Unsure") -> Any:
        """Return what a value is if all that it rests on has been told, and otherwise the value itself."""

    def has(self, pile: Pile, card: str) -> bool:
        """Return whether a card is among a pile's unseen ones, or stop the rule."""

    def any_is(self, wanted: bool, tests: Iterable[Any]) -> bool:
        """Return whether any of these counts as `wanted`, or stop the rule."""

    def spread(self, pile: Pile) -> list[Any]:
        """Return a pile with unseen cards as a list, whose items can be asked about."""


# It is set while a recorded rule runs. Python's own `if` must reach it, so it can't be an argument.
TABLE: ContextVar[Table | None] = ContextVar("table", default=None)
LARGEST_WORKING = 100  # operations that an unsure value remembers


def sure(value: Any) -> Any:
    """Return a value that a rule must decide on. The table is asked for one that is unsure."""
    if not isinstance(value, Unsure):
        return value
    if (table := TABLE.get()) is None:
        raise Stop
    return table.ask(value)


def as_told(value: Any) -> Any:
    """Return a value, made sure if the table has told enough by now. Nobody is asked."""
    return table.recall(value) if isinstance(value, Unsure) and (table := TABLE.get()) else value


def _carrying(operation: Callable[[Any, Any], Any], *, swapped: bool = False) -> Callable[..., "Unsure"]:
    def method(self: "Unsure", other: object) -> "Unsure":
        parts = (other, self) if swapped else (self, other)
        try:
            return Unsure(operation(*map(guess, parts)), operation, parts)
        except (ArithmeticError, TypeError):
            return Unsure(0, operation, parts)

    return method


def _comparing(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda self, other: Unsure(0, operation, (self, other))


class Unsure:
    """A value that the log leaves open. It spreads through arithmetic, until a rule must decide on it.

    One that was worked out from others keeps that `work` and its `parts`, which the table can be asked for.
    """

    __slots__ = ("guess", "parts", "size", "work")
    size: int

    def __init__(self, value: Any, work: Callable[..., Any] | None = None, parts: Sequence[Any] = ()) -> None:
        size: int = 1 + sum(part.size for part in parts if isinstance(part, Unsure))
        is_kept = size <= LARGEST_WORKING
        self.guess, self.size = value, size if is_kept else 1
        self.work, self.parts = (work, parts) if is_kept else (None, ())

    def __bool__(self) -> bool:
        return bool(sure(self))

    def __index__(self) -> int:
        return operator.index(sure(self))

    def __hash__(self) -> int:
        return hash(sure(self))

    def _stop(self, *_: object) -> NoReturn:
        raise Stop

    __iter__ = __len__ = _stop
    __eq__, __ne__ = _comparing(operator.eq), _comparing(operator.ne)
    __lt__, __le__ = _comparing(operator.lt), _comparing(operator.le)
    __gt__, __ge__ = _comparing(operator.gt), _comparing(operator.ge)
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
        return Unsure(0, getattr, (self, name))

    def __repr__(self) -> str:
        return f"{self.guess!r}?"


class UnseenCard(Unsure):
    """A card that nobody saw, which is one of those in a pool: see `knowledge`."""

    __slots__ = ("pool",)

    def __init__(self, pool: int) -> None:
        self.guess, self.pool, self.size, self.work, self.parts = 0, pool, 1, None, ()

    def __bool__(self) -> bool:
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
