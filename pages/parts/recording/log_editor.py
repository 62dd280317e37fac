"""Putting the log right: tracks as the table has them, and changes to earlier entries."""

from collections.abc import Callable

import streamlit as st

from engine.replay import Replay
from engine.step import Step, round_name
from logs.live import LiveSession
from logs.snapshot import Snapshot, in_brief
from pages.figures.tables import Cell, html_table
from pages.parts.recording.saving import saver, saves, show_outcome, undo_buttons
from pages.parts.text import plain
from schema.limits import MAX_ROUNDS, MAX_TEXT
from schema.problems import Refused
from schema.row import Number, Row
from schema.session import Entry

AMEND, INSERT, REMOVE, ADD = "Amend it", "Insert a missed one before it", "Remove it", "Add one at the end"
HISTORY_SHOWN = 200


def log_editor(live: LiveSession, snapshot: Snapshot) -> None:
    show_outcome()
    replay = snapshot.replay
    if stranded := sum(bool(step.refusals) for step in replay.steps):
        st.warning(
            f"Entries that no longer apply: {stranded}. "
            "They are marked in the list below, to amend or remove."
        )
    else:
        st.empty()
    undo_buttons(live, snapshot)
    entries, tracks = st.columns([3, 2], gap="medium")
    with entries:
        st.subheader("Change an entry", anchor=False)
        _change_entry(live, snapshot)
    with tracks:
        st.subheader("Set a track", anchor=False)
        if replay.players:
            _set_tracks(live, snapshot)
    with st.expander("History of changes"):
        st.html(_history(snapshot))


def _change_entry(live: LiveSession, snapshot: Snapshot) -> None:
    replay = snapshot.replay
    steps = {step.logged.key: (index, step) for index, step in enumerate(replay.steps) if step.logged}

    def describe(key: int) -> str:
        index, step = steps[key]
        state = " (does not apply)" if step.refusals else " (finding)" * (index in replay.flagged)
        return f"{index}. {round_name(step.round)}: {in_brief(step.logged.row) if step.logged else ''}{state}"

    target = st.selectbox("Entry", list(reversed(steps)), format_func=describe, key=f"entry-{saves()}")
    step: Step | None = None if target is None else steps[target][1]
    if step and target is not None:
        finding = replay.flagged.get(steps[target][0])
        st.text(f"{step.sentence}{f' Finding: {finding.message}' if finding else ''}")
    change = st.radio(
        "What to do",
        [AMEND, INSERT, REMOVE, ADD] if step else [ADD],
        horizontal=True,
        key=f"change-{saves()}",
    )
    if change == REMOVE:
        st.button(
            "Remove this entry",
            type="primary",
            on_click=saver(live, snapshot, "remove", lambda: [Entry(kind="remove", target=target)]),
        )
        return
    if change == AMEND and step and step.logged:
        start = step.logged.row
    else:
        round_number = step.round if step and change == INSERT else replay.state.round
        start = Row(round=round_number or None, action=next(iter(replay.actions)))

    def entry(row: Row) -> Entry:
        return (
            Entry(row=row)
            if change == ADD
            else Entry(kind="amend" if change == AMEND else "insert", target=target, row=row)
        )

    _row_form(live, snapshot, start, f"row-{saves()}-{target}-{change}", entry)


def _row_form(
    live: LiveSession, snapshot: Snapshot, start: Row, prefix: str, entry: Callable[[Row], Entry]
) -> None:
    replay, values = snapshot.replay, st.session_state
    actions = {
        name: action
        for name, action in replay.actions.items()
        if name not in ("switch", "suppose") or name == start.action
    }
    names = list(actions)
    name = st.selectbox(
        "Action",
        names,
        names.index(start.action) if start.action in names else 0,
        lambda key: actions[key].label,
        key=f"{prefix}-action",
    )
    prefix += name

    def entries() -> list[Entry]:
        cells = {
            cell: text for cell in actions[name].cells if (text := values[f"{prefix}-cell-{cell}"].strip())
        }
        player = (values[f"{prefix}-player"] or "").strip() or None
        return [
            entry(
                Row(
                    round=values[f"{prefix}-round"] or None,
                    player=player,
                    action=name,
                    cells=cells,
                    tracks=_tracks_given(replay, prefix),
                    note=values[f"{prefix}-note"].strip(),
                )
            )
        ]

    with st.form(prefix):
        with st.container(horizontal=True):
            st.number_input("Round", 0, MAX_ROUNDS, start.round, key=f"{prefix}-round", width=150)
            players = list(dict.fromkeys([*replay.players, *filter(None, [start.player])]))
            if name == "seat":
                st.text_input("Player", start.player or "", key=f"{prefix}-player", width=150)
            else:
                st.selectbox(
                    "Player",
                    players,
                    players.index(start.player) if start.player else None,
                    key=f"{prefix}-player",
                    width=150,
                )
            for cell, label in actions[name].cells.items():
                st.text_input(plain(label), start.cells.get(cell, ""), key=f"{prefix}-cell-{cell}", width=150)
        st.caption("Blank means not recorded. Fill a track only to say what the table had after this entry.")
        _track_inputs(replay, prefix, start.tracks)
        st.text_input("Reason or note", start.note, key=f"{prefix}-note", max_chars=MAX_TEXT)
        st.form_submit_button(
            "Save the change", type="primary", on_click=saver(live, snapshot, "change", entries)
        )


def _track_inputs(replay: Replay, prefix: str, start: dict[str, Number]) -> None:
    with st.container(horizontal=True):
        for index, track in enumerate(replay.game.tracks):
            value = start.get(track.key)
            st.number_input(
                plain(track.label),
                value=None if value is None else float(value),
                step=1.0,
                format="%g",
                key=f"{prefix}-track-{index}",
                width=100,
            )


def _tracks_given(replay: Replay, prefix: str) -> dict[str, Number]:
    given = {
        track.key: st.session_state[f"{prefix}-track-{index}"]
        for index, track in enumerate(replay.game.tracks)
    }
    return {
        key: int(value) if value == int(value) else value for key, value in given.items() if value is not None
    }


def _set_tracks(live: LiveSession, snapshot: Snapshot) -> None:
    replay, prefix, values = snapshot.replay, f"set-{saves()}", st.session_state
    reasons = {
        "observe": "The table has it so (a finding, if the rules differ)",
        "adjust": "A house rule (no finding)",
    }

    def entries() -> list[Entry]:
        action, note, tracks = (
            values[f"{prefix}-why"],
            values[f"{prefix}-note"].strip(),
            _tracks_given(replay, prefix),
        )
        if not tracks:
            raise Refused("No track is filled in. Give at least one.")
        if action == "adjust" and not note:
            raise Refused("Say in the note what the house rule is.")
        return [Entry(row=Row(player=values[f"{prefix}-player"], action=action, tracks=tracks, note=note))]

    st.caption("As of the last entry, before the next player's turn begins.")
    st.html(
        html_table(
            ["", *(track.label for track in replay.game.tracks)],
            [(name, *map(str, row)) for name, row in zip(replay.players, replay.tracks(), strict=True)],
        )
    )
    with st.form(prefix):
        st.selectbox("Whose", replay.players, key=f"{prefix}-player")
        _track_inputs(replay, prefix, {})
        st.radio("Why", list(reasons), format_func=reasons.__getitem__, key=f"{prefix}-why")
        st.text_input("Note", key=f"{prefix}-note", max_chars=MAX_TEXT)
        st.form_submit_button("Set the track", on_click=saver(live, snapshot, "set", entries))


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
