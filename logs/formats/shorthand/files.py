"""A text of shorthand, as sessions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from engine.contract.actions import details_in
from engine.replay import Replay
from engine.rulesets import Catalog, game_for
from engine.words import fold, quote, to_number
from logs.formats.reading import Reading, reading_of_a_sheet
from logs.formats.shorthand.drafts import Line, TextDraft, lines_of
from logs.formats.shorthand.entries import NotNext
from logs.formats.shorthand.scribe import PLAYERS, Scribe, round_line
from logs.formats.shorthand.table import TooManyRounds
from logs.formats.shorthand.tokens import is_quoted, split_line, unquoted
from logs.formats.shorthand.vocabulary import vocabulary_of
from logs.formats.tables.table import Table
from schema.limits import MAX_GAMES_IN_A_FILE, MAX_ROUNDS, MAX_ROWS, MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import MAX_MINUTES, kept_facts

RULES = re.compile(r"rules(?::\s*+|\s++)(\S.*)", re.IGNORECASE)
ABOUT = re.compile(r"(title|date|goal|minutes|detail|simulated)(?::\s*+|\s++|$)(.*)", re.IGNORECASE)
MARGIN = "|"  # before each line of a ruleset that travels with the text


@dataclass
class _Block:
    """The lines of one session."""

    rules: Line | None = None
    toml: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    is_seated: bool = False
    has_play: bool = False


def read_shorthand(table: Table, catalog: Catalog, rules: Ruleset | None) -> list[Reading]:
    blocks, readings = _blocks_of(lines_of(table)), []
    if len(blocks) > MAX_GAMES_IN_A_FILE:
        raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
    in_force = blocks[0]
    for number, block in enumerate(blocks, 1):
        in_force = block if block.rules or block.toml else in_force
        part = f", session {number}" if len(blocks) > 1 else ""
        draft = TextDraft(replace(table, name=table.name + part, title=table.title + part))
        draft.take_rules(in_force.rules, "\n".join(in_force.toml), catalog, rules)
        if draft.rules:
            _read_lines(draft, draft.rules, block.lines)
        readings.append(reading := reading_of_a_sheet(draft))
        if draft.rules:
            reading.how = f"Read as shorthand for one session under {draft.rules.id}."
        if reading.replay and not reading.replay.players and not reading.replay.ended:
            reading.refusals = draft.refusals[:1] or Refused(_NOBODY).refusals
    return readings


_NOBODY = "Nobody is seated. Add a line such as 'players Ada, Bo', in turn order."


def _blocks_of(lines: Iterable[Line]) -> list[_Block]:
    blocks = [_Block()]
    for number, written in lines:
        block, text = blocks[-1], written.strip()
        rules, seats = RULES.fullmatch(text), PLAYERS.fullmatch(text)
        if (rules and (block.rules or block.has_play)) or (seats and block.is_seated and block.has_play):
            blocks.append(following := _Block())
            while block.has_play and ABOUT.fullmatch(block.lines[-1].text):
                following.lines.append(block.lines.pop())
                block.has_play = bool(block.lines)
            block = following
        if text.startswith(MARGIN):
            block.toml.append(written.lstrip()[1:].removeprefix(" "))
        elif rules:
            block.rules = Line(
                number, _value(rules[1].partition(" #")[0].strip() if rules[1][0] != '"' else rules[1])
            )
        elif text:
            block.lines.append(Line(number, text))
            block.is_seated |= bool(seats)
            block.has_play |= not (seats or text.startswith("#") or ABOUT.fullmatch(text))
    return blocks


def _value(text: str) -> str:
    is_whole = is_quoted(text) and len(text) > 1 and text.endswith('"')
    return unquoted(text) if is_whole else text


def new_scribe(rules: Ruleset) -> Scribe:
    replay = Replay(game_for(rules))
    replay.pace.has_rounds = False
    return Scribe(replay, is_live=False)


def last_rounds(rounds: list[int | None]) -> list[int]:
    """Return for each line the round that its turns may run on to: that before the next one written."""
    found, limit = [], MAX_ROUNDS
    for number in reversed(rounds):
        found.append(limit)
        limit = number - 1 if number else limit
    return found[::-1]


def _read_lines(draft: TextDraft, rules: Ruleset, lines: list[Line]) -> None:
    scribe, has_lost_track = new_scribe(rules), False
    rounds = [max(_rounds_in(line.text), default=None) for line in lines]
    for line, written in zip(lines, rounds, strict=True):
        if written and written > MAX_ROUNDS:  # said at once, and not after all that comes before it
            draft.refuse(line.number, "round", TooManyRounds().reasons)
            return
    for (number, text), scribe.last_round in zip(lines, last_rounds(rounds), strict=True):
        try:
            if (about := ABOUT.fullmatch(text)) and not _is_the_games_word(about[1], scribe):
                word, value = about.groups()
                _read_about(draft, number, word.lower(), _value(value))
                continue
            for row in scribe.take(_less_bullet(text, scribe)):
                draft.rows.append(row.model_copy(update={"line": number}))
                has_lost_track &= not (row.player and text.startswith(row.player))
                if len(draft.rows) > MAX_ROWS:
                    return
        except Refused as refused:
            if not (
                has_lost_track and isinstance(refused, NotNext)
            ):  # that only follows from the line before
                for refusal in refused.refusals:
                    is_unseated = refusal.cell == "player" and not (
                        scribe.replay.players or PLAYERS.fullmatch(text)
                    )
                    draft.refuse(number, refusal.cell, _NOBODY if is_unseated else refusal.message)
            is_over = scribe.replay.state.over and refused.refusals[0].cell == "action"
            if (
                is_over
                or isinstance(refused, TooManyRounds)
                or PLAYERS.fullmatch(text)
                or not scribe.replay.players
            ):
                return  # every further line would say the same
            has_lost_track = True


def _less_bullet(text: str, scribe: Scribe) -> str:
    """Take the bullet off a line.

    A dash may also say that no card was played, so it is a bullet only before a whole name.
    """
    mark, _, rest = text.partition(" ")
    is_named = rest.startswith(tuple(f"{name} " for name in scribe.replay.players if len(name) > 1))
    return rest if mark in ("•", "*") or (mark == "-" and is_named) else text


def _rounds_in(text: str) -> Iterator[int]:
    return (found[0] for entry in split_line(text)[0] if (found := round_line(entry)) and found[0])


def _is_the_games_word(word: str, scribe: Scribe) -> bool:
    words = vocabulary_of(scribe.replay.game)
    known = (*scribe.replay.players, *words.track, *words.actions.names)
    return bool(scribe.replay.players) and fold(word) in map(fold, known)


def _read_about(draft: TextDraft, line: int, word: str, text: str) -> None:
    if word == "title":
        draft.title = text
    elif word == "goal":
        draft.goal = text[:MAX_TEXT]
    elif word == "simulated":
        draft.simulated = fold(text) not in ("no", "false")
    elif word == "detail":
        draft.facts = kept_facts(draft.facts | details_in(text))
    elif word == "date" and text and not draft.read_date(text):
        draft.add(line, None, "", "note", {}, {}, f"Date: {text}")
    elif word == "minutes" and text:
        if not 1 <= (minutes := to_number(text) or 0) <= MAX_MINUTES:
            raise Refused(f"{quote(text)} is not a length. Write it as a number of minutes.")
        draft.minutes = round(minutes)
