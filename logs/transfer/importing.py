"""Stores sessions that were read from files."""

import datetime as dt
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.actions import SEAT_CELLS
from engine.rulesets import Catalog, thaw
from logs.db.database import Database
from logs.design.attachments import attach, checked
from logs.design.questions import follow_moved_notes
from logs.design.remembered_sheets import remember_answers
from logs.formats.collector import without_garbage_collection
from logs.formats.incoming import Found, Progress, found_in, no_progress, one_by_one, raise_questions
from logs.formats.notes.evenings import Evening
from logs.formats.notes.write_ups import WriteUp
from logs.formats.opening import open_data, read_bytes
from logs.formats.questions import NO_ANSWERS, Answers
from logs.formats.reading import Reading, raise_refusals
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import MOST_NAMED
from logs.sessions.catalog import adopt_rulesets, new_names_told
from logs.sessions.merging import Stored, merge_sessions
from logs.sessions.store import refresh_summaries
from logs.sessions.summary import Prepared, fingerprint, prepare
from logs.sessions.twins import play_of, sheet_id
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Attachments

# Many files share a transaction, but few enough to keep memory flat and a table's wait short.
ENTRIES_IN_A_WRITE = 20_000


class Report(NamedTuple):
    stored: list[Stored]
    refusals: list[Refusal]
    notices: list[str]
    told: dict[str, list[str]]  # for each stored session, how its file was read
    drafts: list[str]  # of write-ups, in shorthand; none of them is stored


class _Accepted(NamedTuple):
    prepared: Prepared
    told: list[str]


@without_garbage_collection()
def import_files(
    database: Database,
    paths: Sequence[Path],
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    progress: Progress = no_progress,
) -> Report:
    """Each file is stored whole or not at all. A refused one doesn't hold back the others."""
    report, batch = Report([], [], [], {}, []), list[_Accepted]()
    entries = 0
    for path in paths:
        try:
            opened = open_data(read_bytes(path), path.name, answers.encoding)
            found = found_in(opened, path.name, catalog, rules, answers)
            _take_drafts(found, report)
            raise_questions(found)
            taken = _take(one_by_one(found, path.name, rules, progress), report.notices)
        except Refused as refused:
            nothing = Refusal(source=path.name, message="Nothing from this file was stored.")
            report.refusals.extend([*refused.refusals, nothing])
            continue
        remember_answers(database, found)
        batch += taken
        entries += sum(len(prepared.session.entries) for prepared, _ in taken)
        if entries >= ENTRIES_IN_A_WRITE:
            _store(database, batch, report)
            batch, entries = [], 0
    if batch:
        _store(database, batch, report)
    report.notices.extend(_stored_already(report.stored))
    return report


def _take_drafts(found: Sequence[Found], report: Report) -> None:
    if not any(each.refusals for each in found):
        for write_up in (each for each in found if isinstance(each, WriteUp)):
            report.drafts.append(write_up.shorthand)
            report.notices.extend(f"{write_up.name}: {notice}" for notice in write_up.notices)


def _take(readings: Iterable[Reading], notices: list[str]) -> list[_Accepted]:
    """A file's notices are given even if it is refused, since they may say why."""
    by_table: dict[str, Reading] = {}
    prepared, refused = list[tuple[Prepared, str]](), list[Reading]()
    for reading in readings:
        by_table[reading.name] = reading
        if reading.refusals:
            refused.append(reading)
        elif not refused:
            prepared.append((accepted(reading), reading.name))
    told = {name: [*filter(None, [each.how]), *each.notices] for name, each in by_table.items()}
    for name, each in by_table.items():  # a log has one reading only, which needs no word
        notices += [
            f"{name}: {sentence}"
            for sentence in (told[name] if each.has_its_own_id or isinstance(each, Evening) else each.notices)
        ]
    raise_refusals(refused)
    return [_Accepted(each, told[name]) for each, name in prepared]


def _store(database: Database, batch: Sequence[_Accepted], report: Report) -> None:
    written = import_sessions(database, [each.prepared for each in batch])
    report.told.update((stored.id, each.told) for stored, each in zip(written.stored, batch, strict=True))
    report.stored.extend(written.stored)
    report.notices.extend(written.notices)


def _stored_already(stored: Sequence[Stored]) -> list[str]:
    known = [each.id for each in stored if each.fate == "known"]
    if len(known) > MOST_NAMED:
        return [f"{len(known):,} of these sessions were stored already."]
    return [f"{session_id} was stored already." for session_id in known]


def import_sessions(database: Database, prepared: Sequence[Prepared]) -> Report:
    """All or nothing. Rules that arrive with a session can be played and edited from then on."""
    refresh_summaries(database)
    versions = {json.dumps(item.session.rules): item.session.rules for item in prepared}
    with database.writing() as connection:
        notices = new_names_told(adopt_rulesets(connection, map(thaw, versions.values())))
        stored = merge_sessions(connection, prepared)
        for item, each in zip(prepared, stored, strict=True):
            notices += each.notices
            if item.attachments and item.attachments != Attachments():
                attach(connection, each.id, item.attachments)
        follow_moved_notes(connection, stored)
        return Report(stored, [], notices, {}, [])


def accepted(reading: Reading) -> Prepared:
    session, replay = reading.whole()
    if reading.has_its_own_id:
        return prepare(session, replay)._replace(other_ids=(session.id, *reading.other_ids))
    if reading.draft is None:
        try:
            attachments = reading.attachments and checked(reading.attachments, session)
        except Refused as refused:
            raise refused.within(reading.name) from None
        return prepare(session, replay)._replace(attachments=attachments)
    prepared = prepare(session, replay, from_sheet=True)
    summary = prepared.summary

    def play(rows_print: str) -> str:
        return play_of(rows_print, summary["game_name"], summary["rounds"])

    session.id = sheet_id(play(summary["fingerprint"]), session.details.date)
    others = _other_readings(replay.written_rows(), reading.draft)
    return prepared._replace(
        other_plays=tuple((play(fingerprint(summary["version_key"], rows)), date) for rows, date in others)
    )


def _other_readings(rows: list[Row], draft: Draft) -> Iterator[tuple[list[Row], dt.date | None]]:
    """The rows and the date with which the same sheet may be stored already."""
    # A spreadsheet may turn 2026-03-04 into 3/4/2026, which is then kept as a note before the first row.
    for day in draft.possible_dates:
        yield rows[1:], day
    for text in _unclear_spellings(draft.date) if draft.date else ():
        yield [Row(action="note", note=f"Date: {text}"), *rows], None
    # The first release left out a column of teams or details.
    if any(row.action == "seat" and row.cells.keys() & SEAT_CELLS for row in rows):
        yield [_without_seat_cells(row) if row.action == "seat" else row for row in rows], draft.date


def _unclear_spellings(date: dt.date) -> set[str]:
    if date.day > 12 or date.day == date.month:
        return set()
    american = f"{date.month}/{date.day}"
    return {f"{american}/{date:%Y}", f"{american}/{date:%y}", f"{date:%m/%d/%Y}", f"{date:%d/%m/%Y}"}


def _without_seat_cells(row: Row) -> Row:
    cells = {cell: text for cell, text in row.cells.items() if cell not in SEAT_CELLS}
    return row.model_copy(update={"cells": cells})
