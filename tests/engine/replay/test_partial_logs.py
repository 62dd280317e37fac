"""Logs as people keep them: gaps, slips and rows that can't be applied."""

import pytest

from engine.contract.offers import ruled_out
from engine.replay.prompts import outlook
from tests.support.tabletop import clean, crystals, only_finding, track

THREE = "Ada A1, Bo F1, Cy F12"


def test_a_blank_round_is_worked_out_from_the_turn_order():
    played = clean(crystals("Ada stay; Bo stay; Ada move to=B3; Bo stay; Ada stay; Bo stay"))
    assert [tracks["Ada"]["energy"] for tracks in played.round_tracks()] == [0, 1, 2]


def test_a_passed_over_turn_still_sits_and_earns_but_later_turns_have_not_happened():
    played = clean(crystals("1 Ada move to=B3; 1 Bo move to=E3; 3 Ada stay"))
    assert track(played, "energy") == [3, 2]


def test_with_no_rounds_at_all_a_passed_over_turn_is_one_finding():
    assert "Bo" in only_finding(crystals("Ada stay; Cy stay; Ada stay; Bo stay", seats=THREE)).message
    swapped = crystals("Ada stay; Cy stay; Bo stay; Ada stay", seats=THREE)
    assert (only_finding(swapped).round, swapped.state.round) == (1, 2)


def test_a_turn_out_of_order_is_one_finding_and_pays_once():
    played = crystals("1 Bo move to=E3; 2 Ada stay; 2 Cy stay; 2 Bo stay; 3 Ada stay", seats=THREE)
    assert (only_finding(played).player, track(played, "energy")) == ("Bo", [0, 2, 0])


def test_a_mistyped_round_is_one_finding_not_a_cascade():
    assert (
        "round 22 has begun"
        in only_finding(crystals("1 Ada stay; 22 Ada stay; 2 Bo stay; 3 Ada stay; 3 Bo stay")).message
    )


def test_note_late_and_end_begin_no_round_and_observe_begins_no_turn():
    played = clean(crystals("1 Ada move to=B3; 2 note note=hm; 3 late; 4 end"))
    assert played.state.round == 1
    assert track(clean(crystals("1 Ada move to=B3; 2 Ada observe energy=1")), "energy") == [1, 0]


def test_what_the_table_had_stands_and_is_flagged_once():
    played = crystals("1 Ada move to=B3 energy=3; 2 Ada stay energy=4")
    assert only_finding(played).message == "The table had Ada's beads at 3, but the rules give 1."


def test_an_adjustment_is_no_finding():
    assert track(clean(crystals("1 Ada stay; Ada adjust health=12 note='a house rule'")), "health") == [
        12,
        10,
    ]


def test_a_row_has_one_finding_at_most_and_names_whose_value_is_in_dispute():
    played = crystals("1 Ada fight target=Bo roll=6 target_roll=2 damage=3 loser_health=4 energy=5")
    assert (only_finding(played).player, track(played, "health")) == ("Bo", [10, 4])


def test_the_tables_loser_stands_against_the_dice():
    played = crystals("1 Ada fight target=Bo roll=6 target_roll=2 loser=Ada damage=4")
    assert (only_finding(played).player, track(played, "health")) == ("Ada", [6, 10])


def test_a_player_whom_the_table_left_standing_is_not_out():
    played = crystals("1 Ada fight target=Bo roll=6 target_roll=1 loser_health=1; 1 Bo stay", start_health=3)
    assert (only_finding(played).player, played.winner) == ("Bo", None)


def test_unrecorded_damage_is_one_finding_and_health_waits_to_be_observed():
    fight = "1 Ada fight target=Bo loser=Bo"
    assert track(crystals(fight), "health") == [10, 10]
    played = crystals(f"{fight}; Bo observe health=7")
    assert (only_finding(played).player, track(played, "health")) == ("Bo", [10, 7])


