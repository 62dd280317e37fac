"""Changes that only seem to be cures."""

import pytest

from engine.lab.cure import confirmation
from engine.lab.cure import search as cure
from engine.lab.workers import Workers
from engine.rulesets import bundled, changed
from schema.lab import Bounds
from tests.support.own_games import own

TWO = bundled()["crystals-2"]
LOOSE = Bounds(least_length=0.3, most_seat_gap=0.2)


@pytest.fixture
def among(monkeypatch):
    def search(baseline, changes, players):
        monkeypatch.setattr(cure, "candidates", lambda _: [changed(baseline, change) for change in changes])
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
    assert [run.versions[index]["card_cost"] for index in cure.cures_in(run)] == [1]
    told = " ".join(cure.passed_over(run))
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
    assert (run.results[1].metrics["stale_rounds"].mean, cure.cures_in(run)) == (0, [])
    assert "with search at the table, only" in cure.passed_over(run)[0]
    assert cure.recommendation(run).startswith("None of the 1")
