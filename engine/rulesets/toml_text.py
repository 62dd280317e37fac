"""TOML in and out, within bounds that keep its cost in proportion."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refused

DEEPEST, LONGEST_WORD = 20, 200
CONTINUED = "--continued"
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\[^\n]|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_TOKENS = re.compile(r"[\[\]{}.=,\n]|[\w-]+")
# Legal in a TOML string, but a terminal would hide them and the reader mends them.
_FRAGILE = re.compile(r"[\t\x7f-\xa0\u2028-\u202e\u2066-\u2069]")


_UNFIT_AS_IT_IS = re.compile(rf"'''|[\x00-\x08\x0b-\x1f]|{_FRAGILE.pattern}")
_CODE = {"do", "only_if", "target", "then", "helpers"}


def parse_toml(text: str) -> dict[str, Any]:
    check_length(text)
    _check_shape(text)
    try:
        document = tomllib.loads(set_apart(text))
    except ValueError as error:
        raise Refused(
            f"This is not valid TOML: {error}. "
            "Write one key = value on each line, with text in straight quotes."
        ) from None
    for key in [key.removesuffix(CONTINUED) for key in document if key.endswith(CONTINUED)]:
        if isinstance(document.get(key), list):
            document[key] += document.pop(key + CONTINUED)
    return document


def set_apart(text: str) -> str:
    """Give [[actions]] that follow `actions = [...]` their own key.

    TOML forbids them, but people add them so.
    """
    before_any_heading = re.split(r"(?m)^[ \t]*\[+[A-Za-z_.]+\]", _bare(text))[0]
    for key in re.findall(r"(?m)^[ \t]*([a-z_]+)[ \t]*=[ \t]*\[", before_any_heading):
        text = re.sub(rf"(?m)^([ \t]*\[\[?){key}(?=[].])", rf"\g<1>{key}{CONTINUED}", text)
    return text


def write_toml(values: Mapping[str, Any]) -> str:
    """Write values as TOML, with rules as blocks of their own lines, as a designer would type them."""
    if not any(map(has_code, values.values())) and not values.get("helpers") and not values.get("strategies"):
        return _escaped(tomli_w.dumps(values))
    sections = {key: value for key, value in values.items() if has_code(value)}
    if values.get("strategies"):
        sections["strategies"] = values["strategies"]  # last, since they are no rules of the game
    text = _lines({key: value for key, value in values.items() if key not in sections})
    for key, value in sections.items():
        tables = (
            [(f"[{key}]", value)] if isinstance(value, dict) else [(f"[[{key}]]", part) for part in value]
        )
        text += "".join(
            f"\n{heading}\n{_lines(table, is_code=key == 'strategies')}" for heading, table in tables
        )
    return text


def write_value(key: str, value: Any, *, is_inline: bool) -> str:
    return _value(value, is_code=_is_a_rule(key, value), is_inline=is_inline)


def _is_a_rule(key: str, value: Any) -> bool:
    """Tell whether a value can be written as a block, which ends in a line break.

    A card's `then` is stored to the letter, so it must not gain one.
    """
    if key == "then" and isinstance(value, str) and "\n" in value:
        return value.endswith("\n")
    return key in _CODE


def _escaped(text: str) -> str:
    return _FRAGILE.sub(lambda match: f"\\u{ord(match[0]):04X}", text)


def has_code(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(part, dict) and part.keys() & _CODE for part in value)


def _lines(table: Mapping[str, Any], *, is_code: bool = False) -> str:
    return "".join(
        f"{_key(key)} = {_value(value, is_code=is_code or _is_a_rule(key, value))}\n"
        for key, value in table.items()
    )


def _key(key: str) -> str:
    return _escaped(tomli_w.dumps({key: 0})).removesuffix(" = 0\n")


def _value(value: Any, *, is_code: bool = False, is_inline: bool = False) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_value(item, is_inline=True)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [_value(item, is_inline=True) for item in value]
        is_short = is_inline or sum(map(len, items)) < 80
        return (
            f"[{', '.join(items)}]" if is_short else "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        )
    if isinstance(value, str) and is_code and not _UNFIT_AS_IT_IS.search(value):
        if "\n" in value:
            return "'''\n" + value.removesuffix("\n") + "\n'''"
        if '"' in value and "'" not in value:
            return f"'{value}'"
    return _escaped(tomli_w.dumps({"a": value})).removeprefix("a = ").removesuffix("\n")


def check_length(text: str) -> None:
    if len(text) > MAX_RULESET_BYTES:
        raise Refused(f"A ruleset may have {MAX_RULESET_BYTES // 1024} kB at most. Shorten it.")


def _bare(text: str) -> str:
    return _STRINGS_AND_COMMENTS.sub(lambda match: "\n" * match[0].count("\n"), text)


def _check_shape(text: str) -> None:
    """Refuse deep or long keys before parsing, whose cost grows with the square of a key's parts."""
    line, depth, dots = 1, 0, 0
    for token in _TOKENS.findall(_bare(text)):
        if token == "\n":
            line, dots = line + 1, 0
        elif token in ("=", ","):
            dots = 0
        elif token == ".":
            dots += 1
        elif token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth = max(0, depth - 1)
        if max(depth, dots) > DEEPEST:
            raise Refused(
                f"Line {line} is nested more than {DEEPEST} deep, by dots or brackets. "
                "No setting is, so flatten it."
            )
        if len(token) > LONGEST_WORD:
            raise Refused(f"Line {line} has a key or number of over {LONGEST_WORD} characters. Shorten it.")
