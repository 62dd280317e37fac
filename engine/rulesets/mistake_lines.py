"""The search for the line of a ruleset's text that a refusal is about."""

import re
from collections.abc import Iterator
from typing import Any

from engine.rulesets.toml_text import set_apart
from engine.rulesets.written_text import editable
from engine.words import fold
from schema.problems import Refusal, Refused

Path = tuple[str | int, ...]

_PART = re.compile(r"([A-Za-z]+),? (?:'([^']+)'|([0-9]+)[,:])")  # as in "The card 'Mint'" and "Cards, 2:"
_HEADING = re.compile(r"\s*\[\[?[^\[\],]+\]\]?\s*(#.*)?")
_PROBE = "\ue000probe"


def line_of(text: str, refusal: Refusal) -> int | None:
    """Return the line that a refusal is about, or None where nothing in the text is clearly meant."""
    try:
        document = editable(text, joins_lists=False)
    except Refused:
        found = re.search(r"\b[Ll]ine (\d+)", refusal.message)
        return int(found[1]) if found else None
    values = document.unwrap()
    fits = {path: _fit(refusal, values, path, value) for path, value in _leaves(values)}
    if not fits or not any((best := max(fits.values()))[:-1]):
        return None
    tied = [path for path, fit in fits.items() if fit == best]
    *parents, key = tied[-1] if re.search(r"\b[Tt]wo\b", refusal.message) else tied[0]
    holder: Any = document
    for step in parents:
        holder = holder[step]
    # tomlkit keeps the text to the letter but tells no positions, so the value is replaced and looked for.
    written = holder[key].as_string() if refusal.code and isinstance(holder[key], str) else ""
    holder[key] = _PROBE
    line = _as_typed(document.as_string().partition(_PROBE)[0].split("\n"), set_apart(text).split("\n"))
    blank_lines = re.match(r"['\"]*(\s*)", written)
    if blank_lines and "\n" in written:
        return line + blank_lines[1].count("\n") + (refusal.line or 1) - 1
    return line


def _as_typed(lines: list[str], typed: list[str]) -> int:
    """Return the number that the last of these lines has in the typed text.

    tomlkit gathers the tables of one name where the first stands, so a line is counted from its heading.
    """
    headings = [at for at, line in enumerate(lines) if _HEADING.fullmatch(line)]
    if not headings:
        return len(lines)
    heading = lines[headings[-1]]
    starts = [at for at, line in enumerate(typed) if line == heading]
    nth = lines.count(heading)
    return starts[nth - 1] + len(lines) - headings[-1] if nth <= len(starts) else len(lines)


def _leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    children = (
        [*value.items()]
        if isinstance(value, dict)
        else [*enumerate(value)]
        if isinstance(value, list)
        else []
    )
    for key, child in children:
        yield from _leaves(child, (*path, key))
    if path and not children:
        yield path, value


def _fit(refusal: Refusal, values: dict[str, Any], path: Path, value: Any) -> tuple[int, ...]:
    """Score how well a value answers to a refusal. The weightiest sign is first, and the last breaks ties."""
    opening = refusal.message.partition(". ")[0]
    part = _PART.search(opening)
    is_in_the_part = bool(part and _is_in(part, values, path))
    rest = opening.replace(part[0], "", 1) if part and is_in_the_part else opening
    quoted, words = set(re.findall(r"'([^']+)'", rest)), set(re.findall(r"\w+", rest.partition(": ")[0]))
    is_a_name = path[-1] == "name" and not re.search(r"\b[Tt]wo\b", opening)
    return (
        is_in_the_part,
        bool(refusal.code) and str(value).split() == (refusal.code or "").split(),
        fold(str(path[0])) == fold(refusal.setting or "?"),
        path[-1] == "name" and not is_a_name and value in quoted,
        any(key in quoted for key in path),
        is_in_the_part and any(key in words for key in path[1:]),
        isinstance(value, str) and value in quoted and not is_a_name,
        isinstance(value, str) and value in quoted,
        len(path) if path[-1] in quoted else 0,
    )


def _is_in(part: re.Match[str], values: dict[str, Any], path: Path) -> bool:
    kind, name, number = part.groups()
    if len(path) < 2 or fold(kind)[:4] not in fold(str(path[0])):
        return False
    if number or isinstance(path[1], str):
        return path[1] == (int(number) - 1 if number else name)
    item = values[str(path[0])][path[1]]
    return isinstance(item, dict) and item.get("name") == name