def test_damage_that_no_dice_could_do_is_a_finding():
    assert "1 to 5" in only_finding(crystals("1 Ada fight target=Bo loser=Bo damage=7")).message


def test_no_distance_is_checked_to_or_from_an_unknown_tile():
    played = clean(crystals("1 Ada move roll=1; 2 Ada move roll=1 to=F12"))
    assert played.steps[6].scene.tokens[0] is None


def test_without_a_roll_a_move_may_span_six_steps():
    clean(crystals("1 Ada move to=A7"))
    assert "6 steps at most" in only_finding(crystals("1 Ada move to=A8")).message


def test_a_stay_places_an_unknown_player_before_sitting_and_income():
    assert track(clean(crystals("1 Ada move; 2 Ada stay to=$")), "energy")[0] == 1
    assert track(clean(crystals("1 Ada move; 2 Ada stay to=A3; 4 Ada stay")), "crystals")[0] == 1


@pytest.mark.parametrize(("bo", "tile"), [("", None), ("to=$", None), ("to=E3", "E3")])
def test_a_fight_is_on_the_targets_tile_wherever_the_attacker_stood(bo, tile):
    script = f"1 Ada move to=A3; 1 Bo move {bo}; 2 Ada fight target=Bo loser=Bo damage=1; Bo retreat to=E1"
    played = clean(crystals(f"{script}; 3 Ada move to=E8; 5 Ada stay"))
    assert played.steps[8].scene.tokens[0] == tile
    assert track(played, "crystals") == [0, 0]


@pytest.mark.parametrize("attack", ["move to=C5; 2 Ada fight", "fight to=C5"])
def test_the_attackers_move_or_the_row_may_name_the_fights_tile(attack):
    script = f"1 Ada move to=A3; 1 Bo move; 2 Ada {attack} target=Bo loser=Ada damage=1; 4 Bo stay"
    assert track(clean(crystals(script)), "crystals") == [0, 1]


def test_an_unseen_die_does_not_discard_the_one_that_was_seen():
    move = outlook(crystals("1 Ada play card=8", starting_cards=1)).prompts[0].offers[0]
    assert [move.answered([*dice, "A2"]).cells.get("roll") for dice in (("2", ""), ("", ""))] == ["2+?", None]
    sprint = "1 Ada play card=8; 1 Ada move roll=2+? to="
    assert "rolls 2 + an unseen die" in clean(crystals(f"{sprint}A9", starting_cards=1)).steps[-1].text
    assert "8 steps at most" in only_finding(crystals(f"{sprint}A10", starting_cards=1)).message


def test_a_table_that_claims_late_gets_one_finding():
    played = crystals("1 Ada move to=A3; 4 Ada stay crystals=0; 5 Ada stay crystals=1")
    assert (only_finding(played).round, len(played.state.crystals)) == (4, 3)


def test_an_unseen_card_may_turn_out_to_be_any_card():
    played = clean(crystals("Ada adjust energy=3 health=2; 1 Ada buy; 2 Ada play card=Queen"))
    assert track(played, "health")[0] == 10


def test_an_end_row_names_a_winner_or_leaves_the_game_unfinished():
    assert (crystals("1 Ada stay; Bo end").winner, crystals("1 Ada stay; end").status) == ("Bo", "unfinished")


@pytest.mark.parametrize(
    ("row", "cell", "fix"),
    [
        ("Bob stay", "player", "The players are Ada, Bo and Cy"),
        ("Ada mvoe", "action", "Did you mean 'move'"),
        ("Ada play card=9", "card", "Use A, 2"),
        ("Ada move to=G1", "to", "from A1 to F12"),
        ("Ada move roll=9", "roll", "Write 1 to 6"),
        ("Ada fight target=Ada", "target", "themselves"),
        ("Ada fight", "target", "Fill it in"),
        ("Ada fight target=Bo damage=2", "loser", "Fill in the loser"),
        ("Ada fight target=Cy", "target", "Cy is out"),
        ("Cy stay", "player", "Cy is out"),
        ("Di seat", "action", "above the first turn"),
    ],
)
def test_a_refusal_names_the_cell_and_the_fix_and_changes_nothing(row, cell, fix):
    start = "1 Ada move to=B3; Cy adjust health=0"
    played = crystals(f"{start}; 2 {row}", seats=THREE)
    (refusal,) = played.refusals
    assert refusal.cell == cell
    assert fix in refusal.message
    assert (played.tracks(), played.state.round) == (crystals(start, seats=THREE).tracks(), 1)


