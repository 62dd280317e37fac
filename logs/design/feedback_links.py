"""The keys that open a session's feedback form. Each that any database has made for it goes on working."""

import datetime as dt
import hashlib
import secrets
from collections.abc import Iterable

from logs.db.database import Connection, Database
from logs.design.records import add_edits, read_edits, read_records, records_of, write_records
from logs.sessions.families import Families
from schema.session import Record

_KEYS, _DIGESTS = "feedback key", "feedback key's digest"
_ALWAYS = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


def form_key(database: Database, session_id: str) -> str:
    """Return the key of a session's feedback form, which is made when it is first asked for."""
    if not (key := records_of(database, _KEYS).get(session_id)):
        with database.writing() as connection:
            if not (key := read_records(connection, _KEYS).get(session_id)):
                write_records(connection, _KEYS, {session_id: (key := secrets.token_urlsafe(16))})
    return str(key)


def session_opened_by(database: Database, session_id: str, key: str) -> str | None:
    """Return the id of the session that takes this link's answers, or None for a wrong link."""
    with database.reading() as connection:
        if _digest(key) not in key_digests(connection, session_id):
            return None
        return Families(connection).counted(session_id)


def key_digests(connection: Connection, session_id: str) -> list[str]:
    """Return digests that recognise the session's links and can't make one, so an export may carry them."""
    families = Families(connection)
    digests = [(edit.id, _digest(edit.body)) for edit in read_edits(connection, _KEYS)]
    digests += [(edit.id, edit.body) for edit in read_edits(connection, _DIGESTS)]
    return sorted({digest for id_, digest in digests if families.family(id_) == families.family(session_id)})


def add_key_digests(connection: Connection, session_id: str, digests: Iterable[str]) -> None:
    new = set(digests) - set(key_digests(connection, session_id))
    add_edits(connection, (Record(_DIGESTS, session_id, _ALWAYS, digest) for digest in sorted(new)))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
