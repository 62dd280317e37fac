"""Versions of the rules side by side, on the same seeds."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.bots.playing import (
    Outcome,
    check_line_up,
    check_players,
    game_seed,
    house_rules_ignored,
    play,
)
from engine.bots.search import has_search
from engine.bots.seating import BOTS_VERSION, bots_of
from engine.lab.experiments.practising import practise
from engine.lab.statistics.comparison import METHOD, Scoreboard, scoreboards
from engine.lab.workers import Workers
from engine.rulesets import game_for, thaw, thawed_game
from engine.words import count
from schema.lab import LabRun
from schema.problems import Refused
from schema.ruleset import Ruleset

GAMES_IN_A_TASK = 50
MAX_GAMES = 1_000_000
CHARTED_GAMES = 100  # the first of a run, whose courses are kept for the charts

Keep = Callable[[Ruleset, int, list[Outcome]], None]  # rules, players, games


def seeds_for(run_seed: int, games: int, skip: int = 0) -> range:
    if not 1 <= games <= MAX_GAMES:
        raise Refused(f"A run has 1 to {MAX_GAMES:,} games, not {games:,}.")
    if not 0 <= run_seed < 2**31:
        raise Refused(f"A seed is a whole number from 0 to {2**31 - 1}, not {run_seed}.")
    return range(game_seed(run_seed, skip), game_seed(run_seed, skip + games))


def in_tasks(seeds: range, versions: int, *, is_slow: bool = False) -> list[range]:
    """Split the seeds into tasks.

    A long run takes larger ones, or the handing over would outweigh quick games.
    """
    size = max(1, min(10 * GAMES_IN_A_TASK, max(GAMES_IN_A_TASK, len(seeds) // 100)) // versions)
    size = 1 if is_slow else size
    return [seeds[start : start + size] for start in range(0, len(seeds), size)]


def compare(
    workers: Workers,
    versions: Sequence[Ruleset],
    players: int,
    seeds: range,
    keep: Keep | None = None,
    line_up: Sequence[str] = (),
    *,
    has_one_practice: bool = False,
) -> LabRun:
    """Play the versions. With `has_one_practice`, `practised` plays them all as it learned the first."""
    for rules in versions:
        if rules.game != versions[0].game:
            raise Refused(
                f"{versions[0].id} and {rules.id} are different games. Compare versions of one game."
            )
        bots_of(game := game_for(rules))
        check_players(game, players)
        line_up = check_line_up(game, line_up)
    if len(line_up) > players:
        raise Refused(
            f"{len(line_up)} bots are named for {count(players, 'player')}. Name fewer, or seat more players."
        )
    practise(workers, versions[:1] if has_one_practice else versions, players, line_up)
    frozen = [rules.model_dump(mode="json") for rules in versions]
    workers.expected = max(workers.expected, workers.done + len(seeds) * len(versions))
    boards = scoreboards([*map(game_for, versions)], players)
    tasks = in_tasks(seeds, len(versions), is_slow=has_search(line_up))
    charted = seeds[:CHARTED_GAMES] if keep and not line_up else range(0)
    for batch in workers.map(
        _play_all, ((frozen, players, task, line_up, has_one_practice, charted) for task in tasks)
    ):
        score(workers, boards, batch)
        if keep:
            for rules, outcomes in zip(versions, batch, strict=True):
                keep(rules, players, outcomes)
    return LabRun(
        bots_version=BOTS_VERSION,
        method=METHOD,
        players=players,
        line_up=[*line_up],
        first_seed=seeds[0],
        versions=frozen,
        results=[board.result() for board in boards],
    )


def score(workers: Workers, boards: list[Scoreboard], batch: list[list[Outcome]]) -> None:
    for board, outcomes in zip(boards, batch, strict=True):
        workers.done += len(outcomes)
        board.add(outcomes, batch[0])


def caveats(run: LabRun) -> list[str]:
    """Return a caveat for each text of house rules that the bots played without."""
    versions = {
        (*rules.unfollowed(), *rules.unfollowed_cards()): rules for rules in map(thaw, reversed(run.versions))
    }
    return [*filter(None, map(house_rules_ignored, reversed(versions.values())))]


def _play_all(
    frozen: list[dict[str, Any]],
    players: int,
    seeds: range,
    line_up: Sequence[str],
    has_one_practice: bool,
    charted: range,
) -> list[list[Outcome]]:
    practised_at = thawed_game(frozen[0]) if has_one_practice else None
    return [
        [
            play(game, players, seed, None, line_up, is_charted=seed in charted, practised_at=practised_at)
            for seed in seeds
        ]
        for game in map(thawed_game, frozen)
    ]
