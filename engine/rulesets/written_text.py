"""Edits to a ruleset's text that change the values that differ and nothing else, so that comments stay."""

import re
from collections.abc import Mapping, MutableMapping, MutableSequence
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Table

from engine.rulesets.toml_text import CONTINUED, has_code, parse_toml, set_apart, write_toml, write_value
from engine.words import fold
from schema.problems import Refused

_OPENING = re.compile(r'(?:(?:#.*\n)+\n)?(?:(?:id|game|based_on|title) *= *"[^"\n]+".*\n)*')


def editable(text: str, *, joins_lists: bool = True) -> tomlkit.TOMLDocument:
    """Parse a ruleset's text for editing.

    A list that begins in brackets and goes on under [[headings]] is joined, to make valid TOML.
    """
    parse_toml(text)  # for its limits and its wording
    try:
        document = tomlkit.parse(set_apart(text))
        if not joins_lists:
            return document
        for key in [key.removesuffix(CONTINUED) for key in document if key.endswith(CONTINUED)]:
            for index, part in enumerate(document.pop(key).unwrap()):
                document[key + CONTINUED].insert(index, _as_a_table(part))
        return tomlkit.parse(document.as_string().replace(CONTINUED, ""))
    except TOMLKitError as error:
        raise Refused(f"This is not valid TOML: {error}.") from None


def rewritten(text: str, old: Mapping[str, Any], new: Mapping[str, Any], drops: set[str]) -> str:
    """Return a text that stands for the `old` values, perhaps with some left out, with the `new` ones."""
    document = editable(text)
    for key in [key for key in document if fold(key) in map(fold, drops)]:
        del document[key]
    # tomlkit would put a new setting between the first heading and the comment above it.
    written = set(map(fold, document))
    added = {key: value for key, value in new.items() if fold(key) not in written and not has_code(value)}
    _change_table(document, old, {key: value for key, value in new.items() if key not in added})
    lines = "".join(f"{key} = {write_value(key, value, is_inline=False)}\n" for key, value in added.items())
    text = document.as_string().lstrip("\n")
    opening = _OPENING.match(text)
    at = opening.end() if opening else 0
    return text[:at] + lines + text[at:]


def _change_table(table: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    spelt = {fold(key): key for key in table} | {key: key for key in table}
    for key in old.keys() - new.keys():
        table.pop(spelt.get(key, spelt.get(fold(key), key)), None)
    for key, value in new.items():
        written = spelt.get(key, spelt.get(fold(key), key))
        if written not in table or not _changed_in_place(table[written], old.get(key), value):
            table[written] = _item(key, value, table)


def _item(key: str, value: Any, table: object) -> Any:
    """Return a value as the editor would write it."""
    if isinstance(table, tomlkit.TOMLDocument):
        return tomlkit.parse(write_toml({key: value})).item(key)
    return tomlkit.value(write_value(key, value, is_inline=isinstance(table, InlineTable | Array)))


def _changed_in_place(written: Any, old: Any, new: Any) -> bool:
    if isinstance(written, MutableMapping) and isinstance(new, dict):
        _change_table(written, old if isinstance(old, dict) else {}, new)
        return True
    if _are_parts(written) and _are_parts(new) and _are_parts(old):
        _change_parts(written, old, new)
        return True
    return bool(old == new)


def _are_parts(value: Any) -> bool:
    is_a_list = isinstance(value, MutableSequence) and bool(value)
    return is_a_list and all(isinstance(part, Mapping) and "name" in part for part in value)


def _change_parts(written: MutableSequence[Any], old: list[Any], new: list[Any]) -> None:
    """Change a list of parts in place. Parts are matched by their names, and a renamed one by its place."""
    before, names = {part["name"]: part for part in old}, [part["name"] for part in new]
    if len(old) == len(new) == len(written):
        for part, one, other in zip(written, old, new, strict=True):
            if one["name"] not in names and other["name"] not in before:
                part["name"], before[other["name"]] = other["name"], one | {"name": other["name"]}
    for index in reversed(range(len(written))):
        if written[index]["name"] not in names:
            del written[index]
    order = [part["name"] for part in written]
    for index, part in enumerate(new):
        if part["name"] not in order[index:]:
            written.insert(
                index, _item("", part, written) if isinstance(written, Array) else _as_a_table(part)
            )
            order.insert(index, part["name"])
            continue
        if (at := order.index(part["name"], index)) != index:
            moved = written[at]
            del written[at]
            written.insert(index, moved)
            order.insert(index, order.pop(at))
        _change_table(written[index], before.get(part["name"], {}), part)


def _as_a_table(part: Mapping[str, Any]) -> Table:
    _change_table(table := tomlkit.table(), {}, part)
    return table.add(tomlkit.nl())
