"""Rulesets as data: reading, checking, printing and comparing them."""

import json
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from pydantic import ValidationError

from engine.game import AnyGame
from engine.games import GAMES
from engine.words import fold, listing, quote, suggest
from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset

Catalog = Mapping[str, Ruleset]


class Difference(NamedTuple):
    title: str
    values: list[str]  # one for each ruleset


@cache
def bundled() -> Catalog:
    catalog: dict[str, Ruleset] = {}
    for key in GAMES:
        folder = Path(__file__).parent / "games" / key / "rulesets"
        for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem):
            catalog[path.stem] = resolve(parse_toml(path.read_text(encoding="utf-8")), catalog)
    return catalog


def game_for(rules: Ruleset) -> AnyGame:
    return GAMES[rules.game](rules)


def thaw(frozen: Mapping[str, Any]) -> Ruleset:
    """The ruleset that a session or a lab run stored."""
    return _thaw(json.dumps(frozen))


@lru_cache(maxsize=256)
def _thaw(text: str) -> Ruleset:
    return resolve(json.loads(text), {})


def look_up(name: str, catalog: Catalog) -> Ruleset:
    found = catalog.get(name) or next(
        (rules for key, rules in catalog.items() if fold(key) == fold(name)), None
    )
    if found is None:
        raise Refused(f"There is no ruleset {quote(name)}. {suggest(name, catalog)}")
    return found


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_RULESET_BYTES:
        raise Refused(f"A ruleset may have {MAX_RULESET_BYTES // 1024} kB at most. Shorten it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(
            f"This is not valid TOML: {error}. "
            "Write one key = value on each line, with text in straight quotes."
        ) from None


def resolve(document: Mapping[str, Any], catalog: Catalog) -> Ruleset:
    """A complete, playable ruleset from a file's keys and the ruleset that it is based on."""
    values = {_fold_key(key): value for key, value in document.items()}
    base_name = str(values.get("based_on", ""))
    # An exported file holds every setting, so it needs no base.
    if base_name and (base_name in catalog or "game" not in values):
        base = look_up(base_name, catalog)
        values = base.model_dump(mode="json", exclude={"id", "why"}) | values | {"based_on": base.id}
    game = values.get("game")
    if not isinstance(game, str) or fold(game) not in GAMES:
        raise Refused(
            "The ruleset must say what it is: "
            f"set based_on to another ruleset, or game to {listing(GAMES, 'or')}."
        )
    model = GAMES[fold(game)].model
    try:
        return model.model_validate(values | {"game": fold(game)})
    except ValidationError as error:
        raise Refused(*(_explain(problem, model) for problem in error.errors()[:20])) from None


def _fold_key(key: str) -> str:
    return "_".join(key.casefold().replace("-", " ").split())


def _explain(problem: Mapping[str, Any], model: type[Ruleset]) -> Refusal:
    location = [str(part + 1) if isinstance(part, int) else part for part in problem["loc"]]
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if not location:
        return Refusal(message=f"{message}.")
    key = location[0]
    if key not in model.model_fields:
        return Refusal(message=f"There is no setting {quote(key)}. {suggest(key, model.model_fields)}")
    place = ", ".join([model.title_of(key), *location[1:]])
    given = "" if isinstance(problem["input"], dict | list) else f", not {quote(str(problem['input']))}"
    return Refusal(setting=key, message=f"{place}: {message[:1].lower()}{message[1:]}{given}.")


def changed(rules: Ruleset, changes: Mapping[str, Any]) -> Ruleset:
    """A variant of a ruleset, named after its changes unless they give it a name."""
    if not changes:
        return rules
    label = "".join(
        f"+{key}={value if isinstance(value, str) else json.dumps(value, default=str)}"
        for key, value in changes.items()
    )
    return resolve({"id": (rules.id + label)[:200], **changes, "based_on": rules.id}, {rules.id: rules})


def is_unsaved_variant(rules_id: str) -> bool:
    return "+" in rules_id


def to_toml(rules: Ruleset) -> str:
    values = rules.model_dump(mode="json", exclude_none=True)
    return tomli_w.dumps({key: value for key, value in values.items() if value != ""})


def differences(*versions: Ruleset) -> list[Difference]:
    """The settings in which versions of one game differ."""
    all_settings = [rules.settings() | {"house_rules": rules.house_rules} for rules in versions]
    found = []
    for key in all_settings[0]:
        values = [settings.get(key) for settings in all_settings]
        if all(value == values[0] for value in values):
            continue
        if all(isinstance(value, dict) for value in values):
            values = _unshared(values)
        found.append(Difference(versions[0].title_of(key), [in_words(value) for value in values]))
    return found


def _unshared(tables: list[Any]) -> list[Any]:
    return [
        {key: value for key, value in table.items() if any(other.get(key) != value for other in tables)}
        for table in tables
    ]


def describe_change(base: Ruleset, variant: Ruleset) -> str:
    parts = []
    for title, (old, new) in differences(base, variant):
        before, after = old.split("; "), new.split("; ")
        value = "; ".join(part for part in after if part not in before) or new  # of a list, what is new in it
        parts.append(
            title
            if new == "yes"
            else f"{title}: {f'without {old}' if new == 'none' and ':' in old else value}"
        )
    return "; ".join(parts) or "No change"


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return (
            ", ".join(f"{key}: {in_words(item)}" for key, item in value.items() if item not in (None, {}))
            or "none"
        )
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else ", ").join(map(in_words, value)) or "none"
    return "none" if value in (None, "") else str(value).replace("_", " ")
