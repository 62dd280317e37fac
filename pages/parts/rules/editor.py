"""Making a new version of a ruleset."""

from itertools import count
from typing import Any

import streamlit as st

from engine.rulesets import changed, name_of
from engine.rulesets.differences import in_words
from logs.sessions.catalog import StoredCatalog, next_name, save_ruleset
from pages.figures.version_tables import settings_table
from pages.parts.address import database
from pages.parts.forms import Form
from pages.parts.rules.board_editor import board_settings
from pages.parts.rules.settings_form import simple_settings
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset, editing_of

LONGEST_GAP = 50  # of cleared rows, below which the rest still count


def new_version(base: Ruleset, catalog: StoredCatalog) -> None:
    form = Form(f"version-of[{base.id}]")
    st.caption(
        plain(
            f"A copy of {name_of(base)} to change. "
            "The original, and every session played under it, stay as they are."
        )
    )
    with st.container(horizontal=True):
        name = form.text("id", "Name", next_name(base, catalog), max_chars=100, width=240)
        why = form.text("why", "Why this version", max_chars=MAX_TEXT, width=600)
    changes = simple_settings(form, base)
    changes |= board_settings(form, base, changes)
    changes |= _tables(form, base)
    house_rules = form.text(
        "house_rules", "House rules that no setting covers", base.house_rules, lines=True, max_chars=MAX_TEXT
    )
    # The buttons stand above what changes with each input, so that they keep still under a finger.
    with st.container(horizontal=True):
        saving = form.button("Save this version", type="primary")
        if form.button("Discard the changes", "discard", type="tertiary"):
            form.clear()
    try:
        rules = changed(base, changes | {"id": name, "why": why, "house_rules": house_rules})
        if saving:
            save_ruleset(database(), rules)
            form.clear()
            form.lead_to("rules", rules=rules.id)
        st.html(settings_table([base, rules]) or "<p>Nothing differs from the original yet.</p>")
    except Refused as refused:
        show_refusals(Refused(*["Not saved."] * saving, *refused.refusals), placed=False)


def _tables(form: Form, base: Ruleset) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in base.settings().items():
        field = type(base).model_fields[key]
        editor, columns, *_ = editing_of(field)
        if editor not in ("pairs", "records"):
            continue
        st.subheader(base.title_of(key), anchor=False)
        st.caption(f"{field.description or ''} Clear a name to remove its row.")
        if editor == "records":
            tables[key] = _records(form, key, value, columns, base.title_of(key).removesuffix("s"))
        else:
            rows = [dict(zip(columns, pair, strict=True)) for pair in value.items()]
            tables[key] = [
                tuple(row.get(c, "") for c in columns) for row in _records(form, key, rows, columns, "Row")
            ]
    return tables


def _records(
    form: Form, key: str, starts: list[dict[str, Any]], columns: tuple[str, ...], noun: str
) -> list[dict[str, Any]]:
    """A row of plain inputs for each record, and a blank one to add another."""
    records: list[dict[str, Any]] = []
    with st.container(gap="xsmall", width=700):
        with st.container(horizontal=True, wrap=False):
            for column in columns:
                st.caption(column.capitalize(), width="stretch")
        for index in count():
            start = starts[index] if index < len(starts) else {}
            record = {}
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                for column in columns:
                    shown = "" if start.get(column) in (None, {}) else in_words(start[column])
                    label = f"{noun} {index + 1}: {column.lower()}"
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
