"""What played sessions keep beside their logs."""

from collections.abc import Sequence

from logs.db.database import Connection, Database
from logs.sessions.appending import Overtaken
from schema.play import Play
from schema.problems import Refused


def load_play(database: Database, session_id: str) -> Play:
    with database.reading() as connection:
        if play := _read(connection, session_id):
            return play
    raise Refused("This session was not played in this Playtrace. Play on from its replay.")


def _read(connection: Connection, session_id: str) -> Play | None:
    rows = connection.execute("SELECT body FROM plays WHERE session = ?", [session_id]).fetchall()
    return Play.model_validate_json(rows[0][0]) if rows else None


def played_among(database: Database, session_ids: Sequence[str]) -> set[str]:
    with database.reading() as connection:
        query = "SELECT session FROM plays WHERE session IN (SELECT unnest(?::VARCHAR[]))"
        return {session_id for (session_id,) in connection.execute(query, [session_ids]).fetchall()}


def add_play(connection: Connection, session_id: str, play: Play) -> None:
    if not _read(connection, session_id):
        connection.execute("INSERT INTO plays VALUES (?, ?)", [session_id, play.model_dump_json()])


def replace_play(connection: Connection, session_id: str, old: Play, new: Play) -> None:
    if _read(connection, session_id) != old:
        raise Overtaken
    connection.execute("UPDATE plays SET body = ? WHERE session = ?", [new.model_dump_json(), session_id])
