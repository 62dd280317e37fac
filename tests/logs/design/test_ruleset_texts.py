"""A ruleset keeps the text that its designer wrote, and a mistake is marked on its own line."""

import pytest

from engine.rulesets import bundled, changed, with_text
from engine.rulesets.mistake_lines import line_of
from engine.rulesets.toml_text import parse_toml
from logs.design.ruleset_texts import text_changed, text_to_edit
from logs.sessions.catalog import StoredCatalog, save_ruleset
from schema.problems import Refused

TEXT = """# gold is what a Mine pays, and cost is its price
tracks = [{ name = "gold" }, { name = "points" }]
piles = [
  { name = "market" },
  { name = "vault", per = "player" },
]
dials = { pay = 2 }

[[actions]]
name = "dig"
cost = { gold = 1 }
do = "gold += pay"

[[cards]]
name = "Mine"
copies = 3
cost = { gold = 1 }
do = "gold += 1"

[[cards]]
name = "Mint"
copies = 2  # too few?
cost = { gold = 2 }
only_if = "gold > 0"
do = \'\'\'
points += 1
gold += 1
\'\'\'

[[triggers]]
name = "dawn"
when = "turn_start"
do = "gold += 1"

[[triggers]]
name = "dusk"
when = "round_end"
do = "say('night')"

[strategies]
rich = 'prefer("dig")'
"""
MISTAKES = [
    ("copies = 2", 'copies = "two"'),
    ("copies = 2", "copies = -1"),
    ("cost = { gold = 2 }", "cost = { glod = 2 }"),
    ("cost = { gold = 2 }", "cost = { market = 2 }"),
    ("cost = { gold = 2 }", 'cost = { gold = "x" }'),
    ('only_if = "gold > 0"', 'only_if = "gold +"'),
    ('only_if = "gold > 0"', 'only_if = "gold += 1"'),
    ("points += 1", "points += dig"),
    ('when = "round_end"', 'when = "dawn"'),
    ('when = "round_end"', 'wen = "round_end"'),
    ('''do = "say('night')"''', 'do = "gold += 1"'),
    ('name = "dusk"', 'name = "dawn"'),
    ('name = "Mint"', 'name = "Mine"'),
    ('name = "Mint"', 'nome = "Mint"'),
    ('name = "Mint"', 'name = ""'),
    ('per = "player"', 'per = "gold"'),
    ('name = "vault"', 'name = "gold"'),
    ('prefer("dig")', "gold += 1"),
    ("copies = 2", 'target = "gold"'),
]


def read(text):
    return with_text(bundled()["score-pad"], text, {"id": "mines"})


@pytest.mark.parametrize(("right", "wrong"), MISTAKES)
def test_a_mistake_is_marked_on_its_own_line(right, wrong):
    with pytest.raises(Refused) as refused:
        read(text := TEXT.replace(right, wrong))
    assert line_of(text, refused.value.refusals[0]) == TEXT.partition(right)[0].count("\n") + 1


@pytest.mark.parametrize("rules", ["score-pad", "market-day", "five-tricks"])
@pytest.mark.parametrize("more", ["[[actions]]\nname = 'nap'\n", "[[tracks]]\nname = 'fame'  # new\n"])
def test_a_part_can_be_added_under_a_heading_however_the_others_are_written(database, rules, more):
    base = bundled()[rules]
    text = f"{text_to_edit(database, base, bundled())}\n{more}"
    made = with_text(base, text, {"id": "more"})
    assert {part.name for part in base.actions} <= {part.name for part in made.actions}
    assert {"nap", "fame"} & {part.name for part in (*made.actions, *made.tracks)}
    assert ("# new" in text_changed(text, made, made)) == ("# new" in more)


def test_comments_outlast_saving_the_forms_and_a_download(cli, file, database):
    assert cli("rules", file(f'game = "custom"\n{TEXT}', "mines.toml"), "--save").status == 0
    first = StoredCatalog(database)["mines"]
    assert text_to_edit(database, first, StoredCatalog(database)) == TEXT
    cards = parse_toml(TEXT)["cards"]
    cards = [cards[0] | {"name": "Pit"}, cards[1] | {"copies": 4}]
    second = changed(first, {"id": "mines-2", "dials.pay": 3, "end_at": 20, "cards": cards})
    save_ruleset(database, second)
    text = text_to_edit(database, second, StoredCatalog(database))
    expected = (
        TEXT.replace("pay = 2", "pay = 3").replace('"Mine"', '"Pit"').replace("copies = 2", "copies = 4")
    )
    assert text.replace("end_at = 20\n", "") == expected
    printed = cli("rules", "mines-2").out
    assert ("copies = 4  # too few?" in printed, "# gold is what" in printed) == (True, True)
    assert cli("rules", file(printed, "again.toml"), "--save").status == 0


def test_a_file_that_builds_on_another_version_keeps_its_comments(cli, file, database):
    cli(
        "rules",
        file('based_on = "crystals-2"\n# shorter evenings\ncrystals_to_win = 2\n', "short.toml"),
        "--save",
    )
    rules = StoredCatalog(database)["short"]
    text = text_to_edit(database, rules, StoredCatalog(database))
    assert "# shorter evenings\ncrystals_to_win = 2" in text
    assert with_text(rules, text, {"id": "x"}).settings() == rules.settings()
    assert "# shorter evenings" in cli("rules", "short").out


def test_a_version_that_a_merge_renames_keeps_its_text_and_its_sessions_show_the_new_name(
    cli, file, tmp_path
):
    for laptop, goal in (("x", 4), ("y", 7)):
        text = (
            f'id = "lamp"\ngame = "custom"\nend_at = {goal}\n\n# on {laptop}\n[[actions]]\nname = "light"\n'
        )
        cli("rules", file(text, "lamp.toml"), "--save", "--db", tmp_path / laptop)
    cli("import", file("rules lamp\nplayers Ada, Bo\n", "evening.txt"), "--db", tmp_path / "y")
    cli("backup", tmp_path / "y.backup", "--db", tmp_path / "y")
    cli("restore", tmp_path / "y.backup", "--db", tmp_path / "x")
    (session,) = (
        each for each in cli("sessions", "--json", "--db", tmp_path / "x").json if each["rules"] == "lamp"
    )
    assert session["rules_name"].startswith("lamp-")
    assert (
        '# on y\n[[actions]]\nname = "light"'
        in cli("rules", session["rules_name"], "--db", tmp_path / "x").out
    )
