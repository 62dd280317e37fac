"""How long a session's rounds, turns and waits took, where its entries have the times of play."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple, TypedDict

from engine.contract.state import NOBODY
from engine.replay import Replay
from engine.replay.step import Step

# A longer gap between two entries is a break, not play.
BREAK_MINUTES = 30


class TimedTurn(TypedDict):
    round: int
    seat: int
    seconds: float | None
    wait: float | None  # since the end of that player's turn before


class Times(NamedTuple):
    """The median seconds of a turn and of a wait."""

    turn: float | None
    wait: float | None


NO_TIMES = Times(None, None)


class _Clock(NamedTuple):
    at: dt.datetime
    breaks: int  # so far

    def moved_to(self, at: dt.datetime) -> "_Clock":
        is_play = 0 <= (at - self.at).total_seconds() <= 60 * BREAK_MINUTES
        return _Clock(at, self.breaks if is_play else self.breaks + 1)


def minutes_by_round(replay: Replay) -> dict[int, float]:
    """Return the minutes of each round that was recorded live."""
    timed = [
        (step.round, step.logged.at)
        for step in replay.steps
        if step.logged and step.logged.at and step.is_play
    ]
    minutes: dict[int, float] = {}
    for (_, before), (round_number, after) in pairwise(timed):
        gap = (after - before).total_seconds() / 60
        if round_number and 0 <= gap <= BREAK_MINUTES:
            minutes[round_number] = minutes.get(round_number, 0) + gap
    return minutes


def timed_turns(replay: Replay) -> list[TimedTurn]:
    """Return the turns whose length or wait is known. Each begins at the last entry before it."""
    if not (replay.game.referee.keeps_turns and any(step.logged and step.logged.at for step in replay.steps)):
        return []
    turns, found = _turn_ends(replay), list[TimedTurn]()
    # Turns that were entered in one go have one time, which is that of none of them.
    sharing = Counter(end.at for _, end in turns if end)
    start, last_ends = None, dict[int, _Clock | None]()
    for opening, end in turns:
        end = end if end and sharing[end.at] == 1 else None
        if opening:
            seconds = _between(start, end)
            wait = _between(last_ends.get(opening.seat), start) if replay.players[1:] else None
            if seconds is not None or wait is not None:
                found.append(TimedTurn(round=opening.round, seat=opening.seat, seconds=seconds, wait=wait))
            last_ends[opening.seat] = end
        start = end
    return found


def times_of(turns: Sequence[TimedTurn]) -> Times:
    lengths = [turn["seconds"] for turn in turns if turn["seconds"] is not None]
    waits = [turn["wait"] for turn in turns if turn["wait"] is not None]
    return Times(median(lengths) if lengths else None, median(waits) if waits else None)


def _turn_ends(replay: Replay) -> list[tuple[Step | None, _Clock | None]]:
    """Return each turn's first step, or None for the set-up, and the time at which the turn ended."""
    tallies, found = [*replay.state.past, replay.state.tally], list[tuple[Step | None, _Clock | None]]()

    def is_timeless_turn(step: Step) -> bool:
        return not step.logged and step.seat != NOBODY and tallies[step.round].turns.get(step.seat) == 0

    def takes_time(step: Step) -> bool:
        return bool(step.action and step.is_play and not (step.action.is_remark or step.action.states_tracks))

    latest: _Clock | None = None
    counted = (step for step in replay.steps if takes_time(step) or is_timeless_turn(step))
    for _, steps in groupby(counted, lambda step: step.turn):
        opening = end = None
        for step in steps:
            if not opening and (not step.action or step.action.in_turn):
                opening = step
            if at := step.logged and step.logged.at:
                latest = latest.moved_to(at) if latest else _Clock(at, 0)
            end = latest if at else None
        found.append((opening, end))
    return found


def _between(start: _Clock | None, end: _Clock | None) -> float | None:
    if start is None or end is None or start.breaks != end.breaks:
        return None
    return (end.at - start.at).total_seconds()
