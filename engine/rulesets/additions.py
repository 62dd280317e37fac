"""Keys that add to a setting rather than replace it: `add_cards` and its kin, and dials."""

from collections.abc import Mapping
from typing import Any

from engine.language.parts import as_parts
from engine.words import fold, quote, suggest
from schema.problems import Refused
from schema.ruleset import Ruleset

_ADDED = ("tracks", "cards", "actions", "triggers", "piles")


def with_additions(
    values: dict[str, Any], given: Mapping[str, Any], inherited: Mapping[str, Any], model: type[Ruleset]
) -> dict[str, Any]:
    """A file that names its `game` holds every setting whole, so nothing in it is added to its base's."""
    fields, is_whole = model.model_fields, "game" in given
    for kind in _ADDED:
        if (key := f"add_{kind}") in given and key not in fields and kind in fields:
            values[kind] = _merged(values.get(kind, []), values.pop(key), key)
        elif key in given and key in fields and not is_whole:
            values[key] = _merged(inherited.get(key, []), given[key], key)
    if "dials" not in fields:
        return values
    if isinstance(dials := values.get("dials", {}), dict):
        dials = values["dials"] = dials if is_whole else inherited.get("dials", {}) | dials
        for key in [key for key in values if key.startswith("dials.")]:
            name = key.removeprefix("dials.")
            if (known := next((dial for dial in dials if fold(dial) == fold(name)), None)) is None:
                raise Refused(
                    f"There is no dial {quote(name)}. "
                    f"{suggest(name, dials) if dials else 'These rules have none.'}"
                )
            dials = values["dials"] = dials | {known: values.pop(key)}
    return values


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
