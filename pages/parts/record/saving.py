"""Saving from a form, and telling what came of it."""

import math
import time
from collections.abc import Callable, Sequence

import streamlit as st
from pydantic import ValidationError

from engine.replay.showing import Showing
from engine.replay.step import round_name
from logs.live import LiveSession
from logs.live.entry_checks import RuleBreak
from logs.live.gestures import as_one_gesture
from logs.live.snapshot import Snapshot
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.text import plain
from schema.problems import Refused
from schema.session import Details, Entry, new_id
from schema.wording import in_one_line

DOUBLE_TAP_SECONDS, SLOW_DOUBLE_TAP_SECONDS = 0.4, 2


class Screen:
    """A screen is one run of a view that saves entries.

    It knows how much of the log the run before showed.
    """

    def __init__(self, live: LiveSession) -> None:
        self.live, self.snapshot, self._desk = live, live.current(), desk()
        self._visit = self._desk.visit
        self._seen: int = self._visit.get("seen", self.snapshot.seq)
        self._visit["seen"] = self.snapshot.seq
        # On arriving, and after a save here. Otherwise somebody may be in the middle of typing.
        self.is_fresh: bool = self._visit.pop("saved", False) or (
            self._desk.just_arrived and self._desk.has_run
        )
        # A change to the past has a notice of its own, which the browser keeps until it has been seen.
        if self._seen < self.snapshot.seq and self.snapshot.session.entries[-1].kind == "add":
            news = self.snapshot.describe(*self.snapshot.to_undo or [self.snapshot.seq])
            self.tell(
                "info", f'Another device entered "{news}". Nothing that you have begun here is saved yet.'
            )

    def form(self, name: str) -> Form:
        return Form(f"{self.live.id}-{name}")

    def save(self, form: Form, make: Callable[[], Sequence[Entry]], *, anyway: bool = True) -> None:
        """A form that is refused keeps what it holds."""
        if self._seconds_since_saving(form) < DOUBLE_TAP_SECONDS:
            return
        self._desk.gestures.append(gesture := new_id())
        try:
            after = self.live.submit(as_one_gesture(gesture, make()), self._seen, anyway=anyway)
        except RuleBreak as problem:
            self.tell(
                "warning", f'Not saved. {problem.reasons} Correct it, or tick "The table did it anyway".'
            )
        except Refused as problem:
            # On a slow link a second tap comes later, and finds the form that the first has emptied.
            if form.is_edited() or self._seconds_since_saving(form) > SLOW_DOUBLE_TAP_SECONDS:
                self.tell("error", problem.reasons)
        except ValidationError as error:
            self.tell("error", f"Not saved. {in_one_line(error)}")
        else:
            self._visit |= {"seen": after.seq, "saved": True, "last_save": (form.name, time.monotonic())}
            form.clear()
            trouble = _trouble(after) - _trouble(self.snapshot)
            warning = f" Check what follows: {' '.join(sorted(trouble)[:3])}" if trouble else ""
            saved = after.describe(*range(self.snapshot.seq + 1, after.seq + 1))
            self.tell("warning" if trouble else "success", f"Saved: {saved.rstrip('.')}.{warning}")

    def _seconds_since_saving(self, form: Form) -> float:
        name, at = self._visit.get("last_save", ("", 0.0))
        return float(time.monotonic() - at) if name == form.name else math.inf

    def tell(self, kind: str, message: str) -> None:
        self._visit |= {"outcome": (kind, message), "toasted": False}
        self._desk.redraw = True

    def show_outcome(self) -> None:
        """Show how the last save went. That stays until the next, as a button that moved would miss a tap."""
        slot = st.empty()
        if outcome := self._visit.get("outcome"):
            kind, message = outcome
            getattr(slot, kind)(plain(message))
            if not self._visit["toasted"]:  # on a phone the button is a long way below the message
                self._visit["toasted"] = True
                st.toast(plain(message), duration="short" if kind in ("success", "info") else "long")

    def follow_other_devices(self) -> None:
        if not self._desk.redraw:
            _follow(self.live, self.snapshot.seq, self.snapshot.session.details)

    def undo_buttons(self) -> None:
        snapshot, form = self.snapshot, self.form("undo")
        done, undone = snapshot.to_undo, snapshot.to_redo
        with st.container(horizontal=True):
            # With the entry in its key, a button that a slow link has outdated does nothing.
            if done and form.button(f"Undo: {snapshot.describe(*done)}", f"undo-{done[0]}"):
                self.save(form, lambda: [Entry(kind="undo")])
            if undone and form.button(f"Redo: {snapshot.describe(*undone)}", f"redo-{undone[0]}"):
                self.save(form, lambda: [Entry(kind="redo")])


def _trouble(snapshot: Snapshot) -> set[str]:
    steps, findings = snapshot.replay.steps, snapshot.replay.findings
    return {f"{round_name(f.round)}: {f.message}" for f in findings} | {
        Showing.of(snapshot.replay).sentence(step) for step in steps if step.refusals
    }


@st.fragment(run_every=1)
def _follow(live: LiveSession, seq: int, details: Details) -> None:
    try:
        now = live.current()
    except Refused:
        return  # saving will say what is wrong
    if (now.seq, now.session.details) != (seq, details):
        st.rerun()
