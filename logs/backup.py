"""Everything out, and back in."""

import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from engine.words import count, listing
from logs.catalog import keep_ruleset, own_rulesets
from logs.database import WHEN_DAMAGED, Connection, Database, plain_errors, sql_text, transaction
from logs.merging import Fate, merge_sessions
from logs.migrations import open_database
from logs.store import read_session, refresh_summaries
from logs.summary import prepare
from schema.problems import Refused
from schema.session import new_id

_FATES: dict[Fate, str] = {
    "added": "brought back",
    "extended": "brought up to date",
    "known": "here already",
    "copied": "kept as a copy beside a version that went another way",
}
_LAB_KEYS = {
    "lab_results": "id",
    "lab_rules": "rules_key",
    "lab_games": "rules_key, bots_version, player_count, seed",
}


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise Refused(f"{target} exists already, and a backup never replaces a file. Choose another name.")
    with database.exclusively() as connection, plain_errors(target):
        copy_database(connection, target)


def backup_bytes(database: Database) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        back_up(database, path := Path(folder) / "backup")
        return path.read_bytes()


def copy_database(connection: Connection, target: Path) -> None:
    """Through DuckDB, since copying the open file would drop its lock."""
    with tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
        partial = Path(folder) / "backup.duckdb"
        name = connection.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
        copy = _attach(connection, partial)
        connection.execute(f'COPY FROM DATABASE "{name}" TO {copy}')
        connection.execute(f"DETACH {copy}")
        os.replace(partial, target)


def _attach(connection: Connection, path: Path) -> str:
    alias = f"other_{new_id()}"  # any fixed name could be the open file's own
    connection.execute(f"ATTACH {sql_text(path)} AS {alias}")
    return alias


def restore(database: Database, source: Path) -> str:
    """Add what the backup has and the database lacks, and say what was done."""
    if not source.is_file():
        raise Refused(f"There is no backup at {source}. Check the path.")
    if source.resolve() == database.path:
        raise Refused(f"{source} is the database itself. Name a backup of it.")
    # On a copy, since a backup in an older format is migrated as it is opened.
    with tempfile.TemporaryDirectory() as folder:
        with plain_errors(source):
            copy = Path(shutil.copyfile(source, Path(folder) / "backup.duckdb"))
        return _merge(database, open_database(copy), str(source))


def restore_bytes(database: Database, data: bytes, name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder) / "backup.duckdb").write_bytes(data)
        return _merge(database, open_database(copy), name)


def _merge(database: Database, backup: Database, name: str) -> str:
    if not backup.path.stat().st_size:
        raise Refused(f"{name} is empty. Try another backup.")
    try:
        with backup.reading() as connection:
            ids = connection.execute("SELECT id FROM sessions ORDER BY number").fetchall()
            prepared = [prepare(read_session(connection, session_id)) for (session_id,) in ids]
            rulesets = own_rulesets(connection)
    except Refused as refused:
        raise Refused(
            str(refused).replace(str(backup.path), name).replace(WHEN_DAMAGED, "Try another backup")
        ) from None
    with database.exclusively() as connection:
        source = _attach(connection, backup.path)
        with transaction(connection):
            stored = merge_sessions(connection, prepared)
            for rules in rulesets.values():
                if keep_ruleset(connection, rules) != rules:  # the name has gone to other rules since
                    keep_ruleset(
                        connection,
                        rules.model_copy(update={"id": f"{rules.id[:180]}-{rules.fingerprint()[:6]}"}),
                    )
            for table, key in _LAB_KEYS.items():
                connection.execute(
                    f"INSERT INTO {table} FROM {source}.{table} AS theirs ANTI JOIN {table} AS "
                    f"mine USING ({key})"
                )
    refresh_summaries(database)
    fates = Counter(item.fate for item in stored)
    parts = [f"{fates[fate]} {words}" for fate, words in _FATES.items() if fates[fate]]
    return f"Of the backup's {count(len(stored), 'session')}: {listing(parts)}."
