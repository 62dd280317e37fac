"""Tables of text, as HTML that fits a phone."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from engine.measures.metrics import FIGURES
from pages.templates import render

FITS_A_PHONE = 3  # columns


class Cell(NamedTuple):
    text: str
    small: str = ""
    link: str = ""


def html_table(header: Sequence[str | Cell], rows: Iterable[Sequence[str | Cell]]) -> Markup:
    head = [_as_cell(cell) for cell in header]
    # On a phone a wide table stacks, and each cell then needs its own heading.
    is_wide = len(head) > FITS_A_PHONE
    headings = [" ".join(filter(None, (cell.text, cell.small))) for cell in head[1:]] if is_wide else []
    body = (
        (_as_cell(first), zip(map(_as_cell, others), chain(headings, repeat("")), strict=False))
        for first, *others in rows
    )
    return render("figures/table", header=head, rows=body, is_wide=is_wide)


def _as_cell(cell: str | Cell) -> Cell:
    return cell if isinstance(cell, Cell) else Cell(cell)


def replay_link(session_id: str, step: int) -> str:
    return f"/replay?{urlencode({'session': session_id, 'step': step})}"


def figure_name(key: str) -> Cell:
    return Cell(FIGURES[key].label, FIGURES[key].meaning)
