"""The shelf: rule ideas that come with a game, to be added to any version of it."""

import inspect
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.games import GAMES
from engine.rulesets.toml_text import parse_toml
from engine.words import fold, quote, suggest
from schema.problems import Refused

IDEAS = "ideas"  # the key by which a ruleset takes some from the shelf


class Idea(NamedTuple):
    key: str
    title: str
    about: str
    dials: Mapping[str, Any]
    parts: Mapping[str, list[dict[str, Any]]]  # by setting, such as add_cards


@cache
def shelf(game: str) -> Mapping[str, Idea]:
    found = {}
    for path in sorted(Path(inspect.getfile(GAMES[game])).with_name("ideas").glob("*.toml")):
        _, _, key = path.stem.partition("-")  # the number before it only orders the shelf
        parts = parse_toml(path.read_text(encoding="utf-8"))
        title, about, dials = (parts.pop(name) for name in ("title", "about", "dials"))
        found[key] = Idea(key, title, about, dials, parts)
    return found


def ideas_called(names: Any, game: str) -> list[Idea]:
    ideas = {fold(key.replace("-", "")): idea for key, idea in shelf(game).items()}
    found = []
    for name in map(str, names if isinstance(names, list) else str(names).split(",")):
        if (idea := ideas.get(fold(name.replace("-", "")))) is None:
            fix = (
                suggest(name, shelf(game)) if ideas else "An own game has no shelf, so write the rule itself."
            )
            raise Refused(f"There is no idea {quote(name.strip())}. {fix}")
        found.append(idea)
    return found


def ideas_in(settings: Mapping[str, Any], game: str) -> list[Idea]:
    """Return the ideas that a version has just as the shelf does, but for their dials."""
    return [
        idea
        for idea in shelf(game).values()
        if idea.dials.keys() <= settings["dials"].keys()
        and all(
            part in settings[key] for key, parts in stored_parts(idea.key, game).items() for part in parts
        )
    ]


@cache
def stored_parts(key: str, game: str) -> dict[str, list[dict[str, Any]]]:
    """Return an idea's parts as a ruleset keeps them."""
    idea = shelf(game)[key]
    rules = GAMES[game].model.model_validate({"id": key, "game": game, "dials": idea.dials, **idea.parts})
    return rules.model_dump(mode="json", include=set(idea.parts))
