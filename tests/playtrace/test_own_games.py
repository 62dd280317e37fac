"""The commands, on games that are written in the rule language."""

import pytest

from engine.rulesets import bundled, resolve
from logs.db.database import insert
from schema.session import now
from tests.support.own_games import EXAMPLES

FRAGILE = """game = "custom"
tracks = ["points"]
end_at = 30

[[actions]]
name = "go"
do = '''
points += roll(3)
if points > 9:
    points += [1, 2][points]
'''
"""
SHORT_PIG = ("pig", "--set", "dials.goal=20")


@pytest.mark.parametrize(
    ("words", "seats"),
    [
        (["--bots", "Twenty,random"], ["Twenty 1", "Random 2", "Twenty 3", "Random 4"]),
        (["--bots", "random", "--players", 2], ["Random 1", "Random 2"]),
        (
            ["--bots", "random,twenty,twenty,twenty,random"],
            ["Random 1", *(f"Twenty {n}" for n in (2, 3, 4)), "Random 5"],
        ),
    ],
)
def test_bots_sit_in_the_order_named(cli, tmp_path, words, seats):
    cli("simulate", *SHORT_PIG, "--games", 1, "--keep", tmp_path / "kept", *words)
    assert cli("replay", tmp_path / "kept" / "game-1.csv", "--json").json["players"] == seats


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--bots", "twnty"], "Did you mean 'twenty'?"),
        (["--bots", "twenty,random,random", "--players", 2], "3 bots are named for 2 players"),
        (["--set", "goal=30"], "write dials.goal"),
        (["--set", "dials.gol=30"], "Did you mean 'goal'?"),
        (["--set", "dials={gaol=30}"], "Did you mean 'goal'?"),
        (["--set", "dials.goal=far"], "takes a number, not 'far'"),
    ],
)
def test_a_run_that_cannot_be_made_says_why(cli, words, reason):
    outcome = cli("simulate", "pig", *words)
    assert (outcome.status, reason in outcome.err) == (2, True)


@pytest.mark.parametrize("rules", [SHORT_PIG, ("high-water",), ("five-tricks",)])
def test_the_kept_sheets_are_the_games_that_were_counted(cli, tmp_path, rules):
    report = cli("simulate", *rules, "--games", 6, "--players", 3, "--keep", tmp_path / "kept", "--json").json
    games = [cli("replay", path, "--json").json for path in (tmp_path / "kept").iterdir()]
    won = [game for game in games if game["outcome"] == "won"]
    assert [game["findings"] for game in games] == [[]] * 6
    assert report["outcomes"] == {
        outcome: sum(game["outcome"] == outcome for game in games) for outcome in ("won", "drawn", "lost")
    }
    assert report["seat_wins"] == [
        sum(game["players"][seat] in game["winners"] for game in won) / len(won) for seat in range(3)
    ]
    finals = [[*game["rounds"][-1]["players"].values()] for game in games]
    assert report["final_tracks"] == {
        track: [sum(final[seat][track] for final in finals) / 6 for seat in range(3)]
        for track in finals[0][0]
    }


def test_a_folder_that_cannot_be_made_is_refused_before_any_game(cli, database, file):
    assert cli("simulate", "pig", "--games", 5, "--keep", file("in the way")).status == 2
    with database.reading() as connection:
        assert connection.execute("FROM simulated_games").fetchall() == []


def test_workers_change_no_result(cli):
    one, two = (
        cli(
            "compare", *SHORT_PIG, "--games", 60, "--bots", "twenty,random", "--workers", count, "--json"
        ).json
        for count in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize("workers", [1, 2])
def test_a_rule_that_fails_stops_the_run_and_leaves_its_game_to_watch(cli, file, workers):
    outcome = cli("simulate", file(FRAGILE, "fragile.toml"), "--workers", workers)
    assert (outcome.status, "The action 'go', in do, line 3" in outcome.err) == (2, True)
    (finding,) = cli("replay", outcome.err.split()[-1].rstrip("."), "--json").json["findings"]
    assert "line 3" in finding["message"]


def test_a_game_with_no_end_is_cut_off(cli, file):
    endless = file('game = "custom"\nactions = [{ name = "go", do = "points += 1" }]', "endless.toml")
    report = cli("simulate", endless, "--games", 2, "--json").json
    assert (report["unfinished"], report["metrics"]["rounds"]["mean"]) == (2, 1000)
    assert report["outcomes"] == {"won": 0, "drawn": 0, "lost": 0}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_prints_as_a_file_that_plays_alike(cli, file, name):
    printed = cli("rules", name).out
    assert cli("rules", file(printed, "copy.toml")).out == printed
    from_file, from_name = (
        cli("simulate", rules, "--games", 2, "--json").json for rules in (file(printed, "copy.toml"), name)
    )
    assert from_file == from_name


@pytest.mark.parametrize("game", ["", 'game = "custom"\n'])
def test_a_file_turns_one_dial_of_its_base_and_keeps_the_others(cli, file, game):
    printed = cli(
        "rules", file(game + 'based_on = "high-water"\ndials = { dyke_needed = 9 }', "low.toml")
    ).out
    assert f"dyke_needed = 9, spills_allowed = {bundled()['high-water'].dials['spills_allowed']}" in printed


def test_a_new_dial_may_be_spelt_much_like_an_old_one_if_a_rule_reads_it(cli, file):
    text = 'based_on = "pig"\ndials = { goals = 2 }\nadd_actions = [{ name = "kick", do = "pot += goals" }]'
    assert "goal = 100, goals = 2" in cli("rules", file(text, "kick.toml")).out


def test_rules_that_were_saved_before_an_example_took_their_name_keep_it(cli, database, file):
    mine = resolve({"id": "skirmish", "game": "custom", "tracks": [{"name": "banners"}]}, {})
    with database.writing() as connection:
        insert(connection, "rulesets", [{"id": mine.id, "saved_at": now(), "rules": mine.model_dump_json()}])
    sheet = file("player,action,value,banners\n,rules,skirmish\nAda,seat\nAda,score,,3\n")
    assert cli("replay", sheet, "--json").json["rounds"][0]["players"] == {"Ada": {"banners": 3}}
