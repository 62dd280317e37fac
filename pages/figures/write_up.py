"""A write-up's sentences beside the rows that were made of them."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.replay.step import round_name
from engine.words import shorten
from logs.formats.text.prose.outline import Sentence
from logs.formats.text.prose.readings import trouble_with
from schema.row import Row

MOST_SENTENCES = 600


def beside_its_draft(sentences: Sequence[Sentence], replay: Replay) -> str:
    """A finding stands with the first sentence that has its row."""
    findings = {
        _key(logged.row): finding.message
        for finding in replay.findings
        if (logged := replay.steps[finding.step].logged)
    }
    told: set[int] = set()

    def row_of(sentence: Sentence) -> str:
        own = [row for row in sentence.rows if id(row) not in told]
        told.update(map(id, own))
        lines = [escape(in_brief(row, replay.game)) for row in own]
        lines += [
            f"<b>Finding: {escape(findings.pop(_key(row)))}</b>" for row in own if _key(row) in findings
        ]
        trouble = trouble_with(sentence)
        aside = "Part of the above." if sentence.rows else "Kept as a note."
        lines += (
            [f"<mark>{escape(trouble)}</mark>"] if trouble else [] if own else [f"<small>{aside}</small>"]
        )
        look = "" if not trouble else "doubt" if sentence.rows else "unread"
        text = escape(shorten(sentence.text, 600))
        return f'<tr class="{look}"><td>{text}</td><td>{"<br>".join(lines)}</td></tr>'

    shown = [each for each in sentences if each.round or each.rows][:MOST_SENTENCES]
    body = "".join(
        f'<tr><th colspan="2">{round_name(number)}</th></tr>{"".join(map(row_of, own))}'
        for number, own in groupby(shown, lambda sentence: sentence.round)
    )
    head = "<thead><tr><th>Your text</th><th>The draft</th></tr></thead>"
    return f'<div class="sheet beside"><table>{head}<tbody>{body}</tbody></table></div>'


def _key(row: Row) -> tuple[object, ...]:
    return row.line, row.round, row.player, row.action, tuple(row.tracks.items())
