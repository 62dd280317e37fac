"""Access to the DuckDB file: one short connection at a time, and plain words when it fails."""

import json
import os
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from schema.problems import Refused
from schema.session import FORMAT_VERSION

Connection = duckdb.DuckDBPyConnection

PATIENCE_SECONDS = 20.0
WHEN_DAMAGED = "Move it aside, then run 'playtrace restore' with a backup"
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "threads": 1,
}
_LOCKED = ("lock on file", "conflicting lock", "used by another process", "already open in")
# The file's lock keeps other processes out; this keeps out other threads.
_ONE_AT_A_TIME = threading.RLock()


class StorageError(Refused):
    """The database can't be used just now. Nothing in it was changed."""


class Database:
    def __init__(self, path: Path, prepare: Callable[["Database", Connection, int], None]) -> None:
        self.path = path.expanduser().resolve()
        self._prepare = prepare  # brings a new or older file to the current format

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _ONE_AT_A_TIME, plain_errors(self.path):
            if self.path.is_file() and self.path.stat().st_size:
                with connect(self.path, read_only=True) as connection:
                    if format_version(connection, self.path) == FORMAT_VERSION:
                        yield connection
                        return
            with self.writing() as connection:
                yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        with self.exclusively() as connection, transaction(connection):
            yield connection

    @contextmanager
    def exclusively(self) -> Iterator[Connection]:
        with _ONE_AT_A_TIME, plain_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with connect(self.path, read_only=False) as connection:
                if (version := format_version(connection, self.path)) != FORMAT_VERSION:
                    self._prepare(self, connection, version)
                yield connection

    def stamp(self) -> tuple[int, ...]:
        """Changes whenever any process writes, and costs no connection."""
        marks: list[int] = []
        for path in (self.path, f"{self.path}.wal"):
            try:
                status = os.stat(path)
            except OSError:
                continue
            marks += [status.st_mtime_ns, status.st_size]
        return tuple(marks)


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    # Closing the connection rolls back whatever was not committed.
    connection.begin()
    yield
    connection.commit()


def connect(path: Path, *, read_only: bool) -> Connection:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            # The prefix stops DuckDB from taking a .csv or SQLite file for a database.
            return duckdb.connect(f"duckdb:{path}", read_only=read_only, config=_CONFIG)
        except duckdb.IOException as error:
            text = str(error).lower()
            if "not a valid duckdb" in text and not read_only and path.stat().st_size == 0:
                path.unlink()  # made by touch, or by a first run that was killed
            elif not any(sign in text for sign in _LOCKED) or time.monotonic() > deadline:
                raise
            time.sleep(random.uniform(0.002, 0.02))


def format_version(connection: Connection, path: Path) -> int:
    """0 for an empty file."""
    try:
        version = int(connection.execute("SELECT format_version FROM meta").fetchall()[0][0])
    except (duckdb.CatalogException, duckdb.BinderException):
        if connection.execute("SELECT 1 FROM duckdb_tables()").fetchall():
            raise StorageError(
                f"{path} is not a Playtrace database, and was left as it is. Choose another file."
            ) from None
        return 0
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path} was written by a newer Playtrace (format {version}; this one reads up to "
            f"{FORMAT_VERSION}), and was left as it is. Upgrade Playtrace."
        )
    return version


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        raise  # a fault in a query, not in the file
    except (OSError, duckdb.Error) as error:
        text = str(error).lower()
        if any(sign in text for sign in _LOCKED):
            cause = "is locked by another program. Close that program and try again"
        elif any(sign in text for sign in ("no space", "not enough space", "too large", "quota")):
            cause = "can't grow, because the disk is full. Free some space and try again"
        elif any(sign in text for sign in ("permission", "read-only", "access is denied")):
            cause = "or its folder is read-only. Make it writable, or choose another place"
        elif "version number" in text or "newer version" in text:
            cause = "was written by a newer version. Upgrade Playtrace"
        elif isinstance(error, OSError) or "directory" in text:
            cause = "can't be opened as a file. Check the path"
        else:
            cause = f"is damaged or is not a database. {WHEN_DAMAGED}"
        raise StorageError(f"{path} {cause}. Nothing was changed.") from error


def select(
    connection: Connection, query: str, parameters: Sequence[Any] | Mapping[str, Any] = ()
) -> list[dict[str, Any]]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def insert(
    connection: Connection, table: str, rows: Sequence[Mapping[str, Any]], *, unless: str = "false"
) -> None:
    """Bulk rows travel as one JSON value: as quick as Arrow here, without its import time."""
    if not rows:
        return
    cursor = connection.execute(f"FROM {table} LIMIT 0")
    shape = json.dumps([{column[0]: str(column[1]) for column in cursor.description}])
    for start in range(0, len(rows), 20_000):
        connection.execute(
            f"INSERT INTO {table} FROM (SELECT new.* FROM (SELECT unnest(from_json_strict(?, "
            f"'{shape}')) AS new)) AS new WHERE NOT ({unless})",
            [json.dumps(rows[start : start + 20_000], default=str)],
        )


def sql_text(text: object) -> str:
    """A literal, for the few statements that take no parameters."""
    return "'{}'".format(str(text).replace("'", "''"))
