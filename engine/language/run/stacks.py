"""The top and the bottom of a pile.

A pile holds all its cards, in their declared order. Its stack lists those of them that lie on top, then
MIDDLE for all the rest, and then those at the bottom. A depth is an index into the stack.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from engine.language.parts.values import Card, Pile
from engine.language.run.journal import Onto

Stack = tuple[Any, ...]
MIDDLE = None
ALL_SHUFFLED: Stack = (MIDDLE,)


class Holder(Protocol):
    """A state, or what one seat knows of it."""

    @property
    def piles(self) -> list[Pile]: ...
    @property
    def stacks(self) -> dict[int, Stack]: ...
    @property
    def pools(self) -> dict[int, list[Card]]: ...


def stack_of(held: Holder, pile: Pile) -> Stack:
    return held.stacks.get(pile.at, ALL_SHUFFLED)


def set_stack(held: Holder, pile: Pile, stack: Stack) -> None:
    if len(stack) > 1:
        held.stacks[pile.at] = stack
    else:
        held.stacks.pop(pile.at, None)


def middle_depth(stack: Stack) -> int:
    return next(depth for depth, card in enumerate(stack) if card is MIDDLE)


def middle_size(held: Holder, pile: Pile) -> int:
    return list.__len__(pile) - (len(stack_of(held, pile)) - 1)


def middle_of(held: Holder, pile: Pile) -> list[Any]:
    if pile.at not in held.stacks:
        return list.copy(pile)
    laid, middle = Counter(map(id, held.stacks[pile.at])), []
    for card in list.copy(pile):
        if laid.get(id(card)):
            laid[id(card)] -= 1
        else:
            middle.append(card)
    return middle


def cards_at(held: Holder, pile: Pile, depth: int) -> list[Any]:
    """Return the one card at a depth, or all those of the middle."""
    card = stack_of(held, pile)[depth]
    return middle_of(held, pile) if card is MIDDLE else [card]


def top_down(held: Holder, pile: Pile) -> list[tuple[int, Any]]:
    """Return each of a pile's cards with its depth, the uppermost first."""
    depths = range(len(stack_of(held, pile)))
    return [(depth, card) for depth in depths for card in cards_at(held, pile, depth)]


def depth_to_draw(held: Holder, pile: Pile) -> int:
    stack = stack_of(held, pile)
    return 1 if len(stack) > 1 and stack[0] is MIDDLE and not middle_size(held, pile) else 0


def index_of(cards: list[Any], card: Any) -> int | None:
    """Return where that very object is in a list or a pile, or None."""
    for at, other in enumerate(list.__iter__(cards)):
        if other is card:
            return at
    return None


def lift(held: Holder, pile: Pile, depth: int, card: Any) -> Any:
    """Take that very card from its depth in a pile, and return it."""
    at = index_of(pile, card)
    assert at is not None
    del pile[at]
    if (stack := stack_of(held, pile))[depth] is not MIDDLE:
        set_stack(held, pile, stack[:depth] + stack[depth + 1 :])
    return card


def lay(held: Holder, pile: Pile, cards: Sequence[Any], onto: Onto) -> None:
    """Give cards that have come into a pile their place in it."""
    if onto is Onto.TOP:
        set_stack(held, pile, (*reversed(cards), *stack_of(held, pile)))
    elif onto is Onto.BOTTOM:
        set_stack(held, pile, (*stack_of(held, pile), *cards))


def settle(held: Holder, pile: Pile, card: Any) -> None:
    """Have a card of the middle lie under those that are on top."""
    depth = middle_depth(stack := stack_of(held, pile))
    set_stack(held, pile, (*stack[:depth], card, *stack[depth:]))


def rewrite(held: Holder, pile: Pile, change: Callable[[int, Any], Any]) -> None:
    """Put in each card's place what `change` gives for its depth and that card. The pile is left unsorted."""
    stack = stack_of(held, pile)
    changed = [(depth, change(depth, card)) for depth, card in top_down(held, pile)]
    pile[:] = [card for _, card in changed]
    laid = dict(changed)
    set_stack(held, pile, tuple(MIDDLE if card is MIDDLE else laid[at] for at, card in enumerate(stack)))
