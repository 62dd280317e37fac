"""Inputs for any game's settings, drawn from its ruleset model."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from engine.rulesets.differences import choice_in_words
from engine.rulesets.ideas import IDEAS, Idea
from pages.parts.forms import Form
from schema.ruleset import Ruleset, editing_of

WIDTH = 168


def simple_settings(form: Form, rules: Ruleset, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
    """Ask for numbers, switches, choices and short texts, and return those that were changed, unchecked."""
    current, fields = rules.settings(), type(rules).model_fields
    keys = [key for key in current if key not in leave_out and not editing_of(fields[key]).editor]
    given: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        dials = current.get("dials", {})
        given |= _dial_inputs(form, {name: dials[name] for name in dials if f"dials.{name}" not in leave_out})
        current |= {f"dials.{name}": value for name, value in dials.items()}
        for key in keys:
            if fields[key].annotation is not bool:
                given[key] = _input(form, key, fields[key], current[key])
    with st.container(horizontal=True):
        for key in keys:
            if fields[key].annotation is bool:
                given[key] = form.tick(key, rules.title_of(key), current[key])
    return {key: value for key, value in given.items() if value != current[key]}


def idea_form(base: Ruleset, idea: Idea) -> Form:
    """Return an idea's form.

    The shelf and the Lab share it, so a dial turned on one is turned on the other.
    """
    return Form(f"idea[{base.id}][{idea.key}]")


def idea_settings(base: Ruleset, idea: Idea) -> dict[str, Any]:
    """Draw an idea's dials, and return the changes that add it."""
    dials = {name: base.settings()["dials"].get(name, usual) for name, usual in idea.dials.items()}
    return {IDEAS: idea.key, **_dial_inputs(idea_form(base, idea), dials)}


def _dial_inputs(form: Form, dials: Mapping[str, Any]) -> dict[str, Any]:
    given = {}
    for name, value in dials.items():
        if not isinstance(value, list):
            ask: Any = (
                form.tick if isinstance(value, bool) else form.text if isinstance(value, str) else form.number
            )
            given[f"dials.{name}"] = ask(
                f"dials.{name}", name.replace("_", " ").capitalize(), value, width=WIDTH
            )
    return given


def _input(form: Form, key: str, field: FieldInfo, value: Any) -> Any:
    label, look = field.title or key, dict[str, Any](help=field.description, width=WIDTH)
    if get_origin(field.annotation) is Literal:
        return form.choice(key, label, get_args(field.annotation), value, choice_in_words, **look)
    if field.annotation is str:
        return form.text(key, label, value, **look)
    return form.number(key, label, value, **look)
