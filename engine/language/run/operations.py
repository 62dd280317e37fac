"""Numbers and lists, with the checks and the counting that compiled rules call."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, cast

from engine.language.parts.limits import MOST_ITEMS, MOST_STEPS
from engine.language.parts.values import (
    TABLE,
    Card,
    Mistake,
    Pile,
    SealedPile,
    Stop,
    UnseenCard,
    Unsure,
    UnsurePile,
    as_told,
    describe,
    guess,
    sure,
)
from engine.language.run.knowledge import ANY_POOL, could_hold, known
from engine.language.run.state import ScriptState
from engine.words import count
from schema.limits import MAX_NUMBER
from schema.row import Number

# These unions are made once, because making one takes longer than the isinstance() that needs it.
_NUMBER, _NUMBER_OR_UNSURE, _LIST_OR_SEALED = int | float, int | float | Unsure, list | SealedPile

SOME_CARD = UnseenCard(ANY_POOL)
GAME_TOO_LONG = "This game has taken far more steps than any should. Simplify its loops, or end it sooner."
PEEKING = "A strategy can't look into a pile that its player doesn't see. It may only take its len()."


def too_long(state: ScriptState) -> NoReturn:
    state.steps = min(state.steps, state.limit + 1)  # what was refused is not charged to the rest of the game
    if state.steps > state.budget:
        raise Mistake(GAME_TOO_LONG)
    raise Mistake(f"This runs for over {MOST_STEPS:,} steps. Check that every loop ends.")


def too_big() -> NoReturn:
    raise Mistake("A number has grown beyond 10¹². Check what makes it grow.")


def spend(state: ScriptState, steps: int) -> None:
    state.steps += steps
    if state.steps > state.limit:
        too_long(state)


def number(value: Any) -> Any:
    if not isinstance(value, _NUMBER_OR_UNSURE):
        raise Mistake(f"This needs a number, and got {describe(value)}.")
    return value


def whole(value: Any) -> int:
    if type(value) is int:
        return value
    if number(value := sure(value)) != int(value):
        raise Mistake(f"This needs a whole number, and got {describe(value)}.")
    return int(value)


def bounded(value: Any) -> Any:
    if isinstance(value, Unsure):
        return value if abs(value.guess) <= MAX_NUMBER else Unsure(0)
    return value if -MAX_NUMBER <= value <= MAX_NUMBER else too_big()


def stored(value: Any, low: Number | None, high: Number | None) -> Any:
    """Return a value as a track keeps it: a number within the track's bounds, and whole where it can be."""
    is_plain = type(value) is int and -MAX_NUMBER <= value <= MAX_NUMBER
    if is_plain and (low is None or value >= low) and (high is None or value <= high):
        return value  # the usual case, kept quick for bots
    if isinstance(value := as_told(value), Unsure):
        likely = value.guess if isinstance(value.guess, _NUMBER) else 0
        return Unsure(stored(guess(bounded(Unsure(likely))), low, high))
    if not isinstance(value, _NUMBER):
        hint = " For a player, keep their seat, as in me.seat." if describe(value) == "a player" else ""
        raise Mistake(f"A track holds a number, and can't be set to {describe(value)}.{hint}")
    value = round(bounded(value), 9)
    if low is not None and value < low:
        value = low
    elif high is not None and value > high:
        value = high
    return int(value) if value == int(value) else value


def a_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    raise Mistake(
        PEEKING if isinstance(value, SealedPile) else f"This needs a list, and got {describe(value)}."
    )


def scan(state: ScriptState, value: Any, each: int = 1) -> list[Any]:
    """Return the items to go through, and spend steps on them.

    A pile is copied, and with an unseen card its order is unknown.
    """
    if type(value) is not list:
        pile: Any = a_list(value)
        value = pile[:]
        if len(value) > 1 and type(value[-1]) is UnseenCard:
            value = table.spread(pile) if (table := TABLE.get()) else [SOME_CARD] * len(value)
    state.steps += len(value) * each
    if state.steps > state.limit:
        too_long(state)
    return value  # type: ignore[no-any-return]


def weight(state: ScriptState, value: Any) -> int:
    """Return how many items a value holds, nested ones counted, and spend a step on each."""
    total, waiting = 0, [value]
    while waiting:
        if isinstance(inner := waiting.pop(), list):
            spend(state, len(inner))
            total += len(inner)
            waiting += [item for item in inner if isinstance(item, _LIST_OR_SEALED)]
        elif isinstance(inner, SealedPile):
            total += 1
    return total


def compared(state: ScriptState, value: Any) -> Any:
    if isinstance(value, SealedPile):
        raise Mistake(PEEKING)
    if isinstance(value, list):
        weight(state, value)
    return scan(state, value, 0) if isinstance(value, Pile) else value


def searched(state: ScriptState, value: Any) -> list[Any]:
    """Return the list that `in` searches for something that is no list, and spend a step on each item."""
    spend(state, len(value if type(value) is list else a_list(value)))
    return value  # type: ignore[no-any-return]


def holds(state: ScriptState, wanted: Any, items: Any) -> bool:
    """Work out `in` for something that is no list, where a pile may have unseen cards."""
    items, wanted = searched(state, items), as_told(wanted)
    if not (type(items) is Pile and items and type(items[-1]) is UnseenCard and isinstance(wanted, str)):
        return wanted in items
    if wanted in known(items):
        return True
    if wanted not in could_hold(state, items, [cast(Card, wanted)]):
        return False
    if (table := TABLE.get()) is None:
        raise Stop
    return table.has(items, wanted)


