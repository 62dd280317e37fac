import datetime as dt

import pytest

from engine.games import score_pad_settings
from engine.lab.statistics.few_games import could_tell, differ
from engine.rulesets import bundled, changed, resolve
from logs.design.feedback import feedback_of
from logs.design.games import games_in, part_games, put_samples_away, remember_game, rename_game
from logs.design.last_change import what_it_did
from logs.design.new_game import first_version
from logs.design.versions import history_of
from logs.sessions.catalog import save_ruleset
from logs.sessions.queries import list_sessions
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from schema.problems import Refused
from tests.support.evenings import evening


def names(database):
    return [game.name for game in games_in(database).listed() if game.is_own]


def test_a_new_database_has_no_game_until_one_is_used(database):
    assert games_in(database).usual() is None
    remember_game(database, games_in(database).called("crystals"))
    assert games_in(database).usual().name == "Crystals"
    assert [*games_in(database).usual().versions] == ["crystals-1", "crystals-2", "crystals-2-passive"]


@pytest.mark.parametrize(
    ("rules", "game"),
    [
        ({"id": "mine", "based_on": "crystals-2"}, "Crystals"),
        ({"id": "short-race", "based_on": "swords-and-agiels-1"}, "Swords and Agiels"),
        ({"id": "pig-2", "based_on": "pig"}, "Pig"),
        ({"id": "hog-wild-1", "based_on": "pig"}, "Hog Wild"),
        ({"id": "Tide & Time", "based_on": "score-pad"}, "Tide & Time"),
        ({"id": "x", "based_on": "score-pad", "title": "Kelp"}, "Kelp"),
    ],
)
def test_a_version_belongs_to_the_game_that_people_would_say(database, rules, game):
    save_ruleset(database, saved := resolve(rules, bundled()))
    save_ruleset(database, changed(saved, {"id": "next", "house_rules": "No table talk."}))
    assert names(database) == [game]
    assert games_in(database).called(game).latest.id == "next"


def test_games_are_renamed_made_one_and_parted_and_a_backup_keeps_that(database, tmp_path):
    for name in ("Kelp", "Kelp Forest"):
        evening(database, first_version(database, name, ["points"]), 3)
    rename_game(database, games_in(database).called("Kelp"), "kelp forest", may_join=True)
    game = games_in(database).called("Kelp")
    assert (names(database), len(list_sessions(database, game=game.keys))) == (["Kelp Forest"], 2)
    back_up(database, tmp_path / "backup")
    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "backup")
    assert names(other) == ["Kelp Forest"]
    part_games(other, game)
    restore(other, tmp_path / "backup")
    assert sorted(names(other)) == ["Kelp", "Kelp Forest"]


def test_a_new_game_is_made_once_and_takes_no_name_that_is_in_use(database):
    assert first_version(database, "Kelp", ["points"]) == first_version(database, "Kelp", ["points"])
    for name in ("kelp", "Pig", " "):
        with pytest.raises(Refused, match="name"):
            first_version(database, name, ["gold"])


def test_the_samples_can_be_put_away_and_brought_back(database):
    put_samples_away(database, away=True)
    assert (games_in(database).listed(), list_sessions(database, archived=False)) == ([], [])
    put_samples_away(database, away=False)
    assert len(list_sessions(database, archived=False)) == 3


@pytest.mark.parametrize(
    ("one", "other", "is_clear"),
    [
        ([1, 2, 3], [7, 8, 9], False),
        ([1, 2, 3, 4], [7, 8, 9, 10], True),
        ([1, 2, 3, 8], [7, 8, 9, 10], False),
        ([5] * 10, [5] * 10, False),
        ([*range(40)], [*range(10, 50)], True),
        ([*range(40)], [*range(2, 42)], False),
    ],
)
def test_a_difference_is_claimed_only_beyond_chance(one, other, is_clear):
    assert differ(one, other) == differ(other, one) == is_clear
    assert not could_tell(1, 1000)


