"""A game's result in numbers."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from engine.contract.state import DRAWN, WON
from engine.measures.synopsis import minutes_by_round
from engine.replay import Replay
from schema.session import Details

T = TypeVar("T")


class ResultFigures(NamedTuple):
    """The figures of a result. Each is None unless the game is over and its scores give it."""

    mean_score: float | None
    winning_score: float | None
    margin: float | None  # over the best of those who didn't win; nothing in a draw


def result_figures(replay: Replay) -> ResultFigures:
    state, sign = replay.state, -1 if replay.game.lowest_wins else 1
    if unsure_scores(replay):
        return ResultFigures(None, None, None)
    scores = {name: score for name, score in replay.final.items() if score is not None and state.over}
    present = {
        name: score
        for name, score in scores.items()
        if not (state.out[replay.players.index(name)] and replay.game.referee.takes_newcomers)
    }
    won = [sign * score for name, score in present.items() if name in replay.winners]
    others = [sign * score for name, score in present.items() if name not in replay.winners]
    margin = None
    if won and state.outcome == DRAWN and len(won) > 1:
        margin = 0.0
    elif won and others and state.outcome == WON:
        margin = max(won) - max(others)
    return ResultFigures(
        sum(present.values()) / len(present) if present else None, sign * max(won) if won else None, margin
    )


def unsure_scores(replay: Replay) -> list[int]:
    """Return the seats whose score rests on something that nobody saw."""
    unsure = replay.game.referee.unsure(replay.state)
    return [seat for seat in range(len(replay.players)) if (seat, replay.game.score_track) in unsure]


def best_sides(scores: Iterable[tuple[T, float]], *, lowest_wins: bool) -> list[T]:
    """Return the sides with the best score, given a side and a score for each player.

    A team has its players' sum, unless each of them has the team's score.
    """
    by_side: dict[T, list[float]] = {}
    for side, score in scores:
        by_side.setdefault(side, []).append(score)
    is_repeated = all(len(set(numbers)) == 1 for numbers in by_side.values())
    totals = {side: numbers[0] if is_repeated else sum(numbers) for side, numbers in by_side.items()}
    best = (min if lowest_wins else max)(totals.values(), default=0)
    return [side for side, total in totals.items() if total == best]


def minutes_of(details: Details, replay: Replay) -> float | None:
    """Return a session's minutes as they are stated, or else from the times of a live recording."""
    return details.minutes or timed_minutes(replay)


def timed_minutes(replay: Replay) -> float | None:
    return round(sum(minutes_by_round(replay).values()), 1) or None
