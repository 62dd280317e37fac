"""A game's result in numbers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from engine.contract.game import AnyGame
from engine.contract.state import DRAWN, WON, State
from engine.measures.timing import minutes_by_round
from engine.replay import Replay
from schema.session import ROLE_FACT, Details

T = TypeVar("T")


class ResultFigures(NamedTuple):
    """The figures of a result. Each is None unless the game is over and its scores give it."""

    mean_score: float | None
    winning_score: float | None
    margin: float | None  # over the best of those who didn't win; nothing in a draw


NO_RESULT = ResultFigures(None, None, None)


def result_figures(replay: Replay) -> ResultFigures:
    state, may_leave = replay.state, replay.game.referee.takes_newcomers
    if unsure_scores(replay):
        return NO_RESULT
    scores = {
        seat: score
        for seat, score in enumerate(replay.final.values())
        if score is not None and not (state.out[seat] and may_leave)
    }
    return result_of(replay.game, state, scores)


def result_of(game: AnyGame, state: State, scores: Mapping[int, float]) -> ResultFigures:
    """Return the figures of these final scores, which are by seat."""
    if not (state.over and scores):
        return NO_RESULT
    sign = -1 if game.lowest_wins else 1
    won = [sign * score for seat, score in scores.items() if seat in state.winners]
    others = [sign * score for seat, score in scores.items() if seat not in state.winners]
    margin = None
    if state.outcome == DRAWN and len(won) > 1:
        margin = 0.0
    elif won and others and state.outcome == WON:
        margin = max(won) - max(others)
    return ResultFigures(sum(scores.values()) / len(scores), sign * max(won) if won else None, margin)


def share_of_the_win(outcome: str, winners: Sequence[int], seat: int, players: int) -> float:
    """Return 1 for a winner and 0 for a loser. Those who tie share one win, as do all in a plain draw."""
    if outcome == DRAWN:
        tied = winners or range(players)
        return 1 / len(tied) if seat in tied else 0
    return 1 if outcome == WON and seat in winners else 0


def details_of_players(replay: Replay) -> list[dict[str, str]]:
    """Return each seat's named details, with the role that the rules gave it once the session has ended.

    Until then a role may be a secret.
    """
    roles = replay.game.roles(replay.state) if replay.state.over or replay.ended else ()
    return [
        facts | {ROLE_FACT: roles[seat]} if roles and roles[seat] else facts
        for seat, facts in enumerate(replay.facts)
    ]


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
