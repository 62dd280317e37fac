"""One game's records, gathered into its seats, its rounds and its details."""

from collections import defaultdict

from engine.words import quote
from logs.formats.scores import columns as roles
from logs.formats.scores import values
from logs.formats.scores.played import TABLE, Line, Played, Scores, Seat
from logs.formats.scores.records import ASIDE, PLAY, TOTAL, Part, Record, Text
from logs.formats.scores.vocabulary import is_only
from logs.formats.sheets.draft import round_in
from schema.limits import MAX_SEATS_ON_A_PAD
from schema.problems import Refusal

NOT_NUMBERS = "Kept as notes, since they are not numbers"


class Gathering:
    def __init__(
        self, records: list[Record], scores: Scores, *, has_rounds: bool, has_one_player_a_row: bool
    ) -> None:
        self.scores, self.has_rounds, self.is_long = scores, has_rounds, has_one_player_a_row
        self.records = sorted(records, key=lambda record: record.round)
        self.game, self.seats = Played(line=records[0].line), dict[str, Seat]()
        self.last = max((r.round for r in records if r.kind == PLAY and r.has_numbers), default=0)
        self.fields: dict[str, str] = {}
        self.keys: dict[tuple[str, ...], list[Seat]] = defaultdict(list)
        self.dates: dict[str, int] = {}  # as they are written, each with its first row

    def gathered(self) -> Played:
        self._seat_players()
        details = self._find_details()
        for record in self.records:
            for role, text in record.fields.items():
                self.fields.setdefault(role, text)
            if date := record.fields.get(roles.DATE):
                self.dates.setdefault(date, record.line)
            self._take(record, details)
        if block := self.records[0].block:
            for name, text in block.stated.items():
                role = next(
                    (
                        role
                        for role in (roles.GAME, roles.DATE, roles.MINUTES, roles.WINNER)
                        if is_only(name, role)
                    ),
                    "",
                )
                (self.fields if role else self.game.facts).setdefault(role or name, text)
        if not self.seats or ([*self.seats] == [TABLE] and not self.has_rounds):
            self._seat_the_unnamed()
        self.game.seats = [*self.seats.values()]
        return self.game

    def _seat_players(self) -> None:
        """Whoever has only blanks beside other players' numbers was not there."""
        parts = [
            (record, part)
            for record in self.records
            if record.kind != ASIDE or not self.is_long
            for part in record.parts
        ]
        present = {part.name for record, part in parts if record.kind != ASIDE and part.numbers}
        present |= {part.name for _, part in parts if part.verdict or part.rank}
        if not self.is_long:
            parts = [pair for pair in parts if pair[0].kind == PLAY] + parts
        for record, part in parts:
            is_written = self.is_long or (
                record.kind == PLAY and bool(part.key or self.scores.answers.columns is None)
            )
            is_seated = (
                is_written
                and record.round <= self.last
                and bool(part.numbers or record.round or not self.has_rounds)
            )
            if (
                part.name
                and part.name not in self.seats
                and (is_seated or (part.name in present and not (self.is_long and record.kind == PLAY)))
            ):
                self.seats[part.name] = seat = Seat(part.name, record.line)
                self.keys[part.key].append(seat)

    def _seat_the_unnamed(self) -> None:
        """A diary may give only the winner, or only the number of players."""
        names = [
            *values.names_in(self.fields.get(roles.WINNER, "")),
            *values.names_in(self.fields.get(roles.LOSER, "")),
        ]
        names = [
            name for name in names if not values.verdict_in(name) and not is_only(name, "everybody", "nobody")
        ]
        count = values.number_in(self.fields.get(roles.COUNT, ""))
        numbers = self.seats[TABLE].final if self.seats else {}
        if isinstance(count, int) and len(names) < count <= MAX_SEATS_ON_A_PAD:
            names += [name for seat in range(count) if (name := f"P{seat + 1}") not in names][
                : count - len(names)
            ]
        if names:
            winners = values.names_in(self.fields.get(roles.WINNER, ""))
            has_a_winner = any(name in winners for name in names)
            self.seats = {
                name: Seat(
                    name, self.game.line, final={**numbers} if name in winners or not has_a_winner else {}
                )
                for name in names
            }

    def _find_details(self) -> set[str]:
        """The headings whose text stays the same through the game, or for each player."""
        said: defaultdict[str, defaultdict[str, list[tuple[Record, str]]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for record in self.records:
            owner = record.parts[0].name if self.is_long and record.parts else ""
            for name, texts in ((owner, record.texts), *((part.name, part.texts) for part in record.parts)):
                for text in texts:
                    if text.role == roles.DETAIL and record.kind == PLAY:
                        said[text.heading][name].append((record, text.text))
        first = min((record.round for record in self.records if record.has_numbers), default=0)
        details = set()
        for heading, by_player in said.items():
            if any(
                len({text for _, text in own}) > 1 or own[0][0].round > first for own in by_player.values()
            ):
                continue
            details.add(heading)
            wordings = {own[0][1] for own in by_player.values()}
            is_on_first_row = [own[0][0] for own in by_player.values()] == self.records[:1]
            is_shared = (
                len(wordings) == 1
                and (len(by_player) >= len(self.seats) or is_on_first_row)
                and (self.is_long or "" in by_player)
            )
            for name, own in by_player.items():
                facts = self.game.facts if is_shared or name not in self.seats else self.seats[name].facts
                facts[heading] = own[0][1].removesuffix(".0")
        return set() if self.scores.is_tally else details  # a tally has always had them in its notes

    def _take(self, record: Record, details: set[str]) -> None:
        def told(texts: list[Text]) -> list[str]:
            for text in texts:
                if (
                    text.role == roles.NUMBER
                    and record.kind == PLAY
                    and (record.round or not self.has_rounds)
                ):
                    self.scores.remark(NOT_NUMBERS, f"{quote(text.text)} in row {record.line}")
            return [
                str(text) for text in texts if not (text.role == roles.DETAIL and text.heading in details)
            ]

        words = told(record.texts)
        if (
            record.kind == PLAY
            and record.label
            and record.has_numbers
            and round_in(record.label) is None
            and self.is_worded(record.label)
        ):
            words.insert(0, record.label)
        for part in record.parts:
            if part.numbers and not part.name and record.kind == PLAY:
                message = "These numbers belong to nobody. Fill in the player."
                self.scores.refusals.append(Refusal(row=record.line, cell="player", message=message))
            if seat := self.seats.get(part.name):
                seat.team, seat.verdict, seat.rank = (
                    seat.team or part.team,
                    part.verdict or seat.verdict,
                    part.rank or seat.rank,
                )
            own = told(part.texts)
            if seat and record.kind == TOTAL:
                seat.final |= part.numbers
            elif seat and record.kind == PLAY and not self.has_rounds:
                self._take_final(record, part, seat)
            elif (
                seat
                and record.kind == PLAY
                and (part.numbers or (self.is_long and 0 < record.round <= self.last))
            ):
                self.game.lines.append(
                    Line(record.line, int(record.round), seat, part.numbers, "; ".join(words + own))
                )
                words, own = [], []
            words += [f"{part.name}: {text}" for text in own]
        self._note(record, words)

    @staticmethod
    def is_worded(label: str) -> bool:
        return values.round_label(label) is None or label.endswith(")")

    def _take_final(self, record: Record, part: Part, seat: Seat) -> None:
        if seat.final and part.numbers and seat.line != record.line:
            self.scores.remark(
                "A second row for one player in a game takes the place of the first",
                f"{seat.name} in rows {seat.line} and {record.line}",
            )
        seat.final |= part.numbers

    def _note(self, record: Record, words: list[str]) -> None:
        owner = record.parts[0].name if self.is_long and record.parts else ""
        if record.kind == ASIDE and (self.is_long or record.has_numbers):
            numbers = [
                f"{track if self.is_long else part.name}: {value}"
                for part in record.parts
                for track, value in part.numbers.items()
            ]
            words = [*filter(None, [record.label, owner * (owner != TABLE)]), *numbers, *words]
        elif (
            record.kind == PLAY
            and record.label
            and not record.has_numbers
            and values.round_label(record.label) is None
        ):
            words = [*filter(None, [record.label, owner * (owner != TABLE)]), *words]
        elif (
            words
            and owner not in ("", TABLE)
            and (self.has_rounds or owner not in self.seats or len(self.seats) > 1)
        ):
            if not self.has_rounds and any(line.text.endswith("; ".join(words)) for line in self.game.lines):
                return  # a game's note, on each of its rows
            words = (
                [f"{owner}: {'; '.join(words)}"]
                if self.has_rounds or not self._is_on_every_row(record)
                else words
            )
        if words:
            self.game.lines.append(
                Line(
                    record.line, int(min(record.round, self.last or record.round)), None, {}, "; ".join(words)
                )
            )

    def _is_on_every_row(self, record: Record) -> bool:
        notes = {tuple(text for text in other.texts if text.role == roles.NOTE) for other in self.records}
        return len(notes) == 1 or (record is self.records[0] and len(notes) == 2 and () in notes)
