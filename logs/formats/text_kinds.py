"""Which kind of text a file holds: a sheet, shorthand, a play log, a write-up or notes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.rulesets import Catalog
from logs.formats.notes.blocks import BULLET
from logs.formats.notes.english import SCORED
from logs.formats.notes.evenings import Evening, read_evenings
from logs.formats.notes.outline import outlines_of
from logs.formats.notes.versions import Versions
from logs.formats.notes.write_ups import read_write_ups
from logs.formats.play_log import is_play_log, shorthand_in
from logs.formats.questions import NO_ANSWERS, Answers
from logs.formats.reading import Reading
from logs.formats.sheets.corrections import Corrections
from logs.formats.shorthand.drafts import lines_of, table_of
from logs.formats.shorthand.files import ABOUT, MARGIN, RULES, read_shorthand
from logs.formats.shorthand.scribe import PLAYERS
from logs.formats.shorthand.tokens import QUOTED, split_line
from logs.formats.tables.encoding import READ_AS_WESTERN
from logs.formats.tables.table import HEADER_WITHIN, Table, header_score
from schema.problems import Refusal
from schema.ruleset import Ruleset

SAMPLED = 200_000  # characters
FEWEST_WORDS = 5  # of a sentence, numbers aside
_SEATING = re.compile(r"players:? +[^\s,;|]|[^,;\t|]{1,200} seat\b|player=", re.IGNORECASE)
_DELIMITER = re.compile(r"[,;\t|]")
_TIGHT = re.compile(r"\S *\t|[;|]\S|,(?![0-9]{3}\b)[^\s\"”]")
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_NUMBER = re.compile(r"(?<!\S)[-+(]?[0-9]\S*")
_ROUND_IN_WORDS = re.compile(r"(?:round|turn) ?[0-9]+: *[^\W\d]", re.IGNORECASE)
_ENTRY = re.compile(r"rules:? +\S+$|(?:round |turn )?[0-9]+(?![0-9.)])|player=", re.IGNORECASE)
_WHICH_RULES = (
    "The write-up doesn't say which rules were played. Choose the game or the rules as you import it "
    "(--game or --rules), or put a line such as 'rules crystals-1' above it."
)


class Written(NamedTuple):
    """A text that is no sheet."""

    text: str
    title: str
    code_page: str | None = None  # if it is not UTF-8


def is_written(text: str, *, is_named_a_sheet: bool = False) -> bool:
    """Tell whether a text is no sheet. Whatever is mostly a table or mostly numbers is taken for one."""
    if is_play_log(text):
        return True
    lines = _sample(text)
    has_a_header = any(
        header_score(_DELIMITER.split(line)) > 2 for line in lines[:HEADER_WITHIN] if line[0] != "#"
    )
    if not has_a_header and all(any(map(pattern.match, lines)) for pattern in (RULES, _SEATING)):
        return True
    if is_named_a_sheet or not _WORD.search(text[:SAMPLED]):
        return False
    rest = [line for line in lines if not (_SEATING.match(line) or ABOUT.fullmatch(line) or line[0] == "#")]
    rest = [line for line in rest if any(map(str.isalnum, line))]
    in_words = sum(len(line) for line in rest if _is_of_words(line))
    if 2 * in_words > sum(map(len, rest)):
        return True
    if has_a_header or 3 * sum(map(_is_tabular, rest)) > len(rest):
        return False
    if _begins_as_shorthand(lines) or any(map(_ROUND_IN_WORDS.match, lines)):
        return True
    return 2 * sum(map(_is_mostly_numbers, rest)) <= len(rest)


def _sample(text: str) -> list[str]:
    lines = (line.strip(" ") for line in text[:SAMPLED].split("\n"))
    return [
        line
        for line in lines
        if line.strip(f"\t{MARGIN}") and not (line.startswith(f"{MARGIN} ") and "|" not in line[1:])
    ]


def _begins_as_shorthand(lines: list[str]) -> bool:
    return any(RULES.match(line) or _SEATING.match(line) for line in lines)


def _is_tabular(line: str) -> bool:
    if BULLET.match(line) and not line[0].isdigit():
        return False
    cells = _DELIMITER.split(line := line.partition(" #")[0])
    is_of_words = 2 * sum(" " not in cell.strip() for cell in cells) >= len(cells) > 1
    return bool(_TIGHT.search(line)) or (is_of_words and not line.endswith((".", "?", "!")))


def _is_a_sentence(line: str) -> bool:
    entries = split_line(line)[0]
    return any(len(_WORD.findall(entry)) >= FEWEST_WORDS and "=" not in entry for entry in entries)


def _is_of_words(line: str) -> bool:
    is_a_remark = BULLET.match(line) and not _is_mostly_numbers(line)
    return bool(is_a_remark or _is_a_sentence(line)) and not _is_tabular(line)


def _is_mostly_numbers(line: str) -> bool:
    bullet = BULLET.match(line)
    line = line[bullet.end() :] if bullet else line
    return 2 * len(_NUMBER.findall(line)) >= len(line.split())


def read_text(
    written: Written,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    corrections: Mapping[str, Corrections] | None = None,
    answers: Answers = NO_ANSWERS,
) -> list[Reading]:
    """Read any text that is no sheet. Its lines must end in a bare newline."""
    is_a_log = is_play_log(written.text)
    table = table_of(
        shorthand_in(written.text) if is_a_log else written.text, name, written.title, corrections or {}
    )
    if written.code_page:
        table.notices.append(READ_AS_WESTERN)
    if is_a_log:
        return read_shorthand(table, catalog, rules)
    if _begins_as_shorthand(_sample(written.text)) and not answers.as_notes:
        readings = read_shorthand(table, catalog, rules)
        if _is_shorthand(readings, table):
            return readings
    write_ups = [] if answers.as_notes else _write_ups(written.text, table, Versions(catalog, rules, answers))
    return write_ups or [*read_evenings(written.text, table, Versions(catalog, rules, answers))]


def _write_ups(text: str, table: Table, versions: Versions) -> list[Reading]:
    """Return a text's write-ups, or none unless it tells what somebody did, round by round."""
    outlines, played_under = outlines_of(text), []
    if not any(outline.goes_by_rounds for outline in outlines):
        return []
    for outline in outlines:
        if not (rules := versions.of((each.text for each in outline.opening), may_be_a_remark=False)):
            return [Evening(table.name, refusals=[Refusal(message=_WHICH_RULES)])]
        played_under.append(rules)
    found = read_write_ups(outlines, table, played_under, versions.answers)
    return [*found] if any(each.replay or each.suggested for each in found) else []


def _is_shorthand(readings: list[Reading], table: Table) -> bool:
    """Tell shorthand from notes or a write-up that begin like it: it has play, and hardly a sentence."""
    lines = {number: text.strip() for number, text in lines_of(table) if text.strip()}
    rows = [row for reading in readings if reading.draft for row in reading.draft.rows]
    read, played = (
        {row.line for row in rows},
        {row.line for row in rows if row.action not in ("seat", "note")},
    )
    totals = (lines[row.line] for row in rows if row.line and row.action == "score" and row.tracks)
    if any(SCORED.search(re.sub(QUOTED, "", text).partition("#")[0]) for text in totals):
        return False
    unread = [
        text
        for number, text in lines.items()
        if number not in read
        and not (ABOUT.fullmatch(text) or PLAYERS.match(text) or text[0] in (MARGIN, "#"))
    ]
    if played or any(map(_is_a_sentence, unread)):
        return 2 * sum(map(_is_a_sentence, unread)) <= len(played)
    names = {word for text in lines.values() if PLAYERS.match(text) for word in re.findall(r"\w+", text)[1:]}
    return not unread or any(_ENTRY.match(text) or text.split()[0] in names for text in unread)
