import pytest

from engine.rulesets import bundled, changed, describe_change, differences
from logs.catalog import StoredCatalog, save_ruleset
from logs.ruleset_files import read_ruleset
from schema.problems import Refused
from tests.files.test_sheets import EXAMPLE

CLEAN = (
    'id = "cheap"\nbased_on = "crystals-2"\ncard_cost = 2\nsteal_on_win = true\nenergy_tiles = ["B3", '
    '"E10"]\n'
)


def read(text):
    return read_ruleset(text if isinstance(text, bytes) else text.encode(), "mine.toml", bundled())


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
        ("heal_cost = 0", "Beads to heal: input should be greater than or equal to 1"),
        ("heal_cost = true", "write a number"),
        ('healing_tiles = ["G1"]', "off the board"),
        ("crystals_to_win = 5", "Nobody can hold 5 of 4"),
        ("deck = { 9 = 4 }", "no card '9'"),
        ("rows = 1000", "less than or equal to 26"),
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
