"""Access to the DuckDB file: one short connection at a time."""

import json
import os
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from logs.db.failures import is_busy, plain_errors
from logs.disk import StorageError, is_database, replacing

Connection = duckdb.DuckDBPyConnection
Fields = dict[str, Any]  # a row of a table, by column

FORMAT_VERSION = 7
PATIENCE_SECONDS = 20.0
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "threads": 1,
    "storage_compatibility_version": "v1.0.0",  # so that people's older tools open the file
    "fsync_mode": "FULL",  # on macOS a plain fsync stops at the drive's cache
}
_HEADER_BYTES = 3 * 4096
# The file's lock keeps other processes out; this keeps out other threads.
_ONE_AT_A_TIME = threading.RLock()
# Starting DuckDB takes three times as long as a write, so it is kept running with no file open.
_IDLE: list[Connection] = []


class Database:
    def __init__(self, path: Path, prepare: Callable[[Path], None]) -> None:
        self.path = path.expanduser().resolve()
        self._prepare = prepare  # brings a new or older file to the current format

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Database) and other.path == self.path

    def __hash__(self) -> int:
        return hash(self.path)

    @contextmanager
    def reading(self, *, disposable: bool = False) -> Iterator[Connection]:
        with self._connected(read_only=True, disposable=disposable) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Open one transaction: all of it is on disk when the block ends, or none of it."""
        with self.exclusively() as connection, transaction(connection):
            yield connection

    @contextmanager
    def exclusively(self) -> Iterator[Connection]:
        with self._connected(read_only=False) as connection:
            yield connection

    @contextmanager
    def _connected(self, *, read_only: bool, disposable: bool = False) -> Iterator[Connection]:
        with _ONE_AT_A_TIME, plain_errors(self.path):
            while True:
                if not is_blank(self.path):
                    with connect(self.path, read_only=read_only, disposable=disposable) as connection:
                        if format_version(connection, self.path) == FORMAT_VERSION:
                            yield connection
                            return
                self._prepare(self.path)

    def stamp(self) -> tuple[int, ...]:
        """Return a stamp that changes whenever any process writes. It costs no connection."""
        return stamp_of(self.path)


def stamp_of(database_file: Path) -> tuple[int, ...]:
    marks: list[int] = []
    for path in (database_file, f"{database_file}.wal"):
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


def is_blank(path: Path) -> bool:
    """Tell whether a file is missing, empty, or only as much of DuckDB's header as got onto a full disk."""
    if not path.exists():
        return True
    if not path.is_file() or path.stat().st_size > _HEADER_BYTES:
        return False
    start = path.read_bytes()
    return not start or is_database(start)


@contextmanager
def connect(path: Path, *, read_only: bool, disposable: bool = False) -> Iterator[Connection]:
    """Open the database for one action. A `disposable` connection may change DuckDB's settings."""
    with _ONE_AT_A_TIME:
        engine = _IDLE.pop() if _IDLE and not disposable else duckdb.connect(config=_CONFIG)
        with ExitStack() as on_failure:
            on_failure.callback(engine.close)
            with engine.cursor() as connection:
                _open(connection, path, read_only=read_only)
                yield connection
            with suppress(duckdb.Error):  # what was committed is safe in the .wal file
                engine.execute("DETACH playtrace")
                if not disposable:
                    on_failure.pop_all()
                    _IDLE.append(engine)


def _open(connection: Connection, path: Path, *, read_only: bool) -> None:
    # The type stops DuckDB from taking a .csv or SQLite file for a database.
    options = "TYPE duckdb, READ_ONLY" if read_only else "TYPE duckdb"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute(f"ATTACH {sql_text(path)} AS playtrace ({options}); USE playtrace")
        except duckdb.IOException as error:
            if not is_busy(error, path) or time.monotonic() > deadline:
                raise
            time.sleep(random.uniform(0.002, 0.02))
        else:
            return


def format_version(connection: Connection, path: Path) -> int:
    """Return the database's format, or 0 for an empty file."""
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
def attached(connection: Connection, path: Path) -> Iterator[str]:
    """Attach a second file, and yield the name that it has in SQL."""
    connection.execute(f"ATTACH {sql_text(path)} AS other")
    yield "other"
    connection.execute("DETACH other")


def copy_database(connection: Connection, target: Path) -> None:
    """Copy the database through DuckDB, since copying the open file would drop its lock."""
    with replacing(target) as partial, attached(connection, partial) as copy:
        connection.execute(f"COPY FROM DATABASE playtrace TO {copy}; CHECKPOINT {copy}")


def select(
    connection: Connection, query: str, parameters: Sequence[Any] | Mapping[str, Any] = ()
) -> list[Fields]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def insert(
    connection: Connection, table: str, rows: Sequence[Mapping[str, Any]], *, unless: str = "false"
) -> None:
    """Insert rows, which travel as one JSON value: as quick as Arrow here, without its import time."""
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
    """Return text as an SQL literal, for the few statements that take no parameters."""
    return "'{}'".format(str(text).replace("'", "''"))
