"""A validator's complaints in people's words: what to write, not which check failed."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

_WHOLE, _NUMBER, _TEXT = "write a whole number", "write a number", "write text, in quotes"
_LIST, _TABLE = "write a list, in square brackets", "write names and values, as {{ name = value }}"
_FIXES = {
    "int": _WHOLE,
    "float": _NUMBER,
    "finite": _NUMBER,
    "bool": "write true or false",
    "string": _TEXT,
    "list": _LIST,
    "dict": _TABLE,
    "model": _TABLE,
    "date": "write a date, such as 2026-03-31",
    "datetime": "write a time, such as 2026-03-31T19:30:00Z",
    "timezone": "write a time with its zone, such as 2026-03-31T19:30:00Z",
    "missing": "fill this in",
    "extra_forbidden": "there is no such part, so remove it or correct its spelling",
    "greater_than_equal": "write {ge:,} or more",
    "less_than_equal": "write {le:,} or less",
    "literal_error": "choose {expected}",
    "string_too_short": "fill this in",
    "string_too_long": "write {max_length:,} characters at most",
    "string_pattern_mismatch": "use only letters, digits, - and _",
    "string_unicode": "remove the character that is not text",
    "too_short": "give at least {min_length}",
    "too_long": "give {max_length:,} at most",
}
_SHOWS_THE_INPUT = ("int", "float", "finite", "bool", "date", "datetime", "greater", "less", "literal")
MOST_PROBLEMS = 20


def problems_in(error: ValidationError) -> list[tuple[list[str], str]]:
    """Return each place with a problem, as its keys and its positions from 1, with what to do there."""
    found: dict[tuple[str, ...], str] = {}
    for problem in error.errors():
        # A union reports once for each of its members, under the member's name. The last is the widest.
        place = (
            part
            for part in problem["loc"]
            if not str(part).startswith(("constrained-", "[key]", "dict[", "function-"))
        )
        found[tuple(str(part + 1) if isinstance(part, int) else part for part in place)] = _fix(problem)
    return [(list(place), fix) for place, fix in found.items()][:MOST_PROBLEMS]


def in_one_line(error: ValidationError) -> str:
    """Word the problems for a form, where an input's own name is enough."""
    return " ".join(f"{''.join(place[-1:]).capitalize()}: {fix}." for place, fix in problems_in(error))


def _fix(problem: Mapping[str, Any]) -> str:
    kind, given = problem["type"], problem["input"]
    if kind == "value_error":
        return str(problem["ctx"]["error"]).rstrip(".")
    family = kind.partition("_")[0]
    bounds = {
        key: int(value) if isinstance(value, float) else value
        for key, value in problem.get("ctx", {}).items()
    }
    fix = (_FIXES.get(kind) or _FIXES.get(family, "this can't be used here, so correct it")).format(**bounds)
    if family not in _SHOWS_THE_INPUT or not isinstance(given, str | int | float) or given == "":
        return fix
    text = str(given)
    return f"{fix}, not '{text if len(text) <= 60 else f'{text[:57]}...'}'"
