"""Everything out, and back in."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.words import count, listing
from logs.db.database import Database, attached, copy_database, is_blank, stamp_of, transaction
from logs.db.failures import WHEN_DAMAGED, plain_errors
from logs.design.games import renamed_on_both_sides
from logs.design.photos import merge_photos
from logs.design.questions import follow_moved_notes, settled_on_both_sides
from logs.design.records import merge_records
from logs.disk import is_database
from logs.sessions.catalog import merge_rulesets, own_rulesets
from logs.sessions.merging import Fate, merge_sessions
from logs.sessions.store import read_session, refresh_summaries
from logs.sessions.summary import prepare
from logs.transfer.opening import open_database
from schema.problems import Refused

COPY_TRIES = 10
_FATES: dict[Fate, str] = {
    "added": "brought back",
    "extended": "brought up to date",
    "known": "here already",
    "copied": "kept as a copy beside a version that went another way",
}
_KEYS = {  # of the tables from which a restore takes the rows that are missing
    "plays": "session",
    "lab_results": "id",
    "lab_rules": "rules_key",
    "lab_games": "rules_key, bots_version, player_count, seed, line_up",
    "lab_courses": "rules_key, bots_version, player_count, seed",
}


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    with plain_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise Refused(f"{target} exists already, and a backup never replaces a file. Choose another name.")
    with database.exclusively() as connection, plain_errors(target):
        copy_database(connection, target)


def backup_bytes(database: Database) -> bytes:
    with _scratch_folder() as folder:
        back_up(database, path := folder / "backup")
        return path.read_bytes()


def restore(database: Database, source: Path) -> str:
    """Merge a backup into the database, and say what was done."""
    if not source.is_file():
        raise Refused(f"There is no backup at {source}. Check the path.")
    if source.resolve() == database.path:
        raise Refused(f"{source} is the database itself. Name a backup of it.")
    # On a copy, since a backup in an older format is migrated as it is opened.
    with _scratch_folder() as folder:
        with plain_errors(source):
            _copy_at_rest(source.resolve(), copy := folder / "backup.duckdb")
        return _merge(database, open_database(copy), str(source))


def _copy_at_rest(source: Path, copy: Path) -> None:
    """Copy a file and its .wal, again if they changed meanwhile: entries move from one to the other."""
    for _ in range(COPY_TRIES):
        before = stamp_of(source)
        shutil.copyfile(source, copy)
        Path(f"{copy}.wal").unlink(missing_ok=True)
        with suppress(FileNotFoundError):  # after a crash, it holds the latest entries
            shutil.copyfile(f"{source}.wal", f"{copy}.wal")
        if stamp_of(source) == before:
            return
    raise Refused(f"{source} is being written to. Make a backup of it, and restore that.")


def restore_bytes(database: Database, data: bytes, name: str) -> str:
    with _scratch_folder() as folder:
        (copy := folder / "backup.duckdb").write_bytes(data)
        return _merge(database, open_database(copy), name)


def _merge(database: Database, backup: Database, name: str) -> str:
    if Path(name).suffix.lower() in (".csv", ".tsv", ".xlsx", ".json"):
        with backup.path.open("rb") as file:
            if not is_database(file.read(20)):
                raise Refused(
                    f"{name} is no backup. Bring it in with 'playtrace import', or on Files under Import."
                )
    if is_blank(backup.path):
        raise Refused(f"{name} is empty. Try another backup.")
    try:
        with backup.reading() as connection:
            ids = connection.execute("SELECT id FROM sessions ORDER BY number").fetchall()
            prepared = [prepare(read_session(connection, session_id)) for (session_id,) in ids]
            own_rulesets(connection)  # so that one that can't be read is blamed on the backup
    except Refused as refused:
        raise Refused(
            str(refused).replace(str(backup.path), name).replace(WHEN_DAMAGED, "Try another backup")
        ) from None
    refresh_summaries(database)
    with (
        database.exclusively() as connection,
        attached(connection, backup.path) as source,
        transaction(connection),
    ):
        stored = merge_sessions(connection, prepared)
        notices = merge_rulesets(connection, source)
        notices += renamed_on_both_sides(connection, source) + settled_on_both_sides(connection, source)
        merge_records(connection, source)
        merge_photos(connection, source)
        follow_moved_notes(connection, stored)
        for table, key in _KEYS.items():
            connection.execute(
                f"INSERT INTO {table} FROM {source}.{table} AS theirs ANTI JOIN {table} AS mine USING ({key})"
            )
    refresh_summaries(database)
    fates = Counter(item.fate for item in stored)
    parts = [f"{fates[fate]} {words}" for fate, words in _FATES.items() if fates[fate]]
    notices += dict.fromkeys(notice for item in stored for notice in item.notices)
    return " ".join([f"Of the backup's {count(len(stored), 'session')}: {listing(parts)}.", *notices])
