"""Questions of a score sheet, the roles that answer them, and what is remembered of those."""

import shlex

import pytest

from tests.support.sheets import workbook

UNCLEAR = "Kit;Lou\n18;22\n40;11\n7;26\n"
ODD = "Date,mine,hers\n2026-03-01,5,9\n2026-03-02,8,2\n2026-03-03,1,4\n"
ROLES = "--role", "mine=score of Kit", "--role", "hers=score of Lou"


def winners(done):
    return [session["winner"] for session in done.json]


def test_a_question_gives_both_readings_and_stores_nothing(cli, file):
    before, asked = cli("sessions", "--json").json, cli("import", file(UNCLEAR))
    assert (asked.status, cli("sessions", "--json").json) == (2, before)
    assert "Rounds: 1 game of 3 rounds with Kit 65 and Lou 59. Use --rows rounds" in asked.err
    assert "Whole games: 3 games, the first with Kit 18 and Lou 22. Use --rows games" in asked.err


def test_only_storing_waits_for_an_answer(cli, file):
    replayed = cli("replay", file(UNCLEAR), "--json")
    assert (replayed.json["final"], "use --rows games" in replayed.err) == ({"Kit": 65, "Lou": 59}, True)


def test_a_crowd_is_a_question_which_its_first_flags_answer(cli, file):
    path = file("Player,Score\n" + "".join(f"user{number},{number}\n" for number in range(30)))
    asked = cli("import", path)
    assert "30 players, such as 'user0'" in asked.err
    flags = shlex.split(asked.err.partition(" Use ")[2].partition("\n")[0])
    assert winners(cli("import", path, *flags, "--json")) == ["user29"]


def test_a_sign_in_fewer_than_three_games_is_a_notice(cli, file):
    done = cli("import", file("Date,Kit,Lou,Winner\n2026-01-01,5,7,Owls\n2026-01-02,9,2,Foxes\n"), "--json")
    assert (winners(done), "none of the players" in done.err) == (["Lou", "Kit"], True)


def test_roles_are_proposed_for_the_next_file_with_those_headings(cli, file):
    cli("import", file(ODD, "March.csv"), *ROLES, "--lowest-wins")
    later = cli("import", file("Date,mine,hers\n2026-04-01,3,6\n2026-04-02,7,1\n", "Mills.csv"), "--json")
    assert (winners(later), "As was said of an earlier sheet" in later.err) == (["Lou", "Kit"], True)


@pytest.mark.parametrize(
    ("text", "name", "flags", "last_winner"),
    [
        ("Date,mine,hers\n2026-04-01,3,6\n", "other.csv", ["--game", "golf"], "Kit"),
        ("Date,mine,hers\n2026-04-01,3,6\n", "other.csv", ["--game", "Golf", "--highest-wins"], "Lou"),
        ("Date,mine,hers\n2026-04-01,3,6\n", "other.csv", ["--game", "Mills"], "Lou"),
        (ODD + "2026-04-01,3,6\n", "grown.csv", [], "Kit"),
    ],
)
def test_flags_are_proposed_only_for_the_same_game(cli, file, text, name, flags, last_winner):
    cli("import", file(ODD, "March.csv"), *ROLES, "--lowest-wins", "--game", "Golf")
    assert winners(cli("import", file(text, name), *flags, "--json"))[-1] == last_winner


def test_a_role_needs_its_column_in_one_tab_only(cli, file):
    games = [["Date", "Kit", "Lou", "Elo"], ["2026-03-01", "5", "9", "1500"]]
    path = file(workbook(Games=games, Key=[["Word", "Meaning"], ["Elo", "a rating"]]), "book.xlsx")
    assert cli("import", path, "--role", "Elo=ignore", "--json").json[0]["final"] == {"Kit": 5, "Lou": 9}


def test_a_picked_header_is_found_again(cli, file):
    text = "Date,Club,Night\nWer,Pkt,Nr\nWenzel,18,1\nIlse,{},1\n"
    roles = "--role", "Wer=player", "--role", "Pkt=score", "--role", "Nr=game number"
    cli("import", file(text.format(14)), "--header", "2", *roles)
    assert cli("replay", file(text.format(20), "later.csv"), "--json").json["winner"] == "Ilse"


def test_a_flag_for_one_game_of_a_file_is_not_proposed_for_the_others(cli, file):
    path = file("Date,Game,Kit,Lou\n2026-03-01,Golf,5,9\n2026-03-02,Mills,5,9\n")
    cli("import", path, "--game", "Golf", "--lowest-wins")
    assert winners(cli("import", path, "--game", "Mills", "--json")) == ["Lou"]


def test_a_single_games_file_name_is_not_its_game(cli, file):
    cli("import", file("Round,Kit,Lou\n1,2,5\n2,4,9\n", "scores.csv"), "--lowest-wins")
    assert (
        cli("replay", file("Round,Kit,Lou\n1,1,7\n2,3,8\n", "scores.csv"), "--json").json["winner"] == "Lou"
    )
