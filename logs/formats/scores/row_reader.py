"""Reads a block's rows into records, by its layout."""

from collections.abc import Iterator
from dataclasses import replace

from engine.state import LOST, WON
from logs.formats.scores import values
from logs.formats.scores.columns import Column, Role, first_filled, having
from logs.formats.scores.layout import Layout
from logs.formats.scores.played import TABLE
from logs.formats.scores.records import PLAYED_AS, Kind, Part, Record, Text
from logs.formats.scores.slots import Slot, Where
from logs.formats.scores.vocabulary import is_a_first_name, is_only, says, words_of
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.table import column_key

LONGEST_LABEL = 40
_OF_A_GAME = {Role.GAME, Role.DATE, Role.MINUTES, Role.WINNER, Role.LOSER, Role.COUNT, Role.ALL_SCORES}
_READ_APART = {Role.ROUND, Role.ACROSS, Role.GAME_NUMBER, Role.LEFT_OUT}
_NO_LABELS = {Role.PLAYER, Role.PLAYERS, Role.NOTE, Role.WINNER, Role.RESULT, Role.TEAM, Role.LEFT_OUT}
_VERDICTS = {Role.WINNER: WON, Role.LOSER: LOST}


def records_of(layout: Layout) -> Iterator[Record]:
    reader, follows_a_gap = _Reader(layout), False
    for line, cells in layout.block.rows:
        if cells:
            record = Record(line, layout.block, follows_a_gap=follows_a_gap)
            yield from reader.read(record, cells)
        follows_a_gap = not cells


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.where, self.tracks = layout, layout.where, layout.tracks.names
        self.names = layout.players.names
        unowned = [column for column in layout.columns if not column.owner and column is not self.names]
        self.shared = [column for column in unowned if column.role not in _READ_APART]
        self.across = having(unowned, Role.ACROSS)
        self.round = layout.column(Role.ROUND)
        self.game_number = dict.fromkeys(having(unowned, Role.GAME_NUMBER), "")
        first = first_filled(layout.columns)
        # A label such as Total may be in either of the first two columns.
        self.labels = [c for c in unowned if first and c.at <= first.at + 1 and c.role not in _NO_LABELS]

    def read(self, record: Record, cells: list[str]) -> Iterator[Record]:
        record.label = cell_at(cells, self.round.at) if self.round else ""
        record.is_one_players = self.layout.has_one_player_a_row
        self._take_game_number(record, cells)
        self._take_kind(record, cells)
        if self.where in (Where.A_COLUMN_EACH, Where.IN_SEVERAL):
            self._take_cells(self.shared, cells, record, None)
            for slot in self.layout.players.slots:
                record.parts += self._parts_in(slot, cells, record)
        else:
            own = Part(cell_at(cells, self.names.at) if self.names else TABLE)
            self._take_cells(self.shared, cells, record, own)
            record.parts = self._listed(own, record) if self.where is Where.IN_A_LIST else [own]
        self._share_out_scores(record)
        yield from self._spread(record, cells) if self.across else [record]

    def _take_game_number(self, record: Record, cells: list[str]) -> None:
        """Of an evening's number and a game's, the first may be written only when it changes."""
        written = {column: text for column in self.game_number if (text := cell_at(cells, column.at))}
        if written:
            self.game_number |= written
            record.fields[Role.GAME_NUMBER] = "-".join(filter(None, self.game_number.values()))

    def _take_kind(self, record: Record, cells: list[str]) -> None:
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
        if part and column.at in self.tracks:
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
        number, track = column.number(text), self.tracks[column.at]
        if number is None:
            return [] if values.is_blank(text) else [Text(column.name, text, Role.NUMBER)]
        part.numbers[track] = values.tidy(part.numbers[track] + number) if track in part.numbers else number
        if self.layout.tracks.guessed[1:]:  # a part of the score is worth keeping by itself
            return [Text(column.name, text, Role.DETAIL)]
        has_a_remark = text.endswith((")", "*")) and not text.startswith("(")
        return [Text(column.name, text, Role.NOTE)] * has_a_remark

    def _parts_in(self, slot: Slot, cells: list[str], record: Record) -> Iterator[Part]:
        for part in _seated_in(slot, cells):
            for column in slot.columns:
                if text := cell_at(cells, column.at):
                    self._take_own(column, text, record, part)
            if part.name or any(part.numbers.values()):
                yield part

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
        """From a row called Rank, Team, Winner or Result, of which the last may hold the totals."""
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

    def _listed(self, own: Part, record: Record) -> list[Part]:
        """One score beside a list of names is the winner's, or else the whole table's."""
        names = values.names_in(own.name)
        if scored := values.names_with_scores(names):
            return [Part(name, {self.layout.tracks.lead: score}) for name, score in scored]
        scorers = set(names) & set(values.names_in(record.fields.get(Role.WINNER, ""))) or set(names)
        parts = [Part(name, {**own.numbers} if name in scorers else {}) for name in names]
        if values.AHEAD_OF in own.name:
            for rank, part in enumerate(parts, 1):
                part.rank = rank
        return parts or [Part(TABLE, own.numbers)] * bool(own.numbers)

    def _share_out_scores(self, record: Record) -> None:
        """Those of a cell such as 21-15."""
        if not (text := record.fields.pop(Role.ALL_SCORES, "")):
            return
        scores = values.scores_in(text)
        sides = [*dict.fromkeys(part.team or part.name for part in record.parts)]
        if len(scores) != len(sides):
            record.texts.append(Text("Score", text, Role.NUMBER))
            return
        for part in record.parts:
            part.numbers[self.layout.tracks.lead] = scores[sides.index(part.team or part.name)]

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


def _seated_in(slot: Slot, cells: list[str]) -> list[Part]:
    """A side's cell may name several, who are a team unless they only share a place."""
    if not slot.names:
        return [Part(slot.name)]
    text, heading = cell_at(cells, slot.names.at), slot.names.heading
    if values.is_blank(text):
        return [Part("")]
    names = [text] if says(heading, "player") else values.names_in(text)
    place, verdict = values.place_in(heading), _VERDICTS.get(slot.names.role, "")
    team = slot.team or (text if names[1:] and not place else "")
    return [Part(name, team=team, verdict=verdict, rank=place, key=slot.key) for name in names]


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
