"""The Markdown play log: sentences for people, and below them the shorthand that Playtrace reads back."""

import re
from collections.abc import Iterator
from itertools import groupby

from engine.measures.metrics import measure_replay
from engine.measures.synopsis import synopsis
from engine.replay import Replay
from engine.replay.step import round_name
from engine.words import without_controls
from logs.formats.exporting import byline
from logs.formats.shorthand.writing import as_shorthand
from schema.problems import Refused
from schema.session import Session

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~!$]|(?<=\w):(?=//)|(?<=www)\.|@")
_OPENING, _CLOSING = "```playtrace", "```"
_BLOCK = re.compile(rf"^{_OPENING} *$", re.MULTILINE)
_END_OF_BLOCK = re.compile(rf"^{_CLOSING} *$", re.MULTILINE)
# A viewer that knows no fenced blocks must still find no tag and no link in them.
_LIVE_IN_A_BLOCK = re.compile(r"<(?=[A-Za-z/!?])|\](?=\()|&(?=#)")
_DISARMED = re.compile(r"&#(38|60|93);")
_FIRST_SEAT = re.compile(r"^## Set-up *\n+[-*] .{1,200} takes seat 1\b", re.MULTILINE)


def as_markdown(session: Session, replay: Replay) -> bytes:
    shorthand = as_shorthand(session, replay).decode().removesuffix("\n")
    lines = [
        *_head(session, replay),
        *_rounds(replay),
        "## In shorthand",
        "",
        "An import reads this part alone, so make any correction here.",
        "",
        _OPENING,
        _LIVE_IN_A_BLOCK.sub(lambda sign: f"&#{ord(sign[0])};", shorthand),
        _CLOSING,
        "",
    ]
    return "\n".join(lines).encode()


def _head(session: Session, replay: Replay) -> Iterator[str]:
    details = session.details
    yield from [f"# {_plain(details.title or session.id)}", "", _plain(byline(session, replay)), ""]
    if details.goal:
        yield from [f"Goal: {_plain(details.goal)}", ""]
    yield from [_plain(" ".join(synopsis(replay, measure_replay(replay)))), ""]
    if details.facts:
        yield from (f"- {_plain(f'{name}: {text}')}" for name, text in details.facts.items())
        yield ""


def _rounds(replay: Replay) -> Iterator[str]:
    for round_number, steps in groupby(enumerate(replay.steps), lambda pair: pair[1].round):
        yield from [f"## {round_name(round_number)}", ""]
        for index, step in steps:
            yield f"- {_plain(step.text)}"
            if step.note:
                yield f"  - Note: {_plain(step.note)}"
            if finding := replay.flagged.get(index):
                yield f"  - **Finding:** {_plain(finding.message)}"
        yield ""


def _plain(text: str) -> str:
    escaped = (
        _MARKUP.sub(r"\\\g<0>", " ".join(without_controls(text).split()))
        .replace("\\<", "&lt;")
        .replace("\\>", "&gt;")
    )
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)  # nor may it start a list


def is_play_log(text: str) -> bool:
    return bool(_BLOCK.search(text) or _FIRST_SEAT.search(text))


def shorthand_in(log: str) -> str:
    """Return a play log's shorthand. All else becomes blank lines, so a refusal names the log's line."""
    kept, at = [], 0
    while opening := _BLOCK.search(log, at):
        if not (closing := _END_OF_BLOCK.search(log, opening.end())):
            raise Refused("This play log is cut off in its shorthand. Export the session again.")
        kept += ["\n" * log.count("\n", at, opening.end()), log[opening.end() : closing.start()]]
        at = closing.end()
    if not kept:
        raise Refused(
            "This play log has no shorthand at its end, so it comes from an earlier Playtrace or was cut "
            "short. Export the session again from the database that holds it, or import its .json, .csv "
            "or .txt. If the log is all that you have, import it with the Playtrace that wrote it."
        )
    return _DISARMED.sub(lambda sign: chr(int(sign[1])), "".join(kept))
