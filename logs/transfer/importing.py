"""The storing of files' sessions: each is new, updates a stored one, or is the same."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engine.rulesets import Catalog, thaw
from logs.db.database import Connection, Database
from logs.design.attachments import attach
from logs.design.questions import follow_moved_notes
from logs.design.remembered_sheets import remember_answers
from logs.disk import StorageError
from logs.formats.collector import without_garbage_collection
from logs.formats.incoming import Found, Progress, found_in, no_progress, raise_questions
from logs.formats.notes.write_ups import WriteUp
from logs.formats.opening import open_data, read_bytes
from logs.formats.questions import NO_ANSWERS, Answers
from logs.sessions.catalog import adopt_rulesets, new_names_told
from logs.sessions.details import edited
from logs.sessions.merging import Fate, Stored, merge_sessions
from logs.sessions.revising import Telling, revised
from logs.sessions.store import extend_sessions, read_sessions, refresh_summaries
from logs.sessions.summary import Prepared
from logs.transfer.arrivals import Arrival, ArrivedFile, arrived
from logs.transfer.history import (
    Change,
    Import,
    in_words,
    keep_what_was_replaced,
    put_away_by,
    read_imports,
    record_imports,
    undo_import,
)
from logs.transfer.known_games import KnownGames
from logs.transfer.planning import Plan, Planned, plan_of
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset
from schema.session import Attachments, Session, new_id, now

# Many files share a transaction, but few enough to keep memory flat and a table's wait short.
ENTRIES_IN_A_WRITE = 20_000
_CHANGES: dict[Fate, Change] = {"added": "new", "copied": "new", "extended": "updated", "known": "same"}


class Imported(NamedTuple):
    id: str
    change: Change
    told: list[str]  # how its file was read


class Report(NamedTuple):
    stored: list[Imported]
    refusals: list[Refusal]
    notices: list[str]
    drafts: list[str]  # of write-ups, in shorthand; none of them is stored


@without_garbage_collection()
def import_files(
    database: Database,
    paths: Sequence[Path],
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    progress: Progress = no_progress,
) -> Report:
    """Import files, each whole or not at all. A refused one doesn't hold back the others."""
    importer, report = Importer(database), Report([], [], [], [])
    for path in paths:
        try:
            opened = open_data(read_bytes(path), path.name, answers.encoding)
            found = found_in(opened, path.name, catalog, rules, answers)
            _take_drafts(found, report)
            raise_questions(found)
            file = arrived(found, path.name, rules, report.notices, progress)
            plan = importer.plan(file, answers.again)
            if plan.question:
                raise plan.question.refused(path.name)
        except StorageError:
            raise
        except Refused as refused:
            nothing = Refusal(source=path.name, message="Nothing from this file was stored.")
            report.refusals.extend([*refused.refusals, nothing])
            continue
        remember_answers(database, found)
        importer.add(plan)
        report.notices.extend(f"{path.name}: {notice}" for notice in plan.notices)
    importer.flush()
    for name, games in importer.files:
        report.stored.extend(games)
        report.notices.append(f"{name}: {in_words(game.change for game in games)}")
    report.notices.extend(importer.notices)
    return report


def _take_drafts(found: Sequence[Found], report: Report) -> None:
    if not any(each.refusals for each in found):
        for write_up in (each for each in found if isinstance(each, WriteUp)):
            report.drafts.append(write_up.shorthand)
            report.notices.extend(f"{write_up.name}: {notice}" for notice in write_up.notices)


