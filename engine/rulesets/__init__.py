"""Rulesets as data: reading, checking, printing and comparing them."""

import inspect
import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from engine.added.ruleset import AddedRules
from engine.contract.game import AnyGame
from engine.contract.picture import Paragraph
from engine.games import GAMES, STARTER_RULESET
from engine.rulesets.additions import keys_for_variants, with_additions
from engine.rulesets.differences import describe_change, setting_in_words
from engine.rulesets.ideas import IDEAS, ideas_called
from engine.rulesets.sheet_cards import CARDS_FROM, CardKeys, with_sheet
from engine.rulesets.toml_text import parse_toml, write_toml
from engine.words import fold, listing, quote, repeated, shorten, suggest
from schema.limits import MAX_TEXT
from schema.problems import Refusal, Refused
from schema.ruleset import DESCRIPTIVE_KEYS, Ruleset
from schema.wording import problems_in

Catalog = Mapping[str, Ruleset]


@cache
def bundled() -> Catalog:
    catalog: dict[str, Ruleset] = {}
    for game in GAMES.values():
        folder = Path(inspect.getfile(game)).with_name("rulesets")
        for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem):
            catalog[path.stem] = resolve(parse_toml(path.read_text(encoding="utf-8")), catalog)
    return catalog


def game_for(rules: Ruleset) -> AnyGame:
    return GAMES[rules.game].for_rules(rules)


def thaw(frozen: Mapping[str, Any]) -> Ruleset:
    """Return the ruleset that a session or a lab run stored."""
    return _thaw(json.dumps(frozen))


def thawed_game(frozen: Mapping[str, Any]) -> AnyGame:
    """Return the game of stored rules. It is cached, since a worker gets the same rules with every task."""
    return _thawed_game(json.dumps(frozen))


@lru_cache(maxsize=256)
def _thawed_game(text: str) -> AnyGame:
    return game_for(_thaw(text))


@lru_cache(maxsize=2048)  # a collection of plays has rules for each of its games
def _thaw(text: str) -> Ruleset:
    return resolve(json.loads(text), {})


def look_up(name: str, catalog: Catalog) -> Ruleset:
    found = catalog.get(name) or next(
        (rules for key, rules in catalog.items() if fold(key) == fold(name)), None
    )
    if found is None:
        raise Refused(f"There is no ruleset {quote(name)}. {suggest(name, catalog)}")
    return found


def resolve(
    document: Mapping[str, Any], catalog: Catalog, sheet: Sequence[CardKeys] | None = None
) -> Ruleset:
    """Make a complete, playable ruleset from a file's keys and the ruleset that it is based on.

    No file is read here. `sheet` has the rows for `cards_from`, which is refused without them.
    """
    values = {_fold_key(key): value for key, value in document.items()}
    if (twice := repeated(document, _fold_key)) is not None:
        raise Refused(f"The setting {quote(twice)} is given twice. Keep one of them.")
    base, given_keys = _base_of(values, catalog), set(values)
    inherited = base.model_dump(mode="json", exclude={"id", "why"}) if base else {}
    game = values.get("game", inherited.get("game"))
    if not isinstance(game, str) or fold(game) not in GAMES:
        raise Refused(
            "The ruleset must say what it is: "
            f"set based_on to another ruleset, or game to {listing(GAMES, 'or')}."
        )
    model = GAMES[fold(game)].model
    ideas = ideas_called(values.pop(IDEAS), fold(game)) if IDEAS in values else []
    if CARDS_FROM in values:
        if "cards" not in model.model_fields:
            raise Refused(f"Only a game of your own takes {CARDS_FROM}. Write these cards under add_cards.")
        values = with_sheet(values, inherited, sheet)
    values = with_additions(values | ({"based_on": base.id} if base else {}), inherited, model, ideas)
    try:
        rules = model.model_validate(values | {"game": fold(game)})
    except ValidationError as error:
        raise Refused(*(_explain(place, fix, model, values) for place, fix in problems_in(error))) from None
    if "game" not in given_keys:  # a stored or exported ruleset names its game, and must always open
        _check_changes_count(rules, base)
    return rules


def _check_changes_count(rules: Ruleset, base: Ruleset | None) -> None:
    if isinstance(rules, AddedRules) and isinstance(base, AddedRules) and base.game == rules.game:
        rules.check_changes_count(base)


def _base_of(values: Mapping[str, Any], catalog: Catalog) -> Ruleset | None:
    name = str(values.get("based_on", ""))
    if "game" not in values:
        return look_up(name, catalog) if name else None
    # An exported file holds every setting, and its base's name may mean another game here.
    base = catalog.get(name) if name else None
    return base if base and base.game == fold(str(values["game"])) else None


def sheet_named_in(document: Mapping[str, Any]) -> Any:
    """Return what a ruleset's keys give for `cards_from`, or None."""
    return next((value for key, value in document.items() if _fold_key(key) == CARDS_FROM), None)


def _fold_key(key: str) -> str:
    setting, dot, name = key.partition(".")
    return "_".join(setting.casefold().replace("-", " ").split()) + dot + name


