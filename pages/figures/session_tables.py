"""Tables of one session."""

from engine.actions import NOTE_TAGS
from engine.measures.metrics import Measures, figures_of
from engine.replay import Replay
from engine.replay.step import round_name
from pages.figures.tables import Cell, figure_name, html_table, replay_link


def figures_table(replay: Replay, measures: Measures) -> str:
    return html_table(
        (),
        [
            (figure_name(key), figure.format(measures.figures[key]))
            for key, figure in figures_of(replay.game).items()
        ],
    )


def remarks_table(replay: Replay, session_id: str | None = None, most: int = 300) -> str:
    """Findings, notes and entries that no longer apply, in the order of play. Empty if there are none."""
    remarks = sorted(
        [
            *((f.step, f.round, "Finding", f.message) for f in replay.findings),
            *((n.step, n.round, NOTE_TAGS.get(n.tag, "Note"), n.text) for n in replay.notes),
            *(
                (index, step.round, "Does not apply", r.message)
                for index, step in enumerate(replay.steps)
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


def ratings_table(replay: Replay) -> str:
    rows = [
        (
            replay.players[seat],
            *(f"{mark} of 5" if mark else "not rated" for mark in rating[:2]),
            rating.comment,
        )
        for seat, rating in sorted(replay.ratings.items())
    ]
    return html_table(("Player", "Fun", "Late game", "Comment"), rows) if rows else ""