def any_is(wanted: bool, tests: Iterable[Any]) -> bool:
    """Work out any(), or the opposite of all(), so that the table can answer for a whole pile at once."""
    return table.any_is(wanted, tests) if (table := TABLE.get()) else wanted in map(bool, tests)


def searched_deeply(state: ScriptState, value: Any) -> list[Any]:
    weight(state, value)
    return a_list(value)


def made(state: ScriptState, items: list[Any], nested: bool) -> list[Any]:
    if len(items) > MOST_ITEMS or (nested and weight(state, items) > MOST_ITEMS):
        raise Mistake(f"A list holds {MOST_ITEMS:,} items at most, nested ones counted.")
    return items


def added(state: ScriptState, one: Any, other: Any) -> Any:
    if isinstance(one, _LIST_OR_SEALED):
        return made(state, scan(state, one) + scan(state, other), True)
    if type(one) is Unsure and isinstance(other, list):
        raise Stop
    return bounded(number(one) + number(other))


def item(state: ScriptState, items: Any, index: Any) -> Any:
    if type(items) is not list and len(a_list(items)) > 1 and type(items[-1]) is UnseenCard:
        items = scan(state, items)
    try:
        return items[index if type(index) is int else whole(index)]
    except IndexError:
        raise Mistake(
            f"The list has {count(len(items), 'item')}, so none is at {index}. The first is at 0."
        ) from None


def sliced(state: ScriptState, items: Any, *bounds: Any) -> list[Any]:
    start, end, stride = (None if bound is None else whole(bound) for bound in bounds)
    if stride == 0:
        raise Mistake("A slice can't take steps of 0.")
    return scan(state, items)[start:end:stride]


def is_none(value: Any) -> bool:
    return (sure(value) if type(value) is Unsure else value) is None


def is_same(state: ScriptState, one: Any, other: Any) -> Any:
    """Work out the rule language's `is`. Two piles are not the same for holding like cards."""
    if isinstance(one, Pile | SealedPile) and isinstance(other, Pile | SealedPile):
        return one.at == other.at
    return compared(state, one) == compared(state, other)


def is_same_copy(state: ScriptState, one: Any, other: Any) -> Any:
    """Work out `is` in a game that tells the copies of a card apart."""
    if type(one) is Card and type(other) is Card and one.token and other.token:
        return one.token is other.token
    return is_same(state, one, other)


def backwards(state: ScriptState, items: Any) -> list[Any]:
    return scan(state, items)[::-1]


def length(value: Any) -> Any:
    if isinstance(value, UnsurePile):
        return Unsure(list.__len__(value))
    return len(value if isinstance(value, _LIST_OR_SEALED) else a_list(value))


def span(state: ScriptState, each: int, *bounds: Any) -> Iterable[int]:
    """Work out the rule language's range().

    With `each`, it is the subject of a loop, and need not be a list.
    """
    if len(bounds) == 3 and whole(bounds[-1]) == 0:
        raise Mistake("A range can't take steps of 0.")
    numbers = range(*map(whole, bounds))
    if not each and len(numbers) > MOST_ITEMS:
        raise Mistake(f"A list holds {MOST_ITEMS:,} items at most.")
    spend(state, len(numbers) * (each or 1))
    return numbers if each else list(numbers)


def total(state: ScriptState, items: Any) -> Any:
    return bounded(sum(map(number, scan(state, items))))


def extreme(state: ScriptState, pick: Callable[..., Any], items: Any, *default: Any) -> Any:
    if not (items := compared(state, a_list(items))):
        if default:
            return default[0]
        raise Mistake(
            f"{pick.__name__}() of an empty list has no answer. Check for that first, or add default=0."
        )
    if Unsure in map(type, items):
        likely = pick(each if isinstance(each, _NUMBER) else 0 for each in map(guess, items))
        return items[0] if len(items) == 1 else Unsure(likely, pick, items)
    return pick(items)


def absolute(value: Any) -> Any:
    if isinstance(value, Unsure):
        return Unsure(abs(value.guess) if isinstance(value.guess, _NUMBER) else 0, abs, (value,))
    return abs(number(value))


def in_order(state: ScriptState, items: Any, reverse: Any) -> list[Any]:
    items = compared(state, a_list(items))
    spend(state, len(items) * max(0, len(items).bit_length() - 8))
    return sorted(items, reverse=bool(reverse))


def times_in(state: ScriptState, items: Any, wanted: Any) -> int:
    return searched_deeply(state, items).count(compared(state, wanted))


def key_of(value: Any) -> Any:
    """Return a hashable key that tells one option from another."""
    if isinstance(value, Pile):
        return Pile, value.at
    return tuple(map(key_of, value)) if isinstance(value, list) else value


def option_like(options: Sequence[Any], answer: Any) -> Any:
    """Return the option itself, for an answer that may be only its name, or come from a copy of the state."""
    found = options[options.index(answer)]
    if found is answer or not isinstance(answer, list):
        return found
    key = key_of(answer)
    return next((option for option in options if option == answer and key_of(option) == key), found)


def distinct(state: ScriptState, items: Any) -> list[Any]:
    spend(state, len(a_list(items)))
    try:
        return list(dict.fromkeys(items))
    except TypeError:  # some are lists
        weight(state, items)
    first: dict[Any, Any] = {}
    for each in items:
        first.setdefault(key_of(each), each)
    return list(first.values())
