"""Adds entries to logs. Those that arrive together share one opening of the database and one commit."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from logs.db.database import Connection, Database, Fields, insert, sql_text, transaction
from logs.sessions.store import UnknownSession, entry_records
from schema.session import Entry

# Busy tables keep the file open this long at most, and then leave it shut for others to get in.
OPEN_SECONDS, REST_SECONDS = 0.2, 0.01


class Overtaken(Exception):
    """Another device added to the log first."""


class _Append(NamedTuple):
    session_id: str
    after: int
    entries: Sequence[Entry]
    beside: Callable[[Connection], None] | None
    outcome: Future[None]


_WAITING: defaultdict[Database, deque[_Append]] = defaultdict(deque)
_WRITER = ThreadPoolExecutor(1, "appending")


def append_entries(
    database: Database,
    session_id: str,
    after: int,
    entries: Sequence[Entry],
    beside: Callable[[Connection], None] | None = None,
) -> None:
    """Add entries to a log that the caller has seen up to `after`, and return once they are on disk.

    `beside` writes more in the same transaction. It may raise Overtaken, before it has changed anything.
    """
    append = _Append(session_id, after, entries, beside, Future())
    _WAITING[database].append(append)
    _WRITER.submit(_write_what_waits, database)
    append.outcome.result()


def _write_what_waits(database: Database) -> None:
    """Answer as soon as a commit is done, since closing the file takes longer than all the rest."""
    waiting, appends = _WAITING[database], list[_Append]()
    if not waiting:  # an earlier turn took them along
        return
    try:
        with database.exclusively() as connection:
            until = time.monotonic() + OPEN_SECONDS
            while waiting and time.monotonic() < until:
                appends = _take(waiting)
                with transaction(connection):
                    stored = _write(connection, appends)
                for append in stored:
                    append.outcome.set_result(None)
            is_cut_short = bool(waiting)
        if is_cut_short:
            time.sleep(REST_SECONDS)
    except Exception as error:
        for append in appends or _take(waiting):
            if not append.outcome.done():
                append.outcome.set_exception(error)


def _take(waiting: deque[_Append]) -> list[_Append]:
    return [waiting.popleft() for _ in range(len(waiting))]


def _write(connection: Connection, appends: list[_Append]) -> list[_Append]:
    """Write the appends that still fit their logs, and return those. The others are told why not."""
    # Values that stand in the SQL let DuckDB skip straight to these sessions' rows.
    ids = ", ".join(sql_text(append.session_id) for append in appends)
    numbers = dict(connection.execute(f"SELECT id, number FROM sessions WHERE id IN ({ids})").fetchall())
    among = f"number IN ({', '.join(map(str, numbers.values())) or 'NULL'})"
    lengths = dict(
        connection.execute(f"SELECT number, count(*) FROM entries WHERE {among} GROUP BY 1").fetchall()
    )
    stored, records = [], list[Fields]()
    for append in appends:
        try:
            if (number := numbers.get(append.session_id)) is None:
                raise UnknownSession(append.session_id)
            if lengths.get(number, 0) != append.after:
                raise Overtaken
            if append.beside:
                append.beside(connection)
        except (UnknownSession, Overtaken) as refusal:
            append.outcome.set_exception(refusal)
            continue
        lengths[number] = append.after + len(append.entries)
        records += entry_records(number, append.after, append.entries)
        stored.append(append)
    insert(connection, "entries", records)
    connection.execute(f"UPDATE summaries SET fresh = false WHERE {among} AND fresh")
    return stored
