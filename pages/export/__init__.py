"""The forms in which a session can leave, by file extension."""

from collections.abc import Callable
from typing import NamedTuple

from engine.replay import Replay, replay_of
from engine.rulesets import thaw
from logs.db.database import Database
from logs.design.attachments import attachments_of
from logs.formats.exporting import as_csv, as_json, as_workbook
from logs.formats.play_log import as_markdown
from logs.formats.shorthand.writing import as_shorthand
from schema.session import Session


class Export(NamedTuple):
    label: str
    make: Callable[[Session, Replay], bytes]


def _as_report(session: Session, replay: Replay) -> bytes:
    from pages.export.report import report  # Plotly is slow to import

    return report(session, replay)


EXPORTS = {
    ".html": Export("Report with replay (HTML)", _as_report),
    ".md": Export("Play log (Markdown)", as_markdown),
    ".txt": Export("Shorthand (text)", as_shorthand),
    ".csv": Export("Sheet (CSV)", as_csv),
    ".xlsx": Export("Sheet (Excel)", as_workbook),
    ".json": Export("Everything, with history (JSON)", as_json),
}


def export(database: Database, session: Session, suffix: str) -> bytes:
    """Write a session in one format.

    JSON also gets what is kept beside the log, and the report what the bots have worked out.
    """
    if suffix == ".json":
        return as_json(session, replay_of(session), attachments_of(database, session))
    if suffix != ".html":
        return EXPORTS[suffix].make(session, replay_of(session))
    from logs.design.photos import photos_in
    from logs.lab.results import best_examination, worked_out_for
    from pages.export.report import report

    replay = replay_of(session, scenes=True)
    examination = best_examination(database, thaw(session.rules), len(replay.players))
    return report(
        session,
        replay,
        *worked_out_for(database, session, replay),
        examination,
        photos_in(database, session, embedded=True),
    )
