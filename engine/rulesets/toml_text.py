"""TOML in and out, within bounds that keep its cost in proportion."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refused

DEEPEST, LONGEST_WORD = 20, 200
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


def parse_toml(text: str) -> dict[str, Any]:
    check_length(text)
    _check_shape(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refused(
            f"This is not valid TOML: {error}. "
            "Write one key = value on each line, with text in straight quotes."
        ) from None


def write_toml(values: Mapping[str, Any]) -> str:
    return _FRAGILE.sub(lambda match: f"\\u{ord(match[0]):04X}", tomli_w.dumps(values))


def check_length(text: str) -> None:
    if len(text) > MAX_RULESET_BYTES:
        raise Refused(f"A ruleset may have {MAX_RULESET_BYTES // 1024} kB at most. Shorten it.")


def _check_shape(text: str) -> None:
    """Before parsing, whose cost grows with the square of a key's parts."""
    bare = _STRINGS_AND_COMMENTS.sub(lambda match: "\n" * match[0].count("\n"), text)
    line, depth, dots = 1, 0, 0
    for token in _TOKENS.findall(bare):
        line += token == "\n"
        depth = max(0, depth + (token in ("[", "{")) - (token in ("]", "}")))
        dots = 0 if token in ("=", ",", "\n") else dots + (token == ".")
        if max(depth, dots) > DEEPEST:
            raise Refused(
                f"Line {line} is nested more than {DEEPEST} deep, by dots or brackets. "
                "No setting is, so flatten it."
            )
        if len(token) > LONGEST_WORD:
            raise Refused(f"Line {line} has a key or number of over {LONGEST_WORD} characters. Shorten it.")
