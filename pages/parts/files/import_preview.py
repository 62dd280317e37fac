"""An uploaded file, before anything is stored: what was read, and the means to correct it."""

import hashlib
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import islice

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.rulesets import game_for
from engine.words import listing
from logs.formats.exporting import byline
from logs.formats.incoming import Found, found_in
from logs.formats.opening import IsABackup, Opened, open_data, title_of
from logs.formats.reading import Reading
from logs.formats.scores.played import Scores
from logs.formats.sheets.corrections import Corrections, text_in
from logs.formats.sheets.draft import IGNORED, Draft, cell_at
from logs.formats.sheets.play_sheet import ROW_COLUMNS, known_columns
from logs.formats.shorthand.drafts import TEXT, TextDraft
from logs.formats.text_kinds import Written
from logs.sessions.catalog import StoredCatalog
from pages.figures.session_tables import remarks_table
from pages.figures.tables import html_table
from pages.parts.address import link
from pages.parts.desk import desk
from pages.parts.files.answering import answers_given, ask, choose_encoding, forget_answers, given_for
from pages.parts.files.card_list import is_a_card_list, offer_it_to_rules
from pages.parts.files.score_preview import show_flags, show_games, why_no_games
from pages.parts.files.storing import show_changes, store_file
from pages.parts.files.uploads import Upload, hand_to
from pages.parts.files.words_preview import about_the_text, are_words, show_words
from pages.parts.forms import Form
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_PLAYERS
from schema.problems import Refused
from schema.ruleset import Ruleset

CORRECTED_AT_ONCE = 20
PREVIEWED_STEPS = 500
TABS_SHOWN, FILES_HELD = 4, 50


@dataclass
class _Held:
    """A file is opened once, and read again only when an answer or a correction changes."""

    opened: Opened
    encoding: str | None
    corrections: dict[str, Corrections] = field(default_factory=dict)
    asked: object = None
    found: list[Found] = field(default_factory=list)


def preview(upload: Upload, catalog: StoredCatalog, rules: Ruleset | None) -> None:
    # By its content, so that the same file dropped again finds what was typed for it.
    file_id = hashlib.sha256(upload.name.encode(errors="replace") + upload.data).hexdigest()[:16]
    try:
        answers = answers_given(file_id)
        held = _held(file_id, upload, answers.encoding)
        if isinstance(held.opened, Written):
            answers = answers.then(about_the_text(held.opened))
        made = {name: own for name, own in deepcopy(held.corrections).items() if own != Corrections()}
        if held.asked != (asked := (answers, rules, [*catalog], made)):
            held.found, held.asked = (
                found_in(held.opened, upload.name, catalog, rules, answers, held.corrections),
                asked,
            )
    except IsABackup:
        hand_to("backup", upload)
        st.info(plain(f"{upload.name} is a backup. It is waiting under Backup, to be restored."))
        link("files", "Go to Backup", view="backup")
        return
    except Refused as refused:
        show_refusals(refused)
        had_answers = bool(given_for(file_id))
        forget_answers(file_id)
        choose_encoding(file_id, upload.data)
        if had_answers:
            st.button("Read it without what I said", key=f"anew-{file_id}")
        return
    sheets = [each for each in held.found if isinstance(each, Scores)]
    with st.container(border=True):
        st.subheader(plain(upload.name), anchor=False)
        if is_a_card_list(held.opened, held.found):
            st.info(
                "This seems to be a list of cards, and not of games. Cards go into a version of the rules."
            )
            offer_it_to_rules(upload, file_id)
            if not (given_for(file_id) or st.toggle("It holds games", key=f"games-{file_id}")):
                return
        if question := next((each.question for each in held.found if each.question), None):
            ask(file_id, question)
        if sheets and sheets[0].blank:
            st.error(plain(why_no_games(sheets[0])))
        choose_encoding(file_id, upload.data)
        if isinstance(held.opened, Written) and are_words(held.found):
            shown = show_words(held.opened, held.found, catalog, has_rules=rules is not None)
            _offer_to_store(replace(held, found=shown), file_id, upload.name, rules)
            return
        if sheets:
            show_flags(file_id, sheets, title_of(upload.name), has_rules=rules is not None)
        for index, each in _worth_showing(held.found):
            if len(held.found) > 1:
                st.markdown(f"##### {plain(each.name)}", anchors=False)
            _show(file_id, each, held.corrections.setdefault(each.name, Corrections()), f"{file_id}-{index}")
        if len(held.found) > TABS_SHOWN:
            st.caption(f"{len(held.found) - TABS_SHOWN} more tabs are read in the same way.")
        _offer_to_store(held, file_id, upload.name, rules)


