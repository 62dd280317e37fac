"""A block's rows, read into records by the roles of its columns."""

from collections.abc import Iterator
from dataclasses import replace

from engine.contract.state import LOST, WON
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

_OF_A_GAME = {Role.GAME, Role.DATE, Role.MINUTES, Role.WINNER, Role.LOSER, Role.COUNT}
_NO_LABELS = {Role.NOTE, Role.WINNER, Role.RESULT, Role.TEAM, Role.IGNORE}
_VERDICTS = {Role.WINNER: WON, Role.LOSER: LOST}


def records_of(block: Block, layout: Layout) -> Iterator[Record]:
    first = first_filled(layout.columns)
    # A label such as Total may be in either of the first two columns.
    labels = [c for c in layout.shared if first and c.at <= first.at + 1 and c.role not in _NO_LABELS]
    labels += having(layout.shared, Role.ROUND, Role.DATE)
    across = having(layout.shared, Role.ACROSS) if layout.has_one_player_a_row else []
    numbers = dict.fromkeys(having(layout.shared, Role.GAME_NUMBER), "")
    is_double_spaced = block.longest_run == 1 and sum(bool(cells) for _, cells in block.rows) > 2
    follows_a_break, seated, totalled = True, set[str](), set[str]()
    for line, cells in block.rows:
        if cells:
            record = Record(line, block.stated, follows_a_break=follows_a_break)
            row = _Row(cells, record, layout)
            # Of an evening's number and a game's, the first may be written only when it changes.
            if written := dict(row.filled([*numbers])):
                numbers |= written
                record.fields[Role.GAME_NUMBER] = "-".join(filter(None, numbers.values()))
            row.read(labels)
            # Total may be written once, on the first of the players' rows.
            is_due = totalled and record.who in seated and record.who not in totalled
            if is_due and layout.column(Role.ROUND) and not (record.label or follows_a_break):
                record.kind = Kind.TOTAL
            totalled = totalled | {record.who} if record.kind is Kind.TOTAL and record.name else set()
            seated.add(record.who)
            yield from row.spread(across) if across else [record]
        follows_a_break = not (cells or is_double_spaced)


