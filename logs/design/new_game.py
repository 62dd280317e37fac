"""A game that begins as a name and the numbers that it keeps."""

import re
from contextlib import suppress
from dataclasses import dataclass

from engine.games import score_pad_settings
from engine.rulesets import Catalog, resolve
from engine.words import fold, quote
from logs.db.database import Database
from logs.design.games import LONGEST_NAME, games_in
from logs.sessions.catalog import save_ruleset
from schema.problems import Refused
from schema.ruleset import Ruleset

_NAMES_OF_A_SCORE = ("victorypoints", "vp", "vps", "points", "score")  # the surest first


def evident_lead(tracks: list[str]) -> str | None:
    """Return the track that decides the winner, if there is only one, or if its name says so."""
    by_fold = {fold(track): track for track in tracks}
    named = (by_fold[name] for name in _NAMES_OF_A_SCORE if name in by_fold)
    return next(named, tracks[0] if len(tracks) == 1 else None)


def first_version(database: Database, name: str, tracks: list[str], lead: str = "") -> Ruleset:
    """Make and save a game's first version.

    Asking twice gives the same one. `lead` decides the winner, where the tracks' names don't say which does.
    """
    if not (name := " ".join(name.split())):
        raise Refused("Give the game a name. It can be changed later.")
    games, stem = games_in(database), _stem(name)
    settings = score_pad_settings(tracks) | {"title": name, "why": "The first version."}
    if len(tracks) > 1:
        settings["lead_track"] = lead or evident_lead(tracks) or tracks[0]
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


@dataclass(frozen=True)
class NewestVersion:
    """A finder of the version that a game is at. For a new name it makes a first one, and saves nothing."""

    database: Database

    def __call__(self, name: str) -> Ruleset:
        games = games_in(self.database)
        with suppress(Refused):
            game = games.called(name)
            if game.versions and games.of_rules(game.latest) is game:
                return game.latest
            name = game.name
        named = {
            "id": version_name(name, games.catalog),
            "title": name[:LONGEST_NAME],
            "why": "The first version.",
        }
        return resolve(score_pad_settings(["points"]) | named, {})


def version_name(game: str, catalog: Catalog) -> str:
    """Return the first name that is free of moon-base-1, moon-base-2 and so on."""
    taken = {*map(fold, catalog)}
    return next(id_ for n in range(len(taken) + 1) if fold(id_ := f"{_stem(game)}-{n + 1}") not in taken)


def _stem(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:90] or "game"
