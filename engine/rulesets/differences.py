"""How versions of one game differ, in words."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_origin

from engine.rulesets.ideas import ideas_in, shelf, stored_parts
from engine.words import shorten
from schema.ruleset import Ruleset

_PARTS = ("Card ", "Action ", "Trigger ", "Strategy ")  # as the title of a difference in one of them begins


class Difference(NamedTuple):
    title: str
    values: list[str]  # one for each ruleset


def differences(*versions: Ruleset) -> list[Difference]:
    all_settings = [rules.settings() | {"house_rules": rules.house_rules} for rules in versions]
    found = (
        _take_ideas(versions[0].game, all_settings) if len({rules.game for rules in versions}) == 1 else []
    )
    for key in all_settings[0]:
        values: list[Any] = [settings.get(key) for settings in all_settings]
        if all(value == values[0] for value in values):
            continue
        if key == "dials" or _has_rules(key, values):
            found += _by_name(versions[0], key, values)
            continue
        if all(isinstance(value, dict) for value in values):
            values = _unshared(values)
        texts = _told_apart(values) if key == "helpers" else [_value(versions[0], key, v) for v in values]
        found.append(Difference(versions[0].title_of(key), texts))
    return found


def _take_ideas(game: str, all_settings: list[dict[str, Any]]) -> list[Difference]:
    """Return each idea from the shelf as one difference, and take its parts out of the settings."""
    held, found = [ideas_in(settings, game) for settings in all_settings], []
    for idea in shelf(game).values():
        if (has_it := [idea in ideas for ideas in held]).count(True) in (0, len(held)):
            continue
        texts = ["no"] * len(held)
        for at, settings in enumerate(all_settings):
            if has_it[at]:
                dials = settings["dials"]
                texts[at] = ", ".join(f"{name.replace('_', ' ')} {dials[name]}" for name in idea.dials)
                settings["dials"] = {name: value for name, value in dials.items() if name not in idea.dials}
                for key, parts in stored_parts(idea.key, game).items():
                    settings[key] = [part for part in settings[key] if part not in parts]
        found.append(Difference(idea.title, texts))
    return found


def _has_rules(key: str, values: list[Any]) -> bool:
    parts = (part for value in values if isinstance(value, list) for part in value if isinstance(part, dict))
    return (
        key in ("strategies", "cards")
        or key.startswith("add_")
        or any(part.keys() & {"do", "only_if", "target", "phase"} for part in parts)
    )


def _by_name(rules: Ruleset, key: str, values: list[Any]) -> list[Difference]:
    """Return a row for each dial, card or rule that differs, with only what differs in it."""
    tables = [
        value
        if isinstance(value, dict)
        else {part.get("name") or f"{part.get('when')} {at + 1}": part for at, part in enumerate(value)}
        for value in values
    ]
    found, kind = [], rules.title_of(key).lower().removeprefix("added ").replace("ies", "y").removesuffix("s")
    for name in dict.fromkeys(name for table in tables for name in table):
        items = [table.get(name) for table in tables]
        if any(item != items[0] for item in items):
            title = name.replace("_", " ") if key == "dials" else f"{kind} {name}"
            found.append(Difference(title[:1].upper() + title[1:], _told_apart(items)))
    return found or [Difference(rules.title_of(key), [", ".join(table) for table in tables])]


def _told_apart(items: list[Any]) -> list[str]:
    if all(isinstance(item, dict) for item in items):
        keys = [
            key
            for key in dict.fromkeys(key for item in items for key in item)
            if any(i.get(key) != items[0].get(key) for i in items)
        ]
        columns = [_told_apart([item.get(key) for item in items]) for key in keys]
        return [
            "; ".join(f"{key} {text}" for key, text in zip(keys, texts, strict=True))
            for texts in zip(*columns, strict=True)
        ]
    if any(isinstance(item, dict) and ("when" in item or "name" in item) for item in items):
        return ["none" if item is None else item.get("text") or "yes" for item in items]
    if all(isinstance(item, str) for item in items):
        lines = [item.splitlines() for item in items]
        own = [[line.strip() for line in mine if any(line not in other for other in lines)] for mine in lines]
        return [shorten(" / ".join(mine), 160) or "without that" for mine in own]
    return [shorten(in_words(item), 160) for item in items]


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
        if new == "none" and title.startswith(_PARTS):
            parts.append(f"Without the {title[0].lower()}{title[1:]}")
        else:
            parts.append(_titled(title, f"without {old}" if new == "none" and ":" in old else value))
    return "; ".join(parts) or "No change"


def setting_in_words(rules: Ruleset, key: str) -> str:
    return _titled(rules.title_of(key), _value(rules, key, rules.settings()[key]))


def choice_in_words(choice: str) -> str:
    return choice.replace("_", " ")


def _titled(title: str, value: str) -> str:
    return title if value == "yes" else f"{title}: {value}"


def _value(rules: Ruleset, key: str, value: Any) -> str:
    is_choice = get_origin(type(rules).model_fields[key].annotation) is Literal
    return choice_in_words(value) if is_choice else in_words(value)


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return _pairs(value)
    if isinstance(value, list):
        if any(isinstance(item, dict) for item in value):
            return "; ".join(_record(item) if isinstance(item, dict) else in_words(item) for item in value)
        return ", ".join(map(in_words, value)) or "none"
    return "none" if value in (None, "") else str(value)


def _pairs(table: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}: {in_words(item)}" for key, item in table.items()) or "none"


def _record(record: Mapping[str, Any]) -> str:
    """Word a record, as in "build (cost gold: 5, gain points: 5)"."""
    (_, name), *rest = record.items()
    parts = ", ".join(f"{key} {in_words(item)}" for key, item in rest if item not in (None, {}))
    return f"{name} ({parts})" if parts else str(name)
