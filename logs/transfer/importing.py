"""Stores sessions that were read from files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.rulesets import Catalog, thaw
from logs.db.database import Database
from logs.formats.collector import without_garbage_collection
from logs.formats.reading import Reading, raise_refusals, read_file
from logs.sessions.catalog import adopt_rulesets
from logs.sessions.merging import Stored, merge_sessions
from logs.sessions.store import refresh_summaries
from logs.sessions.summary import Prepared, prepare
from logs.sessions.twins import sheet_id
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset

# Many files share a transaction, but few enough to keep memory flat and a table's wait short.
ENTRIES_IN_A_WRITE = 20_000


class Report(NamedTuple):
    stored: list[Stored]
    refusals: list[Refusal]
    notices: list[str]


@without_garbage_collection()
def import_files(
    database: Database, paths: Sequence[Path], catalog: Catalog, rules: Ruleset | None = None
) -> Report:
    """Each file is stored whole or not at all. A refused one doesn't hold back the others."""
    report = Report([], [], [])
    batch: list[Prepared] = []
    for number, path in enumerate(paths, 1):
        try:
            readings = read_file(path, catalog, rules)
            report.notices.extend(
                f"{reading.name}: {notice}" for reading in readings for notice in reading.notices
            )
            raise_refusals(readings)
            batch += [accepted(reading) for reading in readings]
        except Refused as refused:
            report.refusals.extend(
                [*refused.refusals, Refusal(source=path.name, message="Nothing from this file was stored.")]
            )
        if batch and (
            number == len(paths) or sum(len(item.session.entries) for item in batch) >= ENTRIES_IN_A_WRITE
        ):
            stored, _, notices = import_sessions(database, batch)
            report.stored.extend(stored)
            report.notices.extend(notices)
            batch = []
    report.notices.extend(
        f"{stored.id} was stored already." for stored in report.stored if stored.fate == "known"
    )
    return report


def import_sessions(database: Database, prepared: Sequence[Prepared]) -> Report:
    """All or nothing. Rules that arrive with a session can be played and edited from then on."""
    refresh_summaries(database)
    versions = {json.dumps(item.session.rules): item.session.rules for item in prepared}
    with database.writing() as connection:
        notices = adopt_rulesets(connection, map(thaw, versions.values()))
        return Report(merge_sessions(connection, prepared), [], notices)


def accepted(reading: Reading) -> Prepared:
    session, replay = reading.whole()
    prepared = prepare(session, replay, from_sheet=reading.draft is not None)
    if reading.draft:
        session.id = sheet_id(prepared.summary["fingerprint"], session.details.date)
    return prepared
