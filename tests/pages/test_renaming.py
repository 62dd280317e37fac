import pytest

from logs.design.games import NameInUse, games_in, part_games, put_samples_away, rename_game
from logs.design.new_game import first_version
from tests.support.pages import labelled, page, press, words


def called(database, name):
    return games_in(database).called(name)


def test_two_games_become_one_only_when_asked_and_part_with_their_names(database):
    first_version(database, "Kelp", ["points"])
    rename_game(database, called(database, "Kelp"), "Kelp Forest")
    app = page("game")
    labelled(app.text_input, "Name").set_value("pig")
    assert "is the name of a sample" in words(press(app, "Rename"))
    assert [*called(database, "Pig").versions] == ["pig"]
    press(app, "Make the two one game")
    assert [*called(database, "Pig").versions] == ["pig", "kelp-1"]
    press(app, "Part the games that were made one")
    assert [called(database, name).name for name in ("Kelp", "Pig")] == ["Kelp Forest", "Pig"]


def test_a_sample_that_is_put_away_is_asked_about_too(database):
    first_version(database, "Kelp", ["points"])
    put_samples_away(database, away=True)
    with pytest.raises(NameInUse):
        rename_game(database, called(database, "Kelp"), "Crystals")
    rename_game(database, called(database, "Kelp"), "KELP")


def test_parting_keeps_the_hosts_new_name_and_joins_nothing_else(database):
    for name in ("Kelp", "Moon", "Tide"):
        first_version(database, name, ["points"])
    for old, new in (("Kelp", "Reef"), ("Moon", "Mars"), ("Kelp", "Mars"), ("Moon", "Sea"), ("Tide", "Reef")):
        rename_game(database, called(database, old), new, may_join=True)
    part_games(database, called(database, "Sea"))
    assert [called(database, name).name for name in ("Kelp", "Moon", "Tide")] == ["Reef (2)", "Sea", "Reef"]
