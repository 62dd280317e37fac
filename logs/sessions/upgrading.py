"""What an older format's sessions need beyond a change of tables."""

import json

from logs.db.database import Connection, insert
from logs.formats.session_files import with_its_ending_kept
from logs.sessions.store import entry_records, read_session


def upgrade_sessions(connection: Connection, from_version: int) -> None:
    if from_version >= 3:
        return
    for number, session_id, frozen in connection.execute("SELECT number, id, rules FROM sessions").fetchall():
        if json.loads(frozen).get("end_at") is not None:
            session = read_session(connection, session_id)
            more = with_its_ending_kept(session).entries[len(session.entries) :]
            insert(connection, "entries", entry_records(number, len(session.entries), more))
