"""Saving from a form, and telling what came of it."""

import time
from collections.abc import Callable, Sequence

import streamlit as st
from pydantic import ValidationError

from engine.step import round_name
from logs.entry_checks import RuleBreak
from logs.live import LiveSession
from logs.snapshot import Snapshot
from pages.parts.text import plain
from schema.problems import Refused
from schema.session import Entry

DOUBLE_TAP_SECONDS = 0.4


def saver(
    live: LiveSession,
    snapshot: Snapshot,
    control: str,
    make: Callable[[], Sequence[Entry]],
    anyway: Callable[[], bool] = lambda: True,
) -> Callable[[], None]:
    """A button's callback. It holds what the screen showed, so a stale form is refused."""

    def save() -> None:
        last_control, last_time = st.session_state.get("last_save", ("", 0.0))
        if control == last_control and time.monotonic() - last_time < DOUBLE_TAP_SECONDS:
            return
        pressed = time.monotonic()
        try:
            after = live.submit(make(), snapshot.seq, anyway=anyway())
        except RuleBreak as problem:
            tell("warning", f'Not saved. {problem.reasons} Correct it, or tick "The table did it anyway".')
        except Refused as problem:
            tell("error", problem.reasons)
        except ValidationError:
            tell("error", "A value is too long or too large. Correct it and save again.")
        else:
            st.session_state["last_save"] = control, pressed
            st.session_state["saves"] = saves() + 1
            trouble = _trouble(after) - _trouble(snapshot)
            warning = f" Check what follows: {' '.join(sorted(trouble)[:3])}" if trouble else ""
            tell("warning" if trouble else "success", f"Saved: {after.describe(after.seq)}.{warning}")

    return save


def saves() -> int:
    """Part of a form's keys: its own save clears it, and another device's does not."""
    return int(st.session_state.get("saves", 0))


def _trouble(snapshot: Snapshot) -> set[str]:
    steps, findings = snapshot.replay.steps, snapshot.replay.findings
    return {f"{round_name(f.round)}: {f.message}" for f in findings} | {
        step.sentence for step in steps if step.refusals
    }


def tell(kind: str, message: str) -> None:
    st.session_state["outcome"] = kind, message


def show_outcome() -> None:
    # Always one element, so that the form below keeps its place and what was typed in it.
    slot = st.empty()
    if outcome := st.session_state.pop("outcome", None):
        getattr(slot, outcome[0])(plain(outcome[1]))
        # On a phone the button that was pressed is a long way below that message.
        st.toast(plain(outcome[1]), duration="short" if outcome[0] == "success" else "long")


@st.fragment(run_every=1)
def follow_other_devices(live: LiveSession, seq: int) -> None:
    try:
        now = live.current()
    except Refused:
        return  # saving will say what is wrong
    if now.seq != seq:
        tell(
            "info",
            f"Another device entered: {now.describe(now.seq)}. "
            "Anything that you had not saved here was not stored.",
        )
        st.rerun()


def undo_buttons(live: LiveSession, snapshot: Snapshot) -> None:
    history = snapshot.history
    with st.container(horizontal=True):
        if snapshot.can_undo():
            st.button(
                plain(f"Undo {snapshot.describe(history.done[-1])}"),
                key="undo",
                on_click=saver(live, snapshot, "undo", lambda: [Entry(kind="undo")]),
            )
        if history.undone:
            st.button(
                plain(f"Redo {snapshot.describe(history.undone[-1])}"),
                key="redo",
                on_click=saver(live, snapshot, "redo", lambda: [Entry(kind="redo")]),
            )
