"""Reads a block's rows into records, by the roles of its columns."""

from collections.abc import Iterator
from dataclasses import replace

from engine.state import LOST, WON
from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, Where, first_filled, having
from logs.formats.scores.games.layout import Layout, Slot
from logs.formats.scores.games.records import PLAYED_AS, Kind, Part, Record, Text
from logs.formats.scores.played import TABLE
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person, says, side_of, words_of
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.table import column_key

LONGEST_LABEL = 40
_OF_A_GAME = {Role.GAME, Role.DATE, Role.MINUTES, Role.WINNER, Role.LOSER, Role.COUNT}
_READ_APART = {Role.ROUND, Role.ACROSS, Role.GAME_NUMBER, Role.IGNORE}
_NO_LABELS = {Role.PLAYER, Role.PLAYERS, Role.NOTE, Role.WINNER, Role.RESULT, Role.TEAM, Role.IGNORE}
_VERDICTS = {Role.WINNER: WON, Role.LOSER: LOST}


def records_of(block: Block, layout: Layout) -> Iterator[Record]:
    reader, follows_a_gap = _Reader(layout), False
    for line, cells in block.rows:
        if cells:
            yield from reader.read(Record(line, block, follows_a_gap=follows_a_gap), cells)
        follows_a_gap = not cells


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.where = layout, layout.where
        unowned = [column for column in layout.columns if not column.owner and column not in layout.names]
        # Where a row has several players, a score that is nobody's holds the scores of all.
        self.for_all = [] if layout.has_one_player_a_row else having(unowned, Role.SCORE)
        self.shared = [c for c in unowned if c.role not in _READ_APART and c not in self.for_all]
        self.across = having(unowned, Role.ACROSS) if layout.has_one_player_a_row else []
        self.round, self.date = layout.column(Role.ROUND), layout.column(Role.DATE)
        self.game_number = dict.fromkeys(having(unowned, Role.GAME_NUMBER), "")
        self.has_parts = len({column.owner for column in layout.scores}) < len(layout.scores)
        first = first_filled(layout.columns)
        # A label such as Total may be in either of the first two columns.
        self.labels = [c for c in unowned if first and c.at <= first.at + 1 and c.role not in _NO_LABELS]

    def read(self, record: Record, cells: list[str]) -> Iterator[Record]:
        record.label = cell_at(cells, self.round.at) if self.round else ""
        record.is_one_players = self.layout.has_one_player_a_row
        self._take_game_number(record, cells)
        self._take_kind(record, cells)
        if record.is_one_players:
            record.parts = [Part(cell_at(cells, self.layout.names[0].at) if self.layout.names else TABLE)]
            self._take_cells(self.shared, cells, record, record.parts[0])
        else:
            self._take_cells(self.shared, cells, record, None)
            record.parts = [
                part for slot in self.layout.slots for part in self._parts_in(slot, cells, record)
            ]
            for column in self.for_all:
                self._share_out(column, cell_at(cells, column.at), record)
        yield from self._spread(record, cells) if self.across else [record]

    def _take_game_number(self, record: Record, cells: list[str]) -> None:
        """Of an evening's number and a game's, the first may be written only when it changes."""
        written = {column: text for column in self.game_number if (text := cell_at(cells, column.at))}
        if written:
            self.game_number |= written
            record.fields[Role.GAME_NUMBER] = "-".join(filter(None, self.game_number.values()))

    def _take_kind(self, record: Record, cells: list[str]) -> None:
        if self.date and not self.layout.has_rounds and is_only(cell_at(cells, self.date.at), "set_up"):
            record.kind = Kind.ASIDE  # it holds what stood before the first game
        for label in filter(None, (record.label, *(cell_at(cells, column.at) for column in self.labels))):
            if len(label) > LONGEST_LABEL or values.round_label(label) is not None or is_a_first_name(label):
                continue
            if _is_an_aggregate(label):
                record.kind = Kind.ASIDE
            elif _is_a_total(label, is_a_rounds=label == record.label):
                record.kind, record.label = Kind.TOTAL, label
            elif self.where is Where.A_COLUMN_EACH and _tells_the_result(label):
                record.kind, record.label = Kind.ASIDE, label
            if not record.is_play:
                return

    def _take_cells(self, columns: list[Column], cells: list[str], record: Record, part: Part | None) -> None:
        for column in columns:
            if text := cell_at(cells, column.at):
                self._take(column, text, record, part)

    def _take(self, column: Column, text: str, record: Record, part: Part | None) -> None:
        texts = part.texts if part and column.owner else record.texts
        is_the_tables = not column.owner and self.where is not Where.IN_A_COLUMN
        if part and column in self.layout.tracks:
            texts += self._take_number(column, text, part)
        elif self._is_blank(column, text):
            return
        elif column.role in _OF_A_GAME or (column.role is Role.RESULT and is_the_tables):
            _take_field(column, text, record)
        elif not (part and _take_standing(column.role, text, part)):
            texts.append(_as_text(column, text))

    def _is_blank(self, column: Column, text: str) -> bool:
        if column.role is Role.RESULT:
            return not _says_something(text)
        names_players = column.role in _VERDICTS and self.where is Where.NOWHERE
        return values.is_blank(text) and not (names_players and values.people_in(text))

    def _take_number(self, column: Column, text: str, part: Part) -> list[Text]:
        """Gives what the cell says beyond its number."""
        number, track = column.number(text), self.layout.tracks[column]
        if number is None:
            return _unread(column, text)
        part.numbers[track] = values.tidy(part.numbers[track] + number) if track in part.numbers else number
        if self.has_parts and column.role is Role.SCORE:  # a part of the score is worth keeping by itself
            return [Text(column.name, text, Role.DETAIL)]
        has_a_remark = text.endswith((")", "*")) and not text.startswith("(")
        return [Text(column.name, text, Role.NOTE)] if has_a_remark else []

    def _parts_in(self, slot: Slot, cells: list[str], record: Record) -> Iterator[Part]:
        ticks = [cell_at(cells, column.at) for column in slot.columns if column.role is Role.PLAYED]
        if record.is_play and any(values.verdict_in(tick) != WON for tick in ticks):
            return
        for part in self._seated_in(slot, cells, record):
            for column in slot.columns:
                if column.role is not Role.PLAYED and (text := cell_at(cells, column.at)):
                    self._take_own(column, text, record, part)
            if part.name or any(part.numbers.values()):
                yield part

    def _seated_in(self, slot: Slot, cells: list[str], record: Record) -> list[Part]:
        """A side's cell may name several, who are a team unless they only share a place."""
        if not slot.names:
            return [Part(slot.name)]
        text, heading = cell_at(cells, slot.names.at), slot.names.heading
        if values.is_blank(text):
            return [Part("")]
        if slot.names.role is Role.PLAYERS:
            return self._listed(text, record)
        names = [text] if says(heading, "player") else values.names_in(text)
        place, verdict = values.place_in(heading), _VERDICTS.get(slot.names.role, "")
        if says(heading, "winner") and not verdict:
            place = 1
        record.is_by_result |= bool(place or verdict)
        team, side = slot.names.owner.removeprefix("team "), side_of(heading)
        if team and side[:1] != (team,):
            side = (team, *side)
        team = team or (text if names[1:] and not place else "")
        return [Part(name, team=team, verdict=verdict, rank=place, side=side) for name in names]

    def _listed(self, text: str, record: Record) -> list[Part]:
        names = values.names_in(text)
        if scored := values.names_with_scores(names):
            return [Part(name, {self.layout.lead: score}) for name, score in scored]
        record.is_by_result = values.AHEAD_OF in text
        return [Part(name, rank=rank if record.is_by_result else None) for rank, name in enumerate(names, 1)]

    def _take_own(self, column: Column, text: str, record: Record, part: Part) -> None:
        if record.kind is Kind.ASIDE and _tells_the_result(record.label):
            self._take_result(column, text, record, part)
        elif column.role is Role.DETAIL and not column.what and _says_something(text):
            part.verdict, part.rank = values.verdict_in(text), values.rank_in(text)
            if not part.has_a_result:
                part.texts.append(Text(PLAYED_AS, text, Role.DETAIL))
        else:
            self._take(column, text, record, part)

    def _take_result(self, column: Column, text: str, record: Record, part: Part) -> None:
        """The row is called Rank, Team, Winner or Result, of which the last may hold the totals."""
        if says(record.label, "rank"):
            part.rank = values.rank_in(text)
        elif says(record.label, "team"):
            part.team = text
        elif column.number(text) is not None and not says(record.label, "winner"):
            self._take(column, text, record, part)
        elif verdict := values.verdict_in(text):
            part.verdict = verdict
        else:
            record.fields[Role.WINNER] = text

    def _share_out(self, column: Column, text: str, record: Record) -> None:
        """The cell has a score for each side, as in 21-15, or else the winner's or the whole table's."""
        parts, lead = record.parts, self.layout.lead
        sides, scores = [*dict.fromkeys(part.team or part.name for part in parts)], values.scores_in(text)
        by_name = {
            person(n): score for n, score in values.names_with_scores(values.names_in(text), glued=True)
        }
        if len(scores) == len(sides) > 1:
            for part in parts:
                part.numbers[lead] = scores[sides.index(part.team or part.name)]
        elif by_name and by_name.keys() == {person(part.name) for part in parts}:
            for part in parts:
                part.numbers[lead] = by_name[person(part.name)]
        elif column.number(text) is not None and (self.where is Where.IN_A_LIST or column.is_said):
            winners = values.names_in(record.fields.get(Role.WINNER, ""))
            record.parts = parts or [Part(TABLE)]
            for part in [p for p in parts if p.name in winners or p.verdict == WON] or record.parts:
                record.texts += self._take_number(column, text, part)
        else:
            record.texts += _unread(column, text)

    def _spread(self, record: Record, cells: list[str]) -> Iterator[Record]:
        """A row with its rounds or games across is a record for each. The first has the rest of the row."""
        (own,) = record.parts
        total, own.numbers = own.numbers, {}

        def another(label: str, part: Part) -> Record:
            fields = {**record.fields}
            return replace(record, label=label, parts=[part], fields=fields, texts=[], follows_a_gap=False)

        record.label = self.across[0].heading
        spread = [record, *(another(column.heading, Part(own.name)) for column in self.across[1:])]
        for column, each in zip(self.across, spread, strict=True):
            self._take_cells([column], cells, each, each.parts[0])
        yield from spread
        if total and record.is_play:
            yield replace(another("Total", Part(own.name, total)), kind=Kind.TOTAL)


