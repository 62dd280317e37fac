"""A write-up's sentences beside the rows that were made of them."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.replay.step import round_name
from logs.formats.notes.outline import Sentence
from logs.formats.notes.write_ups import trouble_with
from pages.templates import render


def beside_its_draft(sentences: Sequence[Sentence], replay: Replay) -> Markup:
    """Draw the sentences by round. A row stands with the first sentence that tells of it."""
    told: set[int] = set()

    def new_entries(sentence: Sentence) -> list[str]:
        rows = [row for row in sentence.rows if id(row) not in told]
        told.update(map(id, rows))
        return [in_brief(row, replay.game) for row in rows]

    shown = (each for each in sentences if each.round or each.rows)
    rounds = [
        (round_name(number), [(each, new_entries(each), trouble_with(each)) for each in of_round])
        for number, of_round in groupby(shown, lambda sentence: sentence.round)
    ]
    return render("figures/write_up", rounds=rounds)
