"""Warnings about rulesets that can be played, and suggestions that are made only when they are close."""

import pytest

from engine.rulesets import bundled
from engine.rulesets.mistake_lines import line_of
from engine.rulesets.slips import slips_in
from engine.words import suggest
from logs.formats.ruleset_files import read_ruleset
from tests.support.own_games import ADDED, TEST_GAMES, own


def warnings(do="", **settings):
    return " ".join(slip.message for slip in slips_in(own(do, **settings).rules))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"copys": 4}, "'copys', which is no key, and which no rule reads. Did you mean 'copies'?"),
        ({"copy": 4, "copies": 2}, "Did you mean 'copies'?"),
        ({"when": "turn_start", "then": "gold += 1"}, "'then' but no 'while_in'"),
        ({"when": "turn_start", "do": "gold += 1"}, "'when' but no 'while_in'"),
        ({"while_in": "hand", "when": "turn_start"}, "'while_in' but no 'then'"),
        ({"while_in": "hand", "when": "turn_end", "then": "pass", "on_any_trun": True}, "'on_any_turn'?"),
        ({"whilein": "hand"}, "Did you mean 'while_in'?"),
        ({"while_in": "hand", "thne": "gold += 1"}, "Did you mean 'then'?"),
        ({"do": "gold += 1", "togehter": True}, "Did you mean 'together'?"),
        ({"do": "gold += 1", "play_to": "hand"}, "Did you mean 'played_to'?"),
        ({"do": "gold += 1", "phase": "build"}, "has no 'phases'"),
    ],
)
def test_a_slip_on_a_card_is_a_warning(keys, words):
    assert words in warnings(cards=[{"name": "Farm", **keys}])


def test_a_field_of_its_own_is_no_slip():
    fields = {"coins": 1, "copper": 2, "cost_gold": 3, "when": "At dawn", "phase": "Night", "theme": "Sea"}
    assert warnings(cards=[{"name": "Farm", **fields}]) == ""
    assert (
        warnings("gold += sum(c.copys + c.then for c in hand)", cards=[{"name": "A", "copys": 1, "then": 2}])
        == ""
    )


def test_one_slip_on_many_cards_is_one_warning():
    assert warnings(cards=[{"name": name, "copys": 2} for name in "ABC"]).endswith("goes for 2 more cards.")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            'prefer(["go", "Gold Mnie"])',
            "prefers 'Gold Mnie', but nothing is called that. Did you mean 'Gold Mine'?",
        ),
        ('prefer("go" if gold else "Castle")', "prefers 'Castle', but nothing is called that."),
        ('prefer(["Gold Mine", "pass", "left"] if asking == "action" else "go")', ""),
    ],
)
def test_a_name_in_prefer_that_is_never_on_offer(code, words):
    told = warnings('say(choose(["left", "right"]))', cards=["Gold Mine"], strategies={"rich": code})
    assert told.removeprefix("The strategy 'rich' ") == words


def test_no_known_game_has_a_warning():
    games = {**bundled(), **TEST_GAMES, **ADDED}
    assert {name: slips for name, rules in games.items() if (slips := slips_in(rules))} == {}


def test_a_warning_has_its_line_and_stops_no_command(cli, file):
    text = (
        'game = "custom"\n[[cards]]\nname = "Hut"\n[[piles]]\nname = "town"\n'
        '[[cards]]\nname = "Gold Mine"\ncopys = 4\n'
        "[strategies]\nrich = '''\nprefer(\"Hut\")\nprefer([\"Gold Mien\"])\n'''\n"
    )
    rules = read_ruleset(text.encode(), "mine.toml", {}).rules
    assert [line_of(text, slip) for slip in slips_in(rules)] == [8, 12]
    status, out, err = cli("rules", file(text, "mine.toml"))
    assert (status, "copys = 4" in out, err.count("Warning: ")) == (0, True, 2)


@pytest.mark.parametrize(
    ("text", "known", "fix"),
    [
        ("glod", ["gold", "wood"], "Did you mean 'gold'?"),
        ("victory", ["victory_points", "gold"], "Did you mean 'victory_points'?"),
        ("Dumplng Blt", ["Dumpling Belt"], "Did you mean 'Dumpling Belt'?"),
        ("coins", ["points", "gold"], "Use points or gold."),
        ("shuffle", ["sum", "scuffed", "while"], "Use sum, scuffed or while."),
        ("armies", ["carries", "tries"], "Use carries or tries."),
    ],
)
def test_a_suggestion_is_made_only_when_it_is_close(text, known, fix):
    assert suggest(text, known) == fix