def _explain(place: list[str], fix: str, model: type[Ruleset], values: Mapping[str, Any]) -> Refusal:
    if not place:
        return Refusal(message=f"{fix}.")
    key = place[0]
    if key not in model.model_fields:
        dials = values["dials"] if isinstance(values.get("dials"), dict) else {}
        fix = next(
            (f"For the dial, write dials.{dial}." for dial in dials if fold(str(dial)) == fold(key)), ""
        )
        fix = fix or suggest(key, [*model.model_fields, *keys_for_variants(model)])
        return Refusal(message=f"There is no setting {quote(key)}. {fix}")
    items = values.get(key)
    if (
        len(place) > 1
        and place[1].isdigit()
        and isinstance(items, list)
        and isinstance(part := items[int(place[1]) - 1], dict)
    ):
        place[1] = quote(name) if isinstance(name := part.get("name"), str) and name.strip() else place[1]
    return Refusal(
        setting=key, message=f"{', '.join([model.title_of(key), *place[1:]])}: {_as_a_sentence(fix)}"
    )


def _as_a_sentence(fix: str) -> str:
    return fix if fix.endswith("?") else f"{fix}."


def changed(rules: Ruleset, changes: Mapping[str, Any]) -> Ruleset:
    """Make a variant of a ruleset. Unless the changes name it, its id lists them and its `why` words them."""
    if not changes:
        return rules
    label = "".join(
        f"+{key}={value if isinstance(value, str) else json.dumps(value, default=str)}"
        for key, value in changes.items()
    )
    variant = resolve({"id": (rules.id + label)[:200], **changes, "based_on": rules.id}, {rules.id: rules})
    if variant.why or not variant.is_variant:
        return variant
    return variant.model_copy(update={"why": describe_change(rules, variant)[:MAX_TEXT].strip()})


def name_of(rules: Ruleset) -> str:
    """Return what people call a version. A variant's id is for programs."""
    if not rules.is_variant:
        return rules.id
    change = rules.why or "; ".join(
        setting_in_words(rules, key) for key in rules.settings() if f"+{key}=" in rules.id
    )
    return f"{rules.based_on.partition('+')[0]} + {shorten(change or 'a change', 120)}"


def to_toml(rules: Ruleset) -> str:
    values = rules.model_dump(mode="json", exclude_none=True)
    if not rules.based_on:
        return write_toml({key: value for key, value in values.items() if value != ""})
    # A setting that is left out would come back as the base has it, and only a bundled base is known here.
    base, settings = bundled().get(rules.based_on), rules.settings()
    keys = {*rules.model_dump(), *(base.model_dump() if base else settings)} - (
        set() if rules.why else {"why"}
    )
    every = {key: "" if value is None else value for key, value in settings.items()} | values
    return write_toml({key: every[key] for key in type(rules).model_fields if key in keys})


def short_settings(rules: Ruleset) -> dict[str, Any]:
    """Return the settings that are not at their defaults, as the editor shows them."""
    return rules.model_dump(
        mode="json", exclude_none=True, exclude_defaults=True, exclude={*DESCRIPTIVE_KEYS} - {"synonyms"}
    )


def settings_as_text(rules: Ruleset) -> str:
    return write_toml(short_settings(rules))


def with_text(
    base: Ruleset, text: str, about: Mapping[str, str], sheet: Sequence[CardKeys] | None = None
) -> Ruleset:
    """Make a version of `base` whose settings are the text's, and otherwise at their defaults."""
    document = {key: value for key, value in parse_toml(text).items() if _fold_key(key) not in about}
    whole = {} if "based_on" in document else {"game": base.game}
    rules = resolve({**whole, **document, **about}, {**bundled(), base.id: base}, sheet)
    _check_changes_count(rules, base)
    return rules.model_copy(update={"based_on": base.id}) if rules.game == base.game else rules


def rulebook_of(rules: Ruleset, catalog: Catalog) -> list[Paragraph]:
    """Return a version's rulebook.

    A setting is an assumption only while it is as the bundled ancestor assumes.
    """
    book, origin = game_for(rules).picture.rulebook(), lineage(rules, catalog)
    ancestor = next((version for version in origin if bundled().get(version.id) == version), None)
    ancestor = ancestor or type(rules)(id="defaults", game=rules.game)
    sources = {rule.setting: rule.source for rule in game_for(ancestor).picture.rulebook()}
    return [
        rule._replace(
            source=sources.get(rule.setting, "stated")
            if getattr(rules, rule.setting) == getattr(ancestor, rule.setting)
            else "stated"
        )
        if rule.setting
        else rule
        for rule in book
    ]


def lineage(rules: Ruleset, catalog: Catalog) -> list[Ruleset]:
    """Return a version, and then each one that led to it."""
    line = [rules]
    while (name := line[-1].based_on) and name in catalog:
        if (base := catalog[name]) in line or base.game != rules.game:
            break
        line.append(base)
    return line


def origin_of(rules: Ruleset, catalog: Catalog) -> str:
    """Return the id of the first version in a ruleset's line.

    Games that merely began from the blank pad are no kin.
    """
    return next(
        (version.id for version in reversed(lineage(rules, catalog)) if version.id != STARTER_RULESET),
        rules.id,
    )
