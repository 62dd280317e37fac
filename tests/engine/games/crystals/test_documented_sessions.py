"""The designer's two sessions, against the tables of the write-up."""

import pytest

from tests.support.tabletop import SESSION_1

TABLES = {
    "session-1": {
        "health": {
            "P1": [10, 10, 8, 8, 8, 8, 8, 8],
            "P2": [10, 10, 10, 4, 3, 4, 5, 6],
            "P3": [10, 10, 10, 10, 9, 9, 9, 9],
            "P4": [10, 10, 10, 10, 10, 6, 3, 0],
        },
        "energy": {
            "P1": [0] * 8,
            "P2": [1] + [2] * 7,
            "P3": [1, 2, 0] + [1] * 5,
            "P4": [0, 0, 0, 1, 2, 2, 2, 0],
        },
        "crystals": {"P1": [0] * 7 + [1], "P2": [0] * 8, "P3": [0] * 7 + [1], "P4": [0, 0, 0, 1, 1, 1, 1, 0]},
    },
    "session-2": {
        "health": {
            "P1": [10, 10, 7, 6, 6, 6, 6, 6],
            "P2": [10] * 5 + [8] * 3,
            "P3": [10, 10, 8, 6, 3, 0, 0, 0],
            "P4": [10] * 8,
        },
        "energy": {
            "P1": [1] + [2] * 7,
            "P2": [0] * 6 + [2, 4],
            "P3": [0] * 8,
            "P4": [1, 2, 2, 2, 2, 2, 4, 6],
        },
        "crystals": {"P1": [0] * 7 + [1], "P2": [0] * 3 + [1] * 5, "P3": [0] * 8, "P4": [0] * 5 + [1] * 3},
    },
}


def slips(told):
    return [(finding["round"], finding["player"]) for finding in told["findings"]]


@pytest.mark.parametrize("session", TABLES)
def test_a_new_database_replays_to_the_designers_tables(cli, session):
    told = cli("replay", session, "--json").json
    assert (told["winner"], told["status"]) == (None, "unfinished")
    for key, players in TABLES[session].items():
        assert {
            name: [entry["players"][name][key] for entry in told["rounds"]] for name in players
        } == players


def test_the_engine_finds_two_slips_in_session_1_and_none_in_session_2(cli):
    told = cli("replay", "session-1", "--json").json
    assert slips(told) == [(4, "P2"), (8, "P1")]
    assert "assumption" in told["findings"][1]["message"]
    assert (cli("check", "session-1").status, cli("check", "session-2").status) == (1, 0)


def test_with_leaving_resets_off_the_claim_is_legal(cli, file):
    rules = file('id = "patient"\nbased_on = "crystals-1"\nleaving_resets = false', "patient.toml")
    assert slips(cli("replay", "session-1", "--rules", rules, "--json").json) == [(4, "P2")]


def test_the_same_slips_are_found_if_round_5_has_no_move_row(cli, file):
    sheet = file(SESSION_1.replace("5,P1,move,,,,,,,,,,,,,\n", ""))
    assert slips(cli("replay", sheet, "--json").json) == [(4, "P2"), (8, "P1")]


def test_the_slips_of_the_pen_typed_as_they_were_written(cli, file):
    told = cli("replay", file(SESSION_1.replace("3,P1,stay,,A3", "3,P1,stay,,A4")), "--json").json
    assert slips(told) == [(3, "P1"), (4, "P2"), (8, "P1")]
    refused = cli("check", file(SESSION_1.replace("8,P2,stay", "8,Player 5,stay")))
    assert refused.status == 2
    assert "row 44, cell 'player': There is no player 'Player 5'" in refused.err


def test_it_reads_like_a_play_log(cli):
    assert (
        "Round 6: P3 attacks P4 on D9 and plays a 2. 7 against 3: P4 loses 4 and is at 6.\n"
        in cli("replay", "session-1").out
    )


@pytest.mark.parametrize(("session", "stale", "drought"), [("session-1", 1, 3), ("session-2", 0, 3)])
def test_their_late_figures_are_not_recorded_rather_than_zero(cli, session, stale, drought):
    figures = cli("metrics", session, "--json").json
    assert (figures["rounds"], figures["stale_rounds"], figures["longest_drought"]) == (8, stale, drought)
    late = (
        "late_rounds",
        "late_share",
        "late_stale_share",
        "bare_fight_share",
        "idle_share",
        "flight_share",
        "healing_ratio",
    )
    assert [figures[key] for key in late] == [None] * 7