def _held(file_id: str, upload: Upload, encoding: str | None) -> _Held:
    files: dict[str, _Held] = st.session_state.setdefault("opened-files", {})
    if file_id not in files or files[file_id].encoding != encoding:
        files[file_id] = _Held(open_data(upload.data, upload.name, encoding), encoding)
        while len(files) > FILES_HELD:
            del files[next(iter(files))]
    return files[file_id]


def _worth_showing(found: list[Found]) -> list[tuple[int, Found]]:
    """Return the few tabs that are shown, with their positions. Those that are refused come first."""
    refused = [(at, each) for at, each in enumerate(found) if each.refusals]
    accepted = [(at, each) for at, each in enumerate(found) if not each.refusals]
    return [*refused, *accepted][:TABS_SHOWN]


def _offer_to_store(held: _Held, file_id: str, name: str, rules: Ruleset | None) -> None:
    games = sum(len(each.games) if isinstance(each, Scores) else 1 for each in held.found)
    label = "Store this session" if games <= 1 else f"Store these {games:,} sessions"
    is_read = not any(each.refusals or each.question for each in held.found)
    with st.container():
        plan = show_changes(file_id, held.found, name, rules) if is_read else None
    with st.container(horizontal=True, vertical_alignment="center"):
        must_wait = plan is None or plan.question is not None
        storing = st.button(label, type="primary", disabled=must_wait, key=f"store-{file_id}")
        if any(each.question for each in held.found) or (plan and plan.question):
            st.caption("Answer the question above first.", width="content")
        if given_for(file_id):
            st.button(
                "Start again",
                type="tertiary",
                key=f"again-{file_id}",
                on_click=forget_answers,
                args=(file_id,),
            )
        if any(made != Corrections() for made in held.corrections.values()):
            st.button(
                "Undo the corrections",
                type="tertiary",
                key=f"undo-{file_id}",
                on_click=held.corrections.clear,
            )
    with st.container():
        if storing and plan:
            try:
                store_file(file_id, plan.file, held.found)
            except Refused as refused:
                show_refusals(refused)


def _show(file_id: str, found: Found, corrections: Corrections, key: str) -> None:
    draft = found.draft
    if isinstance(found, Scores):
        show_games(file_id, found, key)
    else:
        if found.session and found.replay:
            st.text(f"{byline(found.session, found.replay)}\n{result_in_words(found.replay)}")
        for notice in found.notices:
            st.info(plain(notice))
    is_no_game = isinstance(found, Scores) and bool(found.blank)  # which is said at the top
    if isinstance(draft, TextDraft):
        _refusals(found, draft, corrections, key)
    elif draft:
        if not is_no_game:
            _refusals(found, draft, corrections, key)
        is_a_log = isinstance(found, Reading)
        title = "What was done with each column" if is_a_log else "If it is a log with a row for each action"
        with st.expander(title, key=f"{key}-columns"):
            if is_a_log:
                _columns(draft)
            _map_a_column(draft, corrections, key)
    elif found.refusals and not is_no_game:
        show_refusals(Refused(*found.refusals))
    if isinstance(found, Reading) and found.replay:
        if remarks := remarks_table(found.replay) if not found.refusals else "":
            st.html(remarks)
        with st.expander("The play log", key=f"{key}-log"):
            st.text("\n".join(step.sentence for step in found.replay.steps[:PREVIEWED_STEPS]))


def _refusals(reading: Found, draft: Draft, corrections: Corrections, key: str) -> None:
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
    is_text = isinstance(draft, TextDraft)
    placed = (r for r in reading.refusals if r not in general)
    fixable = [(r.row, TEXT if is_text else r.cell, r) for r in placed if r.row][:CORRECTED_AT_ONCE]
    if not fixable:
        return
    form, given = Form(f"{key}-fixes"), []
    for number, (line, cell, refusal) in enumerate(fixable):
        st.error(plain(str(refusal)))
        if (line, cell) in [(its_line, its_cell) for its_line, its_cell, _ in fixable[:number]]:
            continue
        with st.container(horizontal=True, vertical_alignment="bottom"):
            text = cell and form.text(
                f"{line}-{cell}",
                f"Line {line}" if is_text else f"Row {line}, {cell}",
                text_in(draft, line, cell),
                width=400 if is_text else 200,
            )
            given.append((line, cell, text or "", form.tick(f"{line}-{cell}-out", "Leave this row out")))
    if form.button("Apply the corrections"):
        for line, cell, text, leave_out in given:
            if leave_out:
                corrections.left_out.add(line)
            elif cell and text != text_in(draft, line, cell):
                corrections.correct(draft, line, cell, text)
        desk().redraw = True


def _columns(draft: Draft) -> None:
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


def _map_a_column(draft: Draft, corrections: Corrections, key: str) -> None:
    if not draft.written:
        return
    roles = (
        known_columns(game_for(draft.rules))
        if draft.rules and "action" in draft.keys
        else [*dict.fromkeys(["action", *ROW_COLUMNS, "value"])]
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
