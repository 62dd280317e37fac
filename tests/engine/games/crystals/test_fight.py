"""Fights and cards. Ada attacks Bo on F1, five steps from her corner."""

import pytest

from tests.support.tabletop import clean, crystals, only_finding, track

ATTACK = "1 Ada move roll=5 to=F1; 1 Ada fight target=Bo"


def test_six_against_one_costs_five_health():
    played = clean(crystals(f"{ATTACK} roll=6 target_roll=1"))
    assert played.steps[-1].sentence == "Round 1: Ada attacks Bo on F1. 6 against 1: Bo loses 5 and is at 5."


def test_a_tie_is_rolled_again_with_the_cards_in_force():
    played = crystals(
        f"{ATTACK} card=2 roll=1 target_roll=3; 1 Ada fight target=Bo roll=3 target_roll=3", starting_cards=1
    )
    assert track(clean(played), "health") == [10, 8]
    assert (played.state.tally.fights, played.state.tally.bare_fights) == (1, 0)


def test_a_card_written_again_on_the_reroll_is_played_once():
    script = f"{ATTACK} card=2 roll=1 target_roll=3; 1 Ada fight target=Bo card=2 roll=3 target_roll=3"
    assert clean(crystals(script, starting_cards=2)).state.hands[0] == ["?"]


@pytest.mark.parametrize(
    ("cells", "health"),
    [
        ("card=A roll=3 target_roll=3", [10, 9]),
        ("card=1 roll=3 target_roll=3", [10, 9]),
        ("card=2 roll=3 target_roll=3", [10, 8]),
        ("card=3 roll=3 target_roll=3", [10, 9]),
        ("card=4 roll=3 target_roll=3", [10, 8]),
        ("target_card=4 roll=1 target_roll=1", [8, 10]),  # 1 with -2 is -1
        ("card=K roll=2 target_roll=6", [10, 8]),
        ("target_card=K target_roll=4", [6, 10]),
        ("card=K target_card=2 roll=1", [10, 9]),
        ("card=K target_card=K roll=2 target_roll=5", [7, 10]),
    ],
)
def test_battle_cards(cells, health):
    assert track(clean(crystals(f"{ATTACK} {cells}", starting_cards=1)), "health") == health


@pytest.mark.parametrize(("card", "health"), [("5", 4), ("6", 5), ("Q", 10), ("J", 3)])
def test_healing_cards_and_the_blank_jack(card, health):
    played = clean(crystals(f"1 Ada play card={card}", starting_cards=1, start_health=3))
    assert track(played, "health")[0] == health
    assert played.state.tally.cards == ([] if card == "J" else [card])


def test_a_ruleset_can_give_the_jack_an_effect():
    played = crystals(f"{ATTACK} card=J roll=4", starting_cards=1, jack_effect="K")
    assert track(clean(played), "health") == [10, 6]


def test_a_7_moves_a_neighbouring_crystal_one_step_even_under_a_player():
    played = clean(
        crystals("1 Ada move to=A2; 1 Ada play card=7 target=A3 to=A2; 4 Ada stay", starting_cards=1)
    )
    assert track(played, "crystals") == [1, 0]


def test_a_7_resets_the_count_of_whoever_sat_there():
    script = (
        "1 Ada move to=A3; 1 Bo move to=B2; 2 Bo move to=A2; 3 Bo play card=7 target=A3 to=A4; 5 Ada stay"
    )
    assert track(clean(crystals(script, starting_cards=1)), "crystals") == [0, 0]


def test_a_7_does_not_reach_far():
    assert (
        "one step away"
        in only_finding(crystals("1 Ada play card=7 target=C5 to=C6", starting_cards=1)).message
    )


def test_an_8_moves_with_two_dice():
    clean(crystals("1 Ada play card=8; 1 Ada move roll=3+5 to=A9", starting_cards=1))
    clean(crystals("1 Ada play card=8; 1 Ada move roll=8 to=A9", starting_cards=1))
    assert "without playing an 8" in only_finding(crystals("1 Ada move roll=3+5 to=A9")).message
    assert (
        "after moving"
        in only_finding(crystals("1 Ada move to=A2; 1 Ada play card=8", starting_cards=1)).message
    )


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("1 Ada play card=2", "outside a fight"),
        (f"{ATTACK} card=Q roll=2 target_roll=1", "nothing in a fight"),
        ("1 Ada play card=5; 1 Ada play card=5", "holds no card"),
        (
            f"{ATTACK} roll=1 target_roll=1; 1 Ada play card=5; 1 Ada fight target=Bo roll=2 target_roll=1",
            "until the fight is decided",
        ),
    ],
)
def test_a_card_at_the_wrong_time_is_a_finding(script, words):
    assert words in only_finding(crystals(script, starting_cards=1)).message


