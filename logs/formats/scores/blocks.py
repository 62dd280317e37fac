"""Where are the headers? A sheet is one table, or several below or beside each other."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from logs.formats.scores.values import is_blank, looks_like_a_date, number_in, round_label
from logs.formats.scores.vocabulary import is_a_first_name, is_numbered, is_only, person, says, stem
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.table import HEADER_WITHIN, header_score

LONGEST_HEADING = 30
_HEADING_WORDS = (
    *("round", "player", "players", "game", "match", "date"),
    *("score", "winner", "result", "rank", "team", "note"),
)
_STATED = re.compile(r"([^\W\d_][^:]{0,24}):\s*(.*)")


@dataclass
class Block:
    header_line: int
    headings: list[str]
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # an empty one is a gap
    stated: dict[str, str] = field(default_factory=dict)  # above the header, as in "Date: 2026-03-01"

    @property
    def has_totals(self) -> bool:
        return any(
            is_only(next(filter(None, cells), ""), "total", "score", "final") for _, cells in self.rows
        )

    @property
    def longest_run(self) -> int:
        """The most rows that stand together with no gap between them."""
        runs = groupby(bool(cells) for _, cells in self.rows)
        return max((len([*run]) for is_filled, run in runs if is_filled), default=0)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _known_words(cells: list[str]) -> int:
    short = {cell for cell in cells if len(cell) < LONGEST_HEADING and not cell.endswith(":")}
    return sum(says(cell, *_HEADING_WORDS) for cell in short)


def _is_a_statement(cells: list[str]) -> bool:
    filled = _filled(cells)
    are_headings = all(cell.endswith(":") for cell in filled[:2])
    return 0 < len(filled) <= 6 and filled[0].endswith(":") and not are_headings


def _is_a_title(cells: list[str]) -> bool:
    filled = _filled(cells)
    is_a_lone_word = len(filled) == 1 and len(cells) <= 2 and number_in(filled[0]) is None
    return not filled or is_a_lone_word or _is_a_statement(cells)


def _announces_a_game(cells: list[str]) -> bool:
    """Tell whether a row only says Game 2 or the like, which parts two games as a blank row does."""
    if len(filled := _filled(cells)) != 1:
        return False
    return is_numbered(filled[0]) and is_only(stem(filled[0]), "game", "match")


def _could_be_a_header(cells: list[str]) -> bool:
    """Tell whether a row has only words, or the numbers of rounds or dates of games that run across."""
    filled = _filled(cells)
    if len(filled) < 2 or _is_a_statement(cells):
        return False
    dates = sum(map(looks_like_a_date, filled))
    # A spreadsheet makes a date of a heading such as 2/1.
    if (dates == 1 and _known_words(filled) <= 2) or (dates and looks_like_a_date(cells[0])):
        return False
    numbers = [number for cell in filled if (number := number_in(cell)) is not None]
    counts_up = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
    return not numbers or (counts_up and not is_a_first_name(cells[0])) or _known_words(filled) > 2


def _tells_of_each(cells: list[str], above: list[str]) -> bool:
    """Tell whether a row gives the team or the faction of each of the players named above it."""
    names, said = above[1:], [cell for cell in cells[1:] if not says(cell, "team")]
    is_under_names = len(set(_filled(names))) == len(names) >= len(cells) - 1
    is_labelled = bool(cells[0]) and not says(cells[0], "round", "date", "game", "match", "player")
    are_players = is_only(cells[0], "team") or any(map(is_a_first_name, names))
    return is_under_names and is_labelled and are_players and not _known_words(said)


def find_header(rows: list[list[str]]) -> int | None:
    start = rows[:HEADER_WITHIN]
    widths = sorted(len(filled) for cells in start if (filled := _filled(cells)))
    if not widths:
        return None
    least = median(widths[len(widths) // 2 :]) / 2
    wide = [
        at for at, cells in enumerate(start) if len(_filled(cells)) >= least and not _is_a_statement(cells)
    ]
    # Of several in a row, the others are titles, or the rows of a diary.
    runs = groupby(wide, key=lambda at: _could_be_a_header(start[at]))
    run = next(([*places][:4] for are_headers, places in runs if are_headers), None)
    if not run:
        return next((at for at, cells in enumerate(start) if header_score(cells)), None)
    run = [at for at in run if at == run[0] or not _tells_of_each(start[at], start[at - 1])]
    return max(
        run, key=lambda at: (_known_words(start[at]) > 1, header_score(start[at]), len(_filled(start[at])))
    )


def blocks_of(rows: list[list[str]], header: int) -> list[Block]:
    """Cut a sheet's rows into blocks. `header` counts from 0, and is -1 in a sheet that has none."""
    if header < 0:
        return [Block(0, [""] * max(map(len, rows), default=0), [*enumerate(rows, 1)])]
    above = rows[header - 1] if header else []
    blocks = [Block(header + 1, _with_owners(rows[header], above), stated=_statements(rows[:header]))]
    follows_a_break = False
    for line, cells in enumerate(rows[header + 1 :], header + 2):
        if len(cells) == 1 and cells[0].startswith("#"):
            continue
        if cells == rows[header] or (cells and _heads_a_block(cells, blocks[-1], follows_a_break)):
            headings = blocks[0].headings if cells == rows[header] else cells
            blocks.append(Block(line, headings, stated=_take_titles(blocks[-1])))
        else:
            blocks[-1].rows.append((line, [] if _announces_a_game(cells) else cells))
        follows_a_break = _is_a_title(cells) or is_only(cells[0], "total", "winner")
    filled = [block for block in blocks if any(cells for _, cells in block.rows)] or blocks[:1]
    return [each for block in filled for each in _side_by_side(block)]


