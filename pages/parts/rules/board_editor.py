"""Stations, jumps and chance squares: placed by tapping the board, or typed."""

import re
from typing import Any

import streamlit as st

from engine.rulesets import changed, game_for
from pages.parts import components
from pages.web.views import board_view
from schema.problems import Refused
from schema.ruleset import Ruleset, editing_of

Entries = list[list[str]]  # a place, or a jump's start and end


def board_settings(base: Ruleset, other_changes: dict[str, Any], prefix: str) -> dict[str, Any]:
    fields, current = type(base).model_fields, base.settings()
    editing = {key: how for key in current if (how := editing_of(fields[key])).editor in ("places", "jumps")}
    if not editing:
        return {}
    st.subheader("Board", anchor=False)
    state = st.session_state
    for key in editing:
        value = current[key]
        state.setdefault(
            f"{prefix}-{key}",
            _as_text(
                [[*pair] for pair in value.items()]
                if isinstance(value, dict)
                else [[place] for place in value]
            ),
        )

    def take_taps() -> None:
        picked = state[f"{prefix}-picker"]["picked"]
        state[f"{prefix}-edits"] = picked["edits"]
        for key in editing:
            state[f"{prefix}-{key}"] = _as_text(picked["values"][key])

    values = {
        key: _as_entries(state[f"{prefix}-{key}"], jumps=how.editor == "jumps")
        for key, how in editing.items()
    }
    blank = {key: type(current[key])() for key in editing}
    try:
        empty_board = game_for(changed(base, other_changes | blank)).board()
    except Refused:  # saving will say what is wrong with the other settings
        empty_board = game_for(changed(base, blank)).board()
    tools = [
        {
            "key": key,
            "label": base.title_of(key),
            "kind": how.kind,
            "sign": how.sign,
            "jumps": how.editor == "jumps",
        }
        for key, how in editing.items()
    ]
    board, typed = st.columns([3, 2], gap="medium")
    with board:
        view = {
            "board": board_view(empty_board._replace(legend=())),
            "tools": tools,
            "values": values,
            "edits": state.get(f"{prefix}-edits", 0),
        }
        components.picker(view, f"{prefix}-picker", take_taps)
    for key in editing:
        typed.text_area(base.title_of(key), key=f"{prefix}-{key}")
    return {
        key: {entry[0]: entry[-1] for entry in entries}
        if editing[key].editor == "jumps"
        else [entry[0] for entry in entries]
        for key, entries in values.items()
    }


def _as_text(entries: list[list[Any]]) -> str:
    return ", ".join(" to ".join(map(str, entry)) for entry in entries)


def _as_entries(text: str, *, jumps: bool) -> Entries:
    if jumps:
        return [
            re.split(r"\s*(?:TO|->|[>→=:-])\s*|\s+", part.strip(), maxsplit=1)
            for part in re.split(r"[,;\n]", text.upper())
            if part.strip()
        ]
    return [[place] for place in re.findall(r"[^\s,;]+", text.upper())]
