"""Tables of one session."""

from markupsafe import Markup

from engine.contract.actions import NOTE_TAGS
from engine.contract.state import WON
from engine.measures.course import notes_of
from engine.measures.metrics import TIMED, Measures, figures_of
from engine.measures.results import details_of_players, unsure_scores
from engine.replay import Replay
from engine.replay.step import Note, round_name
from pages.figures.tables import Cell, figure_name, html_table, replay_link
from schema.session import Details


def figures_table(replay: Replay, measures: Measures) -> Markup:
    return html_table(
        (),
        [
            (figure_name(key), figure.format(measures.figures[key]))
            for key, figure in figures_of(replay.game).items()
            if key not in TIMED or measures.figures[key] is not None
        ],
    )


def own_notes(replay: Replay) -> list[Note]:
    """Return the notes without the players' comments, which stand beside their ratings."""
    steps = (replay.steps[note.step].logged for note in replay.notes)
    return [
        note
        for note, logged in zip(notes_of(replay), steps, strict=True)
        if not (logged and logged.row.action == "rating")
    ]


def remarks_table(replay: Replay, session_id: str | None = None, most: int = 300) -> Markup:
    """List the findings, notes and entries that no longer apply, in the order of play, if there are any."""
    remarks = sorted(
        [
            *((f.step, f.round, "Finding", f.message) for f in replay.findings),
            *((n.step, n.round, NOTE_TAGS.get(n.tag, "Note"), n.text) for n in own_notes(replay)),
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
    return html_table((), rows + more) if rows else Markup()


def ratings_table(replay: Replay) -> Markup:
    rows = [
        (
            replay.players[seat],
            *(f"{mark} of 5" if mark else "not rated" for mark in (rating.fun, rating.late_fun)),
            rating.comment,
        )
        for seat, rating in sorted(replay.ratings.items())
    ]
    answers = [
        (replay.players[seat], Cell(answer, question))
        for (seat, _, question), answer in sorted(replay.feedback.items(), key=lambda pair: pair[0][0])
    ]
    tables = ((("Player", "Fun", "Late game", "Comment"), rows), (("Player", "Answer"), answers))
    return Markup().join(html_table(header, body) for header, body in tables if body)


def result_table(replay: Replay) -> Markup:
    """List each player's score, team and details. The result is empty if there is nothing but names."""
    final, game, result = replay.final, replay.game, replay.state.outcome
    facts = details_of_players(replay)
    unsure = unsure_scores(replay) if replay.state.round else []
    has_scores = bool(unsure) or any(score is not None for score in final.values())
    if not (has_scores or any(replay.teams) or any(facts) or len(replay.winners) > 1):
        return Markup()

    has_details = any(facts)

    def row(seat: int, name: str) -> list[str | Cell]:
        about = []
        if name in replay.winners:
            about.append(result if result == WON else "tied")
        if replay.state.out[seat] and game.referee.takes_newcomers:
            about.append("left")
        if replay.teams[seat]:
            about.append(f"team {replay.teams[seat]}")
        cells: list[str | Cell] = [Cell(name, ", ".join(about))]
        if has_scores:
            unknown = "unsure" if seat in unsure else "not recorded"
            cells.append(unknown if final[name] is None else str(final[name]))
        if has_details:
            cells.append("; ".join(f"{key}: {text}" for key, text in facts[seat].items()))
        return cells

    header = ["Player"]
    if has_scores:
        header.append(game.tracks[game.score_track].label)
    if has_details:
        header.append("Details")
    return html_table(header, [row(seat, name) for seat, name in enumerate(replay.players)])


def details_table(details: Details) -> Markup:
    return html_table((), [*details.facts.items()]) if details.facts else Markup()
