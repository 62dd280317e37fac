"""Putting the log right: tracks as the table has them, and changes to earlier entries."""

from collections.abc import Callable

import streamlit as st

from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.replay.showing import Showing
from engine.replay.step import round_name
from logs.live.held import held_in, may_tell_a_secret
from logs.live.snapshot import Snapshot
from pages.figures.tables import Cell, html_table
from pages.parts.forms import Form, within
from pages.parts.record.saving import Screen
from schema.limits import MAX_NAME, MAX_ROUNDS, MAX_TEXT
from schema.problems import Refused
from schema.row import Number, Row
from schema.session import Entry

AMEND, INSERT, REMOVE, ADD = "Amend it", "Insert a missed one before it", "Remove it", "Add one at the end"
HISTORY_SHOWN = 200


def log_editor(screen: Screen) -> None:
    screen.show_outcome()
    replay = screen.snapshot.replay
    if stranded := sum(bool(step.refusals) for step in replay.steps):
        st.warning(
            f"Entries that no longer apply: {stranded}. "
            "They are marked in the list below, to amend or remove."
        )
    else:
        st.empty()
    screen.undo_buttons()
    entries, tracks = st.columns([3, 2], gap="medium")
    with entries:
        st.subheader("Change an entry", anchor=False)
        _change_entry(screen)
    with tracks:
        st.subheader("Set a track", anchor=False)
        if replay.players:
            _set_tracks(screen)
    with st.expander("History of changes"):
        st.html(_history(screen.snapshot))


def _change_entry(screen: Screen) -> None:
    replay, form = screen.snapshot.replay, screen.form("change")
    steps = {
        step.logged.key: (index, step.logged.row) for index, step in enumerate(replay.steps) if step.logged
    }

    showing = Showing.of(replay)
    secret = {
        key for key, (index, _) in steps.items() if showing.face_down and replay.steps[index].has_secret
    }
    secret |= {held.key for held in held_in(replay) if may_tell_a_secret(held.text, replay)}

    def describe(key: int) -> str:
        index, row = steps[key]
        step = replay.steps[index]
        state = ""
        if step.refusals:
            state = " (does not apply)"
        elif index in replay.flagged:
            state = " (finding)"
        if key in secret:
            row = row.model_copy(update={"note": ""})
        return (
            f"{index}. {round_name(step.round)}: {in_brief(row, replay.game, face_down=key in secret)}{state}"
        )

    target, start, round_number = None, None, replay.state.round
    if steps:
        # The entry in hand stays in hand while the table plays on.
        in_hand = form.shown("entry") if form.is_edited() or not screen.is_fresh else None
        first = in_hand if in_hand in steps else [*steps][-1]
        target = form.choice("entry", "Entry", [*reversed(steps)], first, describe)
        index, start = steps[target]
        step, finding = replay.steps[index], replay.flagged.get(index)
        st.text(f"{showing.sentence(step)}{f' Finding: {finding.message}' if finding else ''}")
    changes = [AMEND, INSERT, REMOVE, ADD] if steps else [ADD]
    change = form.choice("how", "What to do", changes, changes[0], widget=st.radio, horizontal=True)
    if change == REMOVE:
        if form.button("Remove this entry", f"remove-{target}", type="primary"):
            screen.save(form, lambda: [Entry(kind="remove", target=target)])
        return
    if (
        change == AMEND
        and target in secret
        and not st.toggle("Show its hidden cards, to amend it", key=form.key(f"show-{target}"))
    ):
        return
    if change != AMEND or start is None:
        round_number = step.round if change == INSERT else round_number
        start = Row(round=round_number or None, action=next(iter(replay.actions)))

    def entry(row: Row) -> Entry:
        if change == ADD:
            return Entry(row=row)
        if change == AMEND and row == start.model_copy(update={"line": None}):
            raise Refused("This entry is saved as it stands here. Change something first.")
        return Entry(kind="amend" if change == AMEND else "insert", target=target, row=row)

    with st.container(border=True):
        _row_form(screen, form, "end" if change == ADD else f"{target}-{change}", start, entry)


