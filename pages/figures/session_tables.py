"""Tables of one session."""

from engine.contract.actions import NOTE_TAGS
from engine.contract.state import WON
from engine.measures.metrics import Measures, figures_of
from engine.measures.results import unsure_scores
from engine.replay import Replay
from engine.replay.step import round_name
from pages.figures.tables import Cell, figure_name, html_table, replay_link
from schema.session import Details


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
        (
            Cell(kind)
            if replay.has_only_notes
            else Cell(round_name(number), kind, replay_link(session_id, step) if session_id else ""),
            text,
        )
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
    answers = [
        (replay.players[seat], Cell(answer, question))
        for (seat, _, question), answer in sorted(replay.feedback.items(), key=lambda pair: pair[0][0])
    ]
    tables = ((("Player", "Fun", "Late game", "Comment"), rows), (("Player", "Answer"), answers))
    return "".join(html_table(header, body) for header, body in tables if body)


def result_table(replay: Replay) -> str:
    """Each player's score, team and details. Empty if there is nothing but names."""
    final, game, result = replay.final, replay.game, replay.state.result()
    unsure = unsure_scores(replay) if replay.state.round else []
    has_scores = bool(unsure) or any(score is not None for score in final.values())
    if not (has_scores or any(replay.teams) or any(replay.facts) or replay.winners[1:]):
        return ""

    def row(seat: int, name: str) -> list[str | Cell]:
        standing = (result if result == WON else "tied") * (name in replay.winners)
        about = [
            standing,
            "left" * (replay.state.out[seat] and game.takes_newcomers),
            replay.teams[seat] and f"team {replay.teams[seat]}",
        ]
        details = "; ".join(f"{key}: {text}" for key, text in replay.facts[seat].items())
        unknown = "unsure" if seat in unsure else "not recorded"
        score = unknown if final[name] is None else str(final[name])
        return [
            Cell(name, ", ".join(filter(None, about))),
            *[score] * has_scores,
            *[details] * any(replay.facts),
        ]

    header = [
        "Player",
        *[game.tracks[game.score_track].label if has_scores else ""] * has_scores,
        *["Details"] * any(replay.facts),
    ]
    return html_table(header, [row(seat, name) for seat, name in enumerate(replay.players)])


def details_table(details: Details) -> str:
    return html_table((), [*details.facts.items()]) if details.facts else ""
