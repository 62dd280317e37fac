"""simulate, compare and cure: commands in which bots play."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.bots.playout import CAVEAT, play, usual_players
from engine.lab.cure import recommendation
from engine.lab.experiment import caveats
from engine.lab.statistics import INTERVALS, holds_for, share_in_words, wins_in_words, with_interval
from engine.lab.workers import MOST_WORKERS, Workers
from engine.measures.metrics import figures_of
from engine.rulesets import changed, game_for, name_of, thaw
from engine.rulesets.differences import describe_change
from engine.rulesets.toml_text import parse_toml
from engine.words import count, listing, quote
from logs.db.database import Database
from logs.disk import disk_errors
from logs.formats.ruleset_files import find_rules
from logs.formats.sheets.writing import bots_sheet
from logs.formats.tables.delimited import write_csv
from logs.lab.jobs import run_comparison
from logs.lab.jobs import run_cure as search_for_cure
from logs.sessions.catalog import StoredCatalog
from logs.transfer.opening import open_database
from playtrace.terminal import expanded, say, say_json, say_table
from schema.lab import Bounds, LabRun
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset

FEW_GAMES = 200  # fewer than this are played sooner than a worker starts


def run_simulate(options: Namespace) -> None:
    database, (rules,) = _open(options)
    rules = changed(rules, _settings(options.set))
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
                **run.results[0].model_dump(exclude={"differences", "differences_by_mix", "broken_bounds"}),
            }
        )
    else:
        _show(run)


def run_compare(options: Namespace) -> None:
    database, versions = _open(options)
    if len(versions) == 1 and not options.set:
        raise Refused("Name a second ruleset to compare with, or a change with --set KEY=VALUE.")
    run = _compare(
        options,
        database,
        [versions[0], *(changed(rules, _settings(options.set)) for rules in versions[1:] or versions)],
    )
    _report(run, options)


def run_cure(options: Namespace) -> None:
    database, (rules,) = _open(options)
    with _workers(options, games=FEW_GAMES) as workers:
        run = search_for_cure(
            workers, database, rules, _players(options, rules), Bounds(), options.seed, _line_up(options)
        )
    _report(run, options)
    if not options.json:
        say(recommendation(run))


def _open(options: Namespace) -> tuple[Database, list[Ruleset]]:
    database = open_database(options.db)
    catalog = StoredCatalog(database)
    return database, [
        find_rules(name, catalog) for name in expanded(options.rules, several=options.command == "compare")
    ]


def _keep(run: LabRun, folder: Path) -> None:
    """Each game is played again from its seed, which keeps the run itself quick."""
    rules, games = thaw(run.versions[0]), run.results[0].games
    game = game_for(rules)
    with disk_errors(folder):
        for index in range(games):
            rows: list[Row] = []
            play(game, run.players, run.first_seed + index, rows, run.line_up)
            sheet = bots_sheet(rules, rows, f"Bots, {name_of(rules)[:200]}, game {index + 1}")
            (folder / f"game-{index + 1:0{len(str(games))}}.csv").write_bytes(write_csv(sheet))


def _line_up(options: Namespace) -> list[str]:
    return [name.strip() for name in options.bots.split(",") if name.strip()]


def _players(options: Namespace, rules: Ruleset) -> int:
    if options.players is not None:
        return int(options.players)
    return max(usual_players(game_for(rules)), min(len(_line_up(options)), rules.max_players))


def _workers(options: Namespace, games: int) -> Workers:
    wanted = options.workers
    if wanted is None:
        wanted = Workers().count if games >= FEW_GAMES else 1
    if not 1 <= wanted <= MOST_WORKERS:
        raise Refused(f"--workers takes a number from 1 to {MOST_WORKERS}, not {wanted}.")
    return Workers(0 if wanted == 1 else wanted)


def _compare(options: Namespace, database: Database, versions: list[Ruleset]) -> LabRun:
    with _workers(options, options.games * len(versions)) as workers:
        return run_comparison(
            workers,
            database,
            versions,
            _players(options, versions[0]),
            options.games,
            options.seed,
            _line_up(options),
        )


def _settings(assignments: list[str]) -> dict[str, Any]:
    settings = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise Refused(f"--set takes KEY=VALUE, such as card_cost=2, not {quote(assignment)}.")
        if key.strip() in settings:
            raise Refused(f"--set gives {quote(key.strip())} twice. Keep one of them.")
        try:
            settings[key.strip()] = parse_toml(f"value = {value}")["value"]
        except Refused:
            settings[key.strip()] = value.strip()  # a bare word
    return settings


def _about(run: LabRun, options: Namespace) -> dict[str, Any]:
    return {
        "simulated": True,
        "bots_version": run.bots_version,
        "players": run.players,
        "seed": options.seed,
        "bots": run.line_up,
    }


def _report(run: LabRun, options: Namespace) -> None:
    if options.json:
        say_json({**_about(run, options), "results": [result.model_dump() for result in run.results]})
    else:
        _show(run)


def _show(run: LabRun) -> None:
    say(
        f"Simulated: means of {count(run.results[0].games, 'game')} of each, {count(run.players, 'player')}"
        f"{f' ({listing(run.line_up)})' * bool(run.line_up)}. "
        f"{INTERVALS} {CAVEAT}"
    )
    for caveat in caveats(run):
        say(caveat)
    baseline = thaw(run.versions[0])
    for rules, result in zip(map(thaw, run.versions), run.results, strict=True):
        say()
        named_otherwise = result.differences and not (rules.is_variant and rules.based_on == baseline.id)
        say(f"{name_of(rules)} ({describe_change(baseline, rules)})" if named_otherwise else name_of(rules))
        rows = [["", "mean", f"against {name_of(baseline)}", ""]] if result.differences else []
        for key in figures_of(game_for(baseline)):
            against = (
                [with_interval(key, result.differences[key], signed=True), holds_for(result, key)]
                if result.differences
                else []
            )
            rows.append([f"  {key}", with_interval(key, result.metrics[key]), *against])
        say_table(rows)
        say(
            f"  Wins by seat: {wins_in_words(result)}. Drawn: {share_in_words(result.draws, result.games)}. "
            + f"Lost by all: {share_in_words(result.lost, result.games)}. " * bool(result.lost)
            + f"A late game in {result.late_games:.0%}. Unfinished: {result.unfinished}."
        )
        for broken in result.broken_bounds:
            say(f"  Out of bounds: {broken}.")
    say()
