"""Where are the headers? A sheet is one table, or several below each other."""

import re
from dataclasses import dataclass, field
from statistics import median

from logs.formats.scores.values import is_blank, looks_like_a_date, number_in, round_label
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person, says
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.table import HEADER_WITHIN, header_score

_KNOWN = (
    "round",
    "player",
    "players",
    "game",
    "match",
    "date",
    "score",
    "winner",
    "result",
    "rank",
    "team",
    "note",
)
_STATED = re.compile(r"([^\W\d_][^:]{0,24}):\s*(.*)")


@dataclass
class Block:
    header_line: int
    headings: list[str]
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # an empty one is a gap
    stated: dict[str, str] = field(default_factory=dict)  # above the header, as in "Date: 2026-03-01"


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _known_words(cells: list[str]) -> int:
    return len({cell for cell in cells if len(cell) < 30 and not cell.endswith(":") and says(cell, *_KNOWN)})


def _could_be_a_header(cells: list[str]) -> bool:
    """Words, or the numbers of rounds or the dates of games that run across."""
    filled = _filled(cells)
    if len(filled) < 2 or _is_statement(cells):
        return False
    numbers = [number for cell in filled if (number := number_in(cell)) is not None]
    dates = sum(map(looks_like_a_date, filled))
    counts_up = (
        len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)] and not is_a_first_name(cells[0])
    )
    return (counts_up or not numbers) and (not dates or (dates > 1 and not looks_like_a_date(cells[0])))


def _is_statement(cells: list[str]) -> bool:
    filled = _filled(cells)
    return (
        0 < len(filled) <= 6
        and filled[0].endswith(":")
        and not all(cell.endswith(":") for cell in filled[:2])
    )


def find_header(rows: list[list[str]]) -> int | None:
    start = rows[:HEADER_WITHIN]
    widths = sorted(len(filled) for cells in start if (filled := _filled(cells)))
    if not widths:
        return None
    usual = median(widths[len(widths) // 2 :])
    candidates = [
        at for at, cells in enumerate(start) if _could_be_a_header(cells) and len(_filled(cells)) >= usual / 2
    ]
    if not candidates:
        return next((at for at, cells in enumerate(start) if header_score(cells)), None)
    # Of several with no numbers between them, the others are titles, or rows of a diary.
    run = [candidates[0]]
    for at in candidates[1:4]:
        if any(
            len(_filled(cells)) >= usual / 2 for cells in start[run[-1] + 1 : at] if not _is_statement(cells)
        ):
            break
        run.append(at)
    return max(
        run,
        key=lambda at: (_known_words(start[at]) > 1, header_score(start[at]), len(_filled(start[at])), -at),
    )


def _with_owners(headings: list[str], above: list[str]) -> list[str]:
    """Under a row of names, the headings Bid, Score, Bid, Score become Kit Bid, Kit Score, and so on."""
    named = _filled(headings)
    if len(set(_filled(above))) < 2 or len(set(named)) == len(named) or _is_statement(above):
        return [
            heading or cell_at(above, at) * (len(set(_filled(above))) > 1)
            for at, heading in enumerate(headings)
        ]
    joined, owner = [], ""
    for at, heading in enumerate(headings):
        owner = cell_at(above, at) or owner
        joined.append(
            f"{owner} {heading}".strip() if named.count(heading) > 1 else heading or cell_at(above, at)
        )
    return joined


def _statements(rows: list[list[str]]) -> dict[str, str]:
    stated = {}
    for filled in map(_filled, rows):
        for at, cell in enumerate(filled):
            if match := _STATED.fullmatch(cell):
                stated[match[1].strip()] = match[2] or cell_at(filled, at + 1)
            elif len(filled) == 2 and not at and is_only(cell, "game", "date", "minutes", "winner"):
                stated[cell] = filled[1]
            elif len(filled) <= 2 and looks_like_a_date(cell):
                stated.setdefault("date", cell)
    return {name: value for name, value in stated.items() if value}


def _heads_a_block(cells: list[str], block: Block, follows_a_break: bool) -> bool:
    """The same header again, or one with other players' names."""
    if cells == block.headings:
        return True
    first, is_same = cell_at(block.headings, 0), False
    if first and person(cells[0]) == person(first):
        is_same = True
    elif (
        not follows_a_break
        or any(map(is_blank, _filled(cells)))
        or is_only(cells[0], "total", "winner", "rank")
    ) or (says(first, "round") and round_label(cells[0]) is not None):
        return False
    has_numbers = any(number_in(cell) is not None for _, row in block.rows[:5] for cell in row[1:])
    is_like_it = (
        is_same
        or (has_numbers and not _known_words(block.headings[1:]) and not cells[0] and not first)
        or (
            has_numbers
            and bool(cells[0])
            and not _known_words(block.headings[1:])
            and all(len(cell) < 25 for cell in cells)
        )
    )
    return is_like_it and _could_be_a_header(cells)


def blocks_of(rows: list[list[str]], header: int, headings: list[str]) -> list[Block]:
    """`headings` are the first block's, as the user has mapped them."""
    above = rows[header - 1] if header else []
    blocks = [Block(header + 1, _with_owners(headings, above), stated=_statements(rows[:header]))]
    follows_a_break = False
    for line, cells in enumerate(rows[header + 1 :], header + 2):
        block = blocks[-1]
        if len(cells) == 1 and cells[0].startswith("#"):
            continue
        if cells and (cells == rows[header] or _heads_a_block(cells, block, follows_a_break)):
            titles: list[list[str]] = []
            while block.rows and _is_title(block.rows[-1][1]):
                titles.append(block.rows.pop()[1])
            own = blocks[0].headings if cells == rows[header] else cells
            blocks.append(Block(line, own, stated=_statements(titles)))
        else:
            block.rows.append((line, cells))
        follows_a_break = _is_title(cells) or is_only(cells[0], "total")
    return [block for block in blocks if any(cells for _, cells in block.rows)] or blocks[:1]


def _is_title(cells: list[str]) -> bool:
    filled = _filled(cells)
    return (
        not filled
        or _is_statement(cells)
        or (len(filled) == 1 and len(cells) <= 2 and number_in(filled[0]) is None)
    )