def test_no_turn_can_follow_a_win():
    played = crystals("1 Ada fight target=Bo roll=6 target_roll=1; 2 Ada stay", start_health=1)
    assert "Ada won in round 1" in played.refusals[0].message


@pytest.mark.parametrize(
    ("script", "held"),
    [
        ("1 Ada move to=A2; 1 Bo move roll=2 to=A2; 1 Bo fight target=Ada roll=5 target_roll=3", 0),
        ("1 Ada move to=A3; 2 Ada stay to=A4; 3 Ada stay to=A3; 4 Ada stay crystals=1", 1),
        ("1 Ada move to=A3; 2 Ada stay to=A4; 4 Ada stay crystals=1", 1),
        (
            "1 Ada move to=A3; 1 Bo move to=A1; 2 Ada stay to=A4; 2 Bo move to=A3; 2 Bo fight "
            "target=Ada roll=1 target_roll=2; 4 Ada stay",
            1,
        ),
        (
            "1 Ada move to=A3; 3 Ada move to=B3 crystals=1; 3 Bo move to=A1; 4 Bo move to=A3; 7 Bo "
            "stay crystals=0",
            1,
        ),
        ("1 Ada move; 2 Bo stay; 2 Ada stay to=$; 3 Ada stay energy=2", 0),
        ("1 Bo move to=E3; 2 Ada move roll=3+4 to=$ energy=0; 2 Ada fight target=Bo roll=1 target_roll=2", 0),
        (
            "Ada adjust health=3 energy=4 crystals=1; 1 Bo fight target=Ada roll=6 target_roll=2; Ada "
            "observe health=1; 2 Ada stay energy=4 crystals=1; 2 Bo stay crystals=0",
            1,
        ),
    ],
)
def test_one_slip_gives_one_finding(script, held):
    played = crystals(script)
    only_finding(played)
    assert track(played, "crystals")[0] == held


def test_a_table_that_pays_nothing_before_a_fight_is_right():
    played = crystals("1 Bo move to=E3; 2 Ada move to=$ energy=0; 2 Ada fight target=Bo roll=1 target_roll=2")
    assert track(clean(played), "energy") == [0, 1]


def test_a_row_that_denies_a_winning_claim_still_applies():
    played = crystals("1 Ada move to=A3; 4 Ada move to=B3 crystals=0; 5 Ada stay energy=2", crystals_to_win=1)
    assert (only_finding(played).round, played.winner) == (4, None)


def test_a_move_may_follow_the_stay_that_records_a_claim():
    assert (
        clean(crystals("1 Ada move to=A3; 4 Ada stay crystals=1; Ada move to=B3; Bo stay")).state.round == 4
    )


def test_after_an_unseen_card_the_move_may_have_one_die_or_two():
    offers = outlook(crystals("1 Ada play", starting_cards=1)).prompts[0].offers
    assert [(offer.main, len(offer.questions) - 1) for offer in offers if offer.row.action == "move"] == [
        (True, 1),
        (False, 2),
    ]


def test_an_unseen_fight_does_not_offer_the_holder_of_the_only_king_as_its_loser():
    unseen = outlook(crystals("1 Ada move to=F1", starting_cards=1)).prompts[0].offers[1]
    losers = next(question.options for question in unseen.questions if question.cell == "loser")
    assert [option.value for option in losers if not ruled_out(option.unless, {"card": "K"})] == ["Bo"]