def _says_something(text: str) -> bool:
    """Among results, an x marks the winner. Anywhere else it is a blank."""
    return not values.is_blank(text) or bool(values.verdict_in(text))


def _is_an_aggregate(label: str) -> bool:
    return says(label, "aggregate") and is_only(label, "aggregate", "score", "total", "game", "number")


def _is_a_total(label: str, *, is_a_rounds: bool) -> bool:
    has_nothing_else = is_a_rounds or is_only(label, "total", "score", "final", "game", "running")
    return says(label, "total") and len(words_of(label)) <= 3 and has_nothing_else


def _tells_the_result(label: str) -> bool:
    kinds = ("winner", "rank", "result", "team")
    is_a_score = says(label, "score") and not is_only(label, "result")
    return says(label, *kinds) and is_only(label, *kinds, "final") and not is_a_score


def _unread(column: Column, text: str) -> list[Text]:
    return [] if values.is_blank(text) else [Text(column.name, text, column.role)]


def _take_field(column: Column, text: str, record: Record) -> None:
    role = column.role
    if role is Role.MINUTES and says(column.heading, "hours") and column.number(text) is not None:
        text = f"{text} h"
    elif role is Role.RESULT and (len(words_of(text)) > 1 or not values.verdict_in(text)):
        record.texts.append(Text(column.name, text, Role.DETAIL))
    elif role is Role.WINNER and role in record.fields:
        text = f"{record.fields[role]}, {text}"
    record.fields[role] = text


def _take_standing(role: Role, text: str, part: Part) -> bool:
    """Gives whether the cell was a verdict, a rank or a team."""
    if role is Role.RESULT and (verdict := values.verdict_in(text)):
        part.verdict = verdict
    elif role is Role.RANK and (rank := values.rank_in(text)) is not None:
        part.rank = rank
    elif role is Role.TEAM:
        part.team = text.removesuffix(".0")
    else:
        return False
    return True


def _as_text(column: Column, text: str) -> Text:
    heading = column.what or column.heading
    if column.role is Role.NOTE or not heading:
        return Text("" if column_key(heading) == Role.NOTE else heading, text, Role.NOTE)
    return Text(heading, text, Role.DETAIL)
