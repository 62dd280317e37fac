"""Where does a game end?"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import pairwise

from engine.words import fold, to_number
from logs.formats.scores import values
from logs.formats.scores.columns import MOST, Column, Where, having
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.names import settle_totals_among_names
from logs.formats.scores.games.records import Game, Kind, Record, is_sorted_by_player
from logs.formats.scores.played import Scores
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import person

NO_GAME = "Left out, as summing up or holding no game"
_TIME_OF_DAY = re.compile(r"(?<=[0-9]),?[ T][0-9]{1,2}:[0-9]{2}.*")


def games_in(records: list[Record], layout: Layout, scores: Scores) -> list[Game]:
    if layout.column(Role.ACROSS) and not layout.has_rounds:
        records = _with_labels_as_games(records)
    if layout.where is Where.IN_A_COLUMN:
        settle_totals_among_names(records)
    elif not layout.has_rounds:
        return _one_to_a_row(records, layout, scores)
    _fill_down(records, [Role.GAME_NUMBER, Role.GAME, Role.DATE])
    _drop_the_times_of_a_form(records)
    split = _by_rounds if layout.has_rounds else _by_seats
    if numbered := _by_number(records, has_rounds=layout.has_rounds):
        return numbered
    keys = (Role.GAME, Role.DATE) if not layout.has_rounds or _days_are_games(records) else (Role.GAME,)
    groups = _grouped(records, lambda record: _fields(record, keys))
    return sorted((game for group in groups for game in split(group)), key=lambda game: game[0].line)


def _with_labels_as_games(records: list[Record]) -> list[Record]:
    for record in records:
        if values.looks_like_a_date(record.label):
            record.fields[Role.DATE] = record.label
        record.fields[Role.GAME_NUMBER], record.label = record.label, ""
    return [record for record in records if record.has_numbers]


def _one_to_a_row(records: list[Record], layout: Layout, scores: Scores) -> list[Game]:
    played = [record for record in records if _holds_a_game(record, layout.where)]
    if len(played) > 2 and _is_an_unlabelled_total(played[-1], played[:-1]):
        played.pop()
    kept = set(played)
    for record in records:
        says_something = record.texts or any(part.numbers or part.texts for part in record.parts)
        if record not in kept and (says_something or not record.is_play):
            scores.remark(NO_GAME, f"row {record.line}")
    sparse = [c.role for c in having(layout.columns, Role.DATE, Role.GAME) if _is_written_once(c)]
    _fill_down(played, sparse)
    return [[record] for record in played]


def _is_written_once(column: Column) -> bool:
    """For a run of games. A blank here and there is only something forgotten."""
    return any(column.by_row[:1]) and len(column.cells) < MOST * len(column.by_row)


def _holds_a_game(record: Record, where: Where) -> bool:
    if not record.is_play:
        return False
    if record.fields.keys() & {Role.WINNER, Role.RESULT} or any(part.has_a_result for part in record.parts):
        return True
    numbers = [number for part in record.parts for number in part.numbers.values()]
    if any(numbers) or (numbers and record.fields):
        return True
    if where in (Where.A_COLUMN_EACH, Where.IN_SEVERAL):
        present = [part for part in record.parts if part.texts or where is Where.IN_SEVERAL]
        return len(present) > 1
    return len(record.texts) + len(record.fields) + len(record.parts) > 2


def _is_an_unlabelled_total(last: Record, games: list[Record]) -> bool:
    def sums(records: list[Record]) -> dict[str, float]:
        totals: defaultdict[str, float] = defaultdict(float)
        for part in (part for record in records for part in record.parts if part.numbers):
            totals[part.name] = values.tidy(totals[part.name] + sum(part.numbers.values()))
        return totals

    return last.has_numbers and not last.fields and sums([last]) == sums(games)


def _fill_down(records: list[Record], roles: list[Role]) -> None:
    """People write a game's number, name and date on its first row only."""
    known: dict[Role, str] = {}
    for record in records:
        number = record.fields.get(Role.GAME_NUMBER)
        if number and number != known.get(Role.GAME_NUMBER, number):
            known.pop(Role.DATE, None)
        for role in roles:
            if text := record.fields.get(role) or known.get(role):
                known[role] = record.fields[role] = text


def _drop_the_times_of_a_form(records: list[Record]) -> None:
    """A form stamps each row with the time that it was sent, which tells no games apart."""
    stamps = [record.fields.get(Role.DATE, "") for record in records]
    if len(set(stamps)) == len(stamps):
        for record, stamp in zip(records, stamps, strict=True):
            if stamp:
                record.fields[Role.DATE] = _TIME_OF_DAY.sub("", stamp)


def _grouped(records: list[Record], key: Callable[[Record], Hashable]) -> list[Game]:
    groups: defaultdict[Hashable, Game] = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return [*groups.values()]


def _fields(record: Record, roles: tuple[Role, ...]) -> tuple[str, ...]:
    return tuple(person(record.fields.get(role, "")).removesuffix(".0") for role in roles)


def _repeats(records: list[Record], roles: tuple[Role, ...]) -> int:
    """How many rows share their player and round with another of the same game."""
    seats = [
        (_fields(record, roles), fold(record.name), record.label) for record in records if record.is_play
    ]
    return len(seats) - len(set(seats))


