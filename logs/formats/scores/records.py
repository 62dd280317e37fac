"""Rows in one form, wherever their players were: who, which numbers, and what else the row says."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.state import LOST, WON
from logs.formats.scores import columns as roles
from logs.formats.scores import players as where
from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column
from logs.formats.scores.played import POINTS, TABLE
from logs.formats.scores.players import Arrangement, Slot
from logs.formats.scores.vocabulary import is_only, says, words_of
from logs.formats.sheets.draft import IGNORED, cell_at
from logs.formats.tables.table import column_key
from schema.row import Number

PLAY, TOTAL, ASIDE = "play", "total", "aside"
OF_A_GAME = (roles.GAME, roles.GAME_NUMBER, roles.DATE, roles.MINUTES, roles.WINNER, roles.LOSER, roles.COUNT)


class Text(NamedTuple):
    heading: str
    text: str
    role: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


@dataclass(slots=True)
class Part:
    name: str
    numbers: dict[str, Number] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    team: str = ""
    verdict: str = ""
    rank: Number | None = None
    key: tuple[str, ...] = ()  # by which a winner column may name them


@dataclass(slots=True)
class Record:
    line: int
    kind: str = PLAY
    label: str = ""  # of its round
    parts: list[Part] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)  # by role
    texts: list[Text] = field(default_factory=list)
    block: Block | None = None
    follows_a_gap: bool = False
    round: float = 0

    @property
    def has_numbers(self) -> bool:
        return any(part.numbers for part in self.parts)


class RecordReader:
    """`tracks` names the columns of numbers that are tracks, by their place."""

    def __init__(
        self, block: Block, columns: list[Column], arrangement: Arrangement, tracks: dict[int, str]
    ) -> None:
        self.block, self.columns, self.tracks = block, columns, tracks
        self.kind, self.slots = arrangement.kind, arrangement.slots
        self.shared = [column for column in columns if not column.owner and column.role != IGNORED]
        self.across = [column for column in self.shared if column.role == roles.ACROSS]
        self.label = next((column for column in columns if column.role == roles.ROUND), None)
        self.first = next((column for column in columns if column.cells), None)

    def records(self) -> Iterator[Record]:
        follows_a_gap = False
        for line, cells in self.block.rows:
            if cells:
                record = Record(
                    line,
                    PLAY,
                    cell_at(cells, self.label.at if self.label else None),
                    block=self.block,
                    follows_a_gap=follows_a_gap,
                )
                yield from self._read(record, cells)
            follows_a_gap = not cells

    def _read(self, record: Record, cells: list[str]) -> Iterator[Record]:
        has_one_player = self.kind in (where.IN_A_COLUMN, where.NOWHERE, where.IN_A_LIST)
        own = Part(cell_at(cells, self.slots[0].names.at) if self.slots and self.slots[0].names else TABLE)
        for column in self.shared:
            if (text := cell_at(cells, column.at)) and column.role not in (roles.ROUND, roles.ACROSS):
                self._take(column, text, record, own if has_one_player else None)
        record.kind = self._kind_of(record, cells)
        if self.kind == where.IN_A_LIST:
            record.parts = _listed(own, record)
        elif has_one_player:
            record.parts = [own]
        else:
            record.parts = [part for slot in self.slots for part in self._parts_in(slot, cells, record)]
            _share_out_scores(record)
        yield from self._spread(record, cells) if self.across and self.kind == where.IN_A_COLUMN else [record]

    def _take(self, column: Column, text: str, record: Record, part: Part | None) -> None:
        role, texts = column.role, record.texts if part is None or not column.owner else part.texts
        if (
            role in (roles.PLAYER, roles.PLAYERS)
            and self.kind in (where.IN_A_COLUMN, where.IN_A_LIST)
            and column is self.slots[0].names
        ):
            return
        if part and column.at in self.tracks:
            if (number := column.number(text)) is not None:
                part.numbers[self.tracks[column.at]] = number
                if text.endswith(")") and text[0] != "(":
                    texts.append(Text(column.name, text, roles.NOTE))
            elif not values.is_blank(text):
                texts.append(Text(column.name, text, roles.NUMBER))
        elif values.is_blank(text) and not (role == roles.RESULT and values.verdict_in(text)):
            return
        elif (
            role in OF_A_GAME
            or role == roles.PAIR
            or (
                role == roles.RESULT and (part is None or self.kind != where.IN_A_COLUMN) and not column.owner
            )
        ):
            record.fields[role] = text
            if role == roles.MINUTES and says(column.heading, "hours") and values.number_in(text) is not None:
                record.fields[role] = f"{text} h"
            if role == roles.RESULT and len(words_of(text)) > 1:
                texts.append(Text(column.name, text, roles.DETAIL))
        elif part and role == roles.RESULT and values.verdict_in(text):
            part.verdict = values.verdict_in(text)
        elif part and role == roles.RANK and values.rank_in(text) is not None:
            part.rank = values.rank_in(text)
        elif part and role == roles.TEAM:
            part.team = text.removesuffix(".0")
        else:
            heading = column.what or column.heading
            is_note = role == roles.NOTE or not heading
            texts.append(
                Text(
                    "" if column_key(heading) == roles.NOTE else heading,
                    text,
                    roles.NOTE if is_note else roles.DETAIL,
                )
            )

    def _kind_of(self, record: Record, cells: list[str]) -> str:
        """A row's label may be in any column before its numbers."""
        first = self.first.at if self.first else 0
        labels = [
            record.label,
            *(
                cell_at(cells, c.at)
                for c in self.shared
                if c.at <= first + 1
                and c.role not in (roles.PLAYER, roles.NOTE, roles.WINNER, roles.RESULT, roles.TEAM)
            ),
        ]
        for label in filter(None, labels):
            if len(label) > 40 or values.round_label(label) is not None:
                continue
            if (
                says(label, "aggregate")
                and is_only(label, "aggregate", "score", "total", "game", "number")
                and not is_only(label, "final")
            ):
                return ASIDE
            if (
                says(label, "total")
                and len(words_of(label)) <= 3
                and (label is record.label or is_only(label, "total", "score", "final", "game", "running"))
            ):
                record.label = label
                return TOTAL
            if (
                self.kind == where.A_COLUMN_EACH
                and is_only(label, "winner", "rank", "result", "team", "final", "score")
                and says(label, "winner", "rank", "result", "team")
            ):
                record.label = label
                return ASIDE
        return PLAY

    def _parts_in(self, slot: Slot, cells: list[str], record: Record) -> Iterator[Part]:
        text = cell_at(cells, slot.names.at) if slot.names else slot.name
        if slot.names and values.is_blank(text):
            text = ""
        heading = slot.names.heading if slot.names else ""
        names = values.names_in(text) if slot.names and not says(heading, "player") else [text]
        for name in names or [""]:
            part = Part(name, key=slot.key, team=text * bool(names[1:]), rank=roles.place_in(heading))
            if slot.names and slot.names.role in (roles.WINNER, roles.LOSER):
                part.verdict = WON if slot.names.role == roles.WINNER else LOST
            if len(slot.key) > 1:
                part.team = slot.key[0]
            for column in slot.columns:
                if cell := cell_at(cells, column.at):
                    self._take_own(column, cell, record, part)
            if name or part.numbers:
                yield part

    def _take_own(self, column: Column, text: str, record: Record, part: Part) -> None:
        label, is_alone = record.label, self.kind == where.A_COLUMN_EACH and not column.what
        if record.kind == ASIDE and says(label, "rank") and values.rank_in(text) is not None:
            part.rank = values.rank_in(text)
        elif record.kind == ASIDE and says(label, "winner", "result"):
            if verdict := values.verdict_in(text):
                part.verdict = verdict
            elif column.number(text) is not None:
                record.kind, part.numbers[self.tracks.get(column.at, POINTS)] = (
                    TOTAL,
                    column.number(text) or 0,
                )
            else:
                record.fields[roles.WINNER] = text
        elif record.kind == ASIDE and says(label, "team"):
            part.team = text
        elif is_alone and column.number(text) is None and column.role == roles.DETAIL:
            part.verdict, part.rank = values.verdict_in(text), roles.place_in(text)
        else:
            self._take(column, text, record, part)

    def _spread(self, record: Record, cells: list[str]) -> Iterator[Record]:
        """A row with its rounds or games across is a record for each. What else it says goes with the first."""
        (own,), track = record.parts, self.tracks.get(self.across[0].at, POINTS)
        total, own.numbers = own.numbers, {}
        for position, column in enumerate(self.across):
            part = Part(own.name) if position else own
            each = Record(
                record.line, record.kind, column.heading, [part], {**record.fields}, block=self.block
            )
            if not position:
                each.texts, each.follows_a_gap = record.texts, record.follows_a_gap
            if text := cell_at(cells, column.at):
                self._take(column, text, each, part)
            yield each
        if total and record.kind == PLAY:
            yield Record(
                record.line,
                TOTAL,
                "Total",
                [Part(own.name, {track: [*total.values()][-1]})],
                record.fields,
                block=self.block,
            )


def _listed(own: Part, record: Record) -> list[Part]:
    """One score beside a list of names is the winner's, or else the whole table's."""
    names, winners = values.names_in(own.name), values.names_in(record.fields.get(roles.WINNER, ""))
    has_a_winner = any(name in names for name in winners)
    record.parts = [
        Part(name, {**own.numbers} if name in winners or not has_a_winner else {}) for name in names
    ]
    if not names and own.numbers:
        record.parts = [Part(TABLE, own.numbers)]
    _share_out_scores(record)
    return record.parts


def _share_out_scores(record: Record) -> None:
    """Those of a cell such as 21-15."""
    if text := record.fields.pop(roles.PAIR, ""):
        scores, sides = (
            values.pair_in(text),
            [*dict.fromkeys(part.team or part.name for part in record.parts)],
        )
        if len(scores) != len(sides):
            record.texts.append(Text("Score", text, roles.NUMBER))
            return
        for part in record.parts:
            part.numbers[POINTS] = scores[sides.index(part.team or part.name)]
