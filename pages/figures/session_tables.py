"""Tables of one session."""

from engine.metrics import FIGURES, Measures
from engine.record import Record
from engine.step import round_name
from engine.table_talk import NOTE_TAGS
from pages.figures.tables import Cell, figure_name, html_table, replay_link


def figures_table(measures: Measures) -> str:
    return html_table(
        (), [(figure_name(key), figure.format(measures.figures[key])) for key, figure in FIGURES.items()]
    )


def remarks_table(record: Record, session_id: str | None = None, most: int = 300) -> str:
    """Findings, notes and entries that no longer apply, in the order of play. Empty if there are none."""
    remarks = sorted(
        [
            *((f.step, f.round, "Finding", f.message) for f in record.findings),
            *((n.step, n.round, NOTE_TAGS.get(n.tag, "Note"), n.text) for n in record.notes),
            *(
                (index, step.round, "Does not apply", r.message)
                for index, step in enumerate(record.steps)
                for r in step.refusals
            ),
        ]
    )
    rows = [
        (Cell(round_name(number), kind, replay_link(session_id, step) if session_id else ""), text)
        for step, number, kind, text in remarks[:most]
    ]
    more = (
        [(Cell("And more"), f"{len(remarks) - most} further ones are in the replay.")]
        if len(remarks) > most
        else []
    )
    return html_table((), rows + more) if rows else ""


def ratings_table(record: Record) -> str:
    rows = [
        (
            record.players[seat],
            *(f"{mark} of 5" if mark else "not rated" for mark in rating[:2]),
            rating.comment,
        )
        for seat, rating in sorted(record.ratings.items())
    ]
    return html_table(("Player", "Fun", "Late game", "Comment"), rows) if rows else ""
