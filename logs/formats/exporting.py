"""Files out: sheets and JSON, and the words that head a session."""

from engine.measures.results import minutes_of
from engine.replay import Replay
from engine.rulesets import name_of, thaw
from logs.formats.sheets.writing import session_sheet
from logs.formats.tables.delimited import write_csv
from schema.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refused
from schema.session import GAME_FACT, Attachments, Session, SessionFile


def as_csv(session: Session, replay: Replay) -> bytes:
    return write_csv(session_sheet(session, replay))


def as_workbook(session: Session, replay: Replay) -> bytes:
    from logs.formats.tables.workbook import write_workbook  # openpyxl is slow to import

    return write_workbook(session_sheet(session, replay))


def as_json(session: Session, replay: Replay, attachments: Attachments | None = None) -> bytes:
    file = SessionFile(session=session, attachments=attachments or Attachments())
    compact = file.model_dump_json(exclude_none=True).encode()
    if len(compact) > MAX_EXPORT_BYTES:
        raise Refused(
            f"With its photos this is over {MAX_EXPORT_BYTES // 2**20} MB, which no import would take. "
            "Make a backup instead."
        )
    if len(compact) > MAX_FILE_BYTES // 2:
        return compact
    return file.model_dump_json(indent=1, exclude_none=True).encode()


def bots_label(session: Session, replay: Replay) -> str:
    """Return what a session must say of the bots' part in it, which is nothing if they had none."""
    if not session.simulated:
        return "Played with bots" if replay.has_bots else ""
    if replay.game.rules.unfollowed():
        return "Simulated, without the house rules, which bots can't follow"
    if replay.game.rules.unfollowed_cards():
        return "Simulated, without the effects of the cards that have no rule"
    return "Simulated"


def game_name(session: Session, replay: Replay) -> str:
    return session.details.facts.get(GAME_FACT) or replay.game.name


def byline(session: Session, replay: Replay) -> str:
    rules = name_of(thaw(session.rules))
    parts = [
        bots_label(session, replay),
        f"{rules}, changed in mid-game" if replay.changes else rules,
        str(session.details.date or ""),
        f"{round(minutes)} minutes"
        if (minutes := minutes_of(session.details, replay)) and minutes >= 2
        else "",
        ", ".join(replay.players),
    ]
    return " · ".join(filter(None, parts))
