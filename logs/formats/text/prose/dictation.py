"""A sentence that was spoken or typed at the table, read against the game as it stands."""

import re

from engine.offers import Offer
from engine.replay import Replay
from engine.replay.prompts import outlook
from logs.formats.text.prose.cast import cast_of
from logs.formats.text.prose.grammar.clauses import is_verb
from logs.formats.text.prose.grammar.lexicon import lexicon_of
from logs.formats.text.prose.grammar.parsing import clauses_of
from logs.formats.text.prose.meaning.happenings import Deed, Fight
from logs.formats.text.prose.meaning.passages import read_passage
from logs.formats.text.prose.meaning.telling import Background, Telling
from logs.formats.text.prose.outline import LONGEST_SENTENCE, Sentence, sentences_of
from logs.formats.text.prose.rows.row_writer import RowWriter
from logs.formats.text.prose.rows.turn_rows import write_turn
from logs.formats.text.prose.rows.turns import turns_of, what_happened
from schema.problems import Refused
from schema.row import Row

_OPENINGS = ("and", "so", "but", "after", "next", "ok", "okay", "ongoing", "does", "tries")


def read_sentence(replay: Replay, text: str) -> list[Row]:
    """No rows if it tells of nothing in the game. At the table a doubt is refused, since one can ask."""
    if len(text) > LONGEST_SENTENCE or not (sentences := sentences_of(text)):
        return []
    lexicon, cast, trial = lexicon_of(replay.game), cast_of(replay.players), replay.fork()
    telling, prompts = Telling(trial, Background(lexicon)), outlook(replay).prompts
    telling.subjects = [prompt.seat for prompt in prompts[:1] if prompt.seat >= 0]
    due = next((offer for prompt in prompts[:1] for offer in prompt.offers if offer.main), None)
    if due and due.row.action == lexicon.idiom.fight:
        defender = replay.players.index(due.row.cells["target"])
        telling.fight = telling.add(Fight(prompts[0].seat, sentences[0], defender))
    tagged = [cast.tags(each.text, lexicon) for each in sentences]
    read_passage(telling, [*zip(sentences, map(clauses_of, tagged), strict=True)], [])
    if due and due.row.action == lexicon.idiom.retreat:
        _take_as_the_retreat(telling, due)
    writer = RowWriter(trial, is_live=True)
    for turn in turns_of(
        what_happened(telling.happenings, lexicon.idiom), lexicon.idiom, in_seat_order=False
    ):
        write_turn(writer, turn)
    _refuse_doubts(sentences, has_rows=bool(writer.written))
    rows = [row for _, row in writer.written]
    return [] if any(_has_more_to_say(tags, rows) for tags in tagged) else rows


def _has_more_to_say(tags: list[str], rows: list[Row]) -> bool:
    """A number that no row holds, a place off the board, or a doer who isn't seated."""
    held = {f"#{n}" for row in rows for n in re.findall("[0-9]+", str([row.cells, row.tracks]))}
    is_counted = any(row.tracks or not row.cells for row in rows)  # "gains 2" is held as a total
    if not is_counted and any(tag[0] == "#" and tag not in held for tag in tags):
        return True
    is_a_stranger = tags[1:] and is_verb(tags[1]) and tags[0].isalpha() and tags[0] not in _OPENINGS
    return bool(is_a_stranger) or any(re.fullmatch("[a-z][0-9]+", tag) for tag in tags)


def _take_as_the_retreat(telling: Telling, due: Offer) -> None:
    first = telling.happenings[0] if telling.happenings else None
    is_theirs = first and telling.replay.players[first.seat] == due.row.player
    if (
        isinstance(first, Deed)
        and is_theirs
        and first.action == telling.idiom.move
        and "roll" not in first.cells
    ):
        first.action = due.row.action


def _refuse_doubts(sentences: list[Sentence], *, has_rows: bool) -> None:
    if has_rows and (doubts := [doubt for sentence in sentences for doubt in sentence.doubts]):
        raise Refused(f"{doubts[0]} Say it more plainly, or tap it in.")
