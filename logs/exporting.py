"""Files out: sheets, JSON, the play log and tidy tables."""

import re
import tempfile
from itertools import groupby
from pathlib import Path

from engine.metrics import measure_record
from engine.replay import Replay
from engine.step import round_name
from engine.synopsis import synopsis
from engine.words import without_controls
from logs.database import Database, sql_text
from logs.sheets.delimited import write_csv
from logs.sheets.writing import session_sheet
from logs.store import refresh_summaries
from schema.session import Session, SessionFile

TIDY_TABLES = {
    "sessions": "SELECT * EXCLUDE (fresh) FROM session_figures {where} ORDER BY session",
    "rounds": "FROM round_figures {where} ORDER BY session, round",
    "tracks": "FROM round_tracks {where} ORDER BY session, round, player, track",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~!$]|(?<=\w):(?=//)|(?<=www)\.|@")


def as_csv(session: Session, replay: Replay) -> bytes:
    return write_csv(session_sheet(session, replay))


def as_workbook(session: Session, replay: Replay) -> bytes:
    from logs.sheets.workbook import write_workbook  # openpyxl is slow to import

    return write_workbook(session_sheet(session, replay))


def as_json(session: Session, replay: Replay) -> bytes:
    return SessionFile(session=session).model_dump_json(indent=1, exclude_none=True).encode()


def byline(session: Session, replay: Replay) -> str:
    parts = [
        "Simulated" if session.simulated else "",
        session.rules["id"],
        str(session.details.date or ""),
        ", ".join(replay.players),
    ]
    return " · ".join(filter(None, parts))


def as_markdown(session: Session, replay: Replay) -> bytes:
    lines = [f"# {_plain(session.details.title or session.id)}", "", _plain(byline(session, replay)), ""]
    if session.details.goal:
        lines += [f"Goal: {_plain(session.details.goal)}", ""]
    lines += [_plain(" ".join(synopsis(replay, measure_record(replay)))), ""]
    for round_number, steps in groupby(enumerate(replay.steps), lambda pair: pair[1].round):
        lines += [f"## {round_name(round_number)}", ""]
        for index, step in steps:
            lines.append(f"- {_plain(step.text)}")
            if step.note:
                lines.append(f"  - Note: {_plain(step.note)}")
            if finding := replay.flagged.get(index):
                lines.append(f"  - **Finding:** {_plain(finding.message)}")
        lines.append("")
    return "\n".join(lines).encode()


def _plain(text: str) -> str:
    escaped = (
        _MARKUP.sub(r"\\\g<0>", " ".join(without_controls(text).split()))
        .replace("\\<", "&lt;")
        .replace("\\>", "&gt;")
    )
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)  # nor may it start a list


def tidy_table(database: Database, table: str, suffix: str, session_id: str | None = None) -> bytes:
    refresh_summaries(database)
    query = TIDY_TABLES[table].format(where=f"WHERE session = {sql_text(session_id)}" if session_id else "")
    with tempfile.TemporaryDirectory() as folder, database.reading() as connection:
        if suffix == ".parquet":
            path = Path(folder) / "table.parquet"
            connection.execute(f"COPY ({query}) TO {sql_text(path)} (FORMAT parquet)")
            return path.read_bytes()
        cursor = connection.execute(query)
        header, rows = [column[0] for column in cursor.description], cursor.fetchall()
    return write_csv([header, *rows])
