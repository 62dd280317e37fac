"""What is known of a value before a rule runs. It spares checks, so it must never claim too much.

Any kind may also be None, on which every operation fails by itself.
"""

from functools import reduce
from typing import Any, NamedTuple


class Kind(NamedTuple):
    name: str
    item: "Kind | None" = None  # of a list


NOTHING, FLAT, ANY = Kind("None"), Kind("no list"), Kind("anything")
WHOLE, NUMBER, TRUTH = Kind("a whole number"), Kind("a number"), Kind("true or false")
TEXT, CARD, PLAYER = Kind("text"), Kind("a card"), Kind("a player")
SPACE, NUMBERED_SPACE = Kind("a space"), Kind("a numbered space")
PILE = Kind("a pile", CARD)
NUMBERS = (WHOLE, NUMBER, TRUTH, NUMBERED_SPACE)
_DEEPEST = 3


def list_of(item: Kind) -> Kind:
    depth, inner = 0, item.item
    while inner:
        depth, inner = depth + 1, inner.item
    return Kind("a list", ANY if depth >= _DEEPEST else item)


def item_of(kind: Kind) -> Kind:
    return kind.item or (NOTHING if kind == NOTHING else ANY)


def is_flat(kind: Kind) -> bool:
    return kind.item is None and kind != ANY


def joined(*kinds: Kind) -> Kind:
    return reduce(_either, kinds, NOTHING)


def _either(one: Kind, other: Kind) -> Kind:
    if one == other or NOTHING in (one, other):
        return other if one == NOTHING else one
    if one in NUMBERS and other in NUMBERS:
        return NUMBER
    if one.item and other.item:
        return list_of(_either(one.item, other.item))
    return FLAT if is_flat(one) and is_flat(other) else ANY


def kind_of(constant: Any) -> Kind:
    if isinstance(constant, list):
        return list_of(joined(*map(kind_of, constant)))
    return {bool: TRUTH, int: WHOLE, float: NUMBER, str: TEXT}.get(type(constant), NOTHING)
