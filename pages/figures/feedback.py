"""The players' answers down a game's versions, as HTML that wraps on a phone and needs no script."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from logs.design.feedback import MARKS, Answered
from logs.design.testers_plays import BANDS
from pages.templates import render


class _RatedBand(NamedTuple):
    label: str
    ratings: int
    mean: float


def feedback_html(feedback: Sequence[Answered], *, has_links: bool) -> Markup:
    """Draw the answers to each question. The result is empty if nobody has answered."""
    if not feedback:
        return Markup()
    sections = [(answered, _options(answered)) for answered in feedback]
    return render("figures/feedback", sections=sections, marks=MARKS, has_links=has_links)


def fun_by_plays_html(versions: Mapping[str, Mapping[str, tuple[int, float]]]) -> Markup:
    rated = {
        name: [_RatedBand(band.label, *bands[key]) for key, band in BANDS.items() if key in bands]
        for name, bands in versions.items()
    }
    return render("figures/fun_by_plays", versions=rated, best_mark=len(MARKS))


def _options(answered: Answered) -> list[str]:
    """Return the question's options, and after them any other answer that was given."""
    given = sorted({answer for answers in answered.versions for answer in answers.counts})
    return [*dict.fromkeys([*answered.question.options, *given])]
