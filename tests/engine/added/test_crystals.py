"""Added rules in Crystals, at the table. `crystals` in tests.support.tabletop draws the board."""

import pytest

from engine.replay.prompts import grown, outlook
from engine.rulesets import bundled, changed, game_for, resolve, to_toml
from engine.rulesets.toml_text import parse_toml
from schema.problems import Refused
from tests.support.tabletop import clean, crystals, only_finding, track

MEET = "1 Ada move roll=5 to=F1"
THREE = "Ada A1, Bo F1, Cy F12"


def trigger(when, do, **more):
    return [{"name": "mine", "when": when, "do": do, **more}]


def offered(played):
    return {offer.id: offer for offer in outlook(played).prompts[0].offers}


def labels(offer):
    return [option.label for option in offer.questions[0].options]


def test_a_new_card_is_bought_and_played_with_its_text():
    text = "Fireball: Somebody up to four steps away loses 2 health."
    rules = {"ideas": "fireball", "dials.fireball_damage": 2}
    assert text in labels(offered(crystals("Ada adjust energy=3", **rules))["buy"])
    holding = "Ada adjust energy=3; 1 Ada buy card=fireball; 1 Ada move roll=2 to=C1; 1 Bo stay"
    played = clean(crystals(holding, **rules))
    prompt, play = outlook(played).prompts[0], offered(played)["play"]
    assert labels(play) == [text]
    assert grown(played.game, prompt, play, ["Fireball"]).questions == play.questions  # only Bo is near
    played = clean(crystals(f"{holding}; 2 Ada play card=Fireball target=bo", **rules))
    assert played.steps[-1].text == "Ada plays a Fireball on Bo. Bo's health: 10 → 8."
    assert played.state.discards == ["Fireball"]


def test_a_card_out_of_reach_is_a_finding_and_stands():
    played = crystals(
        "Ada adjust energy=3; 1 Ada buy card=Fireball; 1 Ada play card=Fireball target=Bo", ideas="fireball"
    )
    assert only_finding(played).message == "Ada can't play Fireball, since there is no target for it."
    assert track(played, "health") == [10, 7]


def test_a_card_that_fells_a_player_wins_their_crystals_and_the_game():
    script = "Bo adjust health=3 crystals=1; 1 Ada move roll=2 to=C1; 1 Ada play card=Fireball target=Bo"
    played = clean(crystals(script, ideas="fireball", starting_cards=1))
    assert (track(played, "crystals"), played.winner) == ([1, 0], "Ada")


def test_the_jack_takes_the_blank_ones_place_and_a_stolen_crystal_can_win():
    script = (
        "Ada adjust crystals=3; Bo adjust crystals=1; 1 Ada move roll=2 to=C1; 1 Ada play card=Jack target=Bo"
    )
    played = clean(crystals(script, ideas="thieving-jack", starting_cards=1))
    assert (played.winner, played.state.stock()["J"], played.state.tally.milestone) == ("Ada", 4, True)


def test_a_closed_tile_is_drawn_closed_and_not_offered_and_a_move_there_is_a_finding():
    rules = {"add_triggers": trigger("setup", 'space("A2").closed = 1')}
    state, prompts, news = outlook(played := crystals("", **rules))
    assert (played.game.picture.scene(state).closed, news) == (("A2",), "A2 closes.")
    tiles = {option.value for option in prompts[0].offers[0].questions[1].options}
    assert "A2" not in tiles and "A3" in tiles
    assert "A2 is closed" in only_finding(crystals("1 Ada move roll=1 to=A2", **rules)).message
    clean(crystals("1 Ada move roll=2 to=A3", **rules))


def test_nobody_retreats_to_a_closed_tile():
    rules = {"add_triggers": trigger("setup", 'space("D1").closed = 1')}
    fight = f"{MEET}; 1 Ada fight target=Bo roll=3 target_roll=2"
    assert "D1" not in [
        option.value for option in offered(crystals(fight, **rules))["retreat"].questions[0].options
    ]
    assert "D1 is closed" in only_finding(crystals(f"{fight}; Bo retreat to=D1", **rules)).message


def test_a_wall_has_to_be_walked_round():
    rules = {"add_triggers": trigger("setup", 'for wall in ["A2", "B2"]:\n    space(wall).wall = 1')}
    finding = only_finding(crystals("1 Ada move roll=2 to=A3", **rules))
    assert finding.message == "Ada rolled 2, but A3 is 6 steps from A1, around the walls."
    clean(crystals("1 Ada move roll=6 to=A3", **rules))


def test_the_board_shrinks_and_hurts_whoever_is_left_outside():
    played = clean(
        crystals(
            "1 Ada move roll=1 to=A2; 1 Bo stay", ideas="shrinking-board", **{"dials.shrinks_from_round": 1}
        )
    )
    assert (len(played.game.picture.scene(played.state).closed), track(played, "health")) == (12, [10, 8])


