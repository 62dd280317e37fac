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
        {"name": "castle", "only_if": "gold > 99", "do": "points += 30"},
    ]
    return own(actions=actions, can_pass=False, **RACE)


def shell_game(seen_by):
    """Each is dealt one of four cards, and the first player wins by naming the second's."""
    suits = ["Sun", "Moon", "Star", "Wave"]
    return own(
        min_players=2,
        max_players=2,
        can_pass=False,
        cards=[{"name": suit} for suit in suits],
        piles=[{"name": "cup", "per": "player", "seen_by": seen_by}],
        triggers=[{"name": "deal", "when": "setup", "do": "draw(deck, players[1].cup)"}],
        actions=[
            {"name": "guess", "target": str(suits), "do": "win(me if target in others[0].cup else others[0])"}
        ],
    )