def _days_are_games(records: list[Record]) -> bool:
    """And not the sittings of one long game."""
    days = {record.fields.get(Role.DATE) for record in records}
    begun = {r.fields.get(Role.DATE) for r in records if not r.label or values.round_label(r.label) == 1}
    return days == begun and len(days) <= len(records) / 2


def _by_number(records: list[Record], *, has_rounds: bool) -> list[Game]:
    """The numbers may begin again on each day, or for each title."""
    if not any(Role.GAME_NUMBER in record.fields for record in records):
        return []
    keys: tuple[Role, ...] = (Role.GAME_NUMBER, Role.GAME)
    repeats = _repeats(records, keys)
    can_repeat = has_rounds and not records[0].label
    if repeats and not can_repeat and _repeats(records, (*keys, Role.DATE)) < repeats:
        return _grouped(records, lambda record: _fields(record, (*keys, Role.DATE)))
    games = _grouped(records, lambda record: _fields(record, keys))
    if repeats and not has_rounds and repeats >= len(games):  # it numbers the evenings, or the titles
        return sorted((game for group in games for game in _by_seats(group)), key=lambda game: game[0].line)
    changes = sum(_fields(one, keys) != _fields(other, keys) for one, other in pairwise(records))
    is_shuffled = changes >= len(games)
    return sorted(games, key=_number_of) if is_shuffled else games


def _number_of(game: Game) -> float:
    return to_number(game[0].fields.get(Role.GAME_NUMBER, "")) or 0


def _breaks(records: list[Record]) -> set[Record]:
    """The rows that come after a header or a blank row, unless every row comes after one."""
    is_double_spaced = len(records) > 2 and all(r.follows_a_gap for r in records[1:] if r.is_play)
    return {
        record
        for above, record in pairwise(records)
        if record.block is not above.block or (record.follows_a_gap and not is_double_spaced)
    }


def _by_seats(records: list[Record]) -> list[Game]:
    """With a row for each seat, a game ends where a player comes up again, or the ranks start again."""
    games, breaks = [Game()], _breaks(records)
    seated, ranks = Counter[str](), list[float]()
    for record in records:
        if record.is_play and record.name:
            (part,) = record.parts
            name, rank = fold(part.name), None if part.team else part.rank
            starts_again = rank == 1 and ranks[:1] == [1] and ranks[-1] > 1 and ranks == sorted(ranks)
            if seated[name] or (len(seated) > 1 and (record in breaks or starts_again)):
                games.append([])
                seated, ranks = Counter(), []
            seated[name] += 1
            ranks += [rank] if rank else []
        games[-1].append(record)
    return games


@dataclass
class _Progress:
    """How far a game's rounds have come."""

    is_by_player: bool
    numbers: list[int] = field(default_factory=list)  # in the order written, without repeats in a row
    seen: set[tuple[str, int | str]] = field(default_factory=set)  # players, each with a round's label

    def add(self, who: str, label: int | str) -> None:
        self.seen.add((who, label))
        if isinstance(label, int) and self.numbers[-1:] != [label]:
            self.numbers.append(label)

    def ends_before(self, who: str, label: int | str, following: int | str, *, has_a_break: bool) -> bool:
        is_repeated = (who, label) in self.seen
        if isinstance(label, str):
            return has_a_break and self._could_start_without_a_number(label, is_repeated=is_repeated)
        if not self.numbers or label > self.numbers[-1]:
            return False
        if label == self.numbers[-1]:
            return has_a_break and is_repeated
        if self.is_by_player:
            return is_repeated and label <= self.numbers[0]
        if self.numbers[0] > max(1, label):  # the rounds count down from the start
            return False
        is_counting_down = self.numbers[-2:] == [label + 2, label + 1]
        is_a_late_entry = not is_repeated and self._goes_on_with(following)
        return has_a_break or (label <= 1 and not is_counting_down and not is_a_late_entry)

    def _could_start_without_a_number(self, label: str, *, is_repeated: bool) -> bool:
        if label:
            return is_repeated
        return not self.numbers and (is_repeated if self.is_by_player else bool(self.seen))

    def _goes_on_with(self, label: int | str) -> bool:
        return isinstance(label, int) and label >= max(3, self.numbers[-1])


def _label_of(record: Record) -> int | str:
    return fold(record.label) if (number := values.round_label(record.label)) is None else number


def _by_rounds(records: list[Record]) -> list[Game]:
    """A game ends where its rounds start again, which a blank row, a total or a header makes likelier."""
    labels = {record: _label_of(record) for record in records if record.is_play}
    following = {one: labels[other] for one, other in pairwise(labels)}
    breaks, is_by_player = _breaks(records), is_sorted_by_player(records)
    games, progress, has_a_break = [Game()], _Progress(is_by_player), False
    for record in records:
        has_a_break |= record in breaks or record.kind is Kind.TOTAL
        if record.is_play and (record.has_numbers or isinstance(labels[record], int)):
            label = labels[record]
            if progress.ends_before(record.who, label, following.get(record, label), has_a_break=has_a_break):
                games.append([])
                progress = _Progress(is_by_player)
            progress.add(record.who, label)
            has_a_break = False
        games[-1].append(record)
    return games
