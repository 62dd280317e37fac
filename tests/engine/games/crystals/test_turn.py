"""Set-up, sitting, income, movement and spending. The board is drawn in tabletop.crystals."""

import pytest

from tests.support.tabletop import clean, crystals, only_finding, track

SIT = "1 Ada move roll=2 to=A3; 2 Ada stay; 3 Ada stay"


def test_one_die_gives_the_row_and_two_the_column():
    played = clean(crystals("crystal roll=6+3+5", on=""))
    assert played.steps[-1].scene.items == ("F8",)


@pytest.mark.parametrize(("tile", "words"), [("C1", "can't sum to 1"), ("A12", "corner"), ("A3", "already")])
def test_a_crystal_that_the_dice_would_not_place_is_a_finding(tile, words):
    assert words in only_finding(crystals(f"crystal to={tile}", on="A3")).message


def test_each_player_starts_on_a_corner_of_their_own():
    assert only_finding(crystals("", seats="Ada A1, Bo A1")).player == "Bo"
    assert only_finding(crystals("", seats="Ada B2, Bo A1")).player == "Ada"


def test_who_arrives_in_round_1_takes_the_crystal_in_round_4_and_may_still_move():
    assert track(clean(crystals(SIT)), "crystals") == [0, 0]
    played = clean(crystals(f"{SIT}; 4 Ada move roll=1 to=A4"))
    assert track(played, "crystals") == [1, 0]
    assert "A3" not in played.steps[-1].scene.items


@pytest.mark.parametrize(("resets", "held"), [(True, 0), (False, 1)])
def test_walking_off_resets_the_count_unless_the_setting_is_off(resets, held):
    script = "1 Ada move to=A3; 2 Ada stay; 3 Ada move to=A4; 4 Ada move to=A3; 5 Ada stay"
    assert track(clean(crystals(script, leaving_resets=resets)), "crystals")[0] == held


def test_winning_a_defence_keeps_the_count():
    played = crystals(f"{SIT}; 3 Bo fight target=Ada roll=1 target_roll=2; 4 Ada stay", seats="Ada A1, Bo")
    assert track(clean(played), "crystals") == [1, 0]


def test_losing_a_fight_on_the_crystal_resets_the_count_even_if_leaving_does_not():
    script = (
        f"{SIT}; 3 Bo fight target=Ada roll=2 target_roll=1; 4 Ada fight target=Bo roll=2 target_roll=1; 5 "
        "Ada stay"
    )
    played = clean(crystals(script, seats="Ada A1, Bo", leaving_resets=False))
    assert played.steps[-1].scene.badges[0] == "1"


def test_a_turn_pays_once_at_most():
    assert track(clean(crystals("1 Ada move to=B3")), "energy")[0] == 1
    assert track(clean(crystals("1 Ada move to=B3; 2 Ada move to=E3")), "energy")[0] == 2


def test_income_is_kept_on_leaving():
    assert track(clean(crystals("1 Ada move to=B3; 2 Ada move to=B4; 3 Ada stay")), "energy")[0] == 2


def test_full_health_at_a_station_counts_as_nothing_gained():
    played = clean(crystals("1 Ada move to=A6; 2 Ada move to=C7"))
    assert played.tracks()[0] == (10, 1, 0)


def test_a_station_heals_one():
    played = clean(crystals("1 Ada move to=A6; 2 Ada move to=C7", start_health=5))
    assert played.tracks()[0] == (7, 0, 0)


@pytest.mark.parametrize(
    ("reading", "on_plain", "on_station"),
    [("none", 0, 1), ("station", 0, 2), ("passive", 2, 3), ("per_crystal", 4, 5)],
)
def test_the_readings_of_crystal_income(reading, on_plain, on_station):
    for action, beads in (("stay", on_plain), ("move to=B3", on_station)):
        played = crystals(f"Ada adjust crystals=2; 1 Ada {action}", crystal_income=reading)
        assert track(clean(played), "energy")[0] == beads


def test_a_move_is_up_to_the_roll_in_orthogonal_steps():
    clean(crystals("1 Ada move roll=6 to=A2"))
    assert (
        only_finding(crystals("1 Ada move roll=3 to=C3")).message
        == "Ada rolled 3, but C3 is 4 steps from A1."
    )
    clean(crystals("1 Ada move roll=2 to=C3", diagonal_moves=True))


def test_a_turn_has_one_move():
    assert "one move" in only_finding(crystals("1 Ada move to=A2; 1 Ada move to=A4")).message


def test_two_beads_heal_two_up_to_the_most_health():
    played = clean(crystals("Ada adjust energy=5 health=7; 1 Ada heal; 1 Ada move to=A2; 1 Ada heal"))
    assert played.tracks()[0] == (10, 1, 0)


def test_three_beads_buy_a_card():
    played = clean(crystals("Ada adjust energy=3; 1 Ada buy card=Q"))
    assert (track(played, "energy")[0], played.state.hands[0], played.state.pile) == (0, ["Q"], 41)


def test_costs_are_settings():
    played = crystals(
        "Ada adjust energy=2 health=1; 1 Ada buy; 1 Ada heal", card_cost=1, heal_cost=1, heal_amount=5
    )
    assert clean(played).tracks()[0] == (6, 0, 0)


def test_a_card_bought_with_two_beads_stands_and_the_beads_stop_at_zero():
    played = crystals("Ada adjust energy=2; 1 Ada buy; 2 Ada play card=5")
    assert only_finding(played).message == "A card costs 3 beads, but Ada has 2."
    assert track(played, "energy")[0] == 0


def test_an_empty_deck_is_refilled_from_the_discards():
    script = "Ada adjust energy=9; 1 Ada buy card=J; 1 Ada play card=J; 1 Ada buy card=J"
    assert clean(crystals(script, deck={"J": 1})).state.hands[0] == ["J"]
    assert "none to buy" in only_finding(crystals(f"{script}; 1 Ada buy", deck={"J": 1})).message


def test_a_third_king_is_a_finding():
    assert "every copy" in only_finding(crystals("Ada adjust energy=9" + "; 1 Ada buy card=K" * 3)).message


def test_sudden_death_takes_one_health_a_turn_down_to_one():
    played = clean(crystals("5 Bo stay", sudden_death_round=2, start_health=3))
    assert [tracks["Ada"]["health"] for tracks in played.round_tracks()] == [3, 2, 1, 1, 1]


def test_holding_enough_crystals_wins_at_once_and_nothing_more_is_collected():
    played = clean(crystals("1 Ada move to=B3; 4 Ada move to=E3", on="B3", crystals=1, crystals_to_win=1))
    assert (played.winner, played.tracks()[0]) == ("Ada", (10, 3, 1))


def test_another_board():
    played = crystals(
        "1 Ada move to=B2; 2 Ada stay",
        seats="Ada A1, Bo C4",
        on="B2",
        rows=3,
        columns=4,
        crystals=1,
        crystals_to_win=1,
        turns_to_claim=1,
        energy_tiles=[],
        healing_tiles=["A2"],
    )
    assert clean(played).winner == "Ada"