class _Row:
    def __init__(self, cells: list[str], record: Record, layout: Layout) -> None:
        self.cells, self.record, self.layout = cells, record, layout

    def filled(self, columns: list[Column]) -> list[tuple[Column, str]]:
        return [(column, text) for column in columns if (text := cell_at(self.cells, column.at))]

    def read(self, labels: list[Column]) -> None:
        record, layout = self.record, self.layout
        record.is_one_players = layout.has_one_player_a_row
        for column, text in self.filled(labels):
            if record.is_play and (column.role is Role.ROUND or self._kind_of(column, text) is not Kind.PLAY):
                record.kind, record.label = self._kind_of(column, text), text
        record.parts = [part for slot in layout.slots for part in self._parts_in(slot)]
        # Where a row has several players, a score that is nobody's holds the scores of all.
        shared = sorted(self.filled(layout.shared), key=lambda cell: self._is_for_all(cell[0]))
        for column, text in shared:
            if self._is_for_all(column):
                self._share_out(column, text)
            elif column.role not in (Role.ROUND, Role.ACROSS, Role.GAME_NUMBER, Role.IGNORE):
                self._take(column, text, record.parts[0] if record.is_one_players else None)

    def _is_for_all(self, column: Column) -> bool:
        return column.role is Role.SCORE and not self.record.is_one_players

    def _kind_of(self, column: Column, label: str) -> Kind:
        if values.round_label(label) is not None or is_a_first_name(label):
            return Kind.PLAY
        if says(label, "aggregate") and is_only(label, "aggregate", "score", "total", "game", "number"):
            return Kind.ASIDE
        if says(label, "total") and len(words_of(label)) <= 3:
            is_all = column.role is Role.ROUND or is_only(label, "total", "score", "final", "game", "running")
            return Kind.TOTAL if is_all else Kind.PLAY
        if column.role is Role.DATE and not self.layout.has_rounds and is_only(label, "set_up"):
            return Kind.ASIDE  # it holds what stood before the first game
        return Kind.ASIDE if self.layout.where is Where.A_COLUMN_EACH and _role_of_row(label) else Kind.PLAY

    def _parts_in(self, slot: Slot) -> Iterator[Part]:
        ticks = (cell_at(self.cells, column.at) for column in having(slot.columns, Role.PLAYED))
        if self.record.is_play and any(values.verdict_in(tick) != WON for tick in ticks):
            return
        for part in self._seated_in(slot.names) if slot.names else [Part(slot.name)]:
            for column, text in self.filled(slot.columns):
                if column.role is not Role.PLAYED:
                    self._take_own(column, text, part)
            if part.name or self.record.is_one_players or any(part.numbers.values()):
                yield part

    def _seated_in(self, column: Column) -> list[Part]:
        """Return the players whom a cell names. Several are a team, unless they only share a place."""
        text, heading = cell_at(self.cells, column.at), column.heading
        if self.record.is_one_players:
            return [Part(text)]
        names = [] if values.is_blank(text) else values.names_in(text)
        if column.role is Role.PLAYERS:
            if scored := values.names_with_scores(names):
                return [Part(name, {self.layout.lead: score}) for name, score in scored]
            is_ranked = self.record.is_by_result = values.AHEAD_OF in text
            return [Part(name, rank=rank if is_ranked else None) for rank, name in enumerate(names, 1)]
        if not names:
            return [Part("")]
        names = [text] if says(heading, "player") else names
        verdict = _VERDICTS.get(column.role, "")
        place = 1 if says(heading, "winner") and not verdict else values.place_in(heading)
        self.record.is_by_result |= bool(place or verdict)
        team, side = column.owner.removeprefix("team "), side_of(heading)
        if team and side[:1] != (team,):
            side = (team, *side)
        team = team or (text if len(names) > 1 and not place else "")
        return [Part(name, team=team, verdict=verdict, rank=place, side=side) for name in names]

    def _take_own(self, column: Column, text: str, part: Part) -> None:
        """Take a cell of a player's own column.

        A row called Rank, Team or Winner gives its cells that role, and one called Result may hold totals.
        """
        role = _role_of_row(self.record.label) if self.record.kind is Kind.ASIDE else None
        if role in (Role.RANK, Role.TEAM):
            _take_standing(role, text, part)
        elif role is Role.WINNER or (role and column.number(text) is None):
            if not _take_standing(Role.RESULT, text, part):
                self.record.fields[Role.WINNER] = text
        elif column.role is Role.DETAIL and not column.what:
            part.verdict, part.rank = values.verdict_in(text), values.rank_in(text)
            if not (part.has_a_result or values.is_blank(text)):
                part.texts.append(Text(PLAYED_AS, text, Role.DETAIL))
        else:
            self._take(column, text, part)

    def _take(self, column: Column, text: str, part: Part | None) -> None:
        role, where = column.role, self.layout.where
        texts = part.texts if part and column.owner else self.record.texts
        is_the_tables = not column.owner and where is not Where.IN_A_COLUMN
        # An x is a blank, unless it marks a winner or is one's name.
        is_a_mark = role is Role.RESULT and values.verdict_in(text)
        is_a_name = role in _VERDICTS and where is Where.NOWHERE and values.people_in(text)
        if values.is_blank(text) and not (is_a_mark or is_a_name):
            return
        if part and column in self.layout.tracks:
            texts += self._take_number(column, text, part)
        elif role in _OF_A_GAME or (role is Role.RESULT and is_the_tables):
            _take_field(column, text, self.record)
        elif not (part and _take_standing(role, text, part)):
            heading = column.what or column.heading
            kept_as = Role.DETAIL if heading and role is not Role.NOTE else Role.NOTE
            texts.append(Text("" if column_key(heading) == Role.NOTE else heading, text, kept_as))

    def _take_number(self, column: Column, text: str, part: Part) -> list[Text]:
        """Take a cell's number, and return what the cell says beyond that."""
        number, track = column.number(text), self.layout.tracks[column]
        if number is None:
            return [Text(column.name, text, column.role)]
        part.numbers[track] = values.tidy(part.numbers[track] + number) if track in part.numbers else number
        if self.layout.has_parts and column.role is Role.SCORE:  # a part is worth keeping by itself
            return [Text(column.name, text, Role.DETAIL)]
        has_a_remark = text.endswith((")", "*")) and not text.startswith("(")
        return [Text(column.name, text, Role.NOTE)] if has_a_remark else []

    def _share_out(self, column: Column, text: str) -> None:
        """Share out a cell with a score for each side, as in 21-15, or the winner's or the table's."""
        record, parts = self.record, self.record.parts
        sides, scores = [*dict.fromkeys(part.team or part.name for part in parts)], values.scores_in(text)
        by_name = {person(n): s for n, s in values.names_with_scores(values.names_in(text), glued=True)}
        if by_name.keys() == set(map(person, sides)):
            scores = [by_name[person(side)] for side in sides]
        if len(scores) == len(sides) > 1:
            for part in parts:
                part.numbers[self.layout.lead] = scores[sides.index(part.team or part.name)]
        elif column.number(text) is not None and (self.layout.where is Where.IN_A_LIST or column.is_said):
            winners = values.names_in(record.fields.get(Role.WINNER, ""))
            record.parts = parts or [Part(TABLE)]
            for part in [p for p in parts if p.name in winners or p.verdict == WON] or record.parts:
                record.texts += self._take_number(column, text, part)
        elif not values.is_blank(text):
            record.texts.append(Text(column.name, text, Role.SCORE))

    def spread(self, across: list[Column]) -> Iterator[Record]:
        """Yield a record for each round or game that runs across. The first has the rest of the row."""
        whole, (own,) = self.record, self.record.parts
        total, own.numbers = own.numbers, {}
        for column in across:
            record = self.record
            record.label = column.heading if self.layout.has_rounds else ""
            if not self.layout.has_rounds:
                record.fields[Role.GAME_NUMBER] = column.heading
                if values.looks_like_a_date(column.heading):
                    record.fields[Role.DATE] = column.heading
            self._take(column, cell_at(self.cells, column.at), record.parts[0])
            if self.layout.has_rounds or record.has_numbers:
                yield record
            self.record = replace(
                whole, parts=[Part(own.name)], fields={**whole.fields}, texts=[], follows_a_break=False
            )
        if total and whole.is_play and self.layout.has_rounds:
            yield replace(self.record, label="Total", parts=[Part(own.name, total)], kind=Kind.TOTAL)


def _role_of_row(label: str) -> Role | None:
    roles = (Role.RANK, Role.TEAM, Role.WINNER, Role.RESULT)
    is_a_score = says(label, "score", "also_a_category") and not is_only(label, "result")
    if is_a_score or not is_only(label, *roles, "final"):
        return None
    return next((role for role in roles if says(label, role)), None)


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
    """Take a cell as a verdict, a rank or a team, and return whether it was one."""
    if role is Role.RESULT and (verdict := values.verdict_in(text)):
        part.verdict = verdict
    elif role is Role.RANK and (rank := values.rank_in(text)) is not None:
        part.rank = rank
    elif role is Role.TEAM:
        part.team = text.removesuffix(".0")
    else:
        return False
    return True
