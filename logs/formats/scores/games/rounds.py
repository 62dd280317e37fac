"""Which round is each row of a game?"""

from collections import defaultdict
from itertools import pairwise

from engine.words import fold, quote
from logs.formats.scores.games.records import Game, Kind, Record, Text, is_sorted_by_player
from logs.formats.scores.played import Scores
from logs.formats.scores.roles import Role
from logs.formats.scores.values import round_label, tidy
from logs.formats.scores.vocabulary import is_only, says

LAST = 10**9
JUST_AFTER = 2**-17  # sets a round in words between two numbered ones
LONG_JUMP = 10


def number_rounds(game: Game, scores: Scores) -> None:
    _find_unlabelled_totals(game)
    _follow_the_labels(game)
    by_player: defaultdict[str, list[Record]] = defaultdict(list)
    for record in game:
        if record.is_play and record.has_numbers:
            by_player[record.who].append(record)
    is_a_list_for_each = not any(record.label for record in game) and is_sorted_by_player(game)
    for who, rows in by_player.items():
        _mend_slips(rows, scores)
        _remark_on_leaps(rows, scores)
        if is_a_list_for_each:
            _number_in_order(rows)
        elif not who and _runs_up_and_down(rows):
            message = "The rounds are taken in the order of their rows, and not by their numbers"
            scores.remark(message, f"from row {rows[0].line}")
            _number_in_order(rows)
    _make_whole(game)
    _set_subtotals_aside(game)
    _keep_rounds_results_as_notes(game)


def _find_unlabelled_totals(game: Game) -> None:
    """Among rounds that have labels, a row with none may add up all before it."""
    sums: defaultdict[tuple[str, str], float] = defaultdict(float)
    has_labels = False
    for record in game:
        if record.is_one_players or not record.is_play:
            continue
        numbers = {(part.name, track): n for part in record.parts for track, n in part.numbers.items()}
        adds_up = any(numbers.values()) and all(tidy(sums[key]) == n for key, n in numbers.items())
        if has_labels and not record.label and adds_up:
            record.kind = Kind.TOTAL
            continue
        has_labels |= bool(record.label)
        for key, number in numbers.items():
            sums[key] += number


def _follow_the_labels(game: Game) -> None:
    current, seen, worded = 0.0, set[str](), _WordedRounds()
    for record in game:
        if record.is_play:
            written = _round_of(record, current, worded, has_played=record.who in seen)
            if written != current:
                current, seen = written, set()
            seen.add(record.who)
        record.round = current


class _WordedRounds:
    """A round in words comes after the one before it, and a final one after all."""

    def __init__(self) -> None:
        self.places: dict[str, float] = {}
        self.latest = 0.0

    def place_of(self, label: str, current: float, *, has_played: bool) -> float:
        if is_only(label, "set_up"):
            return 0
        if says(label, "final") and is_only(label, "final", "score", "round", "game"):
            return LAST
        key = fold(label)
        if key not in self.places or (has_played and self.places[key] <= current != LAST):
            self.latest = self.places[key] = max(current % LAST, self.latest) + JUST_AFTER
        return self.places[key]


def _round_of(record: Record, current: float, worded: _WordedRounds, *, has_played: bool) -> float:
    """Without a label, the round goes on until a player comes up again."""
    if (number := round_label(record.label)) is not None:
        return number
    if not record.has_numbers:
        return current
    if record.label:
        return worded.place_of(record.label, current, has_played=has_played)
    return int(current) + 1 if has_played or not current else current


def _number_in_order(rows: list[Record]) -> None:
    for number, record in enumerate(rows, 1):
        record.round = number


def _mend_slips(rows: list[Record], scores: Scores) -> None:
    for before, slip, after in zip(rows, rows[1:], rows[2:], strict=False):
        is_numbered = slip.round == int(slip.round) != LAST
        if is_numbered and after.round == before.round + 2 and slip.round != before.round + 1:
            slip.round = before.round + 1
            place = f"{quote(slip.label)} in row {slip.line} as round {slip.round:g}"
            scores.remark(
                "By the rounds on either side, these are taken for slips, and read otherwise", place
            )


def _remark_on_leaps(rows: list[Record], scores: Scores) -> None:
    for before, after in pairwise(sorted(rows, key=lambda record: record.round)):
        if LAST > after.round > max(before.round + LONG_JUMP, 3 * before.round):
            place = f"to {quote(after.label)} in row {after.line}"
            scores.remark("The round leaps, and is read as it is written", place)


def _runs_up_and_down(rows: list[Record]) -> bool:
    """As where a round is named by its number of cards. With the latest round on top, the totals fall too."""
    rounds = [record.round for record in rows]
    if len(rounds) - len(set(rounds)) > 1:
        return True
    sums = [sum(number for part in record.parts for number in part.numbers.values()) for record in rows]
    return len(rows) > 2 and rounds == sorted(rounds, reverse=True) and sums != sorted(sums, reverse=True)


def _make_whole(game: Game) -> None:
    whole, last, shift = {}, 0, 0
    for at in sorted({record.round for record in game}):
        if at == int(at) != LAST:
            last = int(at) + shift
        else:
            last, shift = last + 1, shift + 1
        whole[at] = last
    for record in game:
        record.round = whole[record.round]


def _set_subtotals_aside(game: Game) -> None:
    last = {record.who: record.round for record in game if record.is_play and record.has_numbers}
    for record in game:
        if record.kind is Kind.TOTAL and 0 < record.round < last.get(record.who, 0):
            record.kind = Kind.ASIDE


def _keep_rounds_results_as_notes(game: Game) -> None:
    """A winner who changes from round to round has won only those rounds."""
    played = [record for record in game if record.is_play]
    for role in (Role.WINNER, Role.RESULT):
        telling = [record for record in played if role in record.fields]
        if len({fold(r.fields[role]) for r in telling}) > 1 and len({r.round for r in telling}) > 1:
            for record in telling:
                record.texts.append(Text(role.capitalize(), record.fields.pop(role), Role.NOTE))
    parts = [part for record in played for part in record.parts if part.verdict]
    if len({(part.name, part.verdict) for part in parts}) > len({part.name for part in parts}):
        for part in parts:
            part.texts.append(Text("Result", part.verdict, Role.NOTE))
            part.verdict = ""