def _row_form(screen: Screen, form: Form, place: str, start: Row, entry: Callable[[Row], Entry]) -> None:
    replay = screen.snapshot.replay
    labels = {
        name: action.label
        for name, action in replay.actions.items()
        if name == start.action
        or not (action.by_program or (action.changes_the_table and not replay.game.referee.takes_newcomers))
    }
    first = start.action if start.action in labels else next(iter(labels))
    action = form.choice(f"{place}-action", "Action", [*labels], first, labels.__getitem__)
    with st.container(horizontal=True):
        round_number = form.number(f"{place}-round", "Round", start.round, width=150)
        players = {name: name for name in [*replay.players, *filter(None, [start.player])]}
        player = (
            form.text(f"{place}-name", "Player", start.player or "", max_chars=MAX_NAME, width=150)
            if action in ("seat", "join")
            else form.open_choice(f"{place}-player", "Player", players, start.player, width=150)
        )
        cells = {
            cell: form.text(
                f"{place}-cell-{cell}", label, start.cells.get(cell, ""), lines=cell == "details", width=150
            )
            for cell, label in replay.actions[action].cells.items()
        }
    if action == start.action == "rating":  # one of a second set stays so, until that is settled
        cells["value"] = start.cells.get("value", "")
    st.caption("Blank means not recorded. Fill a track only to say what the table had after this entry.")
    tracks = _track_inputs(form, place, replay, start.tracks)
    note = form.text(f"{place}-note", "Reason or note", start.note, max_chars=MAX_TEXT)

    def entries() -> list[Entry]:
        row = Row(
            round=None if round_number is None else within("Round", round_number, 0, MAX_ROUNDS),
            player=player or None,
            action=action,
            cells={cell: text for cell, text in cells.items() if text},
            tracks=tracks,
            note=note,
        )
        return [entry(row)]

    if form.button("Save the change", f"save-{place}", type="primary"):
        screen.save(form, entries)


def _track_inputs(form: Form, place: str, replay: Replay, start: dict[str, Number]) -> dict[str, Number]:
    with st.container(horizontal=True):
        given = {
            track.key: form.number(f"{place}-track-{index}", track.label, start.get(track.key), width=100)
            for index, track in enumerate((*replay.game.tracks, *replay.game.table_tracks))
        }
    return {key: value for key, value in given.items() if value is not None}


def _set_tracks(screen: Screen) -> None:
    replay, form = screen.snapshot.replay, screen.form("set")
    reasons = {
        "observe": "The table has it so (a finding, if the rules differ)",
        "adjust": "A house rule (no finding)",
    }
    unsure = replay.game.referee.unsure(replay.state)
    st.caption("As of the last entry, before the next player's turn begins.")
    st.html(
        html_table(
            ["", *(track.label for track in replay.game.tracks)],
            [
                (name, *(f"{value}?" if (seat, at) in unsure else str(value) for at, value in enumerate(row)))
                for seat, (name, row) in enumerate(zip(replay.players, replay.tracks(), strict=True))
            ],
        )
    )
    with st.container(border=True):
        player = form.choice("player", "Whose", replay.players, replay.players[0])
        tracks = _track_inputs(form, "to", replay, {})
        cells = {
            cell: text
            for cell, label in replay.game.notation.observed_cells.items()
            if (text := form.text(cell, label, width=150))
        }
        action = form.choice("why", "Why", [*reasons], "observe", reasons.__getitem__, widget=st.radio)
        note = form.text("note", "Note", max_chars=MAX_TEXT)
        pressed = form.button("Set the track")

    def entries() -> list[Entry]:
        if not tracks and not cells:
            raise Refused("No track is filled in. Give at least one.")
        if action == "adjust" and not note:
            raise Refused("Say in the note what the house rule is.")
        return [Entry(row=Row(player=player, action=action, cells=cells, tracks=tracks, note=note))]

    if pressed:
        screen.save(form, entries)


def _history(snapshot: Snapshot) -> str:
    in_force = set(snapshot.history.done)
    rows = []
    for seq in range(snapshot.seq, max(0, snapshot.seq - HISTORY_SHOWN), -1):
        entry = snapshot.session.entries[seq - 1]
        was = (
            f"first entered as {snapshot.describe(entry.target)}"
            if entry.kind == "amend" and entry.target and entry.target < seq
            else ""
        )
        undone = "undone" if seq not in in_force and entry.kind not in ("undo", "redo") else ""
        rows.append(
            (
                Cell(str(seq), f"{entry.at.astimezone():%Y-%m-%d %H:%M:%S}" if entry.at else ""),
                Cell(snapshot.describe(seq), undone or was),
            )
        )
    return html_table(("Entry", "Change"), rows)
