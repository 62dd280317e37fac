"""Keys that change a setting rather than replace it: `add_cards`, `remove_cards`, dials and cards' fields."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from engine.language.parts.declarations import as_parts
from engine.rulesets.card_fields import with_card_fields
from engine.rulesets.ideas import Idea
from engine.rulesets.sheet_cards import CARDS_FROM
from engine.words import fold, is_typo_of, quote, suggest
from schema.problems import Refusal, Refused
from schema.ruleset import DESCRIPTIVE_KEYS, Ruleset

_ADDED = ("tracks", "cards", "actions", "triggers", "piles")
REMOVALS = {f"remove_{kind}": kind for kind in ("cards", "actions", "triggers")}


def keys_for_variants(model: type[Ruleset]) -> list[str]:
    """Return the keys that a ruleset may be written with, and that are worked into its settings."""
    fields = model.model_fields
    keys = [f"add_{kind}" for kind in _ADDED if kind in fields]
    keys += [key for key, kind in REMOVALS.items() if kind in fields or f"add_{kind}" in fields]
    return [*keys, CARDS_FROM] if "cards" in fields else keys


def with_additions(
    given: Mapping[str, Any], inherited: Mapping[str, Any], model: type[Ruleset], ideas: Sequence[Idea] = ()
) -> dict[str, Any]:
    """Return what a file gives, on top of what its base has and the ideas that it takes from the shelf."""
    fields = model.model_fields
    if _is_an_export(given, model):
        # It leaves out a later setting that is at its default, whatever its base's name means here.
        inherited = {key: value for key, value in inherited.items() if not fields[key].exclude_if}
    for idea in ideas:
        parts = {key: _merged(inherited.get(key, []), parts, key) for key, parts in idea.parts.items()}
        inherited = {**inherited, **parts, "dials": {**idea.dials, **inherited.get("dials", {})}}
    values = {**inherited, **given}
    for key, kind in REMOVALS.items():
        if key in given and kind in fields:
            values[kind] = _without(values.get(kind, []), values.pop(key), key)
        elif key in given and (added := f"add_{kind}") in fields:
            inherited = {**inherited, added: _without(inherited.get(added, []), values.pop(key), key)}
            values[added] = given.get(added, inherited[added])
    for kind in _ADDED:
        if (key := f"add_{kind}") in given and key not in fields and kind in fields:
            values[kind] = _merged(values.get(kind, []), values.pop(key), key)
        elif key in given and key in fields and key in inherited:
            values[key] = _merged(inherited[key], given[key], key)
    if "dials" not in fields:
        return values
    values = with_card_fields(values)
    if isinstance(dials := values.get("dials", {}), dict):
        _check_new_dials(dials, inherited.get("dials", {}), values)
        dials = values["dials"] = inherited.get("dials", {}) | dials
        for key in [key for key in values if key.startswith("dials.")]:
            name = key.removeprefix("dials.")
            if (known := next((dial for dial in dials if fold(dial) == fold(name)), None)) is None:
                raise Refused(
                    f"There is no dial {quote(name)}. "
                    f"{suggest(name, dials) if dials else 'These rules have none.'}"
                )
            if isinstance(dials[known], int | float) and not isinstance(values[key], int | float):
                kind = "true or false" if isinstance(dials[known], bool) else "a number"
                raise Refused(f"The dial {quote(known)} takes {kind}, not {quote(str(values[key]))}.")
            dials = values["dials"] = dials | {known: values.pop(key)}
    return values


def _check_new_dials(given: Mapping[str, Any], old: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """Refuse a misspelt dial, which would be added beside the one that was meant, and change nothing."""
    for name in (name for name in given if name not in old):
        meant = [dial for dial in old if dial not in given and is_typo_of(fold(name), fold(dial))]
        rules = (value for key, value in values.items() if key != "dials" and key not in DESCRIPTIVE_KEYS)
        if meant and fold(name) not in map(fold, re.findall(r"\w+", str([*rules]).replace("\\n", " "))):
            raise Refused(f"No rule reads a dial {quote(name)}. Did you mean {quote(meant[0])}?")


def _is_an_export(given: Mapping[str, Any], model: type[Ruleset]) -> bool:
    """Tell whether a file is an export, which names its game and every setting that is always written."""
    return "game" in given and all(
        key in given
        for key, field in model.model_fields.items()
        if not (key in DESCRIPTIVE_KEYS or field.exclude_if or field.default in ("", None))
    )


def _without(parts: Any, names: Any, key: str) -> Any:
    """Return a list of parts less the named ones. A trigger with no name is called after its moment."""
    parts = as_parts(parts)
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        return parts  # which are refused in their own words
    called = [str(part.get("name") or part.get("when", "")) for part in parts]
    known = set(map(fold, called))
    if isinstance(names, str):
        names = [names] if fold(names) in known else [*filter(None, map(str.strip, names.split(",")))]
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise Refused(Refusal(setting=key, message=f'Write a list of names, as in {key} = ["Mint"].'))
    for name in names:
        if fold(name) not in known:
            kind = REMOVALS[key].removesuffix("s")
            fix = suggest(name, called) if called else "These rules write none."
            raise Refused(Refusal(setting=key, message=f"There is no {kind} {quote(name)} to remove. {fix}"))
    unwanted = set(map(fold, names))
    return [part for part, name in zip(parts, called, strict=True) if fold(name) not in unwanted]


def _merged(old: Any, new: Any, key: str) -> Any:
    old, new = as_parts(old), as_parts(new)
    if not isinstance(new, list) or not all(isinstance(part, dict) for part in new):
        raise Refused(f"{key} takes a list of items. Begin each with [[{key}]].")
    if not isinstance(old, list) or not all(isinstance(part, dict) for part in old):
        return old  # which is refused in its own words
    places = {fold(str(part["name"])): at for at, part in enumerate(old) if part.get("name")}
    merged = [*old]
    for part in new:
        if (at := places.pop(fold(str(part.get("name", ""))), None)) is None:
            merged.append(part)
        else:
            merged[at] = part
    return merged
