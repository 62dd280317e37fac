"""Several columns to a player, with the name in each heading: Kit bid, Kit score, Lou bid and Lou score."""

import re
from collections import Counter
from typing import NamedTuple

from logs.formats.scores.columns import Column, Role, having
from logs.formats.scores.slots import OF_A_PLAYER, Arrangement, Slot, Where
from logs.formats.scores.vocabulary import is_a_first_name, is_a_thing, is_only, says, stem

_BETWEEN_WORDS = re.compile(r"['’]s\b|[\s_():]+|\s-\s|(?<=[a-z0-9]{2})(?=[A-Z][a-z]{2})")


class Owned(NamedTuple):
    owner: str
    what: str


def by_owners(columns: list[Column], *, is_wanted: bool) -> Arrangement | None:
    bare = {column.heading: column for column in having(columns, Role.NUMBER)}
    for owner_first in (True, False):
        split = {c: _split(c.heading, owner_first=owner_first) for c in having(columns, *OF_A_PLAYER)}
        owned = {column: each for column, each in split.items() if each.owner}
        owners = [each.owner for column, each in owned.items() if _shows_a_player(column, each, bare)]
        if len(set(owners)) > 1:
            slots = _slots_of(owners, owned, bare)
            return Arrangement(Where.A_COLUMN_EACH, slots, is_wanted or any(map(_is_a_person, owners)))
    return None


def _is_counted(word: str) -> bool:
    return is_a_thing(word) or says(word, "round", "final", "running")


def _split(heading: str, *, owner_first: bool) -> Owned:
    """The name ends where the words for what is counted begin."""
    order = 1 if owner_first else -1
    words = [word for word in _BETWEEN_WORDS.split(heading) if word.strip("-")][::order]
    cut = next((at for at, word in enumerate(words) if _is_counted(word)), len(words) - 1)
    return Owned(" ".join(words[:cut][::order]), " ".join(words[cut:][::order]))


def _shows_a_player(column: Column, owned: Owned, bare: dict[str, Column]) -> bool:
    if column.is_text or is_only(owned.owner, "winner", "loser", "game", "aggregate"):
        return False
    is_known = owned.owner in bare or is_a_first_name(owned.owner)
    return says(owned.what, "score") or (is_known and _is_counted(owned.what))


def _is_a_person(owner: str) -> bool:
    return is_a_first_name(owner) or is_only(stem(owner), "player", "team", "side")


def _slots_of(owners: list[str], owned: dict[Column, Owned], bare: dict[str, Column]) -> list[Slot]:
    slots = {owner: Slot(owner) for owner in owners}
    uses = Counter(each.what for each in owned.values())
    for column, (owner, what) in owned.items():
        if owner in slots and (_is_counted(what) or uses[what] > 1 or column.role is not Role.NUMBER):
            slots[owner].own(column, what)
    for owner, slot in slots.items():
        if owner in bare:
            has_a_score = any(says(column.what, "score") for column in slot.columns)
            slot.own(bare[owner], "round points" if has_a_score else "score")
    return [*slots.values()]
