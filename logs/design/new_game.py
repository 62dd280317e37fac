"""A game that begins as a name and the numbers that it keeps."""

import re

from engine.games import score_pad_settings
from engine.rulesets import resolve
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
    games, stem = games_in(database), "-".join(re.findall(r"[^\W_]+", name.casefold())) or "game"
    settings = score_pad_settings(tracks) | {"title": name, "why": "The first version."}
    if known := games.by_name.get(fold(name)):
        if known.latest.fingerprint() == resolve(settings | {"id": stem}, {}).fingerprint():
            return known.latest
        raise Refused(
            f"There is a game called {quote(known.name)} already. Choose it under Game, or use another name."
        )
    taken = {*map(fold, games.catalog)}
    rules_id = next(id_ for n in range(len(taken) + 1) if fold(id_ := f"{stem}{'x' * n}-1") not in taken)
    save_ruleset(database, rules := resolve(settings | {"id": rules_id}, {}))
    return rules
