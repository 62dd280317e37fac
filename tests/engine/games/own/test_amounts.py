import pytest

from engine.measures.metrics import measure_replay
from engine.replay.prompts import outlook
from engine.rulesets import bundled, changed
from schema.problems import Refused
from tests.support.tabletop import clean, only_finding, replay

SEATS = "Ada seat; Bo seat;"


def market(script, **settings):
    return replay("market-day", SEATS + script, **settings)


def test_an_action_costs_and_gains_within_the_bounds():
    played = clean(market("1 Ada pick; 2 Ada pick; 3 Ada pick; 4 Ada sell"))
    assert played.tracks()[0] == (4, 5, 0)


def test_an_action_that_cannot_be_paid_is_not_offered_and_is_a_finding():
    assert [offer.row.action for offer in outlook(market("")).prompts[0].offers] == ["pick", "pass"]
    played = market("1 Ada build")
    assert only_finding(played).message == "To build costs 5 gold, but Ada has 2."
    assert played.tracks()[0] == (1, 0, 5)


def test_a_turn_has_as_many_actions_as_the_rules_say():
    assert "1 action" in only_finding(market("1 Ada pick; 1 Ada pick")).message
    assert clean(market("Ada pick; Ada sell; Bo pass", actions_per_turn=2)).state.round == 1


def test_the_game_ends_at_the_target_or_after_the_last_round():
    assert clean(market("Bo adjust gold=5 points=10; 1 Bo build")).winner == "Bo"
    assert clean(market("Ada adjust gold=5; 1 Ada build", end_after_round=1)).status == "in progress"
    assert clean(market("Ada adjust gold=5; 1 Ada build; 1 Bo pass", end_after_round=1)).winner == "Ada"
    assert clean(market("1 Ada pass; 1 Bo pass", end_after_round=1)).status == "drawn"


def test_low_can_be_good():
    played = replay(
        "score-pad",
        f"{SEATS} 1 Ada score points=5; 1 Bo score points=3",
        high_is_good=False,
        end_after_round=1,
    )
    assert clean(played).winner == "Bo"


def test_a_milestone_is_a_new_best_and_the_late_game_is_the_last_third():
    scores = ";".join(
        f"{number} Ada score points={points}" for number, points in enumerate([1, 2, 2, 1, 2, 2, 2], 1)
    )
    figures = measure_replay(clean(replay("score-pad", SEATS + scores + "; Ada end"))).figures
    assert [
        figures[key] for key in ("rounds", "late_rounds", "stale_rounds", "longest_drought", "idle_share")
    ] == [7, 2, 3, 5, None]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"lead_track": "fame"}, "no track 'fame'"),
        ({"actions": [{"name": "buy", "cost": {"wood": 1}}]}, "no track 'wood'"),
        ({"actions": [{"name": "note"}]}, "meaning of its own"),
        ({"tracks": [{"name": "points", "start": 5, "max": 3}], "actions": []}, "outside its bounds"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(settings, reason):
    with pytest.raises(Refused, match=reason):
        changed(bundled()["market-day"], settings)


def test_points_lead_unless_the_rules_name_another_track():
    tracks = [{"name": "Points"}, {"name": "gold"}]
    assert [
        changed(bundled()["score-pad"], {"tracks": tracks, "lead_track": lead}).lead for lead in ("", "gold")
    ] == [0, 1]


@pytest.mark.parametrize(("winner", "findings"), [("Ada", 0), ("Bo", 0), ("Cy", 1)])
def test_a_winner_who_is_behind_is_a_finding_and_stands(winner, findings):
    scores = "Cy seat; 1 Ada score points=9; 1 Bo score points=9; 1 Cy score points=2"
    played = replay("score-pad", f"{SEATS} {scores}; {winner} end")
    assert (played.winner, len(played.findings)) == (winner, findings)


def test_everybody_named_in_a_draw_shares_it():
    assert market("Cy seat; Ada end value=draw; Bo end value=draw").winners == ["Ada", "Bo"]
