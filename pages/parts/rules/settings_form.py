"""Inputs for any game's settings, drawn from its ruleset model."""

from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from engine.rulesets import in_words
from pages.parts.text import plain
from schema.ruleset import Ruleset, editing_of

WIDTH = 168


def simple_settings(rules: Ruleset, prefix: str, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
    """Numbers, switches, choices and short texts. Gives those that were changed."""
    current, fields = rules.settings(), type(rules).model_fields
    keys = [key for key in current if key not in leave_out and not editing_of(fields[key]).editor]
    given = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for key in keys:
            if fields[key].annotation is not bool:
                given[key] = _input(fields[key], current[key], f"{prefix}-{key}")
    with st.container(horizontal=True):
        for key in keys:
            if fields[key].annotation is bool:
                given[key] = st.checkbox(fields[key].title or key, current[key], key=f"{prefix}-{key}")
    return {key: value for key, value in given.items() if value != current[key]}


def _input(field: FieldInfo, value: Any, key: str) -> Any:
    label, hint = plain(field.title or ""), field.description
    if get_origin(field.annotation) is Literal:
        options = get_args(field.annotation)
        return st.selectbox(label, options, options.index(value), in_words, key=key, help=hint, width=WIDTH)
    if field.annotation is str:
        return st.text_input(label, value, key=key, help=hint, width=WIDTH).strip()
    if field.annotation is int:
        low, high = (
            next((getattr(rule, name) for rule in field.metadata if hasattr(rule, name)), None)
            for name in ("ge", "le")
        )
        return st.number_input(label, low, high, int(value), key=key, help=hint, width=WIDTH)
    number = st.number_input(
        label,
        value=None if value is None else float(value),
        step=1.0,
        format="%g",
        key=key,
        help=hint,
        width=WIDTH,
    )
    return int(number) if number is not None and number.is_integer() else number
