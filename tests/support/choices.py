"""Games whose right answers are known."""

from itertools import count

from engine.lab.examination.examine import examine
from engine.lab.experiments.practising import practise
from engine.lab.workers import Workers
from engine.rulesets import game_for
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


def solo(do, cards=(), **settings):
    """One player has one turn, and then wins with a chance of a point in a hundred."""
    ending = {"when": "game_end", "do": "if roll(100) <= players[0].points: win(players)\nelse: lose()"}
    plain = {"min_players": 1, "max_players": 1, "can_pass": False, "end_after_round": 1}
    triggers = [*settings.pop("triggers", []), ending]
    return own(do, cards=[*cards], triggers=triggers, **plain | settings).rules


def forty_cards(**pays):
    """Each player draws three cards, which pay 3 unless `pays` says otherwise, and throws for more."""
    names = [*pays, *(f"Card {number}" for number in range(40 - len(pays)))]
    cards = [{"name": name, "pays": pays.get(name, 3), "price": at % 5} for at, name in enumerate(names)]
    return own("points += draw().pays + roll(6)", cards=cards, can_pass=False, end_after_round=3).rules


def examined(monkeypatch, rules, turns, players=2, **options):
    """Examine on a clock that goes by the turns played, so that no result depends on the machine."""
    game_type, played = type(game_for(rules)), count()
    begin = game_type.begin_turn
    practise(Workers(0), [rules], players)
    with monkeypatch.context() as patch:
        patch.setattr(game_type, "begin_turn", lambda *given: (next(played), begin(*given))[1])
        return examine(Workers(0), rules, players, lambda: next(played) * 20 / turns, 20, **options)
