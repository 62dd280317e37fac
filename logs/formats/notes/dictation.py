"""A sentence that was spoken or typed at the table, read against the game as it stands."""

from logs.formats.notes.drafting import Drafter
from logs.formats.notes.facts import Deed
from logs.formats.notes.outline import LONGEST_SENTENCE, sentences_in
from logs.formats.notes.tagging import Tagger
from logs.formats.notes.telling import UNREAD, Telling
from logs.formats.shorthand.scribe import Scribe
from schema.problems import Refused
from schema.row import Row


def read_sentence(scribe: Scribe, text: str) -> list[Row]:
    """Return a sentence's rows, or none unless all of it is understood.

    A doubt is refused, since at the table one can ask.
    """
    replay, table = scribe.replay, scribe.table()
    if len(text) > LONGEST_SENTENCE or not replay.players or not (sentences := [*sentences_in(text)]):
        return []
    telling = Telling(replay, Tagger(replay.game, replay.players), table.actor)
    for offer, *_ in table.open_to(None):
        if offer.main and offer.row.action in telling.contests.actions and offer.row.player:
            due = Deed(sentences[0], offer.row.player, offer.row.action, dict(offer.row.cells))
            telling.contests.open = due
    due_contest = telling.contests.open
    for sentence in sentences:
        telling.hear(sentence)
    if due_contest and due_contest.also_told_in:
        telling.facts.insert(0, due_contest)
    if any(UNREAD in sentence.doubts for sentence in sentences):
        return []
    (drafter := Drafter(scribe, is_live=True)).write_round(telling.facts)
    if doubts := [doubt for sentence in sentences for doubt in sentence.doubts]:
        raise Refused(f"{doubts[0]} Say it more plainly, or tap it in.")
    return [row for _, row in drafter.written]
