"""Stores sessions that were read from files."""

import datetime as dt
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.rulesets import Catalog, thaw
from logs.db.database import Database
from logs.formats.collector import without_garbage_collection
from logs.formats.reading import NO_ANSWERS, raise_refusals, read_file
from logs.formats.readings import Reading
from logs.formats.score_readings import Progress, no_progress
from logs.formats.scores.played import Answers
from logs.formats.sheets.draft import Draft
from logs.sessions.catalog import adopt_rulesets
from logs.sessions.merging import Stored, merge_sessions
from logs.sessions.store import refresh_summaries
from logs.sessions.summary import Prepared, fingerprint, prepare
from logs.sessions.twins import sheet_id
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset

# Many files share a transaction, but few enough to keep memory flat and a table's wait short.
ENTRIES_IN_A_WRITE = 20_000
MOST_NAMED = 10


class Report(NamedTuple):
    stored: list[Stored]
    refusals: list[Refusal]
    notices: list[str]
    told: dict[str, list[str]]  # for each stored session, how its file was read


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
    report, batch, told = Report([], [], [], {}), list[Prepared](), list[list[str]]()
    for number, path in enumerate(paths, 1):
        try:
            readings = read_file(path, catalog, rules, answers, progress)
            said = {r.name: [*filter(None, [r.how]), *r.notices] for r in readings}
            report.notices.extend(f"{name}: {notice}" for name, notices in said.items() for notice in notices)
            raise_refusals(readings)
            batch += [accepted(reading) for reading in readings]
            told += [said[reading.name] for reading in readings]
        except Refused as refused:
            report.refusals.extend(
                [*refused.refusals, Refusal(source=path.name, message="Nothing from this file was stored.")]
            )
        if batch and (
            number == len(paths) or sum(len(item.session.entries) for item in batch) >= ENTRIES_IN_A_WRITE
        ):
            stored, _, notices, _ = import_sessions(database, batch)
            report.told.update(zip((each.id for each in stored), told, strict=True))
            report.stored.extend(stored)
            report.notices.extend(notices)
            batch, told = [], []
    known = [stored.id for stored in report.stored if stored.fate == "known"]
    if len(known) > MOST_NAMED:
        report.notices.append(f"{len(known):,} of these sessions were stored already.")
    else:
        report.notices.extend(f"{session_id} was stored already." for session_id in known)
    return report


def import_sessions(database: Database, prepared: Sequence[Prepared]) -> Report:
    """All or nothing. Rules that arrive with a session can be played and edited from then on."""
    refresh_summaries(database)
    versions = {json.dumps(item.session.rules): item.session.rules for item in prepared}
    with database.writing() as connection:
        notices = adopt_rulesets(connection, map(thaw, versions.values()))
        return Report(merge_sessions(connection, prepared), [], notices, {})


def accepted(reading: Reading) -> Prepared:
    session, replay = reading.whole()
    if reading.has_its_own_id:
        prepared, rows = prepare(session, replay), replay.written_rows()[: reading.tally_rows]
        as_a_tally = sheet_id(fingerprint(prepared.summary["version_key"], rows), session.details.date)
        return prepared._replace(other_ids=(session.id, as_a_tally))
    prepared = prepare(session, replay, from_sheet=reading.draft is not None)
    if reading.draft:
        session.id = sheet_id(prepared.summary["fingerprint"], session.details.date)
        return prepared._replace(other_plays=_as_resaved(prepared, replay.written_rows(), reading.draft))
    return prepared


def _as_resaved(prepared: Prepared, rows: list[Row], draft: Draft) -> tuple[tuple[str, dt.date | None], ...]:
    """A spreadsheet may turn 2026-03-04 into 3/4/2026, which is then kept as a note before the first row."""
    key, date = prepared.summary["version_key"], draft.date
    if draft.possible_dates:
        return tuple((fingerprint(key, rows[1:]), day) for day in draft.possible_dates)
    if not date or date.day > 12 or date.day == date.month:
        return ()
    spellings = (
        f"{date.month}/{date.day}/{date.year}",
        f"{date.month}/{date.day}/{date:%y}",
        f"{date:%m/%d/%Y}",
        f"{date:%d/%m/%Y}",
    )
    return tuple(
        (fingerprint(key, [Row(action="note", note=f"Date: {text}"), *rows]), None) for text in spellings
    )
