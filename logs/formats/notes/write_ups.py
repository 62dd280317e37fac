"""A write-up that goes turn by turn, as drafts of its sessions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from engine.words import listing, shorten
from logs.formats.notes.drafting import Drafter
from logs.formats.notes.labels import parted, take_detail
from logs.formats.notes.outline import SESSION, Outline, Sentence
from logs.formats.notes.players import names_to_suggest, seats_of
from logs.formats.notes.tagging import Tagger
from logs.formats.notes.telling import Telling
from logs.formats.notes.versions import RULES_LINE
from logs.formats.questions import Answers, Question
from logs.formats.reading import Reading, check_seats, reading_of_a_sheet
from logs.formats.shorthand.drafts import TextDraft
from logs.formats.shorthand.files import new_scribe
from logs.formats.shorthand.forms import is_listed
from logs.formats.shorthand.spelt_out import made_row
from logs.formats.shorthand.tokens import entry_of
from logs.formats.shorthand.vocabulary import vocabulary_of
from logs.formats.shorthand.writing import as_shorthand
from logs.formats.tables.table import Table
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset

MOST_LISTED = 200
CHECK = "Check: "  # before the note of a marked sentence, so that the draft shows the mark too
_ONLY_A_DRAFT = Question(
    "This is a write-up, so it gives a draft. Check the draft against the text, mend it, and import that.",
    otherwise="--draft FILE writes the draft to a file. --as-notes stores the text as notes, with no turns.",
)


@dataclass
class WriteUp(Reading):
    sentences: list[Sentence] = field(default_factory=list)
    suggested: list[str] = field(default_factory=list)  # names that may be players

    @cached_property
    def shorthand(self) -> str:
        return as_shorthand(*self.whole()).decode()


def trouble_with(sentence: Sentence) -> str:
    """Say what is wrong with a sentence, or nothing if it was read in full or can't have changed a number."""
    if not sentence.doubts:
        return ""
    return " ".join(
        ["Read with doubt." if sentence.rows else "Kept as a note.", *dict.fromkeys(sentence.doubts)]
    )


def read_write_ups(
    outlines: list[Outline], table: Table, versions: list[Ruleset], answers: Answers
) -> list[WriteUp]:
    """Read each outline under the version at its place. Players stay until others are named."""
    if len(outlines) > MAX_GAMES_IN_A_FILE:
        raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
    found, seats = list[WriteUp](), list[Row]()
    for number, (outline, rules) in enumerate(zip(outlines, versions, strict=True), 1):
        part = f", session {number}" if len(outlines) > 1 else ""
        draft = TextDraft(replace(table, name=table.name + part, title=table.title + part))
        draft.rules, drafter = rules, Drafter(new_scribe(rules))
        given = [made_row(player=name, action="seat") for name in answers.players]
        seats = given or seats_of(outline, drafter.game) or seats
        suggested = names_to_suggest(outline, drafter.game)
        if seats:
            _write(outline, seats, drafter, draft)
            reading = reading_of_a_sheet(draft)
        else:
            reading = Reading(draft.table.name, draft=draft, refusals=[_nobody(suggested)])
        found.append(write_up := WriteUp(**vars(reading), sentences=outline.sentences, suggested=suggested))
        write_up.how = f"Read as a write-up of one session under {rules.id}."
        write_up.notices = [*reading.notices, *_marks(outline.sentences)]
        write_up.question = None if answers.is_previewed else _ONLY_A_DRAFT
    return found


def _nobody(suggested: list[str]) -> Refusal:
    names = suggested or ["Ada", "Bo"]
    guess = f" It may be {listing(suggested)}." if suggested else ""
    return Refusal(
        message=f"The write-up doesn't say who played.{guess} Put a line such as "
        f"'players {', '.join(names)}' above it, in turn order, or use --players \"{','.join(names)}\". "
        "--as-notes stores it with no turns."
    )


def _write(outline: Outline, seats: list[Row], drafter: Drafter, draft: TextDraft) -> None:
    check_seats(len(seats), drafter.game)
    above = Sentence("", outline.sentences[0].line if outline.sentences else 1)
    if not all(drafter.write(above, seat) for seat in seats):
        raise Refused(*above.doubts)
    tagger = Tagger(drafter.game, drafter.scribe.replay.players)
    for sentence in outline.opening:
        _lay_out(sentence, tagger, drafter)
        take_detail(*parted(sentence.text), draft)
        if title := SESSION.match(sentence.text):
            draft.title = title[0]
    rounds = {number: [*own] for number, own in groupby(outline.sentences, lambda sentence: sentence.round)}
    last = max(rounds, default=0)
    for number in filter(None, rounds):
        drafter.begin_round(number, is_the_last=number == last)
        telling = Telling(drafter.scribe.replay, tagger, may_end=number == last)
        for sentence in rounds[number]:
            telling.hear(sentence)
        drafter.write_round(telling.facts)
    replay = drafter.scribe.replay
    logged = (at for at, step in enumerate(replay.steps) if step.logged)
    for at, (sentence, _) in zip(logged, drafter.written, strict=False):
        if finding := replay.flagged.get(at):
            sentence.doubt(finding.message)
    draft.rows = [*_with_their_words(drafter.written, {0: []} | rounds)]
    if not (replay.ended or replay.state.over):
        draft.rows.append(Row(round=last or None, action="end"))


def _lay_out(sentence: Sentence, tagger: Tagger, drafter: Drafter) -> None:
    """Place things as in `Crystals: A3, C5`, if the game has such a set-up and no player is named."""
    tags, words = tagger.tags(sentence.text), vocabulary_of(drafter.game)
    named = {
        match.value
        for tag in tags
        for match in words.actions.at(entry_of(tag.text).tokens, 0)
        if not match.guesses
    }
    actions = [name for name in named if is_listed(drafter.game.notation.all_actions[name])]
    places = [tag.value for tag in tags if tag.kind == "place" and tag.value in words.places.names]
    if (
        len(actions) == 1
        and len(places) > 1
        and not any(tag.kind in ("player", "hedge", "if") for tag in tags)
    ):
        for place in places:
            drafter.write(sentence, Row(action=actions[0], cells={"to": place}), may_be_disputed=False)


def _with_their_words(
    written: list[tuple[Sentence, Row]], rounds: dict[int, list[Sentence]]
) -> Iterator[Row]:
    """Yield the rows with the text: a sentence is the note of its first row, or else a note of its own."""
    by_round = {number: [*own] for number, own in groupby(written, lambda pair: pair[0].round)}
    for number, sentences in rounds.items():
        notes = {each: f"{CHECK}{each.text}" if each.doubts else each.text for each in sentences}
        # Or its notes would stand in the round before. After the last row, the draft claims no further play.
        if 0 < number < max(by_round, default=0) and number not in by_round:
            yield Row(round=number, action="observe", line=sentences[0].line)
        for sentence, row in by_round.get(number, ()):
            yield row.model_copy(update={"note": notes.pop(sentence, ""), "line": sentence.line})
        for sentence, note in notes.items():
            if number or not RULES_LINE.fullmatch(note):
                yield Row(round=number or None, action="note", note=note, line=sentence.line)


def _marks(sentences: list[Sentence]) -> list[str]:
    marked = [
        f"Line {sentence.line}, '{shorten(sentence.text, 200)}': {trouble}"
        for sentence in sentences
        if (trouble := trouble_with(sentence))
    ]
    if len(marked) > MOST_LISTED:
        return [*marked[:MOST_LISTED], f"{len(marked) - MOST_LISTED:,} more sentences are like these."]
    return marked
