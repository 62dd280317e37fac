"""The search for a cure: its aims, and changes that only seem to be cures."""

import pytest

from engine.lab.cure import confirmation
from engine.lab.cure import search as cure
from engine.lab.cure.aims import Aim, read_aim
from engine.lab.cure.candidates import variants
from engine.lab.cure.verdicts import cures_in, passed_over, recommendation
from engine.lab.workers import Workers
from engine.rulesets import bundled, game_for, name_of, thaw
from engine.rulesets.differences import differences
from schema.lab import Bounds
from schema.problems import Refused
from tests.support.own_games import own

TWO = bundled()["crystals-2"]
LOOSE = Bounds(least_length=0.3, most_seat_gap=0.2)


@pytest.fixture
def among(monkeypatch):
    def search(baseline, changes, players):
        monkeypatch.setattr(cure, "first_field", lambda *_: variants(baseline, changes))
        monkeypatch.setattr(confirmation, "GAMES", 6)
        return cure.find_cure(Workers(0), baseline, players, LOOSE, heats=((200, 4),))

    return search


def test_the_aces_and_mere_stealing_are_seen_through(among):
    changes = [
        {"starting_cards": 20, "deck": {"A": 100}},
        {"steal_on_win": True},
        {"steal_on_win": True, "card_cost": 1},
    ]
    run = among(TWO, changes, 4)
    assert all(result.metrics["stale_rounds"].mean < 0.4 for result in run.results[1:])
    assert [run.versions[index]["card_cost"] for index in cures_in(run)] == [1]
    told = " ".join(passed_over(run))
    assert "no more to decide: it adds only “A”, which search takes nearly always or never" in told
    assert 'steals a crystal" has' in told and "no more to decide in a late turn" in told


def test_a_rule_that_holds_only_against_the_simple_bots_is_no_cure(among):
    # The strategy never takes the short cut that the change opens.
    game = own(
        end_at=20,
        can_pass=False,
        dials={"open": False},
        actions=[
            {"name": "go", "do": "points += roll(2)\nif open or round == 1: milestone()"},
            {"name": "short cut", "only_if": "open", "do": "win(me)"},
        ],
        strategies={"plodder": "prefer('go')"},
    )
    run = among(game.rules, [{"dials.open": True}], 2)
    assert (run.results[1].metrics["stale_rounds"].mean, cures_in(run)) == (0, [])
    assert "with search at the table, only" in passed_over(run)[0]
    assert recommendation(run).startswith("None of the 1")


HEATS = ((40, 3), (200, 2))


def cured(game, aim, players=2):
    run = cure.find_cure(Workers(0), game.rules, players, Bounds(), heats=HEATS, aim_as_typed=aim)
    return run, thaw(run.versions[cures_in(run)[0]])


def sprint(do="points += roll(6)", **settings):
    return own(do, can_pass=False, **settings)


def test_a_target_is_reached_by_turning_a_dial_as_far_as_it_takes():
    game = sprint("points += 1\nif points >= goal: win(me)", dials={"goal": 32, "idle": 4})
    run, best = cured(game, "Rounds = 12")
    assert (run.aim, best.dials) == ("rounds=12", {"goal": 12, "idle": 4})
    assert "length goes from 32.0 to 12.0 rounds" in recommendation(run)


def test_fair_seats_come_from_making_up_to_the_second_player():
    start = [{"when": "setup", "do": "players[0].points += 6\nplayers[1].points += handicap"}]
    run, best = cured(sprint(dials={"handicap": 2}, triggers=start, end_after_round=8), "seats")
    assert best.dials["handicap"] in (5, 6, 7)
    assert len(differences(thaw(run.versions[0]), best)) == 1  # no second change rides along by luck
    assert "Wins by seat were seat 1 7" in recommendation(run)


def houses(**pile):
    deal = [{"when": "setup", "do": "for p in players: draw(houses, p.house)"}]
    return sprint(
        "points += roll(6) + house[0].income",
        piles=[{"name": "houses"}, {"name": "house", "per": "player", **pile}],
        cards=[
            {"name": name, "copies": {"houses": 1}, "income": n} for name, n in (("Rich", 4), ("Poor", 2))
        ],
        triggers=deal,
        end_after_round=5,
        max_players=2,
    )


@pytest.mark.parametrize("pile", [{"role": True}, {}])
def test_fair_roles_come_from_a_field_of_a_card_that_stands_out(pile, monkeypatch):
    monkeypatch.setattr(cure, "GAMES_FOR_WORTH", 200)
    run, best = cured(houses(**pile), "roles")
    assert len({card.fields["income"] for card in best.cards}) == 1
    assert ("The card in “house” is taken" in name_of(thaw(run.versions[0]))) == (not pile)


def test_an_own_game_is_cured_of_its_own_headline():
    do = "points += roll(6) + (snowball if points > others[0].points else 0)"
    run, best = cured(sprint(do, dials={"snowball": 2}, end_after_round=10), "")
    assert (run.aim, best.dials["snowball"]) == ("settled_share", 0)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("round", "Did you mean 'rounds'"),
        ("roles", "This game has no roles"),
        ("seats=2", "takes no number"),
        ("rounds=soon", "'soon' is no target for rounds"),
        ("settled_share=40", "such as 0.2 or 20%"),
        ("turn_seconds", "can't aim at 'turn_seconds'"),
    ],
)
def test_an_aim_that_makes_no_sense_is_refused(typed, told):
    with pytest.raises(Refused, match=told):
        read_aim(typed, game_for(bundled()["pig"]))


def test_a_share_may_be_a_percentage():
    assert read_aim("settled share=20%", game_for(bundled()["pig"])) == Aim("settled_share", 0.2)
