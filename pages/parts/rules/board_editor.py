"""Stations, jumps and chance squares: placed by tapping the board, or typed."""

import re
from typing import Any

import streamlit as st

from engine.rulesets import changed, game_for
from pages.parts import components
from pages.parts.components import component_key
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.web.views import board_view
from schema.problems import Refused
from schema.ruleset import Ruleset, editing_of

Entries = list[list[str]]  # a place, or a jump's start and end


def board_settings(form: Form, base: Ruleset, other_changes: dict[str, Any]) -> dict[str, Any]:
    fields, current = type(base).model_fields, base.settings()
    editing = {key: how for key in current if (how := editing_of(fields[key])).editor in ("places", "jumps")}
    if not editing:
        return {}
    st.subheader("Board", anchor=False)
    board, typed = st.columns([3, 2], gap="medium")
    values = {}
    with typed:
        for key, how in editing.items():
            jumps = how.editor == "jumps"
            start = _as_text(
                [[*pair] for pair in current[key].items()] if jumps else [[p] for p in current[key]]
            )
            values[key] = _as_entries(form.text(key, base.title_of(key), start, lines=True), jumps=jumps)
    visit = desk().visit

    def take_taps() -> None:
        picked = st.session_state[component_key(form.key("picker"))]["picked"]
        visit[form.key("taps")] = picked["edits"]
        for key in editing:
            form.put(key, _as_text(picked["values"][key]))

    blank = {key: type(current[key])() for key in editing}
    try:
        empty_board = game_for(changed(base, other_changes | blank)).picture.board()
    except Refused:  # saving will say what is wrong with the other settings
        empty_board = game_for(changed(base, blank)).picture.board()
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
    with board:
        view = {
            "board": board_view(empty_board._replace(legend=())),
            "tools": tools,
            "values": values,
            "edits": visit.get(form.key("taps")),
        }
        components.picker(view, form.key("picker"), take_taps)
    return {
        key: [(entry[0], "".join(entry[1:])) for entry in entries]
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
