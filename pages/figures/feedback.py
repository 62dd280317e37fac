"""The players' answers down a game's versions, as HTML that wraps on a phone and needs no script."""

from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import urlencode

from engine.words import count
from logs.design.feedback import MARKS, Answered, Answers, Said
from logs.design.testers_plays import BANDS

TEXTS_IN_SIGHT = 4
TALLEST_BAR = 44  # pixels, for a mark that everybody gave


def feedback_html(feedback: Sequence[Answered], *, has_links: bool) -> str:
    """It is empty if nobody has answered."""
    sections = "".join(_section(answered, has_links=has_links) for answered in feedback)
    return sections and f'<div class="feedback">{sections}</div>'


def fun_by_plays_html(versions: Mapping[str, Mapping[str, tuple[int, float]]]) -> str:
    def draw(name: str, bands: Mapping[str, tuple[int, float]]) -> str:
        rated = [(band.label, *bands[key]) for key, band in BANDS.items() if key in bands]
        bars = "".join(
            _bar(label, mean / len(MARKS), f"{mean:.1f} of 5 <small>({ratings:,})</small>")
            for label, ratings, mean in rated
        )
        return _version(name, count(sum(ratings for _, ratings, _ in rated), "rating"), bars)

    return f'<div class="feedback">{"".join(draw(*version) for version in versions.items())}</div>'


def _section(answered: Answered, *, has_links: bool) -> str:
    question, is_asked, versions = answered
    given = sorted({answer for answers in versions for answer in answers.counts})
    options = [*dict.fromkeys([*question.options, *given])]

    def draw(answers: Answers) -> str:
        if question.is_free:
            return _texts(answers, has_links=has_links)
        if question.is_a_scale:
            return _marks(answers)
        shares = (
            (option, answers.counts[option], answers.counts[option] / answers.total) for option in options
        )
        return "".join(
            _bar(option, share, f"{share:.0%} <small>({times:,})</small>") for option, times, share in shares
        )

    aside = " · ".join(filter(None, [question.ends, "no longer asked" * (not is_asked)]))
    rows = "".join(_version(each.version, count(each.total, "answer"), draw(each)) for each in versions)
    return f"<h4>{escape(question.text)} <small>{escape(aside)}</small></h4>{rows}"


def _version(name: str, small: str, body: str) -> str:
    return (
        f'<div class="version"><div><b>{escape(name)}</b> <small>{small}</small></div><div>{body}</div></div>'
    )


def _bar(label: str, share: float, figure: str) -> str:
    scale = f'<div class="scale"><i style="width:{share:.1%}"></i></div>'
    return f'<div class="share"><span>{escape(label)}</span>{scale}<span>{figure}</span></div>'


def _marks(answers: Answers) -> str:
    def column(mark: str) -> str:
        times = answers.counts[mark]
        bar = f'<small>{times:,}×</small><i style="height:{TALLEST_BAR * times / answers.total:.1f}px"></i>'
        return f'<div>{bar * bool(times)}<span class="mark">{mark}</span></div>'

    mean = f'<div class="mean"><b>{answers.mean:.1f}</b><small>mean</small></div>'
    return f'<div class="marks">{"".join(map(column, MARKS))}{mean}</div>'


def _texts(answers: Answers, *, has_links: bool) -> str:
    def line(said: Said) -> str:
        where = escape(said.title or str(said.date or "Untitled"))
        if has_links:
            where = f'<a href="/dashboard?{urlencode({"session": said.session})}" target="_self">{where}</a>'
        return f"<p>{escape(said.text)} <small>{escape(said.player)}, {where}</small></p>"

    lines = [line(said) for said in answers.texts]
    if older := answers.total - len(lines):
        rest = f"And {count(older, 'more answer')}." if lines else "Not shown."
        lines.append(f"<p><small>{rest}</small></p>")
    if not has_links or len(lines) <= TEXTS_IN_SIGHT + 1:  # on paper nothing can be unfolded
        return "".join(lines)
    more = f"<summary>{answers.total - TEXTS_IN_SIGHT:,} more</summary>{''.join(lines[TEXTS_IN_SIGHT:])}"
    return f"{''.join(lines[:TEXTS_IN_SIGHT])}<details>{more}</details>"
