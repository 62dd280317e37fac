"""A session as shorthand. Each line is read back as it is written, so the text is the same session."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from engine.contract.actions import details_cell
from engine.replay import Replay
from engine.rulesets import bundled, thaw, to_toml
from logs.formats.shorthand.files import ABOUT, MARGIN, RULES, last_rounds, new_scribe
from logs.formats.shorthand.scribe import PLAYERS, Scribe
from logs.formats.shorthand.spelling import as_word, in_full, spellings
from logs.formats.shorthand.tokens import is_quoted, quoted
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Session


def as_shorthand(session: Session, replay: Replay) -> bytes:
    rules, details = thaw(session.rules), session.details
    about = [
        ("rules", rules.id if "#" not in rules.id else quoted(rules.id)),
        *((word, str(getattr(details, word) or "")) for word in ("title", "date", "goal", "minutes")),
        *(("detail", fact) for fact in details_cell(details.facts).splitlines()),
    ]
    lines = [f"{word} {text if word == 'rules' else _as_text(text)}" for word, text in about if text]
    if session.simulated:
        lines.append("simulated")
    lines += _lines(rules, [row.model_copy(update={"line": None}) for row in replay.written_rows()])
    if bundled().get(rules.id) != rules:  # so that it opens anywhere
        lines += ["", *(f"{MARGIN} {line}" for line in to_toml(rules).removesuffix("\n").split("\n"))]
    return "\n".join([*lines, ""]).encode(errors="replace")


def _as_text(text: str) -> str:
    is_plain = text.isprintable() and text == text.strip() and not is_quoted(text)
    return text if is_plain else quoted(text)


def _lines(rules: Ruleset, rows: list[Row]) -> Iterator[str]:
    scribe, written = new_scribe(rules), None
    seats = [*takewhile(lambda row: row.action == "seat", rows)]
    players = ", ".join(" ".join(map(as_word, [row.player or "", *row.cells.values()])) for row in seats)
    if seats and (after := _read_back(scribe, f"players {players}", seats)):
        scribe, rows = after, rows[len(seats) :]
        yield f"players {players}"
    placed = [*takewhile(lambda row: row.action == rows[0].action and [*row.cells] == ["to"], rows)]
    places = " ".join([*(f"{row.action}s" for row in placed[:1]), *(row.cells["to"] for row in placed)])
    if len(placed) > 1 and (after := _read_back(scribe, places, placed)):
        scribe, rows = after, rows[len(placed) :]
        yield places
    before = [None, *(row.round for row in rows)]
    changes = [
        row.round if row.round != earlier else None for row, earlier in zip(rows, before, strict=False)
    ]
    for row, scribe.last_round in zip(rows, last_rounds(changes), strict=True):
        if row.round != written:
            written = row.round
            yield from ["", heading := f"round {'?' if written is None else written}"]
            list(scribe.take(heading))
        for line in spellings(row, scribe.replay.game):
            is_a_heading = RULES.fullmatch(line) or ABOUT.fullmatch(line) or PLAYERS.fullmatch(line)
            if not is_a_heading and (after := _read_back(scribe, line, [row])):
                scribe = after
                break
        else:
            line = in_full(row, scribe.replay.game)
            scribe = _read_back(scribe, line, None) or scribe
        yield line


def _read_back(scribe: Scribe, line: str, rows: list[Row] | None) -> Scribe | None:
    """Return the scribe after this line, if the line gives those rows."""
    with suppress(Refused):
        found = [*(trial := copy.copy(scribe)).take(line)]
        if rows is None or (found == rows and [*map(_numbers, found)] == [*map(_numbers, rows)]):
            return trial
    return None


def _numbers(row: Row) -> str:
    """Spell a row's numbers exactly, since 3.0 equals 3 but gives another fingerprint."""
    return repr(sorted(row.tracks.items()))
