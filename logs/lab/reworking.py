"""Runs whose intervals an earlier method worked out."""

from collections.abc import Iterator

from engine.bots.playing import Outcome
from engine.contract.state import NOBODY
from engine.lab.statistics.comparison import METHOD, Scoreboard, scoreboards
from engine.measures.metrics import FIGURES
from engine.rulesets import game_for, thaw
from logs.db.database import Database
from schema.lab import Estimate, LabRun, VersionResult

GAMES_IN_A_READ = 5000
_FIRST_SOUND_MEANS = 2  # the method from which on the intervals of means are today's


def reworked(database: Database, run: LabRun) -> LabRun:
    """Return the run as today's method has it.

    Without its games it keeps its method, and loses what was unsound.
    """
    boards = _scored_again(database, run) if run.kind != "what-if" else None
    if boards is None:
        results = [_without_unsound(result, run) for result in run.results]
        return run.model_copy(update={"results": results})
    results = [
        result.model_copy(
            update={key: getattr(fresh, key) for key in ("metrics", "differences", "differences_by_mix")}
        )
        for result, fresh in zip(run.results, map(Scoreboard.result, boards), strict=True)
    ]
    return run.model_copy(update={"results": results, "method": METHOD})


def _scored_again(database: Database, run: LabRun) -> list[Scoreboard] | None:
    boards = scoreboards([game_for(thaw(frozen)) for frozen in run.versions], run.players)
    seeds = range(run.first_seed, run.first_seed + run.results[0].games)
    for start in range(0, len(seeds), GAMES_IN_A_READ):
        part = seeds[start : start + GAMES_IN_A_READ]
        batch = [[*_stored_games(database, run, version, part)] for version in range(len(boards))]
        if any(len(outcomes) != len(part) for outcomes in batch):
            return None
        for board, outcomes in zip(boards, batch, strict=True):
            board.add(outcomes, batch[0])
    return boards


def _stored_games(database: Database, run: LabRun, version: int, seeds: range) -> Iterator[Outcome]:
    """Yield a run's stored games. Only the figures are filled in, and only those that the run had."""
    keys = [key for key in FIGURES if run.results[version].metrics[key].count]
    rules_key = thaw(run.versions[version]).fingerprint()
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT seed, mix, finished, {", ".join(keys)} FROM lab_games
                WHERE rules_key = ? AND player_count = ? AND bots_version = ? AND line_up = ?
                AND seed BETWEEN ? AND ? ORDER BY seed""",
            [rules_key, run.players, run.bots_version, ",".join(run.line_up), seeds[0], seeds[-1]],
        ).fetchall()
    for seed, mix, finished, *values in rows:
        figures = dict.fromkeys(FIGURES) | dict(zip(keys, values, strict=True))
        yield Outcome(seed, mix, finished, NOBODY, "", figures, {}, "", (), [])


def _without_unsound(result: VersionResult, run: LabRun) -> VersionResult:
    def bare(value: Estimate) -> Estimate:
        return Estimate(mean=value.mean, count=value.count)

    def unless_flat(values: dict[str, Estimate]) -> dict[str, Estimate]:
        return {key: bare(value) if value.low == value.high else value for key, value in values.items()}

    def of_the_means(key: str) -> Estimate:
        mine, base = result.metrics[key], run.results[0].metrics[key]
        if mine.mean is None or base.mean is None:
            return Estimate()
        return Estimate(mean=mine.mean - base.mean, count=min(mine.count, base.count))

    if run.method >= _FIRST_SOUND_MEANS:
        by_mix = {mix: unless_flat(values) for mix, values in result.differences_by_mix.items()}
        return result.model_copy(
            update={"differences": unless_flat(result.differences), "differences_by_mix": by_mix}
        )
    return result.model_copy(
        update={
            "metrics": {key: bare(value) for key, value in result.metrics.items()},
            "differences": {key: of_the_means(key) for key in result.differences},
            "differences_by_mix": {},
        }
    )
