"""A whole write-up as sessions, with what became of each sentence."""

import re
from dataclasses import dataclass
from itertools import chain

from engine.game import AnyGame
from engine.replay import Replay
from logs.formats.text.prose.cast import Cast, find_cast
from logs.formats.text.prose.grammar import english
from logs.formats.text.prose.grammar.clauses import DONE
from logs.formats.text.prose.grammar.genders import WRITER, genders_in, repeats_pronouns
from logs.formats.text.prose.grammar.lexicon import Lexicon, lexicon_of
from logs.formats.text.prose.grammar.parsing import clauses_of
from logs.formats.text.prose.meaning.happenings import Fight, Verdict
from logs.formats.text.prose.meaning.hindsight import Parsed, doers_in
from logs.formats.text.prose.meaning.passages import read_passage
from logs.formats.text.prose.meaning.telling import Background, Telling
from logs.formats.text.prose.outline import Outline, Passage, Sentence
from logs.formats.text.prose.rows.row_writer import RowWriter
from logs.formats.text.prose.rows.turn_rows import write_turn
from logs.formats.text.prose.rows.turns import over_rounds, turns_of, what_happened
from schema.limits import MAX_TEXT
from schema.problems import Refusal, Refused
from schema.row import Row

SENTENCES_AT_ONCE = 60  # a longer passage is read in parts, so that time stays in proportion
_SUMMING_UP, _HABITS = (
    re.compile(rf"(?i)\b(?:{'|'.join(map(' '.join, english.LISTS[name]))})\b(?! [0-9])")
    for name in ("summing_up", "habits")
)
_DRAGGING = re.compile(r"(?i)\b(?:dragg(?:ed|ing)|stale|boring|dull|tedious|repetitive)\b")


@dataclass
class WriteUp:
    title: str
    sentences: list[Sentence]  # in the text's order
    rows: list[Row]


def read_outline(outline: Outline, game: AnyGame) -> WriteUp:
    lexicon = lexicon_of(game)
    cast = find_cast(outline, lexicon)
    if not cast.players:
        raise Refused(
            Refusal(
                row=outline.passages[0].line,
                message="No player can be made out. Begin each sentence with who did it, "
                "as in 'Player 1 rolled a 4' or 'Ada rolled a 4'.",
            )
        )
    writer = RowWriter(Replay(game))
    opening = Sentence("", (*outline.opening, *outline.before, Sentence("", 1))[0].line)
    _set_up(writer, outline, cast, lexicon, opening)
    set_up = [each for each in outline.opening if each.text.strip(".:*_ ") != outline.title]
    rows = [*_paragraphs(outline.before), *_with_their_words(writer, set_up)]
    sentences = [*outline.before, *outline.opening]
    parsed = [
        [(s, clauses_of(cast.tags(s.text, lexicon))) for s in passage.sentences]
        for passage in outline.passages
    ]
    clauses = [[each for _, each in own] for own in parsed]
    writers = {int(tag[1:]): WRITER for phrase, tag in cast.names.items() if phrase == ("i",)}
    background = Background(lexicon, genders_in(clauses) | writers, repeats_pronouns(chain(*clauses)))
    for passage, own in zip(outline.passages, parsed, strict=True):
        for seat in doers_in(own) if passage.last else ():
            background.acting.setdefault(seat, []).append(passage.first)
    last_of_play = [passage for passage in outline.passages if passage.heading][-1]
    is_compact = len(outline.passages) > 2 and not any(
        sentence.opens_a_paragraph
        for passage in outline.passages[: outline.passages.index(last_of_play)]
        for sentence in passage.sentences[1:]
    )
    for passage, own, following in zip(outline.passages, parsed, [*parsed[1:], []], strict=True):
        of_play = _length_of_play(passage, is_last=passage is last_of_play, is_compact=is_compact)
        _tell(
            writer,
            background,
            passage,
            own[:of_play],
            following[: SENTENCES_AT_ONCE * (passage is not last_of_play)],
        )
        _name_the_winner(writer, own[of_play:])
        sentences += passage.sentences
        rows += _with_their_words(writer, passage.sentences)
    if not writer.replay.state.over and not writer.replay.ended:
        rows.append(Row(action="end", line=sentences[-1].line if sentences else 1))
    return WriteUp(outline.title, sentences, rows)


def _set_up(writer: RowWriter, outline: Outline, cast: Cast, lexicon: Lexicon, opening: Sentence) -> None:
    """The prizes lie on the places that the opening lists after naming them."""
    game, idiom = writer.replay.game, lexicon.idiom
    starts, prizes = dict[str, str](), dict[str, Sentence]()
    is_of_prizes = False
    for sentence in outline.opening or outline.before[-5:]:
        tags, listed = cast.tags(sentence.text, lexicon), dict[str, Sentence]()
        is_of_prizes &= all(tag[:2] == "P:" or not tag[0].isalpha() or tag == "and" for tag in tags)
        player = ""
        for tag in tags:
            if tag[0] == "@" and tag[1:].isdigit():
                player = cast.players[int(tag[1:])]
            elif tag[:2] in ("T:", "S:"):
                is_of_prizes = tag == lexicon.track_tag(idiom.prize)
            elif tag[:2] == "P:" and (place := lexicon.places[int(tag[2:])]) in game.seat_places:
                starts |= {player: place} if place not in starts.values() and player not in starts else {}
            elif tag[:2] == "P:" and is_of_prizes:
                listed[lexicon.places[int(tag[2:])]] = sentence
        prizes = listed if len(listed) > 2 else prizes | listed
    for name in cast.players:
        writer.write(opening, "seat", player=name, cells={"to": starts.get(name, "")})
    for place, sentence in prizes.items() if idiom.lay_prize else ():
        if game.setup_offers(writer.replay.state):
            writer.write(sentence, idiom.lay_prize, cells={"to": place})


