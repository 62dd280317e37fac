"""Sessions with only a table and a result."""

import datetime as dt

from engine.rulesets import bundled
from logs.design.games import games_in
from logs.live import live_session, start_session
from schema.row import Row
from schema.session import Details

RULES = bundled()["market-day"]


def evening(database, names, day=1, rules=RULES, *, fun=(), simulated=False, **details):
    """The first of the names, which commas part, wins."""
    players = names.split(",")
    rows = [*(Row(player=name, action="seat") for name in players), Row(player=players[0], action="end")]
    rows += [
        Row(player=name, action="rating", cells={"fun": str(mark)})
        for name, mark in zip(players, fun, strict=False)
    ]
    about = Details(date=day and dt.date(2026, 3, day), **details)
    return live_session(database, start_session(database, rules, rows, about, simulated=simulated))


def game_of(database, rules=RULES):
    return games_in(database).of_rules(rules)
