"""The options that every command with bots has."""

from argparse import Namespace
from typing import Any

from engine.bots.playing import usual_players
from engine.bots.search import has_search
from engine.lab.workers import MOST_WORKERS, Workers
from engine.rulesets import game_for
from engine.rulesets.toml_text import parse_toml
from engine.words import quote
from logs.db.database import Database
from logs.formats.ruleset_files import find_written_rules
from logs.sessions.catalog import StoredCatalog
from logs.transfer.opening import open_database
from playtrace.terminal import expanded, warn
from schema.problems import Refused
from schema.ruleset import Ruleset

FEW_GAMES = 200  # fewer than this are played sooner than a worker starts


def rules_named(options: Namespace) -> tuple[Database, list[Ruleset]]:
    database = open_database(options.db)
    catalog = StoredCatalog(database)
    names = expanded(options.rules, several=options.command == "compare")
    found = [find_written_rules(name, catalog) for name in names]
    for written in found:
        for warning in written.warnings() if written.text else ():
            warn(f"Warning, in {written.rules.id}: {warning}")
    return database, [written.rules for written in found]


def line_up_named(options: Namespace) -> list[str]:
    return [name.strip() for name in options.bots.split(",") if name.strip()]


def changes_named(options: Namespace) -> dict[str, Any]:
    settings = {}
    for assignment in options.set:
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


def players_wanted(options: Namespace, rules: Ruleset) -> int:
    if options.players is not None:
        return int(options.players)
    return max(usual_players(game_for(rules)), min(len(line_up_named(options)), rules.max_players))


def workers_for(options: Namespace, games: int) -> Workers:
    wanted = options.workers
    if wanted is None:
        wanted = Workers().count if games >= FEW_GAMES or has_search(line_up_named(options)) else 1
    if not 1 <= wanted <= MOST_WORKERS:
        raise Refused(f"--workers takes a number from 1 to {MOST_WORKERS}, not {wanted}.")
    return Workers(0 if wanted == 1 else wanted)
