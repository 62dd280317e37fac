"""Making a new version of a ruleset."""

from itertools import count
from typing import Any

import streamlit as st

from engine.rulesets import changed, in_words
from logs.catalog import StoredCatalog, next_name, save_ruleset
from pages.figures.version_tables import settings_table
from pages.parts.address import database, go
from pages.parts.rules.board_editor import board_settings
from pages.parts.rules.settings_form import simple_settings
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset, editing_of


def new_version(base: Ruleset, catalog: StoredCatalog) -> None:
    prefix = f"edit-{list(catalog).index(base.id)}"
    st.caption(
        plain(
            f"A copy of {base.id} to change. The original, and every session played under it, stay as "
            "they are."
        )
    )
    with st.container(horizontal=True):
        name = st.text_input("Name", next_name(base, catalog), key=f"{prefix}-id", max_chars=100, width=240)
        why = st.text_input("Why this version", key=f"{prefix}-why", max_chars=MAX_TEXT, width=600)
    changes = simple_settings(base, prefix)
    changes |= board_settings(base, changes, prefix)
    for key, value in base.settings().items():
        editing = editing_of(type(base).model_fields[key])
        if editing.editor in ("pairs", "records"):
            st.subheader(base.title_of(key), anchor=False)
            if hint := type(base).model_fields[key].description:
                st.caption(hint)
            if editing.editor == "pairs":
                changes[key] = _pairs(value, editing.columns, f"{prefix}-{key}")
            else:
                changes[key] = _records(
                    value, editing.columns, f"{prefix}-{key}", base.title_of(key).removesuffix("s")
                )
    house_rules = st.text_area(
        "House rules that no setting covers", base.house_rules, key=f"{prefix}-house", max_chars=MAX_TEXT
    )
    try:
        rules = changed(base, changes | {"id": name, "why": why, "house_rules": house_rules})
        st.html(settings_table([base, rules]) or "<p>Nothing differs from the original yet.</p>")
        if st.button("Save this version", type="primary"):
            save_ruleset(database(), rules)
            go("rules", rules=rules.id)
    except Refused as refused:
        show_refusals(refused, placed=False)


def _pairs(value: dict[str, Any], columns: tuple[str, ...], key: str) -> dict[str, Any]:
    rows = [dict(zip(columns, map(str, pair), strict=True)) for pair in value.items()] or [
        dict.fromkeys(columns, "")
    ]
    edited = st.data_editor(rows, num_rows="dynamic", key=key, width=520, height="content")
    return {name: _text(row[columns[1]]) for row in edited if (name := _text(row[columns[0]]))}


def _text(cell: object) -> str:
    return cell.strip() if isinstance(cell, str) else ""


def _records(
    value: list[dict[str, Any]], columns: tuple[str, ...], key: str, noun: str
) -> list[dict[str, Any]]:
    """A row of plain inputs for each record, and a blank one to add another."""
    records: list[dict[str, Any]] = []
    with st.container(horizontal=True, wrap=False, width=700):
        for column in columns:
            st.caption(column.capitalize(), width="stretch")
    for index in count():
        start = value[index] if index < len(value) else {}
        with st.container(horizontal=True, wrap=False, width=700):
            cells = {
                column: st.text_input(
                    f"{noun} {index + 1}: {column}",
                    in_words(start[column]) if start.get(column) not in (None, {}) else "",
                    key=f"{key}-{index}-{column}",
                    label_visibility="collapsed",
                ).strip()
                for column in columns
            }
        if cells[columns[0]]:
            records.append({column: text for column, text in cells.items() if text})
        elif index >= len(value) and not st.session_state.get(f"{key}-{index + 1}-{columns[0]}"):
            break
    return records
