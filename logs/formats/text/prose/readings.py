"""A text with write-ups in it, as sessions to check or store."""

import re
from typing import NamedTuple

from engine.replay import Replay
from engine.rulesets import Catalog, game_for, look_up
from engine.words import shorten
from logs.formats.reading import Reading, entries_of
from logs.formats.tables.table import Table
from logs.formats.text.drafts import TextDraft
from logs.formats.text.prose.outline import Outline, Sentence, outlines_of
from logs.formats.text.prose.write_up import read_outline
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset
from schema.session import Details, Session

MOST_LISTED = 200
_RULES_LINE = re.compile(r"(?im)^[ \t]{0,8}rules:?[ \t]{1,8}(\S{1,200}?)\.?[ \t]{0,8}$")


class ReadWriteUp(NamedTuple):
    reading: Reading
    sentences: list[Sentence]


def trouble_with(sentence: Sentence) -> str:
    """Blank if it was understood, or is no part of the play."""
    if sentence.rows:
        return " ".join(["Read with doubt.", *sentence.doubts]) if sentence.doubts else ""
    return " ".join(["Not understood, and kept as a note.", *sentence.doubts]) if sentence.is_of_play else ""


def names_its_rules(text: str) -> bool:
    return _RULES_LINE.search(text) is not None


def read_write_ups(
    text: str, name: str, title: str, catalog: Catalog, rules: Ruleset | None
) -> list[ReadWriteUp]:
    """`rules` go before any that the text names."""
    text = "\n".join(text.splitlines())
    named = {n: match[1] for n, line in enumerate(text.split("\n"), 1) if (match := _RULES_LINE.match(line))}
    outlines = outlines_of(_RULES_LINE.sub(lambda match: "" if match[1] in catalog else match[0], text))
    if not outlines:
        raise Refused("No round can be made out. Begin each with a heading such as 'Turn 1:' or 'Round 1'.")
    found, lines = [], [*reversed(named.items())]
    in_force: tuple[int, str] | None = None
    for number, outline in enumerate(outlines, 1):
        while lines and lines[-1][0] <= outline.passages[0].line:
            in_force = lines.pop()
        own = outline.title or (f"{title}, session {number}" if outlines[1:] else title)
        place = f"{name}, {outline.title or f'session {number}'}" if outlines[1:] else name
        found.append(_read(outline, place, own, rules or _rules_named(in_force, catalog)))
    return found


def _rules_named(line: tuple[int, str] | None, catalog: Catalog) -> Ruleset:
    if line is None:
        raise Refused(
            "The write-up doesn't say which rules were played. Choose the rules as you import it "
            "(--rules), or put a line such as 'rules crystals-1' above it."
        )
    try:
        return look_up(line[1], catalog)
    except Refused as refused:
        raise Refused(Refusal(row=line[0], message=refused.reasons)) from None


def _read(outline: Outline, name: str, title: str, rules: Ruleset) -> ReadWriteUp:
    write_up = read_outline(outline, game := game_for(rules))
    replay = Replay.of_rows(game, write_up.rows)
    session = Session(
        details=Details(title=title[:300]), rules=rules.model_dump(mode="json"), entries=entries_of(replay)
    )
    marked = [
        f"Line {sentence.line}, '{shorten(sentence.text, 200)}': {trouble}"
        for sentence in write_up.sentences
        if (trouble := trouble_with(sentence))
    ]
    more = [f"{len(marked) - MOST_LISTED:,} more sentences are like these."] * (len(marked) > MOST_LISTED)
    reading = Reading(name, session, replay, refusals=replay.refusals, notices=marked[:MOST_LISTED] + more)
    reading.draft = TextDraft(Table(name, title))  # so that it is known by its play, as a sheet is
    reading.how = f"Read as a write-up of one session under {rules.id}."
    return ReadWriteUp(reading, write_up.sentences)
