"""The editor knows every key: its forms lose none, and it completes each and tells of a change in it."""

import tomllib

import pytest

from engine.language.compile.completions import completions
from engine.rulesets import changed, resolve, settings_as_text, with_text
from engine.rulesets.differences import describe_change
from logs.sessions.catalog import StoredCatalog, save_ruleset
from tests.support.pages import labelled, page, press, run, words

RULES = resolve(
    tomllib.loads("""
    id = "every-key-1"
    game = "custom"
    play_any_card = true
    phases = ["roll", { name = "build", actions = 2, can_pass = false }]
    board = { hexes = [3, 3], grows = true }
    piles = [{ name = "town", per = "player" }, { name = "camp", per = "space", chart = false }]
    tracks = [
      { name = "points" }, { name = "damage", per = "card" }, { name = "armies", per = "player and space" },
      { name = "land", per = "space", values = ["wheat", "lake"], start = "lake" },
      { name = "mood", values = ["calm", "cross"] },
    ]
    actions = [{ name = "throw", phase = "roll", together = true, do = "points += choose([1, 2])" }]
    triggers = [{ name = "luck", after = "throw", do = "points += 1" }]

    [[cards]]
    name = "Farm"
    phase = ["roll", "build"]
    played_to = "town"
    while_in = "town"
    after = "throw"
    on_any_turn = true
    then = "points += 1\\npoints += 2\\n"
    """),
    {},
)


def test_the_forms_lose_no_key(database):
    save_ruleset(database, RULES)
    app = page("rules", rules=RULES.id, view="new")
    labelled(app.radio, "Edit as").set_value("Forms")
    labelled(run(app).text_input, "Card 1: copies").set_value("3")
    labelled(app.text_input, "Track 4: start").set_value("wheat")
    assert ("also has piles, board, triggers and phases" in words(run(app)), app.warning.len) == (True, 0)
    press(app, "Save this version")
    expected = RULES.settings()
    expected["cards"][0]["copies"], expected["tracks"][3]["start"] = 3, "wheat"
    assert StoredCatalog(database)["every-key-2"].settings() == expected


def test_the_text_has_every_key_and_a_then_stands_in_its_own_lines():
    text = settings_as_text(RULES)
    assert "then = '''\npoints += 1\npoints += 2\n'''" in text
    assert with_text(RULES, text, {"id": "again"}).settings() == RULES.settings()
    for then in ("points += 1\npoints += 2", "\npoints += 1\n\n", 'say("hi")'):
        rules = changed(RULES, {"cards.Farm.then": then})
        assert with_text(rules, settings_as_text(rules), {"id": "again"}).fingerprint() == rules.fingerprint()


def test_the_names_are_completed():
    offered = dict(completions(RULES.program.names))
    assert {"phase", "order", "active", "while_in", "together", "pass_on(", "connected(", "top("} <= {
        *offered
    }
    assert offered["armies"] == "a track of each player and space"


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"phases": ["roll", {"name": "build", "actions": 3}]}, "Phases of a turn: build (actions 3)"),
        ({"board": {"hexes": [4, 3], "grows": True}}, "Board: hexes: 4, 3"),
        ({"play_any_card": False}, "Any card may be played: no"),
        ({"cards.Farm.on_any_turn": False}, "Card Farm: on_any_turn no"),
        ({"cards.Farm.then": "points += 1\npoints += 3"}, "Card Farm: then points += 3"),
        (
            {"add_actions": [{"name": "throw", "phase": "build", "do": "points += choose([1, 2])"}]},
            "Action throw: phase build; together none",
        ),
        ({"add_piles": [{"name": "camp", "per": "space"}]}, "Piles: camp (per space)"),
        ({"add_tracks": [{"name": "mood", "values": ["calm", "glad"]}]}, "Tracks: mood (values calm, glad)"),
    ],
)
def test_a_difference_in_any_key_is_told(changes, told):
    assert describe_change(RULES, changed(RULES, changes)) == told
