"""simulate, compare and cure: commands in which bots play."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.bots.playing import CAVEAT, play
from engine.lab.cure.verdicts import cures_in, passed_over, recommendation
from engine.lab.experiments.versions import caveats
from engine.lab.statistics.comparison import (
    INTERVALS,
    holds_for,
    late_games_in_words,
    share_in_words,
    wins_in_words,
    with_interval,
)
from engine.measures.metrics import amount, figures_of
from engine.rulesets import changed, game_for, name_of, thaw
from engine.rulesets.differences import describe_change
from engine.words import count, listing
from logs.db.database import Database
from logs.disk import disk_errors
from logs.formats.sheets.writing import bots_sheet
from logs.formats.tables.delimited import write_csv
from logs.lab.jobs import run_comparison
from logs.lab.jobs import run_cure as search_for_cure
from playtrace.commands.bots_options import (
    FEW_GAMES,
    changes_named,
    line_up_named,
    players_wanted,
    rules_named,
    workers_for,
)
from playtrace.terminal import say, say_json, say_table
from schema.lab import Bounds, LabRun
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset


def run_simulate(options: Namespace) -> None:
    database, (rules,) = rules_named(options)
    rules = changed(rules, changes_named(options))
    if options.keep:
        with disk_errors(options.keep):  # before the run, which may be long
            options.keep.mkdir(parents=True, exist_ok=True)
    run = _compare(options, database, [rules])
    if options.keep:
        _keep(run, options.keep)
    if options.json:
        say_json(
            {
                **_about(run, options),
                **run.results[0].model_dump(
                    exclude={"differences", "differences_by_mix", "broken_bounds", "with_search"}
                ),
            }
        )
    else:
        _show(run)


def run_compare(options: Namespace) -> None:
    database, versions = rules_named(options)
    if len(versions) == 1 and not options.set:
        raise Refused("Name a second ruleset to compare with, or a change with --set KEY=VALUE.")
    run = _compare(
        options,
        database,
        [versions[0], *(changed(rules, changes_named(options)) for rules in versions[1:] or versions)],
    )
    _report(run, options)


def run_cure(options: Namespace) -> None:
    database, (rules,) = rules_named(options)
    with workers_for(options, games=FEW_GAMES) as workers:
        run = search_for_cure(
            workers,
            database,
            rules,
            players_wanted(options, rules),
            Bounds(),
            options.seed,
            line_up_named(options),
            aim=options.aim,
        )
    _report(run, options, aim=run.aim, cures=cures_in(run), recommendation=recommendation(run))
    if not options.json:
        say(" ".join([recommendation(run), *passed_over(run)]))


def _keep(run: LabRun, folder: Path) -> None:
    """Write each game to the folder. It is played again from its seed, which keeps the run itself quick."""
    rules, games = thaw(run.versions[0]), run.results[0].games
    game = game_for(rules)
    with disk_errors(folder):
        for index in range(games):
            rows: list[Row] = []
            play(game, run.players, run.first_seed + index, rows, run.line_up)
            sheet = bots_sheet(rules, rows, f"Bots, {name_of(rules)[:200]}, game {index + 1}")
            (folder / f"game-{index + 1:0{len(str(games))}}.csv").write_bytes(write_csv(sheet))


def _compare(options: Namespace, database: Database, versions: list[Ruleset]) -> LabRun:
    with workers_for(options, options.games * len(versions)) as workers:
        return run_comparison(
            workers,
            database,
            versions,
            players_wanted(options, versions[0]),
            options.games,
            options.seed,
            line_up_named(options),
        )


def _about(run: LabRun, options: Namespace) -> dict[str, Any]:
    return {
        "simulated": True,
        "bots_version": run.bots_version,
        "players": run.players,
        "seed": options.seed,
        "bots": run.line_up,
    }


def _report(run: LabRun, options: Namespace, **more: object) -> None:
    if options.json:
        say_json({**_about(run, options), **more, "results": [result.model_dump() for result in run.results]})
    else:
        _show(run)


def _show(run: LabRun) -> None:
    line_up = f" ({listing(run.line_up)})" if run.line_up else ""
    say(
        f"Simulated: means of {count(run.results[0].games, 'game')} of each, {count(run.players, 'player')}"
        f"{line_up}. {INTERVALS} {CAVEAT}"
    )
    for caveat in caveats(run):
        say(caveat)
    baseline = thaw(run.versions[0])
    for rules, result in zip(map(thaw, run.versions), run.results, strict=True):
        say()
        named_otherwise = result.differences and not (rules.is_variant and rules.based_on == baseline.id)
        say(f"{name_of(rules)} ({describe_change(baseline, rules)})" if named_otherwise else name_of(rules))
        rows = [["", "mean", f"against {name_of(baseline)}", ""]] if result.differences else []
        for key in figures_of(game_for(baseline), is_simulated=True):
            against = (
                [with_interval(key, result.differences[key], signed=True), holds_for(result, key)]
                if result.differences
                else []
            )
            rows.append([f"  {key}", with_interval(key, result.metrics[key]), *against])
        say_table(rows)
        lost = f"Lost by all: {share_in_words(result.lost, result.games)}. " if result.lost else ""
        say(
            f"  Wins by seat: {wins_in_words(result)}. Drawn: {share_in_words(result.draws, result.games)}. "
            f"{lost}A late game in {late_games_in_words(result)}. Unfinished: {result.unfinished}."
        )
        if scores := [
            f"{key} {amount(each.mean)}" for key, each in result.scores.items() if each.mean is not None
        ]:
            say(f"  Scores: {', '.join(scores)}.")
        if roles := result.role_wins:
            shares = (
                f"{role} {each.share:.0%} ({each.low:.0%} to {each.high:.0%})" for role, each in roles.items()
            )
            say(f"  Wins by role: {', '.join(shares)}.")
        if found := result.with_search:
            stale = with_interval("stale_rounds", found.stale_rounds)
            say(f"  With search:{found.playouts} at the table, in {found.games} games: {stale} stale rounds.")
        for broken in result.broken_bounds:
            say(f"  Passed over: {broken}.")
    say()
