"""Each game's records, gathered into its seats, its rounds and its notes."""

from collections import defaultdict

from engine.words import count, quote
from logs.formats.dates import Calendar
from logs.formats.scores import values
from logs.formats.scores.columns import Where
from logs.formats.scores.games import details
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.names import Names
from logs.formats.scores.games.records import PLAYED_AS, Game, Kind, Part, Record, Text
from logs.formats.scores.games.rounds import number_rounds
from logs.formats.scores.games.splitting import NO_GAME
from logs.formats.scores.games.winners import take_what_is_said
from logs.formats.scores.played import TABLE, Line, Played, Scores, Seat, Trouble
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import Side
from logs.formats.sheets.draft import round_in
from schema.limits import MAX_SEATS_ON_A_PAD
from schema.problems import Refusal


def gather(groups: list[Game], layout: Layout, scores: Scores, slips: str | None) -> list[Played]:
    names, kept = Names(scores, slips), []
    for records in groups:
        if layout.has_rounds:
            number_rounds(records, scores)
        has_twins = names.settle(records)
        gathering = _Gathering(records, layout, scores)
        if has_twins:
            gathering.game.troubles.add(Trouble.SEATED_TWICE)
        if gathering.is_a_footer and len(groups) > 1:
            scores.remark(NO_GAME, f"row {gathering.game.line}")
        elif gathering.is_played or (len(groups) == 1 and gathering.game.lines):
            kept.append(gathering)
        elif gathering.game.lines:
            scores.remark(NO_GAME, f"row {gathering.game.line}")
    names.remark_on_rare_ones()
    calendar = Calendar(text for each in kept for text in each.dates)
    for each in kept:
        details.take_fields(each.game, each.fields)
        details.take_dates(each.game, each.dates, calendar, scores)
        take_what_is_said(
            each.game, each.fields, each.keys, scores, is_pairing=layout.where is Where.IN_SEVERAL
        )
    if unplayed := sum(each.unplayed_rows for each in kept if each.is_played):
        scores.notices.append(
            f"Dropped {count(unplayed, 'row')} at the end with no numbers, as never played. "
            "Any text there is kept as a note."
        )
    return [each.game for each in kept if each.game.seats or each.game.lines]


