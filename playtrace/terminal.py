"""The terminal. Users' text stays text: no control code reaches it."""

import glob
import json
import os
import sys
from collections.abc import Iterator, Sequence

from engine.words import without_controls
from schema.problems import Refused

LONG_WAIT = 500  # games


def expanded(names: Sequence[str], *, several: bool = True) -> list[str]:
    """Expand *.csv and ~ in file names, which Windows leaves to the program."""
    found: list[str] = []
    for name in names:
        pattern = os.path.expanduser(name).replace("[", "[[]")
        matches = [] if os.path.lexists(name) else sorted(glob.glob(pattern))
        if len(matches) > 1 and not several:
            raise Refused(f"{name} fits {len(matches)} files, and this command takes one. Name it in full.")
        found += matches or [name]
    return found


def _one_line(text: str) -> str:
    return without_controls(text).replace("\n", " / ").replace("\t", " ")


def say(text: str = "") -> None:
    print(_one_line(text))


def warn(text: str) -> None:
    print(_one_line(text), file=sys.stderr)


def show_progress(done: int, games: int) -> None:
    """Draw a progress bar, if somebody is watching and there is enough to wait for."""
    if games >= LONG_WAIT and (done % 50 == 0 or done == games) and sys.stderr.isatty():
        bar = f"[{'#' * (30 * done // games):30}] {done:,} of {games:,} games"
        print(f"\r{bar}", end="\n" if done == games else "", file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    sys.stdout.writelines(_json_pieces(value, 0, {}))
    print()


def _json_pieces(value: object, depth: int, last: dict[int, str]) -> Iterator[str]:
    """Yield JSON as json.dumps indents it, but in pieces, encoding only once what a long list repeats."""
    margin = "\n" + "  " * depth
    if depth == 3 or not value or not isinstance(value, dict | list):
        text = last.get(id(value)) or json.dumps(value, indent=2, default=str).replace("\n", margin)
        if isinstance(value, dict) and value:
            last.clear()
            last[id(value)] = text
        yield text
        return
    opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for position, (key, item) in enumerate(items):
        name = f"{json.dumps(str(key))}: " if isinstance(value, dict) else ""
        yield f"{',' if position else opening}{margin}  {name}"
        yield from _json_pieces(item, depth + 1, last)
    yield margin + closing


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[_one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def share_with_interval(mean: float | None, low: float | None, high: float | None) -> str:
    if mean is None:
        return "none"
    return f"{mean:.0%}" if low == high else f"{mean:.0%} ({low:.0%} to {high:.0%})"
