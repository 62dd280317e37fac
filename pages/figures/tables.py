"""Tables as HTML. Every cell is escaped here, so users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain, repeat
from typing import NamedTuple
from urllib.parse import urlencode

from engine.measures.metrics import FIGURES

FITS_A_PHONE = 3  # columns


class Cell(NamedTuple):
    text: str
    small: str = ""
    link: str = ""


def html_table(header: Sequence[str | Cell], rows: Iterable[Sequence[str | Cell]]) -> str:
    def draw(cell: str | Cell, tag: str, heading: str = "") -> str:
        text, small, link = _as_cell(cell)
        content = f'<a href="{escape(link)}" target="_self">{escape(text)}</a>' if link else escape(text)
        label = f' data-heading="{escape(heading)}"' if heading and (text or small) else ""
        return f"<{tag}{label}>{content}{f'<small>{escape(small)}</small>' if small else ''}</{tag}>"

    # On a phone a wide table stacks, and each cell then needs its own heading.
    is_wide = len(header) > FITS_A_PHONE
    headings = [" ".join(filter(None, _as_cell(cell)[:2])) for cell in header[1:]] * is_wide
    head = f"<thead><tr>{''.join(draw(cell, 'th') for cell in header)}</tr></thead>" if header else ""
    body = "".join(
        f"<tr>{draw(first, 'th')}{''.join(map(draw, rest, repeat('td'), chain(headings, repeat(''))))}</tr>"
        for first, *rest in rows
    )
    return f'<div class="sheet{" wide" * is_wide}"><table>{head}<tbody>{body}</tbody></table></div>'


def _as_cell(cell: str | Cell) -> Cell:
    return cell if isinstance(cell, Cell) else Cell(cell)


def replay_link(session_id: str, step: int) -> str:
    return f"/replay?{urlencode({'session': session_id, 'step': step})}"


def figure_name(key: str) -> Cell:
    return Cell(FIGURES[key].label, FIGURES[key].meaning)