def test_whoever_is_behind_is_helped():
    played = clean(crystals("Ada adjust crystals=1; 1 Ada stay; 1 Bo stay energy=1", ideas="catch-up"))
    assert track(played, "energy") == [0, 1]


@pytest.mark.parametrize(
    "rules",
    [{"ideas": "comeback"}, {"add_triggers": trigger("loses_fight", "health = 4", only_if="health == 0")}],
)
def test_a_fallen_player_comes_back_and_retreats_before_anybody_has_won(rules):
    fight = f"Bo adjust health=2 energy=2 crystals=1; {MEET}; 1 Ada fight target=Bo roll=6 target_roll=1"
    played = clean(crystals(f"{fight}; Bo retreat to=D1; 1 Bo stay", **rules))
    assert [values[:3] for values in played.tracks()] == [(10, 0, 1), (4, 0, 0)]
    assert (played.status, played.state.first_fall) == ("in progress", None)
    for noted in (0, 4):  # before the rule, or after it
        assert track(clean(crystals(f"{fight} loser_health={noted}", **rules)), "health") == [10, 4]
    assert (
        "leaves Bo at 4, but the table had 7"
        in only_finding(crystals(f"{fight} loser_health=7", **rules)).message
    )


def test_the_second_fall_is_for_good():
    played = clean(crystals("Bo adjust health=0; Bo observe health=4; Bo adjust health=0", ideas="comeback"))
    assert played.winner == "Ada"


def test_the_fallen_can_be_brought_back_later_where_they_fell():
    rules = {"add_triggers": trigger("round_start", "for p in fallen:\n    p.health = 5")}
    played = clean(crystals("1 Ada stay; Cy adjust health=0; 1 Bo stay; 2 Ada stay", THREE, **rules))
    assert (track(played, "health"), played.game.picture.scene(played.state).tokens[2]) == (
        [10, 10, 5],
        "F12",
    )


def test_two_triggers_that_undo_each_other_come_to_an_end():
    rules = [{"when": "falls", "do": "health = 1"}, {"when": "falls", "do": "health = 0"}]
    assert crystals("Bo adjust health=0", add_triggers=rules).winner == "Ada"


@pytest.mark.parametrize(
    ("last", "status", "winners"),
    [
        ("", "drawn", ["Ada", "Bo"]),
        ("Bo adjust health=9", "won", ["Ada"]),
        ("Bo adjust crystals=1 health=1", "won", ["Bo"]),
    ],
)
def test_a_round_limit_gives_the_win_to_the_best_standing(last, status, winners):
    played = clean(crystals(f"1 Ada stay; 1 Bo stay; {last}", ideas="round-limit", **{"dials.last_round": 1}))
    assert (played.status, played.winners) == (status, winners)


def test_the_last_player_may_still_spend_in_the_last_round():
    rules, script = (
        {"ideas": "round-limit", "dials.last_round": 1},
        "Bo adjust health=8 energy=2; 1 Ada stay; 1 Bo stay",
    )
    played = crystals(script, **rules)
    assert (played.winner, [offer.id for offer in outlook(played).prompts[1].offers]) == ("Ada", ["heal"])
    assert clean(crystals(f"{script}; 1 Bo heal", **rules)).status == "drawn"


def test_unequal_starting_health():
    assert track(clean(crystals("1 Ada stay health=8", THREE, ideas="unequal-health")), "health") == [
        8,
        9,
        10,
    ]


def test_a_bonus_counts_for_its_side_and_lasts_through_a_tie():
    rules = {"add_triggers": trigger("fight_roll", "bonus += 2; energy += 1", only_if="not attacking")}
    played = clean(
        crystals(
            f"{MEET}; Ada fight target=Bo roll=3 target_roll=1; Ada fight target=Bo roll=1 target_roll=2",
            **rules,
        )
    )
    assert (track(played, "health"), track(played, "energy")) == ([7, 10], [0, 1])


GAMBLE = {
    "add_cards": [{"name": "Gamble", "when": "fight_roll", "do": "bonus += roll(6)"}],
    "starting_cards": 1,
}


def test_a_battle_card_that_asks_has_a_row_of_its_own():
    assert offered(crystals(MEET, **GAMBLE))["battle-1-Gamble"].label == "Bo plays a Gamble"
    script = f'{MEET}; Bo "battle card" card=Gamble roll=5; Ada fight target=Bo roll=3 target_roll=1'
    played = clean(crystals(script, **GAMBLE))
    assert (track(played, "health"), played.state.tally.bare_fights) == ([7, 10], 0)