def test_the_last_change_is_told_once_there_are_games_enough(database):
    def told():
        return " ".join(what_it_did(history_of(database, games_in(database).called("Kelp"))))

    first = first_version(database, "Kelp", ["points"])
    assert "one version so far, not played yet" in told()
    save_ruleset(database, second := changed(first, {"id": "kelp-2", "house_rules": "No trading."}))
    for rounds in (10, 11, 12, 13):
        evening(database, first, rounds, fun=2, date=dt.date(2026, 3, 1 + rounds % 2))
    assert "(House rules: No trading). Nobody has played kelp-2 yet" in told()
    evening(database, second, 5, fun=4)
    evening(database, second, 2, is_finished=False)
    assert "too few games to tell: 2 games of kelp-2 and 4 of kelp-1, 1 of them unfinished" in told()
    for rounds in (5, 6, 8):
        evening(database, second, rounds, fun=5)
    assert "shorter (rounds went from 11.5 to 6) and more fun (fun went from 2 of 5 to 4.8 of 5)" in told()
    old, new = history_of(database, games_in(database).called("Kelp")).versions
    assert (old.evenings, old.sessions, new.sessions) == (2, 4, 5)


def test_every_name_that_a_game_has_had_still_finds_it(database):
    evening(database, first_version(database, "Kelp", ["points"]), 3)
    for old, new in (("Kelp", "Weed"), ("Weed", "Wrack"), ("Wrack", "Reef")):
        rename_game(database, games_in(database).called(old), new)
    assert {games_in(database).called(name).name for name in ("Kelp", "weed", "Wrack", "Reef")} == {"Reef"}
    rename_game(database, games_in(database).called("Reef"), "Pig", may_join=True)
    part_games(database, games_in(database).called("Pig"))
    assert {games_in(database).called(name).name for name in ("Kelp", "weed", "Wrack", "Reef")} == {"Reef"}


def test_versions_with_the_same_settings_keep_their_own_games(database):
    first = first_version(database, "Kelp", ["points"])
    save_ruleset(database, second := changed(first, {"id": "kelp-2", "why": "A smaller board."}))
    evening(database, first, 9, fun=2)
    evening(database, second, 4, fun=5)
    evening(database, changed(second, {"id": "kelp-2-unsaved", "title": "Kelp"}), 7)
    game = games_in(database).called("Kelp")
    history = history_of(database, game)
    assert [(each.name, each.values("rounds")) for each in history.versions] == [
        ("kelp-1", [9, 7]),
        ("kelp-2", [4]),
    ]
    assert what_it_did(history)[0] == "The last change was from kelp-1 to kelp-2 (A smaller board)."
    assert [each.version for each in feedback_of(database, game)[0].versions] == ["kelp-1", "kelp-2"]


def test_games_enough_with_only_results_are_not_called_too_few(database):
    first = first_version(database, "Kelp", ["points"])
    save_ruleset(database, second := changed(first, {"id": "kelp-2", "house_rules": "No trading."}))
    for rules in [first, second] * 4:
        evening(database, rules, 0)
    told = what_it_did(history_of(database, games_in(database).called("Kelp")))
    assert told[1].startswith("Too few of the games have a length or a rating")


def test_old_sheets_that_join_a_game_are_not_its_last_change(database):
    first = first_version(database, "Kelp", ["points"])
    save_ruleset(database, changed(first, {"id": "kelp-2", "house_rules": "No trading."}))
    save_ruleset(database, sheet := resolve(score_pad_settings(["gold"]) | {"id": "tally-gold"}, {}))
    evening(database, sheet, 0)
    rename_game(database, games_in(database).of_rules(sheet), "Kelp", may_join=True)
    game = games_in(database).called("Kelp")
    history = history_of(database, game)
    assert [each.base and each.base.name for each in history.versions] == [None, None, "kelp-1"]
    assert game.latest.id == "kelp-2"


def test_a_new_game_is_not_taken_into_one_that_once_had_its_name(database):
    first_version(database, "Moon", ["points"])
    rename_game(database, games_in(database).called("Moon"), "Mars")
    with pytest.raises(Refused, match="first name of 'Mars'"):
        first_version(database, "Moon", ["gold"])
