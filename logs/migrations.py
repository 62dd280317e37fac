"""Opens the database, creating it or bringing it up to the current format."""

import os
from pathlib import Path

import duckdb
from platformdirs import user_data_path

from logs.database import Connection, Database, StorageError, transaction
from schema.session import FORMAT_VERSION, now


def default_path() -> Path:
    return Path(
        os.environ.get("PLAYTRACE_DB") or user_data_path("playtrace", appauthor=False) / "playtrace.duckdb"
    )


def open_database(path: Path | None = None) -> Database:
    """Nothing touches the disk until the database is first used."""
    return Database(path or default_path(), _prepare)


def script_for(version: int) -> str:
    """The SQL that turns the format before into this one."""
    return Path(__file__).with_name(f"format_{version}.sql").read_text(encoding="utf-8")


def _prepare(database: Database, connection: Connection, version: int) -> None:
    # Imported here: they need the whole engine, and a database that is up to date needs neither.
    from logs.backup import copy_database
    from logs.samples import add_samples

    if version:
        name = f"{database.path.stem}.format-{version}.{now():%Y%m%d-%H%M%S}.backup"
        copy_database(connection, database.path.with_name(name))
    with transaction(connection):
        try:
            for step in range(version + 1, FORMAT_VERSION + 1):
                connection.execute(script_for(step))
        except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError) as error:
            raise StorageError(
                f"{database.path} could not be upgraded and was left as it is. "
                f"Keep using the earlier Playtrace, and report this: {error}"
            ) from error
        connection.execute("UPDATE meta SET format_version = ?", [FORMAT_VERSION])
        if not version:
            add_samples(connection)
