"""The players' form as HTML that needs no script, and suits old phones."""

import hashlib
from collections.abc import Mapping, Sequence
from html import escape

from engine.words import listing
from logs.design.feedback import Question
from pages.web import styles
from schema.limits import MAX_TEXT


def page(body: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Feedback</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"<style>{styles('feedback_form')}</style><body><main>{body}</main>"
    )


def trouble(message: str) -> str:
    return f'<p class="trouble" role="alert">{escape(message)}</p>'


def thanks(
    player: str, waiting: Sequence[str], way_on: tuple[str, str] | None = None, *, is_beside: bool
) -> str:
    """`way_on` is a link's words and address."""
    others = f"Still to answer: {listing(waiting)}." if waiting else "Everybody has answered."
    link = f'<a class="button" href="{escape(way_on[1])}">{way_on[0]}</a>' if way_on else ""
    saved = "Your answers are saved."
    if is_beside:
        saved += (
            f" There were answers under the name {player} already. Both are kept, for the designer to settle."
        )
    said = f"<b>Thank you, {escape(player)}.</b> {escape(saved)}<br>{escape(others)}"
    return f'<p class="thanks" role="status">{said}</p>{link}'


def field_of(question: Question) -> str:
    """By its wording, so that an answer can't slip to another question while the form is open."""
    return "q" + hashlib.sha256(ascii(question.key).encode()).hexdigest()[:12]


def answer_form(
    address: str,
    players: Sequence[str],
    waiting: Sequence[str],
    questions: Sequence[Question],
    typed: Mapping[str, str],
) -> str:
    if not questions:
        return "<p>There are no questions for this game.</p>"
    names = "".join(
        _option("player", name, typed, "" if name in waiting else " <small>has answered</small>", "required")
        for name in players
    )
    return (
        f'<form method="post" action="{escape(address)}" autocomplete="off">'
        f'<fieldset><legend>Who are you?</legend><div class="options">{names}</div></fieldset>'
        + "".join(_question(question, typed) for question in questions)
        + '<button class="button">Send</button><p><small>You may leave questions out.</small></p></form>'
    )


def _question(question: Question, typed: Mapping[str, str]) -> str:
    name, text = field_of(question), escape(question.text)
    if question.is_free:
        return (
            f'<label class="asked" for="{name}">{text}</label><textarea id="{name}" name="{name}" rows="3" '
            f'maxlength="{MAX_TEXT}">{escape(typed.get(name, ""))}</textarea>'
        )
    options = "".join(_option(name, option, typed) for option in question.allowed)
    ends = f"<small>{escape(question.low)}</small><small>{escape(question.high)}</small>"
    return (
        f"<fieldset><legend>{text}</legend>"
        f'<div class="options{" marks" * question.is_a_scale}">{options}</div>'
        + f'<div class="ends">{ends}</div>' * bool(question.ends)
        + "</fieldset>"
    )


def _option(name: str, value: str, typed: Mapping[str, str], after: str = "", rule: str = "") -> str:
    checked = "checked" * (typed.get(name) == value)
    return (
        f'<label><input type="radio" name="{name}" value="{escape(value)}" {checked} {rule}>'
        f"<span>{escape(value)}{after}</span></label>"
    )
