"""The sessions that every new database starts with."""

import datetime as dt
from pathlib import Path

from engine.rulesets import bundled
from logs.db.database import Connection
from logs.formats.incoming import read_file
from logs.sessions.merging import merge_sessions
from logs.transfer.arrivals import accepted

DOCUMENTED = Path(__file__).parent / "documented"
# Older than any edit, so that a restored title or archive flag wins over a fresh sample's.
_NEVER_CHANGED = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


def add_samples(connection: Connection) -> None:
    for path in sorted(DOCUMENTED.glob("*.csv")):
        (reading,) = read_file(path, bundled())
        prepared = accepted(reading)
        prepared.session.id, prepared.session.changed_at = path.stem, _NEVER_CHANGED
        merge_sessions(connection, [prepared])
