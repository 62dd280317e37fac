"""The sheet as it is written, with each column's role over it as a control."""

import streamlit as st

from logs.formats.questions import Answers
from logs.formats.scores.played import ColumnRole, Scores
from logs.formats.scores.roles import Role
from logs.formats.sheets.draft import Draft, cell_at
from pages.parts.files.answering import control, give, given_for
from pages.templates import render

ROWS_SHOWN, COLUMNS_SHOWN = 10, 60
_COLUMN_WIDTH = 160


def choose_header(file_id: str, scores: Scores) -> None:
    assert scores.draft
    st.number_input(
        "Row of the headings",
        0,
        len(scores.draft.table.rows),
        None,
        help="Write 0 if the sheet has none.",
        width=_COLUMN_WIDTH,
        **control(
            file_id, "header", given_for(file_id).get("header", scores.answers.header), forgets="roles"
        ),
    )


def show_roles(file_id: str, scores: Scores, key: str) -> None:
    assert scores.draft
    draft = scores.draft
    st.caption(
        "The sheet, with what each column is read as. "
        "For a role such as “score of Kit” that is not listed, type it."
    )
    with st.container(horizontal=True, wrap=False, gap=None):
        first = max(0, draft.header_index - 2)
        filled = (at for at, cells in enumerate(draft.table.rows[: first + ROWS_SHOWN]) if cells)
        lines = range(first, max(filled, default=-1) + 1)
        with st.container(width=36, gap="xsmall"):
            if scores.roles:
                st.space(40)
            st.html(_cells([str(at + 1) for at in lines], lines, draft, "row-numbers"))
        width = max([len(scores.roles), *(len(draft.table.rows[at]) for at in lines)])
        for column in range(min(width, COLUMNS_SHOWN)):
            with st.container(width=_COLUMN_WIDTH, gap="xsmall"):
                if scores.roles:
                    _choose_role(file_id, scores.roles, column, f"{key}-role-{column}")
                st.html(_cells([cell_at(draft.table.rows[at], column) for at in lines], lines, draft))
    if width > COLUMNS_SHOWN:
        st.caption(f"{width - COLUMNS_SHOWN:,} more columns are not shown.")
    if scores.blank and scores.roles:
        as_shown = Answers(roles=tuple((column.label, column.role) for column in scores.roles))
        st.button("Read it with these roles", key=f"{key}-so", on_click=give, args=(file_id, as_shown))


def _cells(texts: list[str], lines: range, draft: Draft, kind: str = "") -> str:
    cells = zip(lines, texts, strict=True)
    return render("parts/sheet_column", cells=cells, header_line=draft.header_index, kind=kind)


def _choose_role(file_id: str, roles: list[ColumnRole], at: int, key: str) -> None:
    if at >= len(roles):
        st.space(40)
        return
    label, heading, role = roles[at]
    of_seats = [f"score of {other.label}" for other in roles if other.role == Role.PLAYER]
    of_names = [f"score of {' '.join(heading.split())}"] if heading else []
    options = [Role.PLAYER, Role.SCORE, *of_names, *(of_seats if len(of_seats) > 1 else []), *Role, role]

    def answer() -> None:
        if st.session_state[key]:
            # People work from the left, so the roles that they have passed over must not be proposed anew.
            passed = ((column.label, column.role) for column in roles[:at])
            give(file_id, Answers(roles=(*passed, (label, st.session_state[key]))))

    st.session_state[key] = role
    st.selectbox(
        f"Role of column {at + 1}",
        [*dict.fromkeys(map(str, options))],
        key=key,
        on_change=answer,
        accept_new_options=True,
        label_visibility="collapsed",
        width=_COLUMN_WIDTH - 6,
    )
