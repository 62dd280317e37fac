"""One game's records, gathered into its seats, its rounds and its notes."""

from collections.abc import Iterator, Mapping

from engine.words import quote
from logs.formats.dates import Calendar
from logs.formats.scores import values
from logs.formats.scores.columns import Where
from logs.formats.scores.games import details
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.records import PLAYED_AS, Game, Kind, Part, Record, Text
from logs.formats.scores.games.winners import take_what_is_said
from logs.formats.scores.played import TABLE, Line, Played, Scores, Seat, Trouble
from logs.formats.scores.roles import Role
from logs.formats.sheets.draft import round_in
from schema.limits import MAX_SEATS_ON_A_PAD
from schema.problems import Refusal


class Gathering:
    def __init__(self, records: Game, layout: Layout, scores: Scores) -> None:
        self.scores, self.where, self.has_rounds = scores, layout.where, layout.has_rounds
        self.game = Played(line=records[0].line)
        self.records = sorted(records, key=lambda record: record.round)
        self.last_round = max((r.round for r in records if r.is_play and r.has_numbers), default=0)

    def gathered(self, calendar: Calendar) -> Played:
        game, records, fields = self.game, self.records, details.fields_of(self.records)
        parts = [(record, part) for record in records for part in record.parts if part.name]
        present = {part.name for record, part in parts if self._shows_presence(record, part)}
        seats = dict[str, Seat]()
        for record, part in parts:
            if part.name in present:
                self._take_standing(record, part, seats.setdefault(part.name, Seat(part.name, record.line)))
        game.seats = [*seats.values()]
        steady = details.take_details(records, game)
        for record in records:  # a tally's details are in its notes as well
            game.lines += self._lines_of(record, seats, set() if self.scores.is_tally else steady)
        if not seats or ([*seats] == [TABLE] and not self.has_rounds):
            _seat_the_unnamed(game, fields)
        if records[0].is_by_result:
            game.forget_the_turn_order()
        details.take_fields(game, fields)
        if Role.DATE in fields:
            details.take_dates(game, fields[Role.DATE], records, calendar, self.scores)
        sides = {part.name: part.side for _, part in parts}
        take_what_is_said(game, fields, sides, self.scores, is_pairing=self.where is Where.IN_SEVERAL)
        return game

    @property
    def unplayed_rows(self) -> int:
        late = {
            record.line for record in self.records if record.is_play and record.round > self.last_round > 0
        }
        return len(late - {record.line for record in self.records if record.has_numbers})

    def _was_played(self, record: Record) -> bool:
        return record.is_play and (not self.has_rounds or 0 < record.round <= self.last_round)

    def _shows_presence(self, record: Record, part: Part) -> bool:
        """Tell whether a row shows that a player was there. Whoever has only blanks was not."""
        is_written = bool(part.numbers) or any(text.heading == PLAYED_AS for text in part.texts)
        is_listed = self.where is not Where.A_COLUMN_EACH and self._was_played(record)
        return (
            (part.has_a_result and not record.name)
            or is_listed
            or (is_written and record.kind is not Kind.ASIDE)
        )

    def _take_standing(self, record: Record, part: Part, seat: Seat) -> None:
        seat.team = seat.team or part.team
        seat.verdict = part.verdict or seat.verdict
        seat.rank = part.rank or seat.rank
        is_a_whole_game = record.is_play and not self.has_rounds
        if is_a_whole_game and seat.final and part.numbers:
            self.game.troubles.add(Trouble.SEATED_TWICE)
            message = "A second row for one player in a game takes the place of the first"
            self.scores.remark(message, f"{seat.name} in rows {seat.line} and {record.line}")
        if is_a_whole_game or record.kind is Kind.TOTAL:
            seat.final |= part.numbers

    def _lines_of(self, record: Record, seats: Mapping[str, Seat], left_out: set[str]) -> Iterator[Line]:
        """Yield a row's lines. Its own words go with its first line of numbers, or else into a note."""
        words = self._words(record, record.texts, left_out)
        if _has_a_telling_label(record):
            words.insert(0, record.label)
        for part in record.parts:
            own, seat = self._words(record, part.texts, left_out), seats.get(part.name)
            if part.numbers and not part.name and record.is_play:
                message = "These numbers belong to nobody. Fill in the player."
                self.scores.refusals.append(Refusal(row=record.line, cell="player", message=message))
            is_written = part.numbers or (record.name and self._was_played(record))
            if seat and self.has_rounds and record.is_play and is_written:
                yield Line(record.line, record.round, seat, part.numbers, "; ".join(words + own))
                words = []
            else:
                words += [f"{part.name}: {text}" for text in own]
        if note := "; ".join(self._note_of(record, words)):
            yield Line(record.line, min(record.round, self.last_round or record.round), None, {}, note)

    def _words(self, record: Record, texts: list[Text], left_out: set[str]) -> list[str]:
        is_counted = record.is_play and (record.round or not self.has_rounds)
        for _, text, role in texts:
            if is_counted and role in (Role.SCORE, Role.ACROSS, Role.TRACK):
                if role is not Role.TRACK and any(map(str.isdigit, text)):
                    self.game.troubles.add(Trouble.SCORE_NOT_READ)
                self.scores.remark(
                    "Kept as notes, since they are not numbers", f"{quote(text)} in row {record.line}"
                )
        return [str(text) for text in texts if text.role is not Role.DETAIL or text.heading not in left_out]

    def _note_of(self, record: Record, words: list[str]) -> list[str]:
        name = "" if record.name == TABLE else record.name
        is_an_aside = record.kind is Kind.ASIDE and (record.is_one_players or record.has_numbers)
        is_a_remark = record.label and values.round_label(record.label) is None and not record.has_numbers
        if is_an_aside or (record.is_play and is_a_remark):
            numbers = ((track, part) for part in record.parts for track in part.numbers)
            said = (
                f"{track if record.is_one_players else p.name}: {p.numbers[track]}" for track, p in numbers
            )
            return [*filter(None, (record.label, name)), *said, *words]
        if not (words and name):
            return words
        # With a row for each seat, the game's note is on every row, or on the first alone.
        notes = [
            [t for t in row.texts if t.role is not Role.DETAIL] for row in self.records if not self.has_rounds
        ]
        if notes and (notes.count(notes[0]) == len(notes) or not any(notes[1:])):
            return words if record is self.records[0] else []
        return [f"{name}: {'; '.join(words)}"]


def _seat_the_unnamed(game: Played, fields: Mapping[Role, str]) -> None:
    """Seat the players of a diary that gives only the winner, or only the number of players."""
    winners, losers = (values.people_in(fields.get(role, "")) for role in (Role.WINNER, Role.LOSER))
    names = [*dict.fromkeys(winners + losers)]
    players = values.number_in(fields.get(Role.COUNT, ""))
    if isinstance(players, int) and len(names) < players <= MAX_SEATS_ON_A_PAD:
        names = [*dict.fromkeys(names + [f"P{seat + 1}" for seat in range(players)])][:players]
    if names:
        score, scorers = game.seats[0].final if game.seats else {}, winners or names
        game.seats = [Seat(name, game.line, final={**score} if name in scorers else {}) for name in names]
    if winners:  # who are listed first
        game.forget_the_turn_order()


def _has_a_telling_label(record: Record) -> bool:
    """Tell whether a label, such as Military or 5 (late), says more than the round's number does."""
    if not (record.is_play and record.label and record.has_numbers) or round_in(record.label) is not None:
        return False
    return values.round_label(record.label) is None or record.label.endswith(")")
