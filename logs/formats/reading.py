"""Files in: each is read and checked in full before anything is stored."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.replay import replay_of
from engine.rulesets import Catalog, game_for
from logs.disk import is_database
from logs.formats.collector import without_garbage_collection
from logs.formats.readings import Reading, first_causes, reading_of_a_sheet
from logs.formats.score_readings import (
    Progress,
    no_progress,
    pick_game,
    readings_of,
    take_tab_titles,
    title_of,
)
from logs.formats.scores import apps
from logs.formats.scores.played import UNKNOWN, Answers, Played, Scores
from logs.formats.scores.sheet import read_scores
from logs.formats.session_files import format_of, parse_json, parse_session
from logs.formats.sheets.corrections import Corrections
from logs.formats.sheets.draft import Draft
from logs.formats.sheets.play_sheet import read_play_sheet
from logs.formats.tables.delimited import OWN_SHEET, read_delimited
from logs.formats.tables.encoding import decode
from logs.formats.tables.table import Table
from logs.formats.text.kinds import Written, is_written, read_text
from schema.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Session, SessionFile

NO_ANSWERS = Answers()
# How the JSON and CSV exports begin. A workbook has a limit of its own, once unpacked.
_OWN_EXPORT = re.compile(rb'\{\s*"playtrace_format"|PK\x03\x04|' + OWN_SHEET.pattern)
_APP_EXPORT = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|<\?xml|<plays)')
MAX_APP_BYTES = 3 * MAX_FILE_BYTES  # an app writes some kilobytes for a play, and its export can't be split
# A browser puts a sentence of its own above the XML that it shows.
_GEEK_PLAYS = re.compile(rb"(^|>)\s*<plays?[\s>]", re.MULTILINE)


class IsABackup(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is a backup. Restore it with 'playtrace restore', or on Files under Backup."
        )


def _limit_for(data: bytes) -> int:
    if _OWN_EXPORT.match(data):
        return MAX_EXPORT_BYTES
    return MAX_APP_BYTES if _APP_EXPORT.match(data) else MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
            return data + file.read(_limit_for(data) + 1 - len(data))
    except OSError as error:
        raise Refused(f"{path} can't be read: {error.strerror}. Check the path.") from None


class AppExport(NamedTuple):
    """Reads itself, given whether the lowest score wins."""

    read: Callable[[bool | None], Scores]


Opened = SessionFile | list[Table] | AppExport | Written
Found = Reading | Scores  # the sessions of the second are made only when they are needed


def read_file(
    path: Path,
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    progress: Progress = no_progress,
) -> list[Reading]:
    return read_data(read_bytes(path), path.name, catalog, rules, answers, progress)


def read_data(
    data: bytes,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    progress: Progress = no_progress,
) -> list[Reading]:
    return readings_of(found_in(open_data(data, name), name, catalog, rules, answers), name, rules, progress)


@contextmanager
def _placed_in(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise refused.within(name) from None


def open_data(data: bytes, name: str) -> Opened:
    """The content decides what kind of file it is, since names often lie."""
    if is_database(data):
        raise IsABackup(name)
    title = title_of(name)
    with _placed_in(name):
        if len(data) > (limit := _limit_for(data)):
            raise Refused(f"The file is larger than {limit // 2**20} MB. Split it into smaller files.")
        if name.lower().endswith(".toml"):
            raise Refused("This is a ruleset. Add it on Rules under File, or with 'playtrace rules --save'.")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from logs.formats.tables.workbook import read_workbook  # openpyxl is slow to import

            return read_workbook(data, name, title)
        return _open_text(data, name, title)


def _open_text(data: bytes, name: str, title: str) -> Opened:
    start = data[:2000].replace(b"\0", b"").lstrip(b" \t\r\n\xef\xbb\xbf\xfe\xff")  # in any encoding
    suffix = Path(name).suffix.lower()
    if re.match(rb'(\[\s*)?\{\s*"', start) or suffix in (".json", ".bgsplay"):
        return _open_json(decode(data)[0], name, title)
    if _GEEK_PLAYS.search(start):
        return AppExport(partial(apps.read_geek, decode(data)[0], name, title))
    if re.match(rb"<" if suffix in (".xml", ".html") else rb"(?i)<\?xml|<!doctype|<html", start):
        raise Refused("This XML or HTML holds none of BoardGameGeek's plays. Save the table as CSV or .xlsx.")
    if not OWN_SHEET.match(data):
        text, code_page = decode(data)
        if is_written(text, is_named_a_sheet=suffix in (".csv", ".tsv")):
            return Written(text, title, code_page)
    return [read_delimited(data, name, title)]


def _open_json(text: str, name: str, title: str) -> Opened:
    document = parse_json(text)
    if isinstance(document, dict) and apps.is_bg_stats(document):
        return AppExport(partial(apps.read_bg_stats, document, name, title))
    version = format_of(document)
    del document  # it may be large, and is parsed again with its types
    return parse_session(text, version)


@without_garbage_collection()
def found_in(
    opened: Opened,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    corrections: Mapping[str, Corrections] | None = None,
) -> list[Found]:
    """`corrections` are by the name of the table that they belong to."""
    with _placed_in(name):
        if isinstance(opened, SessionFile):
            return [replace(reading_of(opened.session, name, rules), attachments=opened.attachments)]
        if isinstance(opened, Written):
            return [*read_text(opened, name, catalog, rules, corrections)]
        if isinstance(opened, AppExport):
            lowest = answers.lowest_wins
            if lowest is None and rules:
                lowest = game_for(rules).lowest_wins
            found: list[Found] = [opened.read(lowest)]
        else:
            made = corrections or {}
            found = [
                _read_table(table, catalog, rules, answers, made.get(table.name) or Corrections())
                for table in opened
            ]
        found = _without_blanks(found)
        take_tab_titles(found)
        return pick_game(found, answers.game)


def _read_table(
    table: Table, catalog: Catalog, rules: Ruleset | None, answers: Answers, corrections: Corrections
) -> Found:
    draft = Draft(table := corrections.applied_to(table), corrections.columns)
    if "action" not in draft.keys:
        return read_scores(table, corrections.columns, answers, game_for(rules) if rules else None)
    read_play_sheet(draft, catalog, rules)
    if corrections.seat_everybody:
        draft.rows[:0], draft.unseated = [Row(player=name, action="seat") for name in draft.unseated], []
    return reading_of_a_sheet(draft)


def reading_of(session: Session, name: str, rules: Ruleset | None) -> Reading:
    """Under its own rules a session always opens. Other rules may refuse its rows."""
    if rules:
        session = session.model_copy(update={"rules": rules.model_dump(mode="json")})
    replay = replay_of(session)
    return Reading(name, session, replay, refusals=replay.refusals if rules else [])


def _is_blank(found: Found, *, is_alone: bool) -> bool:
    if isinstance(found, Reading):
        return found.blank
    # Beside other tabs, one with only notes or a list of names is their legend.
    is_a_legend = not (is_alone or found.refusals or any(map(_tells_of_play, found.games)))
    return bool(found.blank) or is_a_legend


def _tells_of_play(game: Played) -> bool:
    has_scores = game.rounds or any(seat.final for seat in game.seats)
    return bool(game.seats and (has_scores or game.date or game.unclear_date or game.outcome != UNKNOWN))


def _without_blanks(found: list[Found]) -> list[Found]:
    """A workbook's cover, legend, summary or unused tab is no reason to refuse its sessions."""
    if not found:
        raise Refused("The workbook shows no tabs. Add or unhide one with a session on it.")
    played, skipped = list[Found](), list[Found]()
    for each in found:
        (skipped if _is_blank(each, is_alone=len(found) == 1) else played).append(each)
    if not played:
        first = found[0]
        if isinstance(first, Scores) and first.blank:
            first.refusals.append(Refusal(message=first.blank))
        return [first]
    for each in skipped:
        played[0].notices += each.draft.table.notices if each.draft else []
        played[0].notices.append(f"Skipped {each.name}, which holds no session.")
    return played


def raise_refusals(readings: Sequence[Reading]) -> None:
    """A file stands or falls as a whole, and its refusals are reported together."""
    refusals = [r for reading in readings for r in Refused(*reading.refusals).within(reading.name).refusals]
    if refusals:
        raise Refused(*first_causes(refusals))