def _length_of_play(passage: Passage, *, is_last: bool, is_compact: bool) -> int:
    """How many of its sentences come before any summary. `is_compact` if a round is one paragraph."""
    for at, sentence in enumerate(passage.sentences):
        if passage.last is None and (
            not passage.heading or _SUMMING_UP.search(sentence.text) or _HABITS.search(sentence.text)
        ):
            return at
        if (
            is_last
            and at
            and (
                _SUMMING_UP.match(sentence.text)
                or (
                    sentence.opens_a_paragraph
                    and (is_compact or _SUMMING_UP.search(sentence.text) or _HABITS.search(sentence.text))
                )
            )
        ):
            return at
    return len(passage.sentences)


def _tell(
    writer: RowWriter, background: Background, passage: Passage, of_play: Parsed, following: Parsed
) -> None:
    sentences, lexicon, writer.goes_on = passage.sentences, background.lexicon, bool(following)
    for at, sentence in enumerate(sentences):
        sentence.round, sentence.is_of_play = passage.first, at < len(of_play)
    for start in range(0, len(of_play), SENTENCES_AT_ONCE):
        seats = range(len(writer.replay.players))
        background.due = [seat for seat in seats if writer.is_due(seat, passage.last or passage.first)]
        background.stations = {seat: writer.station_of(seat, passage.first) for seat in seats}
        telling = Telling(writer.replay, background, spans_rounds=passage.last != passage.first)
        read_passage(telling, of_play[start : start + SENTENCES_AT_ONCE], following)
        background.damage = telling.last_damage
        background.subjects = telling.subjects or background.subjects
        happenings = [
            each
            for each in what_happened(telling.happenings, lexicon.idiom)
            if not (following and isinstance(each, Verdict))
        ]
        rounds = range(passage.first, (passage.last or passage.first) + 1)
        for number, in_round in enumerate(over_rounds(happenings, rounds, lexicon.idiom), passage.first):
            writer.begin_round(max(number, writer.round))
            for turn in turns_of(in_round, lexicon.idiom):
                write_turn(writer, turn)
        _credit(telling)
    if passage.last is None and passage.heading:
        for sentence, _ in of_play:
            if sentence.rows:
                sentence.doubt(
                    f"'{passage.heading}' has no last round, so this is put into round {passage.first}."
                )
        if sentences:
            sentences[0].text = f"{passage.heading}: {sentences[0].text}"


def _name_the_winner(writer: RowWriter, summary: Parsed) -> None:
    for sentence, clauses in summary:
        for clause in clauses:
            is_the_game = not clause.rest or clause.rest[0] in (
                "game",
                "with",
                "by",
                "in",
                "after",
                "on",
                ",",
            )
            is_open = not (writer.replay.ended or writer.replay.state.over)
            if clause.verb == "win" and clause.is_named and clause.mood == DONE and is_the_game and is_open:
                for tag in clause.subject:
                    writer.write(sentence, "end", int(tag[1:]))


def _credit(telling: Telling) -> None:
    """A sentence that only adds to a fight has that fight's rows."""
    for fight in telling.happenings:
        if isinstance(fight, Fight):
            for sentence in fight.sentences:
                sentence.rows = sentence.rows or fight.rows[-1:]


def _paragraphs(sentences: list[Sentence]) -> list[Row]:
    """Pages of rules are a few notes, not hundreds."""
    notes: list[tuple[int, str]] = []
    for sentence in sentences:
        if notes and len(notes[-1][1]) + len(sentence.text) < MAX_TEXT:
            notes[-1] = notes[-1][0], f"{notes[-1][1]} {sentence.text}"
        else:
            notes.append((sentence.line, sentence.text))
    return [Row(action="note", note=text, line=line) for line, text in notes]


def _with_their_words(writer: RowWriter, sentences: list[Sentence]) -> list[Row]:
    """The rows written since the last call. A sentence is its first row's note, or else a note of its own."""
    written, writer.written = writer.written, []
    rows, unplaced = [], dict.fromkeys(sentences)
    for sentence, row in written:
        note = sentence.text if unplaced.pop(sentence, False) is None else ""
        rows.append(row.model_copy(update={"note": note}))
    places = {id(row): at for at, (_, row) in enumerate(written)}
    for sentence in [each for each in unplaced if each.rows]:  # it adds to another's row
        at = places.get(id(sentence.rows[-1]))
        if at is not None and len(rows[at].note) + len(sentence.text) < MAX_TEXT:
            rows[at] = rows[at].model_copy(update={"note": f"{rows[at].note} {sentence.text}".strip()})
            del unplaced[sentence]
    for sentence in unplaced:
        tag = (
            {"value": "dragging"}
            if sentence.round and _DRAGGING.search(sentence.text) and " not " not in sentence.text
            else {}
        )
        rows.append(
            Row(
                round=sentence.round or None, action="note", cells=tag, note=sentence.text, line=sentence.line
            )
        )
    return rows
