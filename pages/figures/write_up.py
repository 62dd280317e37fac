"""A write-up's sentences beside the rows that were made of them."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.replay.step import round_name
from logs.formats.notes.outline import Sentence
from logs.formats.notes.write_ups import trouble_with


def beside_its_draft(sentences: Sequence[Sentence], replay: Replay) -> str:
    """A row stands with the first sentence that tells of it."""
    told: set[int] = set()

    def row_of(sentence: Sentence) -> str:
        own = [row for row in sentence.rows if id(row) not in told]
        told.update(map(id, own))
        lines = [escape(in_brief(row, replay.game)) for row in own]
        look = ""
        if trouble := trouble_with(sentence):
            lines.append(f"<mark>{escape(trouble)}</mark>")
            look = "doubt" if sentence.rows else "unread"
        elif not own:
            lines.append(f"<small>{'Part of the above.' if sentence.rows else 'Kept as a note.'}</small>")
        return f'<tr class="{look}"><td>{escape(sentence.text)}</td><td>{"<br>".join(lines)}</td></tr>'

    shown = (each for each in sentences if each.round or each.rows)
    body = "".join(
        f'<tr><th colspan="2">{round_name(number)}</th></tr>{"".join(map(row_of, own))}'
        for number, own in groupby(shown, lambda sentence: sentence.round)
    )
    head = "<thead><tr><th>Your text</th><th>The draft</th></tr></thead>"
    return f'<div class="sheet beside"><table>{head}<tbody>{body}</tbody></table></div>'
