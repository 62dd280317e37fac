"""Where the choices mattered in a session."""

import math
from bisect import bisect_left
from itertools import accumulate
from random import Random
from typing import Any

from engine.bots.lookahead import Lookahead
from engine.bots.search import SEARCH
from engine.bots.study import study_of
from engine.bots.weighing import stakes_of
from engine.contract.state import State
from engine.lab.advice.moments import Before, rows_with_states, situations_in
from engine.lab.experiments.practising import practise
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.rulesets import game_for, thawed_game
from schema.choices import Moment, SessionStakes
from schema.row import Row
from schema.ruleset import Ruleset

MOST_ROWS = 240
SECOND_LOOKS, CARE = 8, 4
EFFORT = 24_000  # for one choice
DECIDING = 3
LEAST_SWING = 0.03  # of a moment that is called deciding


def session_stakes(workers: Workers, played_under: Ruleset, replay: Replay, result_id: str) -> SessionStakes:
    practise(workers, [replay.game.rules], len(replay.players), [SEARCH])
    in_play = [
        at
        for at, step in enumerate(replay.steps)
        if step.action and (step.action.in_turn or step.action.trigger)
    ]
    wanted = set(in_play[:: -math.ceil(max(1, len(in_play)) / MOST_ROWS)])
    rows = rows_with_states(game_for(played_under), replay.rows, wanted.__contains__)
    numbers, moments = _row_numbers(replay), dict[int, Moment]()
    by_number = {numbers[before.step]: before for before in rows}
    workers.expected, workers.unit = len(rows) + SECOND_LOOKS, "steps"

    def weigh(chosen: list[int], care: int) -> None:
        tasks = (
            (b.game.rules.model_dump(mode="json"), b.state, b.row, n, care)
            for n in chosen
            for b in [by_number[n]]
        )
        for moment in workers.map(_weigh_row, tasks):
            workers.done += 1
            moments.update({moment.row: moment} if moment else {})

    weigh([*by_number], 1)
    # The greatest of many noisy swings are partly luck, so those are measured again.
    weigh(greatest := sorted(moments, key=lambda n: -swing_of(moments[n]))[:SECOND_LOOKS], CARE)
    return SessionStakes(
        id=result_id,
        moments=[moments[n].model_copy(update={"is_confirmed": n in greatest}) for n in sorted(moments)],
        left_out=len(in_play) - len(wanted),
    )


def _weigh_row(frozen: dict[str, Any], state: State, row: Row, number: int, care: int) -> Moment | None:
    """Weigh a row's choices, and return the one with the greatest swing."""
    game, rng, found = thawed_game(frozen), Random(f"{number} {care}"), []
    for situation in situations_in(Before(number, game, state, row), rng):
        lookahead = Lookahead(study_of(game, len(state.names)))
        playouts = care * lookahead.affords(EFFORT * (1 if lookahead.study.has_luck else 4), 32, 1500)
        if stakes := stakes_of(lookahead, situation, situation.options, playouts, rng, situation.taken):
            gain = stakes.taken_over_the_mean
            most = max(0.0, stakes.over_the_mean, gain or 0.0)
            found.append(Moment(row=number, seat=situation.seat, stakes=most, gain=gain))
    return max(found, key=swing_of, default=None)


def _row_numbers(replay: Replay) -> list[int]:
    return [*accumulate(step.is_play for step in replay.steps)]


def swing_of(moment: Moment) -> float:
    """Return what the option taken won over the mean one, or lost to the best one."""
    return 0.0 if moment.gain is None else max(moment.gain, moment.stakes - moment.gain)


def moments_by_step(stakes: SessionStakes, replay: Replay) -> list[tuple[int, Moment]]:
    numbers = _row_numbers(replay)
    return [(bisect_left(numbers, moment.row), moment) for moment in stakes.moments]


def deciding_moments(stakes: SessionStakes, replay: Replay) -> list[tuple[int, str]]:
    """Return the steps with the greatest swings, one to a turn and in order, each with a sentence."""
    by_turn: dict[int, tuple[int, Moment]] = {}
    for step, moment in sorted(moments_by_step(stakes, replay), key=lambda pair: -swing_of(pair[1])):
        if moment.is_confirmed and swing_of(moment) >= LEAST_SWING and len(by_turn) < DECIDING:
            by_turn.setdefault(replay.steps[step].turn, (step, moment))
    return [
        (step, _in_words(moment, replay.players[moment.seat])) for step, moment in sorted(by_turn.values())
    ]


def _in_words(moment: Moment, player: str) -> str:
    points = f"about {swing_of(moment) * 100:.0f} points"
    if swing_of(moment) == moment.gain:
        return f"{player}'s choice was {points} better than the average one"
    return f"{player} missed a choice that was {points} better"
