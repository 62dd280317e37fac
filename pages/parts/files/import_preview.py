"""An uploaded file, before anything is stored: what was read, and the means to correct it."""

import hashlib
from itertools import islice

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.rulesets import game_for
from engine.words import listing
from logs.formats.exporting import byline
from logs.formats.reading import IsABackup, read_data
from logs.formats.readings import Reading
from logs.formats.sheets.corrections import Corrections, text_in
from logs.formats.sheets.draft import IGNORED, Draft, cell_at
from logs.formats.sheets.play_sheet import ROW_COLUMNS, known_columns
from logs.sessions.catalog import StoredCatalog
from logs.transfer.importing import accepted, import_sessions
from pages.figures.session_tables import remarks_table
from pages.figures.tables import html_table
from pages.parts.address import database, link
from pages.parts.desk import desk
from pages.parts.files.uploads import Upload, hand_to
from pages.parts.forms import Form
from pages.parts.text import plain, refusals_shown, show_refusals
from schema.limits import MAX_PLAYERS
from schema.problems import Refused
from schema.ruleset import Ruleset

CORRECTED_AT_ONCE = 20
PREVIEWED_STEPS = 500
_FATES = {
    "added": "Stored.",
    "known": "This session was stored already.",
    "extended": "This session was stored already, and is now brought up to date.",
    "copied": "Stored as a copy, beside a version of it that went another way.",
}


def preview(upload: Upload, catalog: StoredCatalog, rules: Ruleset | None) -> None:
    # By its content, so that the same file dropped again finds what was typed for it.
    file_id = hashlib.sha256(upload.name.encode(errors="replace") + upload.data).hexdigest()[:16]
    corrections: dict[str, Corrections] = st.session_state.setdefault(f"corrections-{file_id}", {})
    try:
        readings = read_data(upload.data, upload.name, catalog, rules, corrections)
    except IsABackup:
        hand_to("backup", upload)
        st.info(plain(f"{upload.name} is a backup. It is waiting under Backup, to be restored."))
        link("files", "Go to Backup", view="backup")
        return
    except Refused as refused:
        show_refusals(refused)
        return
    for index, reading in enumerate(readings):
        with st.container(border=True):
            _show(reading, corrections.setdefault(reading.name, Corrections()), f"{file_id}-{index}")
    ready = not any(reading.refusals for reading in readings)
    label = "Store this session" if len(readings) == 1 else f"Store these {len(readings)} sessions"
    with st.container(horizontal=True):
        storing = st.button(label, type="primary", disabled=not ready, key=f"store-{file_id}")
        if any(made != Corrections() for made in corrections.values()):
            st.button(
                "Undo the corrections", type="tertiary", key=f"undo-{file_id}", on_click=corrections.clear
            )
    if storing:
        with refusals_shown():
            _store(readings)


def _store(readings: list[Reading]) -> None:
    report = import_sessions(database(), [accepted(reading) for reading in readings])
    for notice in report.notices:
        st.info(plain(notice))
    for stored in report.stored:
        st.success(_FATES[stored.fate])
        with st.container(horizontal=True):
            link("dashboard", "Open its dashboard", session=stored.id)
            link("replay", "Open its replay", session=stored.id)


def _show(reading: Reading, corrections: Corrections, key: str) -> None:
    st.subheader(plain(reading.name), anchor=False)
    session, replay, draft = reading.session, reading.replay, reading.draft
    if session and replay:
        st.text(f"{byline(session, replay)}\n{result_in_words(replay)}")
    for notice in reading.notices:
        st.info(plain(notice))
    if draft:
        _refusals(reading, draft, corrections, key)
        with st.expander(
            "What was done with each column", expanded="action" not in draft.keys, key=f"{key}-columns"
        ):
            _columns(draft, corrections, key)
    if replay:
        if remarks := remarks_table(replay) if not reading.refusals else "":
            st.html(remarks)
        with st.expander("The play log", key=f"{key}-log"):
            st.text("\n".join(step.sentence for step in replay.steps[:PREVIEWED_STEPS]))


def _refusals(reading: Reading, draft: Draft, corrections: Corrections, key: str) -> None:
    if general := [
        refusal
        for refusal in reading.refusals
        if refusal.row is None or refusal.row <= draft.header_index + 1
    ]:
        show_refusals(Refused(*general))
    if draft.unseated and st.button(
        plain(f"Seat {listing(draft.unseated[:MAX_PLAYERS])}, in that order"), key=f"{key}-seat"
    ):
        corrections.seat_everybody = True
        st.rerun()
    fixable = [(r.row, r.cell, r) for r in reading.refusals if r.row and r not in general][:CORRECTED_AT_ONCE]
    if not fixable:
        return
    form, given = Form(f"{key}-fixes"), []
    for number, (line, cell, refusal) in enumerate(fixable):
        st.error(plain(str(refusal)))
        if any(earlier[:2] == (line, cell) for earlier in fixable[:number]):
            continue
        with st.container(horizontal=True, vertical_alignment="bottom"):
            text = cell and form.text(
                f"{line}-{cell}", f"Row {line}, {cell}", text_in(draft, line, cell), width=200
            )
            given.append((line, cell, text or "", form.tick(f"{line}-{cell}-out", "Leave this row out")))
    if form.button("Apply the corrections"):
        for line, cell, text, leave_out in given:
            if leave_out:
                corrections.left_out.add(line)
            elif cell and text != text_in(draft, line, cell):
                corrections.correct(draft, line, cell, text)
        desk().redraw = True


def _columns(draft: Draft, corrections: Corrections, key: str) -> None:
    first_rows = [cells for _, cells in islice(draft.lines(), 30)]
    st.html(
        html_table(
            ("Column", "Read as", "For example"),
            [
                (
                    heading or f"Column {index + 1}",
                    draft.uses.get(index, "not read"),
                    ", ".join([*filter(None, (cell_at(cells, index)[:30] for cells in first_rows))][:3]),
                )
                for index, heading in enumerate(draft.written)
            ],
        )
    )
    if not draft.written:
        return
    roles = (
        known_columns(game_for(draft.rules))
        if draft.rules and "action" in draft.keys
        else [*ROW_COLUMNS, "value", "date"]
    )
    form = Form(f"{key}-mapping")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        headings = [heading or f"Column {index + 1}" for index, heading in enumerate(draft.written)]
        index = form.choice(
            "column", "Read the column", range(len(headings)), 0, headings.__getitem__, width=200
        )
        role = form.choice("role", "As", [*roles, IGNORED], roles[0], accept_new_options=True, width=200)
        if form.button("Map the column") and role:
            corrections.columns[index] = role
            desk().redraw = True
