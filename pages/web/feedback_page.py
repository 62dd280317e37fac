"""The players' form as HTML that needs no script, and suits old phones."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from logs.design.feedback import Question
from pages.templates import Link, render
from pages.web import styles
from schema.limits import MAX_TEXT


class AnswerForm(NamedTuple):
    title: str
    address: str
    players: Sequence[str]
    waiting: Sequence[str]  # the players who have yet to answer
    questions: Sequence[Question]
    typed: Mapping[str, str]  # what was sent and not saved, by field


class Thanks(NamedTuple):
    player: str
    waiting: Sequence[str]
    is_a_second_set: bool


def feedback_page(
    form: AnswerForm | None = None,
    *,
    trouble: str = "",
    thanks: Thanks | None = None,
    way_on: Link | None = None,
) -> str:
    return render(
        "server/feedback",
        form=form,
        trouble=trouble,
        thanks=thanks,
        way_on=way_on,
        field_of=field_of,
        longest_text=MAX_TEXT,
        styles=styles("feedback_form"),
    )


def field_of(question: Question) -> str:
    """Name a question's field by its wording, so that no answer slips to another while the form is open."""
    return "q" + hashlib.sha256(ascii(question.key).encode()).hexdigest()[:12]
