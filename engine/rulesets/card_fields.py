"""A card's fields, as keys such as `cards.Mint.price` or `cards.Wolf.cost.mana` reach them."""

from collections.abc import Mapping
from typing import Any

from engine.language.parts.declarations import CardPart, as_parts
from engine.words import fold, quote, suggest
from schema.problems import Refused
from schema.row import Number
from schema.ruleset import Ruleset

CARDS = "cards."


def card_numbers(rules: Ruleset) -> dict[str, dict[str, Number]]:
    """Return the numbers that each written card has, by field. An amount's field is like `cost.mana`."""
    settings = rules.settings()
    return {
        card["name"]: {field: value for field, value in _flat(card).items() if type(value) in (int, float)}
        for card in settings.get(_setting_in(settings), [])
    }


def cards_changed(old: Ruleset, new: Ruleset) -> list[str]:
    """Return the cards whose numbers differ between two versions."""
    before = card_numbers(old)
    return [name for name, numbers in card_numbers(new).items() if numbers != before.get(name, numbers)]


def with_card_fields(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings with each key that names a card's field worked into that card."""
    settings = {key: value for key, value in values.items() if not key.startswith(CARDS)}
    for key in values:
        if key not in settings:
            setting = _setting_in(settings)
            settings[setting] = _with_field(as_parts(settings.get(setting, [])), key, values[key])
    return settings


def _setting_in(settings: Mapping[str, Any]) -> str:
    return "cards" if "cards" in settings else "add_cards"


def _flat(card: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, value in card.items():
        if isinstance(value, dict):
            fields |= {f"{field}.{part}": amount for part, amount in value.items()}
        else:
            fields[field] = value
    return fields


def _with_field(cards: Any, key: str, value: Any) -> Any:
    if not isinstance(cards, list) or not all(isinstance(card, dict) and "name" in card for card in cards):
        return cards  # which is refused in its own words
    card, wanted = _card_in(cards, key.removeprefix(CARDS))
    known = {field: old for each in (*cards, card) for field, old in _flat(each).items() if field != "name"}
    # A cost or gain that is a bare number is only a field, which no rule reads if no card has it.
    not_new = ("name",) if isinstance(value, dict) else ("name", "cost", "gain")
    fields = [*dict.fromkeys([*known, *(field for field in CardPart.model_fields if field not in not_new)])]
    if (field := next((field for field in fields if fold(field) == fold(wanted)), None)) is None:
        raise Refused(f"No card has a field {quote(wanted)}. {suggest(wanted, fields)}")
    if type(known.get(field)) in (int, float) and type(value) not in (int, float):
        raise Refused(f"The field {quote(field)} takes a number, not {quote(str(value))}.")
    head, _, part = field.partition(".")
    old = card.get(head)
    if part and isinstance(old, dict | None):
        value = (old or {}) | {part: value}
    elif part or (isinstance(old, dict) and not isinstance(value, dict)):
        own = [name for name in _flat(card) if name.partition(".")[0] == head]
        raise Refused(f"The card {quote(card['name'])} has no {quote(field)}. {suggest(field, own)}")
    return [card | {head: value} if each is card else each for each in cards]


def _card_in(cards: list[dict[str, Any]], path: str) -> tuple[dict[str, Any], str]:
    """Return the card that a path begins with, whose name may have dots in it, and the rest of the path."""
    by_name, parts = {fold(str(card["name"])): card for card in cards}, path.split(".")
    if len(parts) < 2:
        raise Refused(f"Name the card and its field, as in {CARDS}Mint.price, and not {quote(CARDS + path)}.")
    for length in range(len(parts) - 1, 0, -1):
        if card := by_name.get(fold(".".join(parts[:length]))):
            return card, ".".join(parts[length:])
    fix = suggest(parts[0], (str(card["name"]) for card in cards)) if cards else "These rules write none."
    raise Refused(f"There is no card {quote(parts[0])} with fields. {fix}")
