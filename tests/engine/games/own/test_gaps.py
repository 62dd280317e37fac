"""Whatever is left out of a legal game, no finding follows."""

import os
from random import Random

import pytest

from engine.bots.playing import play, usual_players
from engine.contract.picture import Cards
from engine.replay import Replay
from engine.rulesets import game_for
from schema.row import Row
from tests.support.own_games import SCRIPTED, erased, own, told
from tests.support.tabletop import clean, only_finding, track

GAMES = int(os.environ.get("PLAYTRACE_GAMES", 8))


def with_the_tables_word(rows, full, rng):
    """Now and then, after a row, what its player truly had."""
    steps = [step for step in full.steps if step.logged]
    for row, step in zip(rows, steps, strict=True):
        yield row
        if row.round and row.player and rng.random() < 0.3:
            tracks = dict(zip((track.key for track in full.game.tracks), step.tracks[step.seat], strict=True))
            yield Row(player=row.player, action="observe", tracks=tracks)


@pytest.mark.parametrize("name", SCRIPTED)
@pytest.mark.parametrize("share", [0.02, 0.2, 1])
def test_any_dice_draws_and_choices_may_be_erased(name, share):
    game = game_for(SCRIPTED[name])
    for seed in range(GAMES):
        rng, rows = Random(seed), []
        outcome = play(
            game,
            max(2, game.rules.min_players, usual_players(game) - seed % 3),
            seed,
            rows,
            ["random"] * (seed % 2),
        )
        full = clean(Replay.of_rows(game, rows := rows[:250]))
        partial = erased(game, with_the_tables_word(rows, full, rng) if seed % 4 < 2 else rows, rng, share)
        if seed % 8 >= 6:
            partial = [row.model_copy(update={"round": None}) for row in partial]
        played = clean(Replay.of_rows(game, partial))
        assert played.state.outcome in ("", outcome.result)
        assert played.state.winners in ((), outcome.winners)
        if full.state.over and played.state.over and seed % 8 < 6:
            sure = [
                (s, t)
                for s in range(len(full.players))
                for t in range(len(game.tracks))
                if (s, t) not in played.steps[-1].unsure
            ]
            assert [played.tracks()[s][t] for s, t in sure] == [full.tracks()[s][t] for s, t in sure]


def test_a_rule_stops_at_an_unseen_die_and_says_so():
    played = clean(told("pig", "1 Ada roll roll=4; 1 Ada roll"))
    assert (
        played.steps[-1].text
        == "Ada: roll, rolls an unseen die. Ada's pot: unsure. The rule stops at a die that nobody saw."
    )
    assert (played.steps[-1].unsure, track(played, "pot")) == (((0, 1),), [4, 0])


def test_what_is_unsure_spreads_until_the_tables_word_sets_it():
    script = "1 Ada roll; 1 Ada hold; 1 Bo roll roll=1"
    assert clean(told("pig", script)).steps[-1].unsure == ((0, 0),)
    played = told("pig", f"{script}; Ada observe points=5; 2 Ada roll roll=3; 2 Ada hold points=9")
    assert only_finding(played).message == "The table had Ada's points at 9, but the rules give 8."


def test_only_those_whom_the_rule_could_reach_are_unsure():
    game = own(actions=[{"name": "hit", "target": "others", "do": "gold += 1\ntarget.points -= roll(6)"}])
    assert told(game, "1 Ada hit target=Cy", "Ada Bo Cy").steps[-1].unsure == ((2, 0),)
    assert set(told(game, "1 Ada hit roll=3", "Ada Bo Cy").steps[-1].unsure) == {
        (0, 0),
        (0, 1),
        (1, 0),
        (2, 0),
    }


def test_an_unseen_card_is_unknown_until_it_is_played():
    played = clean(told("guild-decks", "1 Ada play card=Penny; 1 Ada play card=Penny"))
    assert (track(played, "coins"), played.steps[-1].unsure) == ([2, 0], ())
    assert Cards("hand", 0, (), 2, False, "owner") in played.steps[-1].scene.piles
    assert "Ada plays Chest, but holds" in only_finding(told("guild-decks", "1 Ada play card=Chest")).message


def test_a_place_that_is_unsure_is_set_by_the_tables_word():
    played = clean(
        told("goose", "1 Ada throw; Ada observe place=3; 1 Bo throw roll=1+2; 2 Ada throw roll=1+2")
    )
    assert played.steps[-1].scene.tokens == ("6", "3")


def test_an_ending_that_rests_on_an_unsure_lead_waits_for_the_table():
    game, script = own("points += roll(6)", end_after_round=1), "1 Ada go; 1 Bo go roll=3"
    assert (told(game, script).status, told(game, script).winner) == ("ended", None)
    assert clean(told(game, f"{script}; Ada observe points=2")).winner == "Bo"
    assert clean(told(game, f"{script}; Ada end")).winner == "Ada"
