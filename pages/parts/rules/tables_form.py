"""Tracks, actions and cards as rows of plain inputs."""

from itertools import count
from typing import Any

import streamlit as st

from engine.rulesets.differences import in_words
from pages.parts.forms import Form
from schema.ruleset import Ruleset, editing_of

LONGEST_GAP = 50  # of cleared rows, below which the rest still count
MOST_ROWS = 60  # a longer list is edited as text


def tables(form: Form, base: Ruleset) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in base.settings().items():
        field = type(base).model_fields[key]
        editor, columns, *_ = editing_of(field)
        if editor not in ("pairs", "records") or (editor == "records" and len(value) > MOST_ROWS):
            continue
        st.subheader(base.title_of(key), anchor=False)
        st.caption(f"{field.description or ''} Clear a name to remove its row.")
        if editor == "records":
            found[key] = _records(form, key, value, columns, base.title_of(key).removesuffix("s"))
        else:
            rows = [dict(zip(columns, pair, strict=True)) for pair in value.items()]
            found[key] = [
                tuple(row.get(c, "") for c in columns) for row in _records(form, key, rows, columns, "Row")
            ]
    return found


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
