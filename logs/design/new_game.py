"""A game that begins as a name and the numbers that it keeps."""

import re

from engine.games import score_pad_settings
from engine.rulesets import Catalog, resolve
from engine.words import fold, quote
from logs.db.database import Database
from logs.design.games import games_in
from logs.sessions.catalog import save_ruleset
from schema.problems import Refused
from schema.ruleset import Ruleset


def first_version(database: Database, name: str, tracks: list[str]) -> Ruleset:
    """Asking twice gives the same one."""
    if not (name := " ".join(name.split())):
        raise Refused("Give the game a name. It can be changed later.")
    games, stem = games_in(database), _stem(name)
    settings = score_pad_settings(tracks) | {"title": name, "why": "The first version."}
    if known := games.by_name.get(fold(name)):
        if known.latest.fingerprint() == resolve(settings | {"id": stem}, {}).fingerprint():
            return known.latest
        raise Refused(
            f"There is a game called {quote(known.name)} already. Choose it under Games, or use another name."
        )
    if renamed := games.renamed.get(fold(name)):
        raise Refused(f"{quote(name)} is the first name of {quote(renamed)}. Use another name.")
    taken = {*map(fold, games.catalog)}
    rules_id = next(id_ for n in range(len(taken) + 1) if fold(id_ := f"{stem}{'x' * n}-1") not in taken)
    save_ruleset(database, rules := resolve(settings | {"id": rules_id}, {}))
    return rules


def version_name(game: str, catalog: Catalog) -> str:
    """The first that is free of moon-base-1, moon-base-2 and so on."""
    taken = {*map(fold, catalog)}
    return next(id_ for n in range(len(taken) + 1) if fold(id_ := f"{_stem(game)}-{n + 1}") not in taken)


def _stem(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:90] or "game"
