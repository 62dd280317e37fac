"""The creation of a database, and its migration to the current format."""

import datetime as dt
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb

from logs.db.database import (
    FORMAT_VERSION,
    Connection,
    connect,
    copy_database,
    format_version,
    is_blank,
    transaction,
)
from logs.disk import StorageError, replacing


def script_for(version: int) -> str:
    """Return the SQL that turns the format before into this one."""
    return Path(__file__).with_name(f"format_{version}.sql").read_text(encoding="utf-8")


def bring_up_to_date(
    path: Path, fill: Callable[[Connection], None], upgrade: Callable[[Connection, int], None]
) -> None:
    """Create or migrate the database.

    The work is done on a new file, so no failure leaves a half-made one.
    """
    from filelock import FileLock  # slow to import, and a database that is up to date needs none

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        version = 0
        if not is_blank(path):
            with connect(path, read_only=True) as connection:
                version = format_version(connection, path)
        if version == FORMAT_VERSION:  # another process was quicker
            return
        with replacing(path) as fresh:
            if version:
                _back_up_and_copy(path, version, fresh)
            else:
                with suppress(FileNotFoundError):  # it belongs to a database that was moved away
                    os.replace(f"{path}.wal", f"{path}.unused.wal")
            with connect(fresh, read_only=False) as connection:
                _migrate(connection, path, version)
                with transaction(connection):
                    if version:
                        upgrade(connection, version)
                    else:
                        fill(connection)
                connection.execute("CHECKPOINT")


def _back_up_and_copy(path: Path, version: int, copy: Path) -> None:
    with connect(path, read_only=False) as connection:
        connection.execute("CHECKPOINT")
        # Named after the last change, so that an upgrade that keeps failing makes one backup.
        changed = dt.datetime.fromtimestamp(path.stat().st_mtime, dt.UTC)
        backup = path.with_name(f"{path.stem}.format-{version}.{changed:%Y%m%d-%H%M%S}.backup")
        if not backup.exists():
            copy_database(connection, backup)
        copy_database(connection, copy)
    shutil.copymode(path, copy)


def _migrate(connection: Connection, path: Path, version: int) -> None:
    with transaction(connection):
        try:
            for step in range(version + 1, FORMAT_VERSION + 1):
                connection.execute(script_for(step))
        except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError) as error:
            raise StorageError(
                f"{path} could not be upgraded and was left as it is. "
                f"Keep using the earlier Playtrace, and report this: {error}"
            ) from error
        connection.execute("UPDATE meta SET format_version = ?", [FORMAT_VERSION])
