"""Printing. Users' text stays text: no control code reaches the terminal."""

import json
import sys
from collections.abc import Sequence

from engine.words import without_controls


def _one_line(text: str) -> str:
    return without_controls(text).replace("\n", " / ").replace("\t", " ")


def say(text: str = "") -> None:
    print(_one_line(text))


def warn(text: str) -> None:
    print(_one_line(text), file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=str))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[_one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