def test_the_loser_retreats_exactly_two_steps_and_the_tile_pays_next_turn():
    fight = "1 Ada stay; 1 Bo move to=E1; 2 Ada fight target=Bo roll=2 target_roll=1"
    assert track(clean(crystals(f"{fight}; Bo retreat to=E3")), "energy") == [0, 0]
    assert track(clean(crystals(f"{fight}; Bo retreat to=E3; 2 Bo stay")), "energy") == [0, 1]
    assert "goes 2 steps" in only_finding(crystals(f"{fight}; Bo retreat to=E2")).message
    clean(crystals(f"{fight}; Bo retreat to=E2", retreat_distance=1))


def test_a_retreat_onto_a_crystal_counts_as_arriving():
    played = crystals(
        "1 Bo move to=F2; 2 Ada fight target=Bo roll=2 target_roll=1; Bo retreat to=F4; 4 Bo stay"
    )
    assert track(clean(played), "crystals") == [0, 1]


@pytest.mark.parametrize(("dice", "beads"), [("roll=2 target_roll=1", 1), ("roll=1 target_roll=2", 0)])
@pytest.mark.parametrize("move", ["2 Ada move to=E3;", "2 Ada move to=$;", "2 Ada move;", ""])
def test_only_an_attacker_who_wins_collects_from_the_tile(move, dice, beads):
    played = crystals(f"1 Bo move to=E3; {move} 2 Ada fight target=Bo {dice}")
    assert track(clean(played), "energy") == [beads, 1]


def test_landing_on_a_player_with_no_fight_marks_the_move():
    played = crystals("1 Ada move to=F1; 1 Bo move to=F2")
    assert played.steps[only_finding(played).step].logged.row.player == "Ada"


def test_the_attacker_must_reach_the_defender():
    assert (
        "6 steps at most"
        in only_finding(
            crystals("1 Ada fight target=Bo roll=2 target_roll=1", seats="Ada A1, Bo F12")
        ).message
    )
    assert (
        "rolled 2"
        in only_finding(crystals("1 Ada move roll=2; 1 Ada fight target=Bo roll=2 target_roll=1")).message
    )


@pytest.mark.parametrize(
    ("fate", "held", "on_board"), [("to_winner", 1, 3), ("dropped", 0, 4), ("lost", 0, 3)]
)
def test_a_fallen_players_crystals_beads_and_cards(fate, held, on_board):
    script = (
        "1 Bo move to=F4; 4 Bo move to=F1; Bo adjust health=1 energy=5; 5 Ada fight target=Bo roll=6 "
        "target_roll=1"
    )
    played = clean(crystals(script, seats="Ada A1, Bo F1, Cy F12", fallen_crystals=fate, starting_cards=1))
    assert played.tracks()[:2] == ((10, 0, held), (0, 0, 0))
    assert (len(played.state.crystals), played.state.hands[1], played.winner) == (on_board, [], None)


def test_the_winner_takes_the_crystals_before_collecting_from_the_tile():
    script = "1 Bo move to=E3; Bo adjust health=1 crystals=1; 2 Ada fight target=Bo roll=6 target_roll=1"
    assert clean(crystals(script, seats="Ada A1, Bo F1, Cy F12", crystal_income="station")).tracks()[0] == (
        10,
        2,
        1,
    )


def test_the_last_player_standing_wins():
    assert clean(crystals(f"{ATTACK} roll=1 target_roll=6", start_health=5)).winner == "Bo"


def test_steal_on_win_and_minimum_damage():
    played = crystals(
        f"Bo adjust crystals=2; {ATTACK} roll=2 target_roll=1", steal_on_win=True, minimum_damage=3
    )
    assert clean(played).tracks() == ((10, 0, 1), (7, 0, 1))


def test_a_sentence_gives_no_unsure_health_as_a_fact():
    unseen = "1 Ada fight target=Bo loser=Bo; 1 Bo stay; 2 Ada fight target=Bo roll=4 target_roll=1"
    assert crystals(unseen).steps[-1].text.endswith("Bo loses 3 and is at perhaps 7.")
    told = unseen.replace("; 2", "; Bo observe health=8; 2")
    assert crystals(told).steps[-1].text.endswith("Bo loses 3 and is at 5.")
