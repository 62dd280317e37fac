"""The keys that cards gained after any word could be a card's field.

They are stored among the fields, and count as keys only where an older ruleset can't have meant a field.
"""

import re
from collections.abc import Collection, Sequence

from pydantic import ValidationError

from engine.language.parts.declarations import CardPart, Code, OneOrMore, Timing, TriggerPart, later
from engine.language.parts.values import Mistake
from engine.words import quote

_WHILE_IN_PLAY = ("while_in", "when", "after", "then", "on_any_turn")


class CardKeys(Timing):
    played_to: str = ""
    while_in: str = ""
    when: str = ""
    after: OneOrMore = later([])
    then: Code = ""
    on_any_turn: bool = False

    def trigger(self, card: str) -> TriggerPart:
        when = self.when or "after_action"
        return TriggerPart(name=card, when=when, after=self.after, do=self.then)


def split_cards(
    cards: Sequence[CardPart], rules: str, piles: Collection[str], *, has_phases: bool
) -> tuple[list[CardPart], dict[str, CardKeys]]:
    """Return the cards with only their true fields, and the keys of those that have any."""
    read = set(re.findall(r"\.\s*(played_to|together|while_in)\b", rules))
    plain, found = [], {}
    for card in cards:
        fields = card.model_extra or {}
        keys = ["phase"] if has_phases else []
        if "while_in" in fields and "then" in fields and "while_in" not in read:
            keys += _WHILE_IN_PLAY
        if card.do and fields.get("together") is True and "together" not in read:
            keys.append("together")
        if "played_to" not in read and ("while_in" in keys or _is_a_pile(fields.get("played_to"), piles)):
            keys.append("played_to")
        if given := {key: fields[key] for key in keys if key in fields}:
            found[card.name] = _checked(card.name, given)
            card = CardPart.model_validate({key: value for key, value in card if key not in given})
        plain.append(card)
    return plain, found


def _is_a_pile(value: object, piles: Collection[str]) -> bool:
    return isinstance(value, str) and "_".join(value.split()) in piles


def _checked(card: str, given: dict[str, object]) -> CardKeys:
    try:
        keys = CardKeys.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise Mistake(f"The card {quote(card)}, in {problem['loc'][0]}: {problem['msg']}.") from None
    if "while_in" in given and not (keys.when or keys.after):
        raise Mistake(
            f'The card {quote(card)} has no moment for its then. Add one, as in when = "turn_start".'
        )
    if keys.after and keys.when not in ("", "after_action"):
        raise Mistake(f"The card {quote(card)} has both after and when. Remove one.")
    return keys
