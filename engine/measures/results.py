"""A game's result in numbers."""

from typing import NamedTuple

from engine.measures.synopsis import minutes_by_round
from engine.replay import Replay
from engine.state import DRAWN, WON
from schema.session import Details


class ResultFigures(NamedTuple):
    """Each is None unless the game is over and its scores give it."""

    mean_score: float | None
    winning_score: float | None
    margin: float | None  # over the best of those who didn't win; nothing in a draw


def result_figures(replay: Replay) -> ResultFigures:
    state, sign = replay.state, -1 if replay.game.lowest_wins else 1
    scores = {name: score for name, score in replay.final.items() if score is not None and state.over}
    present = {
        name: score
        for name, score in scores.items()
        if not (state.out[replay.players.index(name)] and replay.game.takes_newcomers)
    }
    won = [sign * score for name, score in present.items() if name in replay.winners]
    others = [sign * score for name, score in present.items() if name not in replay.winners]
    margin = None
    if won and state.result() == DRAWN and len(won) > 1:
        margin = 0.0
    elif won and others and state.result() == WON:
        margin = max(won) - max(others)
    return ResultFigures(
        sum(present.values()) / len(present) if present else None, sign * max(won) if won else None, margin
    )


def minutes_of(details: Details, replay: Replay) -> float | None:
    """As they are stated, or else from the times of a live recording."""
    return details.minutes or timed_minutes(replay)


def timed_minutes(replay: Replay) -> float | None:
    return round(sum(minutes_by_round(replay).values()), 1) or None