class _Gathering:
    def __init__(self, records: Game, layout: Layout, scores: Scores) -> None:
        self.scores, self.where, self.has_rounds = scores, layout.where, layout.has_rounds
        self.records = sorted(records, key=lambda record: record.round)
        self.game = Played(line=records[0].line)
        self.last_round = max((r.round for r in records if r.is_play and r.has_numbers), default=0)
        self.fields = details.fields_of(self.records, self.game)
        self.dates = details.dates_of(self.records, self.fields)
        self.keys: defaultdict[Side, list[Seat]] = defaultdict(list)
        self.seats: dict[str, Seat] = {}
        self._seat_players()
        steady = details.take_details(self.records, self.game)
        self.not_noted = set() if scores.is_tally else steady  # a tally's are in its notes as well
        for record in self.records:
            self._take(record)
        if not self.seats or ([*self.seats] == [TABLE] and not self.has_rounds):
            self._seat_the_unnamed()
        if records[0].is_by_result:
            self.game.forget_the_turn_order()

    @property
    def is_played(self) -> bool:
        return not self.has_rounds or any(record.has_numbers for record in self.records)

    @property
    def is_a_footer(self) -> bool:
        """Nobody played, and a word such as Total stands where the date would."""
        has_only_words = bool(self.dates) and not any(map(str.isdigit, "".join(self.dates)))
        return self.where is Where.IN_A_COLUMN and not self.game.seats and has_only_words

    @property
    def unplayed_rows(self) -> int:
        late = {record.line for record in self.records if record.is_play and record.round > self.last_round}
        return len(late - {record.line for record in self.records if record.has_numbers})

    def _seat_players(self) -> None:
        parts = [(record, part) for record in self.records for part in record.parts if part.name]
        present = [(record, part) for record, part in parts if self._shows_presence(record, part)]
        if self.where is Where.A_COLUMN_EACH:  # they sit in the order of their columns
            names = {part.name for _, part in present}
            present = [(record, part) for record, part in parts if part.name in names]
        for record, part in present:
            if part.name not in self.seats:
                self.seats[part.name] = seat = Seat(part.name, record.line)
                self.keys[part.side].append(seat)
        self.game.seats = [*self.seats.values()]

    def _shows_presence(self, record: Record, part: Part) -> bool:
        """Whoever has only blanks under their name was not there."""
        if self.where is Where.A_COLUMN_EACH:
            is_written = bool(part.numbers) or any(text.heading == PLAYED_AS for text in part.texts)
            return part.has_a_result or (is_written and record.kind is not Kind.ASIDE)
        if record.kind is Kind.ASIDE:
            return False
        return bool(part.numbers) or (record.is_play and (not self.has_rounds or self._was_played(record)))

    def _was_played(self, record: Record) -> bool:
        return 0 < record.round <= self.last_round

    def _seat_the_unnamed(self) -> None:
        """A diary may give only the winner, or only the number of players."""
        winners, losers = (values.people_in(self.fields.get(role, "")) for role in (Role.WINNER, Role.LOSER))
        names = [*dict.fromkeys(winners + losers)]
        players = values.number_in(self.fields.get(Role.COUNT, ""))
        if isinstance(players, int) and len(names) < players <= MAX_SEATS_ON_A_PAD:
            names = [*dict.fromkeys(names + [f"P{seat + 1}" for seat in range(players)])][:players]
        score = self.seats[TABLE].final if self.seats else {}
        if names:
            scorers = winners or names
            self.game.seats = [
                Seat(name, self.game.line, final={**score} if name in scorers else {}) for name in names
            ]
            if winners:  # who are listed first
                self.game.forget_the_turn_order()

    def _take(self, record: Record) -> None:
        """The row's own words go with its first line of numbers, or else into a note."""
        words = [record.label] * _has_a_telling_label(record) + self._words(record, record.texts)
        for part in record.parts:
            own, seat = self._words(record, part.texts), self.seats.get(part.name)
            if seat:
                self._take_standing(record, part, seat)
            elif part.numbers and not part.name and record.is_play:
                message = "These numbers belong to nobody. Fill in the player."
                self.scores.refusals.append(Refusal(row=record.line, cell="player", message=message))
            if seat and self._is_a_line(record, part):
                text = "; ".join(words + own)
                self.game.lines.append(Line(record.line, int(record.round), seat, part.numbers, text))
                words = []
            else:
                words += [f"{part.name}: {text}" for text in own]
        if note := "; ".join(self._note_of(record, words)):
            round_number = min(record.round, self.last_round or record.round)
            self.game.lines.append(Line(record.line, int(round_number), None, {}, note))

    def _is_a_line(self, record: Record, part: Part) -> bool:
        is_written = bool(part.numbers) or (record.is_one_players and self._was_played(record))
        return self.has_rounds and record.is_play and is_written

    def _words(self, record: Record, texts: list[Text]) -> list[str]:
        is_set_up = self.has_rounds and not record.round
        for text in texts:
            if text.role in (Role.SCORE, Role.ACROSS, Role.TRACK) and record.is_play and not is_set_up:
                if text.role is not Role.TRACK and any(map(str.isdigit, text.text)):
                    self.game.troubles.add(Trouble.SCORE_NOT_READ)
                place = f"{quote(text.text)} in row {record.line}"
                self.scores.remark("Kept as notes, since they are not numbers", place)
        return [
            str(text) for text in texts if text.role is not Role.DETAIL or text.heading not in self.not_noted
        ]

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

    def _note_of(self, record: Record, words: list[str]) -> list[str]:
        name = "" if record.name == TABLE else record.name
        heading = [*filter(None, (record.label, name))]
        if record.kind is Kind.ASIDE and (record.is_one_players or record.has_numbers):
            return [*heading, *_numbers_in_words(record), *words]
        is_a_remark = record.label and values.round_label(record.label) is None and not record.has_numbers
        if record.is_play and is_a_remark:
            return [*heading, *words]
        if not (words and name):
            return words
        if not self.has_rounds and self._is_the_games_note(record):
            return words if record is self.records[0] else []
        return [f"{name}: {'; '.join(words)}"]

    def _is_the_games_note(self, record: Record) -> bool:
        """With a row for each seat, it is on every row, or on the first alone."""
        notes = [[text for text in other.texts if text.role is not Role.DETAIL] for other in self.records]
        return all(note == notes[0] for note in notes) or (record is self.records[0] and not any(notes[1:]))


def _has_a_telling_label(record: Record) -> bool:
    """Such as Military or 5 (late), which say more than the round's number does."""
    if not (record.is_play and record.label and record.has_numbers) or round_in(record.label) is not None:
        return False
    return values.round_label(record.label) is None or record.label.endswith(")")


def _numbers_in_words(record: Record) -> list[str]:
    return [
        f"{track if record.is_one_players else part.name}: {value}"
        for part in record.parts
        for track, value in part.numbers.items()
    ]
