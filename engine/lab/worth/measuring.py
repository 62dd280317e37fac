"""Measures every item's worth in one run of games."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from engine.bots.playing import check_line_up, check_players
from engine.bots.practised import PRACTISED
from engine.bots.study import Study, study_of
from engine.lab.experiments.practising import practise
from engine.lab.workers import Workers
from engine.lab.worth.judging import worths_in
from engine.lab.worth.sums import Sums
from engine.lab.worth.tossing import Plan, play_with_tosses
from engine.rulesets import game_for, thawed_game
from schema.choices import Worth
from schema.ruleset import Ruleset

EFFORT_OF_A_BATCH, MOST_IN_A_BATCH = 12_000, 200  # dice and choices; games
FEWEST_IN_A_PILOT = 4
EVEN_GAMES = 20  # imagined beside the pilot's, whose few would make the seats seem unequal


def measure_worth(
    workers: Workers, rules: Ruleset, players: int, seeds: range, line_up: Sequence[str] = ()
) -> list[Worth]:
    """Return what everything is worth in the games of these seeds. With no line-up, the best bots play."""
    check_players(game := game_for(rules), players)
    line_up = check_line_up(game, line_up)
    practise(workers, [rules], players)
    study, frozen, sums = study_of(game, players), rules.model_dump(mode="json"), Sums()
    plan, size = plan_for(study, line_up), batch_size(study)
    workers.expected = max(workers.expected, workers.done + len(seeds))
    tasks = ((frozen, plan, seeds[start : start + size]) for start in range(0, len(seeds), size))
    for batch in workers.map(_play, tasks):
        sums.add(batch)
        workers.done += batch.games
    return worths_in(sums, game)


def batch_size(study: Study) -> int:
    return max(1, min(MOST_IN_A_BATCH, int(EFFORT_OF_A_BATCH / study.effort)))


def plan_for(study: Study, line_up: Sequence[str]) -> Plan:
    """Find from a few games how often each pick comes up, and what each seat usually wins.

    Neither needs to be exact: they only make the errors smaller.
    """
    players = study.players
    guess = Plan(players, line_up or _best_bots(study), {}, [1 / players] * players)
    pilot = play_with_tosses(study.game, guess, range(max(FEWEST_IN_A_PILOT, batch_size(study))))
    wins = [sum(shares[seat] * n for shares, n in pilot.results.items()) for seat in range(players)]
    even = fmean(wins) / pilot.games
    return guess._replace(
        picks={
            where.among: place.picks / pilot.games / players
            for where, place in pilot.places.items()
            if place.picks
        },
        usual=[(won + EVEN_GAMES * even) / (pilot.games + EVEN_GAMES) for won in wins],
    )


def _best_bots(study: Study) -> list[str]:
    """Return `practised`, with any strategy that beats it. A game that it can't learn has its own mixes."""
    if PRACTISED not in study.quick:
        return []
    best = study.findings.best_quick
    return [PRACTISED, best] if best in study.usual and best != PRACTISED else [PRACTISED]


def _play(frozen: dict[str, Any], plan: Plan, seeds: range) -> Sums:
    return play_with_tosses(thawed_game(frozen), plan, seeds)
