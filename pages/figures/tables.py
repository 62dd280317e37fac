"""Tables as HTML. Every cell is escaped here, so users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from engine.measures.metrics import FIGURES


class Cell(NamedTuple):
    text: str
    small: str = ""
    link: str = ""


def html_table(header: Sequence[str | Cell], rows: Iterable[Sequence[str | Cell]]) -> str:
    def draw(cell: str | Cell, tag: str) -> str:
        text, small, link = cell if isinstance(cell, Cell) else Cell(cell)
        content = f'<a href="{escape(link)}" target="_self">{escape(text)}</a>' if link else escape(text)
        return f"<{tag}>{content}{f'<small>{escape(small)}</small>' if small else ''}</{tag}>"

    head = f"<thead><tr>{''.join(draw(cell, 'th') for cell in header)}</tr></thead>" if header else ""
    body = "".join(
        f"<tr>{draw(first, 'th')}{''.join(draw(cell, 'td') for cell in rest)}</tr>" for first, *rest in rows
    )
    return f'<div class="sheet"><table>{head}<tbody>{body}</tbody></table></div>'


def replay_link(session_id: str, step: int) -> str:
    return f"/replay?{urlencode({'session': session_id, 'step': step})}"


def figure_name(key: str) -> Cell:
    return Cell(FIGURES[key].label, FIGURES[key].meaning)
