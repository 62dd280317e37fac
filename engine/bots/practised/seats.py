"""Seats bots at a table, and gives each `practised` among them what it has learned."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from engine.bots.practised import LEARNERS, PRACTISED
from engine.bots.practised.network import Chooser, Network
from engine.bots.practised.practice import Practice
from engine.bots.practised.shelf import SHELF
from engine.bots.seating import BOTS_VERSION, bots_of
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.contract.state import State
from schema.row import Row


def seat_bots(
    game: AnyGame,
    state: State,
    styles: Sequence[str],
    rng: Random,
    rows: list[Row] | None = None,
    seed: int = 0,
    practised_at: AnyGame | None = None,
    practised_for: int = 0,
) -> Playout[Any]:
    """Return these bots, ready to play on. The seed picks the learner that `practised` is.

    With `practised_at`, it plays as it learned to in that version, which must have the same parts.
    With `practised_for`, it plays as it learned to among so many players.
    """
    bots = bots_of(game)
    playout = bots.seated(state, styles, rng, rows)
    if PRACTISED in styles and bots.senses:
        playout.learner = seed % LEARNERS
        network = learned(practised_at or game, practised_for or len(styles), playout.learner)
        answer = Chooser(network, bots.senses, state, rng, is_among_others=len(set(styles)) > 1).answer
        playout.guests = {seat: answer for seat, style in enumerate(styles) if style == PRACTISED}
    return playout


def shelf_name(game: AnyGame, players: int, learner: int) -> str:
    return f"{game.rules.fingerprint()}-{players}-{learner}-{BOTS_VERSION}-{SHELF.effort}.json"


def learned(game: AnyGame, players: int, learner: int) -> Network:
    """Return what a learner knows of a version. If it hasn't practised it yet, that takes some seconds."""
    return _learned(game, players, learner, SHELF.effort)


@lru_cache(maxsize=64)
def _learned(game: AnyGame, players: int, learner: int, effort: int) -> Network:
    name = shelf_name(game, players, learner)
    if (data := SHELF.read(name)) is None:
        SHELF.write(name, data := Practice(game, players, learner).run(effort).as_data())
    return Network.from_data(data)
