"""Tracks, actions and cards as rows of plain inputs."""

from itertools import count
from typing import Any

import streamlit as st

from engine.rulesets import short_settings
from engine.rulesets.differences import in_words
from engine.words import listing
from pages.parts.forms import Form
from pages.parts.text import plain
from schema.ruleset import Ruleset, editing_of

LONGEST_GAP = 50  # of cleared rows, below which the rest still count
MOST_ROWS = 60  # a longer list is edited as text


def tables(form: Form, base: Ruleset, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
    found: dict[str, Any] = {}
    as_text = [key for key in short_settings(base) if _is_edited_as_text(base, key)]
    for key, value in base.settings().items():
        field = type(base).model_fields[key]
        editor, columns, *_ = editing_of(field)
        if editor not in ("pairs", "records") or key in leave_out:
            continue
        if editor == "records" and len(value) > MOST_ROWS:
            as_text.append(key)
            continue
        st.subheader(base.title_of(key), anchor=False)
        st.caption(f"{field.description or ''} Clear a name to remove its row.")
        if editor == "records":
            found[key] = _records(form, key, value, columns, base.title_of(key).removesuffix("s"))
            _say_what_is_kept(
                [*dict.fromkeys(name for part in value for name in part if name not in columns)]
            )
        else:
            rows = [dict(zip(columns, pair, strict=True)) for pair in value.items()]
            found[key] = [
                tuple(row.get(c, "") for c in columns) for row in _records(form, key, rows, columns, "Row")
            ]
    _say_what_is_kept(as_text, "The version also has")
    return found


def _is_edited_as_text(base: Ruleset, key: str) -> bool:
    return key != "title" and editing_of(type(base).model_fields[key]).editor == "text"


def _say_what_is_kept(keys: list[str], opening: str = "These also have") -> None:
    if keys:
        st.caption(plain(f"{opening} {listing(keys)}. That is kept as it is, and is changed under Text."))


def _records(
    form: Form, key: str, starts: list[dict[str, Any]], columns: tuple[str, ...], noun: str
) -> list[dict[str, Any]]:
    """Draw a row of plain inputs for each record, and a blank one to add another."""
    records: list[dict[str, Any]] = []
    with st.container(gap="xsmall", width=700):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            for column in columns:
                st.container().caption(column.replace("_", " ").capitalize())
        for index in count():
            start = starts[index] if index < len(starts) else {}
            record = {name: value for name, value in start.items() if name not in columns}  # such as its rule
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                for column in columns:
                    shown = "" if start.get(column) in (None, {}) else in_words(start[column])
                    label = f"{noun} {index + 1}: {column.replace('_', ' ').lower()}"
                    if text := form.text(
                        f"{key}-{index}-{column}", label, shown, label_visibility="collapsed"
                    ):
                        # Words can't say every value exactly, so one that was left alone is kept as it was.
                        record[column] = start[column] if text == shown else text
            if columns[0] in record or (record and index >= len(starts)):
                records.append(record)
            elif index >= len(starts) and not _holds_more(form, key, index, columns):
                break
    return records


def _holds_more(form: Form, key: str, index: int, columns: tuple[str, ...]) -> bool:
    later = range(index + 1, index + 1 + LONGEST_GAP)
    return any(form.held(f"{key}-{row}-{column}", "") for row in later for column in columns)
