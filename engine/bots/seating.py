"""A table of bots, ready to play."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.contract import turns
from engine.contract.bots import Bots
from engine.contract.game import AnyGame
from engine.contract.state import DRAWN, WON, State
from schema.problems import Refused
from schema.row import Row

# Raise this whenever a seed would give a different game: stored results are kept by version.
BOTS_VERSION = 2
ROUND_CAP = 1000


def bots_of(game: AnyGame) -> Bots[Any]:
    if game.bots is None:
        raise Refused(
            f"{game.rules.id} has no actions for bots to choose from. "
            "Give it some on the Rules page or in its file."
        )
    return game.bots


def seat_players(game: AnyGame, names: Sequence[str], rng: Random, rows: list[Row] | None) -> State:
    state: State = game.new_state()
    places: list[str | None] = [None] * len(names)
    if game.seat_places:
        places = [*rng.sample(game.seat_places, len(game.seat_places))]
    for name, place in zip(names, places, strict=False):
        turns.add_player(game, state, name, place)
        if rows is not None:
            rows.append(Row(player=name, action="seat", cells={"to": place} if place else {}))
    return state


def seat_styles(
    game: AnyGame,
    players: int,
    seed: int,
    rng: Random,
    line_up: Sequence[str] = (),
    *,
    is_instant: bool = False,
) -> tuple[str, list[str]]:
    """Return the mix's name and each seat's style.

    With no line-up the styles are shuffled over the seats, so that a seat's wins say nothing of a style.
    """
    if line_up:
        return ", ".join(line_up), ([*line_up] * players)[:players]
    bots = bots_of(game)
    mixes = (is_instant and bots.instant_mixes) or bots.mixes
    mix = list(mixes)[seed % len(mixes)]
    pool = rng.sample(mixes[mix], len(mixes[mix]))
    styles = [pool[seat % len(pool)] for seat in range(players)]
    rng.shuffle(styles)
    return mix, styles


def share_of(state: State, seat: int) -> float:
    """Return a seat's share of the win: 1 for a win, also to each of a team, and a draw is shared."""
    if (result := state.outcome) == WON:
        return float(seat in state.winners)
    tied = state.winners or [other for other, out in enumerate(state.out) if not out]
    return 1 / len(tied) if result == DRAWN and seat in tied else 0.0


def shares_of(state: State) -> list[float]:
    """Return each seat's share of the win. A game that was cut off counts as a draw."""
    if state.over:
        return [share_of(state, seat) for seat in range(len(state.out))]
    return [0.0 if is_out else 1 / state.out.count(False) for is_out in state.out]
