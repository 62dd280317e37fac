"""Files out: sheets, JSON, the play log and tidy tables."""

import re
from itertools import groupby

from engine.actions import COMMON_ACTIONS
from engine.measures.metrics import measure_replay
from engine.measures.results import minutes_of
from engine.measures.synopsis import synopsis
from engine.replay import Replay
from engine.replay.answer_sets import set_of
from engine.replay.step import Step, round_name
from engine.rulesets import bundled, name_of, thaw, to_toml
from engine.words import without_controls
from logs.formats.sheets.writing import session_sheet
from logs.formats.tables.delimited import write_csv
from logs.formats.text.spelling import beyond_its_sentence
from logs.formats.text.tokens import as_value
from schema.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refused
from schema.session import GAME_FACT, Attachments, Session, SessionFile

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~!$]|(?<=\w):(?=//)|(?<=www)\.|@")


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


def simulated_label(session: Session, replay: Replay) -> str:
    unfollowed = ", without the house rules, which bots can't follow" * bool(replay.game.rules.unfollowed())
    return f"Simulated{unfollowed}" if session.simulated else ""


def game_name(session: Session, replay: Replay) -> str:
    return session.details.facts.get(GAME_FACT) or replay.game.name


def byline(session: Session, replay: Replay) -> str:
    parts = [
        simulated_label(session, replay),
        name_of(thaw(session.rules)),
        str(session.details.date or ""),
        f"{round(minutes)} minutes"
        if (minutes := minutes_of(session.details, replay)) and minutes >= 2
        else "",
        ", ".join(replay.players),
    ]
    return " · ".join(filter(None, parts))


def as_markdown(session: Session, replay: Replay) -> bytes:
    lines = [f"# {_plain(session.details.title or session.id)}", "", _plain(byline(session, replay)), ""]
    if session.details.goal:
        lines += [f"Goal: {_plain(session.details.goal)}", ""]
    lines += [_plain(" ".join(synopsis(replay, measure_replay(replay)))), ""]
    lines += [f"- {_plain(f'{name}: {text}')}" for name, text in session.details.facts.items()]
    lines += [""] * bool(session.details.facts)
    for round_number, steps in groupby(enumerate(replay.steps), lambda pair: pair[1].round):
        lines += [f"## {round_name(round_number)}", ""]
        for index, step in steps:
            lines.append(f"- {_plain(step.text)}")
            if step.note:
                lines.append(f"  - Note: {_plain(step.note)}")
            if unsaid := beyond_its_sentence(step, replay.game) or _mark_of_its_set(step):
                lines.append(f"  - Recorded: {_plain(unsaid)}")
            if finding := replay.flagged.get(index):
                lines.append(f"  - **Finding:** {_plain(finding.message)}")
        lines.append("")
    if bundled().get((rules := thaw(session.rules)).id) != rules:  # so that the log reads back anywhere
        lines += [
            "## Rules",
            "",
            *(f"    {line}" for line in to_toml(rules).removesuffix("\n").split("\n")),
            "",
        ]
    return "\n".join(lines).encode()


def _mark_of_its_set(step: Step) -> str:
    if step.logged and step.action is COMMON_ACTIONS["rating"] and set_of(step.logged.row):
        return f"cell:value={as_value(step.logged.row.cells['value'])}"
    return ""


def _plain(text: str) -> str:
    escaped = (
        _MARKUP.sub(r"\\\g<0>", " ".join(without_controls(text).split()))
        .replace("\\<", "&lt;")
        .replace("\\>", "&gt;")
    )
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)  # nor may it start a list
