"""Taking parts out of a variant, and the words for what changed."""

import pytest

from engine.rulesets import bundled, changed, name_of, resolve, to_toml
from engine.rulesets.card_changes import card_changes
from engine.rulesets.toml_text import parse_toml
from schema.problems import Refused
from tests.support.own_games import own

DECKS = bundled()["guild-decks"]


def names(parts):
    return [part.name for part in parts]


def test_cards_actions_and_triggers_are_taken_out():
    removals = {"remove_cards": ["scout", "Hut"], "remove_actions": "buy", "remove_triggers": ["clean up"]}
    variant = changed(DECKS, removals)
    assert names(variant.cards) == ["Penny", "Purse", "Chest", "Manor", "Castle"]
    assert (variant.actions, names(variant.triggers)) == ([], ["first hands"])
    assert resolve(parse_toml(to_toml(variant)), bundled()) == variant
    assert name_of(changed(DECKS, {"remove_cards": "Scout"})) == "guild-decks + Without the card Scout"


def test_a_part_that_is_removed_and_added_is_there():
    variant = changed(DECKS, {"remove_cards": ["Hut"], "add_cards": [{"name": "Hut", "worth": 1}]})
    assert (variant.cards[-1].name, variant.cards[-1].fields) == ("Hut", {"worth": 1})


def test_a_trigger_with_no_name_is_called_after_its_moment():
    rules = own(triggers=[{"when": "turn_end", "do": "gold += 1"}]).rules
    assert changed(rules, {"remove_triggers": ["turn_end"]}).triggers == []


def test_an_added_card_is_taken_out_again():
    with_it = changed(bundled()["crystals-2"], {"ideas": "fireball"})
    assert changed(with_it, {"remove_cards": ["Fireball"]}).add_cards == []
    assert names(changed(with_it, {"remove_cards": "Fireball", "add_cards": ["Ice"]}).add_cards) == ["Ice"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"remove_cards": ["Scuot"]}, "no card 'Scuot' to remove. Did you mean 'Scout'"),
        ({"remove_actions": 3}, "Write a list of names"),
        ({"remove_card": ["Hut"]}, "Did you mean 'remove_cards'"),
        ({"card_from": "a.csv"}, "Did you mean 'cards_from'"),
    ],
)
def test_refusals(changes, words):
    with pytest.raises(Refused, match=words):
        changed(DECKS, changes)


def test_the_cards_that_changed_are_told():
    changes = {"cards.Chest.cost": 4, "cards.Penny.text": "A long text " * 4, "remove_cards": ["Hut"]}
    variant = changed(DECKS, changes | {"add_cards": ["Mill"]})
    assert (
        card_changes(DECKS, variant)
        == "Changed Penny (its text) and Chest (cost 5 → 4). Added Mill. Took out Hut."
    )
    assert card_changes(DECKS, DECKS) == ""
