"""Which kind of text a file holds: a table, shorthand, a play log or a write-up."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.rulesets import Catalog
from logs.formats.questions import NO_ANSWERS, Answers
from logs.formats.reading import Reading
from logs.formats.sheets.corrections import Corrections
from logs.formats.tables.table import HEADER_WITHIN, header_score
from logs.formats.text.drafts import table_of
from logs.formats.text.play_log import is_play_log, read_play_log
from logs.formats.text.prose.outline import is_prose
from logs.formats.text.shorthand import ABOUT, MARGIN, RULES, read_shorthand
from schema.ruleset import Ruleset

SAMPLED = 200_000  # characters
_SEATING = re.compile(r"players:? +[^\s,;|]|[^,;\t|]{1,200} seat\b|player=", re.IGNORECASE)
_DELIMITER = re.compile(r"[,;\t|]")
_TIGHT = re.compile(r"\S *\t|[,;|]\S")


class Written(NamedTuple):
    """A text that is not a table."""

    text: str
    title: str
    code_page: str | None = None  # if it had to be guessed


def is_written(text: str, *, is_named_a_sheet: bool = False) -> bool:
    """Whatever has the look of a table is left to the readers of sheets."""
    if is_play_log(text):
        return True
    lines = _sample(text)
    if any(header_score(_DELIMITER.split(line)) > 2 for line in lines[:HEADER_WITHIN] if line[0] != "#"):
        return False
    has_rules, has_seats = (any(map(pattern.match, lines)) for pattern in (RULES, _SEATING))
    if has_rules and has_seats:
        return True
    rest = [line for line in lines if not (_SEATING.match(line) or ABOUT.fullmatch(line) or line[0] == "#")]
    if is_named_a_sheet or 3 * sum(map(_is_tabular, rest)) > len(rest):
        return False
    return has_rules or has_seats or is_prose(text)


def _sample(text: str) -> list[str]:
    lines = (line.strip(" ") for line in text[:SAMPLED].split("\n"))
    return [
        line for line in lines if line.strip() and not (line.startswith(f"{MARGIN} ") and "|" not in line[1:])
    ]


def _is_tabular(line: str) -> bool:
    cells = _DELIMITER.split(line := line.partition(" #")[0])
    return bool(_TIGHT.search(line)) or (
        len(cells) > 1 and 2 * sum(" " not in c.strip() for c in cells) >= len(cells)
    )


def read_text(
    written: Written,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    corrections: Mapping[str, Corrections] | None = None,
    answers: Answers = NO_ANSWERS,
) -> list[Reading]:
    """For any text that is not a table. Its lines end with \\n."""
    text, table = written.text, table_of(written.text, name, written.title, corrections or {})
    if written.code_page:
        table.notices.append(
            f"The file is not UTF-8, and was read as {written.code_page}. "
            "If a name looks wrong, save it as UTF-8."
        )
    if is_play_log(text):
        return [read_play_log(table, catalog, rules)]
    readings = read_shorthand(table, catalog, rules)
    if not (_is_mostly_unread(readings) and is_prose(text)):
        return readings
    corrected = "\n".join("".join(cells) for cells in table.rows)
    from logs.formats.text.prose.readings import read_write_ups  # slow to import

    readings = [each.reading for each in read_write_ups(corrected, name, written.title, catalog, rules)]
    readings[0].notices[:0] = table.notices
    return readings


def is_a_write_up(text: str, catalog: Catalog, rules: Ruleset | None) -> bool:
    if is_play_log(text) or not is_written(text) or not is_prose(text):
        return False
    return _is_mostly_unread(read_shorthand(table_of(text, "", "", {}), catalog, rules))


def _is_mostly_unread(readings: list[Reading]) -> bool:
    """A write-up may begin as shorthand does, with its rules and players."""
    rows = [row for reading in readings if reading.draft for row in reading.draft.rows]
    is_seated = any(row.action == "seat" for row in rows)
    played = is_seated * sum(row.action not in ("seat", "note") for row in rows)
    refused = sum(len(reading.refusals) for reading in readings)
    return 2 * refused > played
