"""Inputs that keep what was typed until it is saved or discarded.

`st.form` holds its inputs back in the browser, where a change of view loses them, and it takes Enter
for the main button. These send each input as it is left, and the desk keeps it.
"""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from pages.parts.address import ANY_DATE, go
from pages.parts.desk import Field, desk
from pages.parts.text import plain
from schema.problems import Refused
from schema.row import Number

T = TypeVar("T")


class Form:
    """Each input has a name, and a start that it follows for as long as nobody has changed it."""

    def __init__(self, name: str) -> None:
        self.name, self._desk = name, desk()
        self._starts: dict[str, Any] = {}  # by key
        self._pressed = ""  # the key of the button that this run is about

    def text(self, name: str, label: str, start: str = "", *, lines: bool = False, **look: Any) -> str:
        widget = st.text_area if lines else st.text_input
        return str(
            self._input(name, start, lambda value, key: widget(plain(label), value, key=key, **look))
        ).strip()

    def number(
        self, name: str, label: str, start: Number | None, *, step: float = 1, **look: Any
    ) -> Number | None:
        """Ask for any number, or none.

        It has no bounds, as Streamlit would swap one beyond them for the last.
        """

        def draw(wanted: float | None, key: str) -> float | None:
            # Only an input with no default can be cleared, so the value is put in afterwards.
            if key in self._desk.late_values:
                st.session_state[key] = self._desk.late_values.pop(key)
            is_new = key not in st.session_state
            value = st.number_input(plain(label), value=None, step=float(step), format="%g", key=key, **look)
            if is_new and value is None and wanted is not None:
                self._desk.late_values[key], self._desk.redraw = wanted, True
                return wanted
            return value

        number = self._input(name, None if start is None else float(start), draw)
        return int(number) if number is not None and number.is_integer() else number

    def date(self, name: str, label: str, start: dt.date | None, **look: Any) -> dt.date | None:
        chosen = self._input(
            name, start, lambda value, key: st.date_input(label, value, key=key, **ANY_DATE, **look)
        )
        return chosen if isinstance(chosen, dt.date) else None

    def tick(self, name: str, label: str, start: bool = False, **look: Any) -> bool:
        return bool(
            self._input(name, start, lambda value, key: st.checkbox(plain(label), value, key=key, **look))
        )

    def choice(
        self,
        name: str,
        label: str,
        options: Sequence[T],
        start: T,
        words: Callable[[T], str] = str,
        *,
        widget: Callable[..., Any] | None = None,
        **look: Any,
    ) -> T:
        def draw(value: T, key: str) -> Any:
            index = options.index(value if value in options else start)
            return (widget or st.selectbox)(plain(label), options, index, words, key=key, **look)

        chosen: T = self._input(name, start, draw)
        return chosen

    def open_choice(
        self, name: str, label: str, options: dict[str, str], start: str | None = None, **look: Any
    ) -> str | None:
        """Ask for one of the options, or none, and return its value."""

        def draw(value: str | None, key: str) -> Any:
            if key not in st.session_state and value is not None:
                st.session_state[key] = value  # a default could not be cleared
            return st.selectbox(
                plain(label), list(options), None, lambda o: options.get(o, o), key=key, **look
            )

        chosen: str | None = self._input(name, start, draw)
        return chosen

    def several(self, name: str, label: str, options: Sequence[str], **look: Any) -> list[str]:
        def draw(values: list[str], key: str) -> Any:
            return st.multiselect(
                label, options, [value for value in values if value in options], key=key, **look
            )

        return list(self._input(name, [], draw))

    def mark(self, name: str, label: str, start: int | None) -> int | None:
        """Ask for a mark from 1 to 5."""
        marks = range(1, 6)
        chosen: int | None = self._input(
            name, start, lambda value, key: st.segmented_control(plain(label), marks, default=value, key=key)
        )
        return chosen

    def unseen(self, name: str, start: Any) -> Any:
        """Return the value of an input that is not Streamlit's own. `hold` changes it."""
        value = self.held(name, start)
        if value == start:
            self._desk.fields[self.key(name)] = Field(start, start)
        return value

    def hold(self, name: str, value: Any) -> None:
        key = self.key(name)
        self._desk.fields[key] = self._desk.fields.get(key, Field(None, None))._replace(value=value)

    def button(self, label: str, name: str = "submit", **look: Any) -> bool:
        key = self.key(name)
        pressed = st.button(plain(label), key=key, **look)
        jump = self._desk.jumps.pop(key, None)
        if pressed:
            self._pressed = key
            if jump:  # a second tap, sent before the first had led elsewhere
                page, query = jump
                go(page, **query)
        return pressed

    def lead_to(self, page: str, **query: object) -> None:
        """Go where the pressed button leads."""
        self.aim_at(page, **query)
        go(page, **query)

    def aim_at(self, page: str, **query: object) -> None:
        """Send a second tap there from now on, or it would save the form again once that is cleared."""
        self._desk.jumps[self._pressed] = page, query

    def key(self, name: str) -> str:
        return f"{self.name}-{name}"

    def shown(self, name: str) -> Any:
        """Return what an input held before it was changed here."""
        return self._desk.fields.get(self.key(name), Field(None, None)).shown

    def is_edited(self) -> bool:
        prefix = self.key("")
        return any(key.startswith(prefix) and f.value != f.shown for key, f in self._desk.fields.items())

    def held(self, name: str, start: Any) -> Any:
        """Return what an input holds, before it is drawn."""
        field = self._desk.fields.get(self.key(name))
        return start if field is None or field.value == field.shown else field.value

    def put(self, name: str, value: Any) -> None:
        """Type into an input, from a callback."""
        st.session_state[self.key(name)] = value
        self.hold(name, value)

    def clear(self) -> None:
        """With the next run every input, on the screen or not, goes back to its start."""
        for key, field in self._desk.fields.items():
            if key.startswith(self.key("")):
                self._desk.fields[key] = Field(field.value, field.value)
        self._desk.redraw = True

    def overrule(self) -> None:
        """Count what was typed as typed over the starts as they are now."""
        for key, start in self._starts.items():
            self._desk.fields[key] = self._desk.fields[key]._replace(shown=start)

    def _input(self, name: str, start: Any, draw: Callable[[Any, str], Any]) -> Any:
        key = self.key(name)
        shown, value = self._desk.fields.get(key, Field(start, start))
        if value in (shown, start):
            if value != start:
                st.session_state[key] = start
            shown = value = start
        value = draw(value, key)
        self._desk.fields[key], self._starts[key] = Field(shown, value), start
        self._desk.drawn.add(key)
        return value


def within(label: str, value: Number | None, least: int, most: int) -> int:
    if not isinstance(value, int) or not least <= value <= most:
        given = "" if value is None else f", not {value:,}"
        raise Refused(f"{label}: write a whole number from {least:,} to {most:,}{given}.")
    return value
