"""The documented views as CSV and Parquet files."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from logs.db.database import Database, sql_text
from logs.db.failures import plain_errors
from logs.formats.tables.delimited import csv_lines, mark_for
from logs.sessions.store import refresh_summaries

TIDY_TABLES = {
    "sessions": "SELECT * EXCLUDE (fresh) {lists} FROM session_figures {where} ORDER BY session",
    "rounds": "FROM round_figures {where} ORDER BY session, round",
    "tracks": "FROM round_tracks {where} ORDER BY session, round, player, track",
}
_LISTS_AS_TEXT = "REPLACE (array_to_string(winner_seats, ';') AS winner_seats)"
_ROWS_AT_A_TIME = 20_000
_SORT_MEMORY = "150MB"


def tidy_table(database: Database, table: str, suffix: str, session_id: str | None = None) -> Iterator[bytes]:
    """Yield a table's file in pieces, since a long game of many tracks has millions of rows."""
    refresh_summaries(database)
    query = TIDY_TABLES[table].format(
        where=f"WHERE session = {sql_text(session_id)}" if session_id else "",
        lists=_LISTS_AS_TEXT if suffix == ".csv" else "",
    )
    with plain_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.parquet"
        with database.reading(disposable=True) as connection, plain_errors(Path(folder).parent):
            connection.execute(
                f"SET memory_limit = '{_SORT_MEMORY}'; SET temp_directory = {sql_text(folder)}"
            )
            connection.execute(f"COPY ({query}) TO {sql_text(path)} (FORMAT parquet)")
        if suffix == ".csv":  # with the database let go, as this takes longer
            yield mark_for(_convert(path, path := path.with_suffix(".csv")))
        with path.open("rb") as file:
            while piece := file.read(2**20):
                yield piece


def _convert(parquet: Path, csv: Path) -> bool:
    """Convert Parquet to CSV, and return whether all of it is ASCII."""
    all_ascii = True
    with duckdb.connect(config={"threads": 1}) as connection, csv.open("wb") as file:
        cursor = connection.execute("FROM read_parquet(?)", [str(parquet)])
        rows = [tuple(column[0] for column in cursor.description)]
        while rows:
            file.write(lines := csv_lines(rows))
            all_ascii &= lines.isascii()
            rows = cursor.fetchmany(_ROWS_AT_A_TIME)
    return all_ascii
