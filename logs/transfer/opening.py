"""Where the database is, and what a new one starts with."""

import os
from functools import partial
from pathlib import Path

from platformdirs import user_data_path

from engine.bots.practised.shelf import SHELF
from logs.db.database import Connection, Database
from logs.db.migrations import bring_up_to_date
from logs.sessions.upgrading import upgrade_sessions


def default_path() -> Path:
    return Path(
        os.environ.get("PLAYTRACE_DB") or user_data_path("playtrace", appauthor=False) / "playtrace.duckdb"
    )


def open_database(path: Path | None = None) -> Database:
    """Return the database at a path. Nothing touches the disk until it is first used."""
    path = path or default_path()
    SHELF.folder = path.with_name(f"{path.name}.practice")
    return Database(path, partial(bring_up_to_date, fill=_fill, upgrade=_upgrade))


def _fill(connection: Connection) -> None:
    from logs.transfer.samples import add_samples  # slow to import, and needed once

    _upgrade(connection, 0)  # a new file has gone through every format
    add_samples(connection)


def _upgrade(connection: Connection, from_version: int) -> None:
    from logs.design.upgrading import upgrade_design

    upgrade_sessions(connection, from_version)
    upgrade_design(connection, from_version)
