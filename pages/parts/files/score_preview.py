"""A score sheet's games as they were read, with its flags as controls."""

import re
from collections.abc import Mapping, Sequence

import streamlit as st

from engine.contract.state import DRAWN, LOST, WON
from engine.words import count, listing, shorten
from logs.formats.scores.other_tables import HEADER_BY_FLAGS, ROLES_BY_FLAGS
from logs.formats.scores.played import UNFINISHED, Played, Scores
from logs.formats.scores.titles import how_it_was_read
from pages.figures.tables import Cell, html_table
from pages.parts.files.answering import control, given_for
from pages.parts.files.roles import choose_header, show_roles
from pages.parts.text import plain
from schema.limits import MAX_NAME

GAMES_SHOWN, PLAYERS_SHOWN = 8, 12
COLUMNS_THAT_FIT_BESIDE = 4
QUESTIONS: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "columns": ("The columns are", {"players": "Players", "tracks": "Things counted"}),
    "rows": ("The rows are", {"rounds": "Rounds", "games": "Whole games"}),
    "scores": ("A number is", {"running": "The total so far", "per-round": "That round's points"}),
    "lowest_wins": ("The winner has", {False: "The most", True: "The fewest"}),
    "slips": ("A name that is nearly another's is", {"mend": "A slip", "keep": "Another player"}),
    "zero": ("A 0 means", {"score": "A score", "absent": "Did not play"}),
}
_HEADER_BY_CONTROLS = (
    "Or give its number under “Row of the headings”. If there is none, write 0 there, "
    "and then choose what each column is."
)
_FLAG = re.compile(r"use --(\w+)(?:-wins)?(?: ([\w-]+))?")


def show_flags(file_id: str, sheets: Sequence[Scores], file_title: str, *, has_rules: bool) -> None:
    """Each control shows what was made of the sheet, until somebody says otherwise."""
    given, read = given_for(file_id), sheets[0].answers._asdict()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, (question, options) in QUESTIONS.items():
            value = given.get(name, read[name])
            if value is not None and not (name == "lowest_wins" and has_rules):
                st.segmented_control(
                    question,
                    [*options],
                    format_func=options.__getitem__,
                    required=True,
                    **control(file_id, name, value),
                )
        if sheets[0].draft:
            choose_header(file_id, sheets[0])
        titles = st.session_state.setdefault(f"titles-{file_id}", [])
        if "game" not in given:
            titles[:] = sorted({game.game for scores in sheets for game in scores.games if game.game})
        if len(titles) > 1:
            st.selectbox(
                "Game",
                titles,
                None,
                placeholder=f"All {len(titles):,}",
                width=220,
                **control(file_id, "game", given.get("game")),
            )
        else:
            hint = next(iter(titles), file_title)
            st.text_input(
                "Game",
                placeholder=hint,
                help="Single games with the same columns and no name are taken for plays of one game.",
                max_chars=MAX_NAME,
                width=220,
                **control(file_id, "game", given.get("game", "")),
            )


def show_games(file_id: str, scores: Scores, key: str) -> None:
    if scores.games and not scores.refusals:
        st.text(how_it_was_read(scores))
    asked = {doubt.as_notice() for doubt in scores.doubts}
    if notices := [notice for notice in scores.all_notices() if notice not in asked]:
        st.info("\n\n".join(plain(_FLAG.sub(_as_a_control, notice)) for notice in notices))
    is_narrow = scores.games and 0 < len(scores.roles) <= COLUMNS_THAT_FIT_BESIDE
    games, sheet = st.columns([2, 3], gap="medium") if is_narrow else (st.container(), st.container())
    if scores.games:
        shown = scores.games[:GAMES_SHOWN]
        games.caption(
            f"As it was read: the first {len(shown)}" if scores.games[GAMES_SHOWN:] else "As it was read"
        )
        rows = [_row(scores, game, number) for number, game in enumerate(shown, 1)]
        games.html(html_table(("Game", "Final scores", "Result"), rows))
    if scores.draft:
        with sheet:
            show_roles(file_id, scores, key)


def why_no_games(scores: Scores) -> str:
    return scores.blank.replace(HEADER_BY_FLAGS, _HEADER_BY_CONTROLS).replace(ROLES_BY_FLAGS, " below")


def _as_a_control(flag: re.Match[str]) -> str:
    name, value = flag.groups()
    _, options = QUESTIONS.get(name, QUESTIONS["lowest_wins"])
    return f"choose “{options.get(value, options.get(True))}” above"


def _row(scores: Scores, game: Played, number: int) -> list[str | Cell]:
    finals = game.finals(scores.lead)
    about = [
        str(game.date or ""),
        game.rounds and count(game.rounds, "round"),
        game.minutes and f"{game.minutes} minutes",
    ]
    players = [f"{seat.name} {finals.get(seat.name, '')}".strip() for seat in game.seats[:PLAYERS_SHOWN]]
    more = f"and {len(game.seats) - PLAYERS_SHOWN} more" if len(game.seats) > PLAYERS_SHOWN else ""
    winners = shorten(listing(seat.name for seat in game.winners), 100)
    result = {WON: f"{winners} won", DRAWN: f"{winners} tied", LOST: "All lost", UNFINISHED: "Unfinished"}
    return [
        Cell(f"{number}. {game.game}".strip(". "), ", ".join(str(part) for part in about if part)),
        Cell(", ".join(players), more),
        result.get(game.outcome, "Not known"),
    ]
