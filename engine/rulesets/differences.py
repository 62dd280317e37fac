"""How versions of one game differ, in words."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_origin

from schema.ruleset import Ruleset


class Difference(NamedTuple):
    title: str
    values: list[str]  # one for each ruleset


def differences(*versions: Ruleset) -> list[Difference]:
    all_settings = [rules.settings() | {"house_rules": rules.house_rules} for rules in versions]
    found = []
    for key in all_settings[0]:
        values: list[Any] = [settings.get(key) for settings in all_settings]
        if all(value == values[0] for value in values):
            continue
        if all(isinstance(value, dict) for value in values):
            values = _unshared(values)
        found.append(Difference(versions[0].title_of(key), [_value(versions[0], key, v) for v in values]))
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
        if value and isinstance(value[0], dict):
            return "; ".join(map(_record, value))
        return ", ".join(map(in_words, value)) or "none"
    return "none" if value in (None, "") else str(value)


def _pairs(table: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}: {in_words(item)}" for key, item in table.items()) or "none"


def _record(record: Mapping[str, Any]) -> str:
    """build (cost gold: 5, gain points: 5)"""
    (_, name), *rest = record.items()
    parts = ", ".join(f"{key} {in_words(item)}" for key, item in rest if item not in (None, {}))
    return f"{name} ({parts})" if parts else str(name)
