"""Games whose right answers are known."""

from tests.support.own_games import own

RACE = {"end_at": 30, "max_players": 3}


def race(**actions):
    return own(actions=[{"name": name, "do": do} for name, do in actions.items()], can_pass=False, **RACE)


def sham():
    """Two names for one die. The gold that one of them pays buys nothing."""
    return race(red="points += roll(6)\ngold += 1", blue="points += 7 - roll(6)")


def planted():
    actions = [
        {"name": "work", "do": "points += roll(6)"},
        {"name": "jackpot", "do": "points += roll(6) + 3"},
        {"name": "nap", "do": "points -= 1"},
        {"name": "castle", "when": "gold > 99", "do": "points += 30"},
    ]
    return own(actions=actions, can_pass=False, **RACE)
