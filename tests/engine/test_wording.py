"""What the engine puts into words says what is so."""

import pytest

from engine.replay.phrases import in_brief
from engine.rulesets import bundled, changed, game_for, resolve, settings_as_text, thaw, to_toml, with_text
from engine.rulesets.toml_text import parse_toml
from engine.words import amount_of
from schema.problems import Refused
from tests.support.own_games import told
from tests.support.tabletop import rows_of

THIEF = changed(bundled()["crystals-2"], {"id": "thief", "ideas": "thieving-jack"})


NOUNS = """coins/coin, Arrows/Arrow, gold/gold, VPs/VP, pennies/penny, Lives/Life, wolves/wolf, boxes/box,
torches/torch, horses/horse, axes/axe, bonus/bonus, glass/glass, cookies/cookie, heroes/hero,
victory points/victory point, bags of beans/bag of beans, olives/olive, chaos/chaos"""


@pytest.mark.parametrize("pair", [pair.strip() for pair in NOUNS.split(",")])
def test_one_of_something_is_in_the_singular(pair):
    name, singular = pair.split("/")
    assert (amount_of(1, name), amount_of(2, name)) == (f"1 {singular}", f"2 {name}")


def test_a_card_gains_one_coin():
    assert "Ada plays Penny (gain 1 coin)." in told("guild-decks", "1 Ada play card=Penny").steps[-1].text


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Ada end value=draw", "The session ends in a draw for Ada"),
        ("end value=tie", "The session ends in a draw"),
        ("Ada end value=lost", "The session ends, lost by all"),
        ("Ada end", "The session ends, won by Ada"),
        ("end", "The session ends"),
    ],
)
def test_an_ending_in_brief(row, words):
    assert in_brief(rows_of(row)[0], game_for(bundled()["pig"])) == words


def test_a_setting_that_an_added_card_overrides_is_refused():
    with pytest.raises(Refused, match=r"'The Jack plays as' has no effect\. Change that card instead"):
        changed(THIEF, {"jack_effect": "K"})
    with pytest.raises(Refused, match="'The Jack plays as' has no effect"):
        with_text(THIEF, f'jack_effect = "K"\n{settings_as_text(THIEF)}', {"id": "mine"})
    kings = changed(THIEF, {"add_cards": [{"name": "King", "copies": 1, "do": "health += 1"}]})
    with pytest.raises(Refused, match="'King' has its own copies"):
        changed(kings, {"deck": kings.deck | {"K": 5}})
    assert changed(kings, {"deck": kings.deck | {"Q": 5}}).deck["Q"] == 5


def test_a_chance_card_that_an_added_card_replaces_is_refused_another_effect():
    race = bundled()["swords-and-agiels-1"]
    name = next(iter(race.deck))
    added = changed(race, {"add_cards": [{"name": name, "do": "skip_turn(me)"}]})
    with pytest.raises(Refused, match="takes the place of the chance card"):
        changed(added, {"deck": race.deck | {name: "forward 9"}})


def test_stored_rules_with_an_overridden_setting_open_and_their_rulebook_says_so():
    stored = thaw(THIEF.model_dump(mode="json") | {"jack_effect": "K"})
    assert resolve(parse_toml(to_toml(stored)), bundled()) == stored
    assert any(
        "'The Jack plays as' has no effect" in rule.text for rule in game_for(stored).picture.rulebook()
    )
    assert changed(stored, {"jack_effect": "none"}).fingerprint() == THIEF.fingerprint()
