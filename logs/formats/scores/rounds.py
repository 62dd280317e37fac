"""Which round is each row of a game?"""

from collections import defaultdict
from itertools import pairwise

from engine.words import fold, quote
from logs.formats.scores.played import Scores
from logs.formats.scores.records import PLAY, Record
from logs.formats.scores.values import round_label
from logs.formats.scores.vocabulary import is_only, person, says

LAST = 10**9
LONG_JUMP = 10
_SET_UP = ("setup", "start", "initial", "starting")


def number_rounds(game: list[Record], scores: Scores, *, has_one_player_a_row: bool) -> None:
    def whose(record: Record) -> str:
        return person(record.parts[0].name) if has_one_player_a_row and record.parts else ""

    current, seen, worded = 0.0, set[str](), dict[str, float]()
    for record in game:
        if record.kind == PLAY:
            written = _written(record, current, worded, whose(record) in seen)
            if written is None:  # the round goes on until a player comes up again
                written = (
                    int(current) + 1
                    if record.has_numbers and (whose(record) in seen or not current)
                    else current
                )
            if written != current:
                current, seen = written, set()
            seen.add(whose(record))
        record.round = current
    by_player: defaultdict[str, list[Record]] = defaultdict(list)
    for record in game:
        if record.kind == PLAY and record.has_numbers:
            by_player[whose(record)].append(record)
    for rows in by_player.values():
        _mend_slips(rows, scores)
        if not has_one_player_a_row and _runs_up_and_down(rows):
            scores.remark(
                "The rounds are taken in the order of their rows, and not by their numbers",
                f"from row {rows[0].line}",
            )
            for number, record in enumerate(rows, 1):
                record.round = number
    _make_whole(game)


def _written(record: Record, current: float, worded: dict[str, float], has_played: bool) -> float | None:
    """A round in words comes after the one before it, and a final one after all."""
    label = record.label
    if (number := round_label(label)) is not None or not label or not record.has_numbers:
        return number
    if person(label).replace("-", "") in _SET_UP:
        return 0
    if says(label, "final") and is_only(label, "final", "score", "round", "game"):
        return LAST
    key = fold(label)
    if key not in worded or (
        has_played and worded[key] <= current and current != LAST and worded[key] != min(worded.values())
    ):
        worded[key] = max([current % LAST, *(at for at in worded.values() if at >= current)]) + 1e-4
    return worded[key]


def _mend_slips(rows: list[Record], scores: Scores) -> None:
    for before, slip, after in zip(rows, rows[1:], rows[2:], strict=False):
        if (
            after.round == before.round + 2
            and slip.round != before.round + 1
            and slip.round == int(slip.round) != LAST
        ):
            slip.round = before.round + 1
            place = f"{quote(slip.label)} in row {slip.line} as round {slip.round:g}"
            scores.remark(
                "By the rounds on either side, these are taken for slips, and read otherwise", place
            )
    for before, after in pairwise(sorted(rows, key=lambda record: record.round)):
        if LAST > after.round > max(before.round + LONG_JUMP, 3 * before.round):
            scores.remark(
                "The round leaps, and is read as it is written",
                f"to {quote(after.label)} in row {after.line}",
            )


def _runs_up_and_down(rows: list[Record]) -> bool:
    """As where a round is named by its number of cards. A sheet with its latest round on top is only upside down."""
    rounds = [record.round for record in rows]
    if len(rounds) - len(set(rounds)) > 1:
        return True
    sums = [sum(number for part in record.parts for number in part.numbers.values()) for record in rows]
    return len(rows) > 2 and rounds == sorted(rounds, reverse=True) and sums != sorted(sums, reverse=True)


def _make_whole(game: list[Record]) -> None:
    whole, last, shift = {}, 0, 0
    for at in sorted({record.round for record in game}):
        if at == int(at) != LAST:
            last = int(at) + shift
        else:
            last, shift = last + 1, shift + 1
        whole[at] = last
    for record in game:
        record.round = whole[record.round]