def _with_owners(headings: list[str], above: list[str]) -> list[str]:
    """Give headings that come up again the name above them, or else the one before them.

    So Bid, Score, Bid, Score become Kit Bid, Kit Score and so on, and Kit, Total become Kit, Kit Total.
    """
    if is_only(cell_at(headings, 0), "player") and len(set(filter(is_a_first_name, headings))) > 1:
        return headings  # names that come up again are in the next game
    has_names_above = len(set(_filled(above))) > 1 and not _is_a_statement(above)
    uses = Counter(_filled(headings))
    names = above if has_names_above else [heading if uses[heading] == 1 else "" for heading in headings]
    joined, owners, owner = [], set(), ""
    for at, heading in enumerate(headings):
        owner = cell_at(names, at) or owner
        if uses[heading] > 1:
            owners.add(owner)
        joined.append(f"{owner} {heading}".strip() if uses[heading] > 1 else heading or cell_at(names, at))
    are_people = len(owners) > 1 and "" not in owners and any(map(is_a_first_name, owners))
    return joined if has_names_above or are_people else headings


def _take_titles(block: Block) -> dict[str, str]:
    """Take the titles from the foot of a block, since they belong to the next."""
    titles = []
    while block.rows and _is_a_title(block.rows[-1][1]):
        titles.append(block.rows.pop()[1])
    return _statements(titles)


def _statements(rows: list[list[str]]) -> dict[str, str]:
    stated = {}
    for filled in map(_filled, rows):
        if len(filled) == 2 and is_only(filled[0], "game", "date", "minutes", "winner"):
            stated[filled[0].rstrip(": ")] = filled[1]
        for at, cell in enumerate(filled):
            if match := _STATED.fullmatch(cell):
                name, value = match.groups()
                stated[name.strip()] = value or cell_at(filled, at + 1)
            elif len(filled) <= 2 and looks_like_a_date(cell):
                stated.setdefault("date", cell)
    return {name: value for name, value in stated.items() if value}


def _heads_a_block(cells: list[str], block: Block, follows_a_break: bool) -> bool:
    """Tell whether a row is the same header again, or one with other players' names."""
    if cells == block.headings:
        return True
    corner = cell_at(block.headings, 0)
    has_the_same_corner = bool(corner) and person(cells[0]) == person(corner)
    return (has_the_same_corner or (follows_a_break and _names_others(cells, block))) and _could_be_a_header(
        cells
    )


def _names_others(cells: list[str], block: Block) -> bool:
    """Tell whether a row has words where the block has numbers, and is no result or unplayed round."""
    corner = cell_at(block.headings, 0)
    is_a_round = says(corner, "round") and round_label(cells[0]) is not None
    if (
        is_a_round
        or is_only(cells[0], "total", "winner", "rank", "result", "team")
        or (corner and not cells[0])
    ):
        return False
    are_names = all(len(cell) < LONGEST_HEADING and not is_blank(cell) for cell in _filled(cells))
    has_numbers = any(number_in(cell) is not None for _, row in block.rows[:5] for cell in row[1:])
    return are_names and has_numbers and not _known_words(block.headings[1:])


def _side_by_side(block: Block) -> list[Block]:
    """Part a pad's games that stand side by side. The next begins where a name comes up again."""
    if not is_only(cell_at(block.headings, 0), "player"):
        return [block]
    games: list[dict[str, int]] = [{}]
    for at, name in enumerate(block.headings[1:], 1):
        if person(name) in games[-1]:
            games.append({})
        if name:
            games[-1][person(name)] = at
    if len(games) == 1 or not any(map(is_a_first_name, block.headings)):
        return [block]
    return [_only_columns(block, [0, *game.values()]) for game in games]


def _only_columns(block: Block, places: list[int]) -> Block:
    rows = [(line, [cell_at(cells, at) for at in places]) for line, cells in block.rows if cells]
    return Block(block.header_line, [block.headings[at] for at in places], rows, block.stated)
