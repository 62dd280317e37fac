"""Inputs for any game's settings, drawn from its ruleset model."""

from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from engine.rulesets.differences import choice_in_words
from pages.parts.forms import Form
from schema.ruleset import Ruleset, editing_of

WIDTH = 168


def simple_settings(form: Form, rules: Ruleset, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
    """Numbers, switches, choices and short texts. Gives those that were changed, unchecked."""
    current, fields = rules.settings(), type(rules).model_fields
    keys = [key for key in current if key not in leave_out and not editing_of(fields[key]).editor]
    given = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        dials = {
            f"dials.{name}": value
            for name, value in current.get("dials", {}).items()
            if not isinstance(value, list)
        }
        current |= dials
        for key, value in dials.items():
            label = key.removeprefix("dials.").replace("_", " ").capitalize()
            ask: Any = (
                form.tick if isinstance(value, bool) else form.text if isinstance(value, str) else form.number
            )
            given[key] = ask(key, label, value, width=WIDTH)
        for key in keys:
            if fields[key].annotation is not bool:
                given[key] = _input(form, key, fields[key], current[key])
    with st.container(horizontal=True):
        for key in keys:
            if fields[key].annotation is bool:
                given[key] = form.tick(key, rules.title_of(key), current[key])
    return {key: value for key, value in given.items() if value != current[key]}


def _input(form: Form, key: str, field: FieldInfo, value: Any) -> Any:
    label, look = field.title or key, dict[str, Any](help=field.description, width=WIDTH)
    if get_origin(field.annotation) is Literal:
        return form.choice(key, label, get_args(field.annotation), value, choice_in_words, **look)
    if field.annotation is str:
        return form.text(key, label, value, **look)
    return form.number(key, label, value, **look)
