"""Changing one field of one card."""

import pytest

from engine.rulesets import bundled, changed, name_of
from engine.rulesets.card_fields import card_numbers
from schema.problems import Refused
from tests.support.own_games import own

CARDS = [
    {"name": "Mint", "price": 2, "copies": {"deck": 4}},
    {"name": "St. Wolf", "cost": {"gold": 1, "points": 2}, "power": 2},
]
RULES = own(cards=CARDS).rules


def test_a_key_reaches_a_field_or_an_amount_and_leaves_the_rest():
    variant = changed(RULES, {"cards.mint.Price": 6, "cards.St. Wolf.cost.gold": 3, "cards.Mint.power": 1})
    assert card_numbers(variant) == {
        "Mint": {"price": 6, "copies.deck": 4, "power": 1},
        "St. Wolf": {"cost.gold": 3, "cost.points": 2, "power": 2},
    }
    assert card_numbers(RULES)["Mint"]["price"] == 2
    assert name_of(changed(RULES, {"cards.Mint.price": 6})) == "mine + Card Mint: price 6"


def test_an_added_card_is_reached_too():
    variant = changed(bundled()["crystals-2"], {"ideas": "fireball", "cards.Fireball.copies": 2})
    assert card_numbers(variant) == {"Fireball": {"copies": 2}}


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("cards.Mnit.price", 1, "Did you mean 'Mint'"),
        ("cards.Mint.prise", 1, "Did you mean 'price'"),
        ("cards.Mint.price", "six", "takes a number"),
        ("cards.Mint", 1, "Name the card and its field"),
        ("cards.Mint.name", "Bank", "No card has a field"),
        ("cards.St. Wolf.cost", 1, "cost.gold"),
        ("cards.Mint.copies", 1, "copies.deck"),
    ],
)
def test_refusals(key, value, words):
    with pytest.raises(Refused, match=words):
        changed(RULES, {key: value})
