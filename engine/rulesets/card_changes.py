"""Which cards changed from one version to the next, in a few sentences."""

from collections.abc import Mapping
from typing import Any

from engine.rulesets.differences import in_words
from engine.words import count, listing
from schema.ruleset import Ruleset

MOST_NAMED, LONGEST_SHOWN = 12, 24


def card_changes(old: Ruleset, new: Ruleset) -> str:
    """Return words such as "Changed Mint (price 3 → 5). Added Forge.", or none if no card differs."""
    before, after = ({card["name"]: card for card in each.settings().get("cards", [])} for each in (old, new))
    if not before:
        return f"{count(len(after), 'kind')} of card." if after else ""
    groups = {
        "Changed": [
            f"{name} ({_changes(before[name], card)})"
            for name, card in after.items()
            if before.get(name, card) != card
        ],
        "Added": [name for name in after if name not in before],
        "Took out": [name for name in before if name not in after],
    }
    sentences = [f"{verb} {_some(cards)}." for verb, cards in groups.items() if cards]
    if not sentences and [*before] != [*after]:
        return "The same cards, in another order."
    return " ".join(sentences)


def _some(cards: list[str]) -> str:
    more = [f"{len(cards) - MOST_NAMED:,} more"] if len(cards) > MOST_NAMED else []
    return listing(cards[:MOST_NAMED] + more)


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    old, new, changes = {"copies": 1, **old}, {"copies": 1, **new}, []
    for key in old | new:
        if old.get(key) != new.get(key):
            name, values = key.replace("_", " "), [in_words(old.get(key)), in_words(new.get(key))]
            is_short = max(map(len, values)) <= LONGEST_SHOWN
            changes.append(f"{name} {' → '.join(values)}" if is_short else f"its {name}")
    return ", ".join(changes)