class Importer:
    """An import in progress.

    It holds new sessions back to write many files together, and knows them meanwhile.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: KnownGames | None = None
        self._waiting: list[tuple[Plan, Import]] = []
        self._entries = 0
        self.files: list[tuple[str, list[Imported]]] = []  # each that was written, by its name
        self.notices: list[str] = []

    def plan(self, file: ArrivedFile, again: str | None) -> Plan:
        """Plan what a file would change. What becomes of a JSON export is known only once it is merged."""
        if file.is_whole:
            return Plan(file, [], [])
        if self._known is None:
            self.flush()
            self._known = KnownGames(self._database)
        return plan_of(file, self._known, self._read, again)

    def foreseen(self, file: ArrivedFile, again: str | None) -> Plan:
        """Plan a file for a preview. A JSON export is merged in a transaction that is never committed."""
        if not file.is_whole:
            return self.plan(file, again)
        refresh_summaries(self._database)
        with self._database.exclusively() as connection:
            connection.begin()
            games, _ = _merged(connection, file.games)
            connection.rollback()
        return Plan(file, games, [])

    def _read(self, ids: Sequence[str]) -> Mapping[str, Session]:
        if not ids:
            return {}
        if not {game.id for plan, _ in self._waiting for game in plan.games if not game.is_stored}.isdisjoint(
            ids
        ):
            self.flush()
        with self._database.reading() as connection:
            return read_sessions(connection, ids)

    def add(self, plan: Plan) -> None:
        record = Import(
            id=new_id(),
            file=plan.file.name.encode(errors="replace").decode(),
            at=now(),
            games=[(game.id, game.change) for game in plan.games],
            named=[game.id for game in plan.games if game.arrival.name and game.change != "same"],
            cells=plan.file.cells,
        )
        self._waiting.append((plan, record))
        self._entries += sum(len(game.prepared.session.entries) for game in plan.file.games)
        if (
            plan.file.is_whole
            or plan.replaces
            or any(game.is_stored and game.change != "same" for game in plan.games)
        ):
            self._known = None  # it is read again, once this is written
        elif self._known and _is_news(record):
            for prepared in _new_in(plan):
                self._known.note_session(prepared)
            self._known.note_import(record)
        if self._entries >= ENTRIES_IN_A_WRITE:
            self.flush()

    def flush(self) -> None:
        """Write all that waits in one transaction."""
        waiting, self._waiting, self._entries = self._waiting, [], 0
        if not waiting:
            return
        if wholes := [plan.file.games[0] for plan, _ in waiting if plan.file.is_whole]:
            refresh_summaries(self._database)
        with self._database.writing() as connection:
            new = [prepared for plan, _ in waiting for prepared in _new_in(plan)]
            self.notices += store_sessions(connection, new, may_be_twins=False)[1]
            merged, notices = _merged(connection, wholes)
            self.notices += notices
            for plan, record in waiting:
                games = [merged.pop(0)] if plan.file.is_whole else plan.games
                record.games = [(game.id, game.change) for game in games]
                self.notices += _update(connection, games, record.id)
                told = [Imported(game.id, game.change, game.arrival.told) for game in games]
                self.files.append((plan.file.name, told))
            record_imports(connection, [record for _, record in waiting if _is_news(record)])
            for import_id in (id_ for plan, _ in waiting for id_ in plan.replaces):
                self.notices.append(undo_import(connection, import_id))


def _merged(connection: Connection, exports: Sequence[Arrival]) -> tuple[list[Planned], list[str]]:
    """Merge JSON exports.

    One whose import was taken back is new again, and is still to be brought out of the archive.
    """
    if not exports:
        return [], []
    stored, notices = store_sessions(connection, [game.prepared for game in exports], may_be_twins=True)
    put_away = put_away_by(read_imports(connection)) & {each.id for each in stored}
    archived = {id_ for id_, each in read_sessions(connection, [*put_away]).items() if each.details.archived}
    games = [
        Planned(each.id, "new", game)
        if each.id in archived
        else Planned(each.id, _CHANGES[each.fate], game, is_stored=False)
        for each, game in zip(stored, exports, strict=True)
    ]
    return games, notices


def _is_news(record: Import) -> bool:
    return any(change != "same" for _, change in record.games)


def _new_in(plan: Plan) -> list[Prepared]:
    return [game.arrival.prepared for game in plan.games if not game.is_stored]


def store_sessions(
    connection: Connection, prepared: Sequence[Prepared], *, may_be_twins: bool
) -> tuple[list[Stored], list[str]]:
    """Store sessions, and return notices too. Rules that arrive with one can be played and edited after."""
    if not prepared:
        return [], []
    notices = _adopt(connection, (item.session.rules for item in prepared))
    stored = merge_sessions(connection, prepared, may_be_twins=may_be_twins)
    for item, each in zip(prepared, stored, strict=True):
        notices += each.notices
        if item.attachments and item.attachments != Attachments():
            attach(connection, each.id, item.attachments)
    follow_moved_notes(connection, stored)
    return stored, notices


def _adopt(connection: Connection, rulesets: Iterable[dict[str, Any]]) -> list[str]:
    versions = {json.dumps(rules): rules for rules in rulesets}
    return new_names_told(adopt_rulesets(connection, map(thaw, versions.values())))


def _update(connection: Connection, planned: Sequence[Planned], import_id: str) -> list[str]:
    """Update stored sessions. Each is read again, since a table may have added to it after the plan."""
    games = [game for game in planned if game.is_stored and game.change != "same"]
    if not games:
        return []
    stored, pairs, before = read_sessions(connection, [game.id for game in games]), [], {}
    for game in games:
        session = stored[game.id]
        if game.telling:
            before[game.id], session = Telling.of(session), revised(session, game.telling).session
            session = session.model_copy(update={"other_ids": sorted({*session.other_ids, *game.other_ids})})
        if game.change == "new":  # it was archived when its import was taken back
            session = edited(session, {"archived": game.arrival.prepared.session.details.archived}, now())
        pairs.append((stored[game.id], session))
    extend_sessions(connection, pairs)
    keep_what_was_replaced(connection, import_id, before)
    return _adopt(connection, (after.rules for old, after in pairs if after.rules != old.rules))