def test_dice_decide_nothing_while_a_bonus_is_unseen():
    script = f"{MEET}; Ada fight target=Bo target_card=Gamble roll=3 target_roll=1"
    assert only_finding(crystals(script, **GAMBLE)).gap
    assert track(clean(crystals(f"{script} loser=Ada damage=9", **GAMBLE)), "health") == [1, 10]


def test_an_added_action_is_free_and_checked():
    rules = {
        "add_actions": [
            {"name": "meditate", "cost": {"health": 1}, "gain": {"energy": 2}, "only_if": "health > 8"}
        ]
    }
    played = clean(crystals("1 Ada meditate; 1 Ada stay; 1 Ada meditate", **rules))
    assert (played.tracks()[0], played.steps[-1].text) == (
        (8, 4, 0),
        "Ada: meditate (pay 1 health, gain 2 beads).",
    )
    assert (
        "only if health > 8"
        in only_finding(crystals("Ada meditate; Ada meditate; Ada meditate", **rules)).message
    )


def test_the_moments_come_in_order():
    whens = ["setup", "round_start", "turn_start", "claims", "lands", "after_action", "turn_end", "round_end"]
    rules = [{"when": when, "do": f'say("<{when}>")'} for when in reversed(whens)]
    played = clean(
        crystals(
            "1 Ada stay; 1 Bo move roll=3 to=F4; 2 Ada stay; 2 Bo stay", add_triggers=rules, turns_to_claim=1
        )
    )
    said = [word.strip("<>.") for step in played.steps for word in step.text.split() if word[0] == "<"]
    turn = ["turn_start", "after_action", "turn_end"]
    moving = [turn[0], "lands", *turn[1:]]
    assert said == [
        "setup",
        "round_start",
        *turn,
        *moving,
        "round_end",
        "round_start",
        *turn,
        "claims",
        *turn,
        "round_end",
    ]


def test_turn_start_follows_the_income():
    rules = {"add_triggers": trigger("turn_start", "health -= energy")}
    assert track(clean(crystals("1 Ada move roll=3 to=B3; 1 Bo stay; 2 Ada stay", **rules)), "health") == [
        8,
        10,
    ]


def test_an_unknown_tile_leaves_unsure_what_a_rule_might_change_and_no_finding_follows():
    rules = {"add_triggers": trigger("lands", "energy += 5", only_if="place.row == 2")}
    played = clean(crystals("1 Ada move roll=3; 1 Ada buy", **rules))
    assert played.steps[-1].unsure == ((0, 1),)
    assert [offer.id for offer in played.game.referee.counting_offers(played.state)] == ["count-1"]
    assert clean(crystals("1 Ada move roll=3; Ada observe energy=5", **rules)).steps[-1].unsure == ()


def test_a_rule_that_fails_in_play_is_a_finding_and_has_no_effect():
    played = crystals(
        "1 Ada stay", add_triggers=trigger("turn_start", "energy += 1; health -= 1 // crystals")
    )
    assert "The trigger 'mine', in do, line 1: This divides by zero." in only_finding(played).message
    assert played.tracks()[0] == (10, 0, 0)


@pytest.mark.parametrize(
    ("additions", "reason"),
    [
        ({"add_triggers": trigger("win_fight", "health += 1")}, "Did you mean 'wins_fight'"),
        (
            {"add_triggers": trigger("lands", "opponent.health -= 1")},
            "only with when = 'fight_roll', 'wins_fight' or",
        ),
        ({"add_triggers": trigger("lands", "helth += 1")}, "Did you mean 'health'"),
        ({"add_triggers": trigger("lands", "closed = 1")}, "as in place.closed"),
        ({"add_actions": [{"name": "Heal", "do": "health += 1"}]}, "has its own 'Heal'"),
        ({"add_tracks": ["health"]}, "has its own 'health'"),
        ({"add_cards": [{"name": "Bomb", "when": "lands"}]}, "can have no other when"),
        ({"add_cards": [{"name": "J"}, {"name": "Jack"}]}, "Two cards are called 'J'"),
        ({"deck": {"Bomb": 3}}, "A new card goes under add_cards"),
        ({"ideas": "wals"}, "Did you mean 'walls'"),
    ],
)
def test_a_mistake_is_refused_with_its_fix(additions, reason):
    with pytest.raises(Refused, match=reason):
        changed(bundled()["crystals-2"], additions)


def test_a_later_version_keeps_the_additions_and_replaces_one_by_name():
    first = changed(bundled()["crystals-2"], {"id": "mine", "ideas": ["fireball", "walls"]})
    second = changed(first, {"add_cards": [{"name": "Fireball", "copies": 1, "do": "health += 1"}]})
    assert (game_for(second).deck.copies["Fireball"], second.add_triggers) == (1, first.add_triggers)
    assert resolve(parse_toml(to_toml(second)), {}) == second
