import re

import pytest

from engine.rulesets import bundled, changed, name_of, rulebook_of
from engine.rulesets.differences import describe_change, differences
from logs.formats.ruleset_files import read_ruleset
from logs.sessions.catalog import StoredCatalog, save_ruleset
from schema.problems import Refused
from tests.support.sheets import EXAMPLE

CLEAN = (
    'id = "cheap"\nbased_on = "crystals-2"\ncard_cost = 2\nsteal_on_win = true\nenergy_tiles = ["B3", '
    '"E10"]\n'
)


def read(text):
    return read_ruleset(text if isinstance(text, bytes) else text.encode(), "mine.toml", bundled())[0]


def test_based_on_copies_a_ruleset_and_each_key_replaces_one_setting():
    rules = read(CLEAN)
    assert (rules.card_cost, rules.crystal_income) == (2, "station")
    assert [title for title, _ in differences(bundled()["crystals-2"], rules)] == [
        "Beads for a card",
        "A fight's winner steals a crystal",
        "Energy tiles",
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("# Zoë's rules\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"cheap"', "“cheap”"),
        CLEAN.replace("true", "True"),
        CLEAN.replace("card_cost = 2", "Card Cost = 2.0"),
        CLEAN.replace("card_cost", "card-cost"),
        CLEAN.replace('"B3", "E10"', '"e10", " b3"'),
        CLEAN.replace("crystals-2", "Crystals-2"),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("heal_kost = 1", "Did you mean 'heal_cost'"),
        ("heal_cost = 0", "Beads to heal: write 1 or more, not '0'"),
        ("heal_cost = true", "write a number"),
        ('healing_tiles = ["G1"]', "off the board"),
        ("crystals_to_win = 5", "Nobody can hold 5 of 4"),
        ("deck = { 9 = 4 }", "no card '9'"),
        ("rows = 1000", "write 26 or less"),
        ("heal_cost 1", "line 6"),
    ],
)
def test_a_refusal_names_the_file_and_the_fix(line, reason):
    with pytest.raises(Refused, match=f"mine.toml.*{reason}"):
        read(CLEAN + line)


def test_a_short_race(cli, file):
    rules = (
        'id = "short-race"\nbased_on = "swords-and-agiels-1"\nmin_players = 1\nfinish = 30\nthrow_to_start '
        "= 0\nchance_squares = []\njumps = { 4 = 14, 17 = 6 }\n"
    )
    told = cli(
        "replay",
        file("player,action,roll\nAda,seat\nAda,throw,4\nAda,throw,3\n"),
        "--rules",
        file(rules, "short.toml"),
        "--json",
    ).json
    assert (told["rules"], [entry["players"]["Ada"]["square"] for entry in told["rounds"]]) == (
        "short-race",
        [14, 6],
    )


def test_a_printed_ruleset_reads_back(cli):
    assert read(cli("rules", "swords-and-agiels-1").out) == bundled()["swords-and-agiels-1"]


def test_a_saved_version_never_changes(database):
    save_ruleset(database, read(CLEAN))
    save_ruleset(database, read(CLEAN))
    for rules in (read(CLEAN + "heal_cost = 1"), changed(read(CLEAN), {"id": "Crystals-1"})):
        with pytest.raises(Refused, match="never changes"):
            save_ruleset(database, rules)
    assert StoredCatalog(database)["cheap"] == read(CLEAN)


def test_a_stored_session_replays_as_before_after_its_ruleset_file_is_edited(cli, file):
    (session,) = cli("import", file(EXAMPLE), "--rules", file(CLEAN, "cheap.toml"), "--json").json
    before = cli("replay", session["id"], "--json").json
    edited = cli("import", file(EXAMPLE), "--rules", file(CLEAN + "start_health = 9", "cheap.toml"), "--json")
    assert "differ from the stored cheap" in edited.err
    assert (
        cli("replay", session["id"], "--json").json
        == before
        != cli("replay", edited.json[0]["id"], "--json").json
    )


def test_a_change_is_described_in_words():
    race = bundled()["swords-and-agiels-1"]
    assert describe_change(race, changed(race, {"throw_to_start": 0})) == "Throw needed to start: 0"


@pytest.mark.parametrize(
    ("base", "changes", "words"),
    [
        ("swords-and-agiels-1", {"deck": [("Rain", "skip"), ("Rain ", "swap")]}, "two are called 'Rain '"),
        ("swords-and-agiels-1", {"jumps": [("4", "14"), ("04", "9")]}, "two start on square 04"),
        ("crystals-1", {"deck": {"K": 1, "King": 2}}, "'King' is listed twice"),
        ("crystals-1", {"card_cost": 1, "Card cost": 2}, "'Card cost' is given twice"),
        ("market-day", {"actions": [{"name": "a", "gain": "gold: 1, Gold: 2"}]}, "'Gold' is there twice"),
    ],
)
def test_what_is_given_twice_is_refused_and_not_collapsed(base, changes, words):
    with pytest.raises(Refused, match=words):
        changed(bundled()[base], changes)


@pytest.mark.parametrize("rules", bundled().values(), ids=bundled())
def test_no_refusal_is_in_a_validators_words(rules):
    messages = []
    for key in rules.settings():
        for value in ("many", 2.5, -1, 10**15, [[]], {"x": []}, [{"name": 5, "x": 1}], True):
            try:
                changed(rules, {key: value})
            except Refused as refused:
                messages.append(str(refused))
    assert messages
    assert [
        text
        for text in messages
        if re.search(r"(?i)input should|valid (int|num|dict|list|str|bool)|value error|constrained", text)
    ] == []


def test_a_changed_version_is_named_in_words():
    variant = changed(bundled()["crystals-2"], {"steal_on_win": True, "crystal_income": "per_crystal"})
    assert (
        name_of(variant)
        == "crystals-2 + Income from crystals: per crystal; A fight's winner steals a crystal"
    )


def test_what_the_designer_entered_is_not_called_assumed():
    def assumed(rules):
        return {rule.setting for rule in rulebook_of(rules, bundled()) if rule.source == "assumed"}

    base = bundled()["crystals-1"]
    mine = changed(base, {"id": "mine", "energy_tiles": ["B2"], "max_health": 12})
    assert assumed(base) - assumed(mine) == {"energy_tiles", "max_health"}
