"""How the rows of a designer's spreadsheet and a ruleset's own cards become one list of cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from engine.language.parts.declarations import as_parts
from engine.words import fold
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset

CARDS_FROM = "cards_from"
RULE_KEYS = ("do", "only_if", "while_in")  # beside one of these, a card's other keys govern its play
TIMING_KEYS = ("when", "then", "after", "on_any_turn", "phase", "together", "played_to")
BUILT_IN_PILES = ("deck", "discard", "hand")

CardKeys = dict[str, Any]  # a card as a ruleset writes it
SheetKeys = Mapping[str, Collection[str]]  # the keys that a sheet gave to each card, by the card's name

_NO_SHEET = (
    "The cards' sheet is not at hand. Only a ruleset's own file can name one that lies beside it, "
    "and never a session, an export or a backup. On Rules, drop the sheet on the editor."
)


def takes_a_sheet(rules: Ruleset) -> bool:
    return "cards" in type(rules).model_fields


def with_sheet(
    given: Mapping[str, Any], inherited: Mapping[str, Any], rows: Sequence[CardKeys] | None
) -> dict[str, Any]:
    """Return a ruleset's keys, with the cards themselves in place of `cards_from`.

    The sheet replaces the cards of a base. One that it still lists keeps what the sheet has no column for.
    """
    if rows is None:
        raise Refused(Refusal(setting=CARDS_FROM, message=_NO_SHEET))
    values = {key: value for key, value in given.items() if key != CARDS_FROM}
    if "cards" in values:
        own = as_parts(values["cards"])
    else:
        old, columns = inherited.get("cards", []), {key for row in rows for key in row}
        own = own_keys(old, rows, {card["name"]: columns for card in old})
    if not are_named_parts(own):
        return values  # which are refused in their own words
    piles = [*_names_in(values.get("piles", inherited.get("piles"))), *_names_in(values.get("add_piles"))]
    return values | {"cards": merged_cards(rows, own, piles)}


def merged_cards(rows: Sequence[CardKeys], own: Sequence[CardKeys], piles: Iterable[str]) -> list[CardKeys]:
    """Return the sheet's cards, each with the keys of its namesake among `own`, and then the others."""
    spelt = {fold(name): name for name in (*BUILT_IN_PILES, *piles)}
    cards = [_in_its_pile(row, spelt) for row in rows]
    places, others = {fold(row["name"]): at for at, row in enumerate(rows)}, []
    for card in own:
        if (at := places.pop(fold(str(card["name"])), None)) is None:
            others.append(card)
        else:
            cards[at] = cards[at] | card | {"name": rows[at]["name"]}
    return [*(card for card in cards if card.get("copies") != 0), *others]


def _in_its_pile(row: CardKeys, spelt: Mapping[str, str]) -> CardKeys:
    if not isinstance(copies := row.get("copies"), dict):
        return row
    return row | {"copies": {spelt.get(fold(pile), pile): number for pile, number in copies.items()}}


def own_keys(cards: Sequence[CardKeys], rows: Sequence[CardKeys], earlier: SheetKeys) -> list[CardKeys]:
    """Return what remains of a version's cards beside a new sheet: all that no sheet gives or gave."""
    row_of = {fold(row["name"]): row for row in rows}
    gave, own = {fold(name): keys for name, keys in earlier.items()}, []
    for card in cards:
        name = fold(str(card["name"]))
        if name in row_of:
            if kept := _beside(card, row_of[name], gave.get(name, ())):
                own.append({"name": card["name"], **kept})
        elif name not in gave:
            own.append(card)
    return own


def _beside(card: CardKeys, row: CardKeys, earlier: Collection[str]) -> CardKeys:
    kept = {key: value for key, value in card.items() if key not in row and key not in earlier}
    piles, copies = card.get("copies"), row.get("copies")
    if isinstance(piles, dict) and len(piles) == 1 and isinstance(copies, int) and copies:
        kept["copies"] = dict.fromkeys(piles, copies)  # the sheet says how many, and the ruleset where
    return kept


def piles_lacking(rows: Sequence[CardKeys], piles: Any) -> list[str]:
    """Return the piles that a sheet names, and that are neither built in nor among `piles`."""
    known = {fold(name) for name in (*BUILT_IN_PILES, *_names_in(piles))}
    named = (pile for row in rows if isinstance(row.get("copies"), dict) for pile in row["copies"])
    return [*{fold(pile): pile.lower() for pile in named if fold(pile) not in known}.values()]


def are_named_parts(parts: Any) -> bool:
    return isinstance(parts, list) and all(isinstance(part, dict) and "name" in part for part in parts)


def _names_in(parts: Any) -> list[str]:
    parts = as_parts(parts)
    return [str(part["name"]) for part in parts] if are_named_parts(parts) else []
