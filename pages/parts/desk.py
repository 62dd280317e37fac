"""A desk holds what one browser tab has in hand between runs of a page.

It is a plain object because any touch of `st.session_state` may end a run, and the bookkeeping
after a save must not be cut off halfway.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, NamedTuple

import streamlit as st

from logs.live.drafts import DraftFile
from logs.transfer.opening import open_database
from pages.parts import components
from pages.server.device import device_in


class Field(NamedTuple):
    shown: Any  # what it held before anybody typed in it
    value: Any


class Place(NamedTuple):
    page: str
    view: str | None
    session: str | None


class Desk:
    def __init__(self, file: DraftFile | None) -> None:
        self._file = file
        self.fields = {key: Field(*pair) for key, pair in (file.load() if file else {}).items()}
        self._written = self.fields.copy()
        self.drawn: set[str] = set()  # the fields of the latest run
        self.late_values: dict[str, Any] = {}  # for inputs that take theirs only on their second run
        self.visit: dict[str, Any] = {}  # forgotten with a change of page, view or session
        self.place: Place | None = None
        self.screens = 0  # how often a new one has opened, which starts at its top
        self.just_arrived = self.has_run = False
        self.jumps: dict[str, tuple[str, dict[str, object]]] = {}  # where a button's last press led
        self.gestures: deque[str] = deque(maxlen=20)  # that this tab's forms have saved
        self.redraw = False

    def arrive(self, place: Place) -> None:
        # An input's last word may come with the very click that hides it.
        for key in self.drawn:
            if key in st.session_state and key not in self.late_values:
                self.fields[key] = self.fields[key]._replace(value=st.session_state[key])
        self.drawn, self.redraw = set(), False
        self.just_arrived, self.has_run = place != self.place, self.place is not None
        # The session is left out, since a page may write its own choice of one into the address.
        if self.place and (place.page, place.view) != (self.place.page, self.place.view):
            self.screens += 1
        if self.just_arrived:
            self.place, self.visit = place, {}

    def write(self) -> None:
        changed = {key: field for key, field in self.fields.items() if self._written.get(key) != field}
        if self._file and changed:
            self._file.update(changed)
            self._written |= changed


def desk() -> Desk:
    if "desk" not in st.session_state:
        device = device_in(st.context.cookies)
        st.session_state["desk"] = Desk(DraftFile(open_database().path, device) if device else None)
    found: Desk = st.session_state["desk"]
    return found


@contextmanager
def at_the_desk(page: str) -> Iterator[None]:
    own = desk()
    own.arrive(Place(page, st.query_params.get("view"), st.query_params.get("session")))
    with st.container(key="shell", gap=None):
        components.shell(own.screens)
        _rerun_on_reconnecting()
    try:
        yield
    finally:
        own.write()
    if own.redraw:  # only now, since Streamlit forgets the inputs that a run did not reach
        st.rerun()


@st.fragment(run_every=timedelta(days=1))
def _rerun_on_reconnecting() -> None:
    """Give the page a timer, since Streamlit runs only such a page again once it reconnects.

    Without that, a restarted server would know none of the controls on the screen.
    """
