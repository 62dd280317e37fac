"""Which numbers are the score? Any others are tracks where there are rounds, and else details."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from engine.words import fold
from logs.formats.questions import Question, either
from logs.formats.scores.columns import Column, Where, having, is_the_sum, named, saying, where_players_are
from logs.formats.scores.roles import USUAL_LEADS, KnownTracks, Role
from logs.formats.scores.vocabulary import is_only, names_a_thing, says, words_of

MOST_PARTS = 30


def find_scores(columns: list[Column], known: KnownTracks, *, has_rounds: bool) -> Iterator[Question]:
    where = where_players_are(columns)
    if having(columns, Role.ACROSS):
        yield from _beside_rounds_across(columns, has_rounds=has_rounds)
        return
    if where is Where.IN_A_LIST:  # its scores may be a list too
        for column in having(columns, Role.DETAIL):
            if is_only(column.heading, "score") and column.is_text:
                column.propose(Role.SCORE)
    by_owner: defaultdict[str, list[Column]] = defaultdict(list)
    for column in having(columns, Role.TRACK, Role.SCORE):
        by_owner[column.owner].append(column)
    for owner, own in by_owner.items():
        numbers = [column for column in having(own, Role.TRACK) if not column.is_said]
        tracks: list[Column] = []
        score: list[Column] = []
        if not owner and where in (Where.A_COLUMN_EACH, Where.IN_SEVERAL):
            pass  # they are nobody's
        elif known.keys and not owner:
            score, tracks = _of_rules(numbers, known)
        elif has_rounds:
            score, tracks = _lead_among(numbers), [] if known.keys else numbers
        elif not having(own, Role.SCORE):
            is_a_diary = not owner and where is not Where.IN_A_COLUMN
            score, is_clear = _score_among([c for c in numbers if not is_a_diary or _is_called_a_score(c)])
            is_called_so = all(says(column.name, "score", "total", "result", "final") for column in score)
            is_plain = is_clear and (owner or having(columns, Role.GAME_NUMBER) or sum_among(numbers))
            for column in score:
                column.is_a_guess = not (is_called_so or is_plain)
        if any(column.is_said for column in having(own, Role.SCORE)):
            score = []
        for column in numbers:
            other = Role.TRACK if column in tracks else Role.DETAIL
            column.role = Role.SCORE if column in score else other


def _beside_rounds_across(columns: list[Column], *, has_rounds: bool) -> Iterator[Question]:
    numbers = [column for column in having(columns, Role.TRACK) if not column.is_said]
    totals = [c for c in numbers if says(c.heading, "total", "score") and not says(c.heading, "aggregate")]
    total = _lead_among(totals) if has_rounds and not having(columns, Role.SCORE) else []
    for column in numbers:
        column.role = Role.SCORE if column in total else Role.DETAIL
    parts = [column for column in numbers if says(column.heading, "extra_points")]
    if parts and has_rounds and not having(columns, Role.SCORE):
        choices = {"Leave them out": saying(parts), "Add them": saying(parts, Role.ACROSS)}
        yield either(f"Not added to the rounds' scores: {named(parts)}.", choices)


def _of_rules(numbers: list[Column], known: KnownTracks) -> tuple[list[Column], list[Column]]:
    """Return the columns of the score and of the tracks, as named rules have them."""
    if tracks := [column for column in numbers if fold(column.heading) in known.keys]:
        return [column for column in tracks if known.keys[fold(column.heading)] == known.score], tracks
    return _lead_among([column for column in numbers if says(column.heading, "score")]), []


def find_an_unheaded_total(columns: list[Column]) -> None:
    for column in columns:
        numbers = [other for other in having(columns[: column.at], Role.TRACK) if other.heading]
        if not column.heading and column.is_numeric and _sums_a_run_of(column, numbers):
            column.propose(Role.TRACK, what="Total")


def sum_among(numbers: list[Column]) -> list[Column]:
    """Return the first or the last column, if it adds up those beside it."""
    for total, others in ((numbers[-1:], numbers[:-1]), (numbers[:1], numbers[1:])):
        if total and _sums_a_run_of(total[0], others):
            return total
    return []


def _sums_a_run_of(total: Column, numbers: list[Column]) -> bool:
    """Tell whether a column sums a run of others, which may have a seat or a version on either side."""
    runs = (numbers[start : len(numbers) - end] for start in range(3) for end in range(3))
    return len(numbers) <= MOST_PARTS and any(len(run) > 2 and is_the_sum(total, run) for run in runs)


def _is_called_a_score(column: Column) -> bool:
    """Tell whether a column is called a score. Total moves is none, though Total alone is."""
    words = " ".join(word for word in words_of(column.name) if not says(word, "total"))
    return not words or says(words, "score") or is_only(words, "result", "final")


def _score_among(numbers: list[Column]) -> tuple[list[Column], bool]:
    """Return the columns that make up a whole game's score, and whether that is clear."""
    numbers = [c for c in numbers if could_be_a_score(c) and not _carries_over(c, numbers)]
    if len(numbers) < 2:
        return numbers, True
    (lead,) = _lead_among(numbers)
    if is_only(lead.name, "score", "total", "final", "result", "game", "player", "team"):
        return [lead], True
    if total := sum_among(numbers):
        return total, True
    scored = [column for column in numbers if says(column.name, "score", "total")]
    if says(lead.name, "total") or (scored == [lead] and not names_a_thing(lead.name)):
        return [lead], False
    parts = scored if 2 * len(scored) > len(numbers) else numbers
    are_parts = len(parts) > 2 or all(names_a_thing(column.name) for column in parts)
    return parts if are_parts else [lead], False


def _carries_over(column: Column, numbers: list[Column]) -> bool:
    """Tell whether a column adds up another from game to game."""
    others = (other.amounts for other in numbers if other.amounts != column.amounts)
    return says(column.name, "running") and any([*accumulate(each)] == column.amounts for each in others)


def could_be_a_score(column: Column) -> bool:
    is_a_players_own = bool(column.owner) and not column.what
    is_something_else = says(column.name, "no_score", "seating", "number") and not says(column.name, "score")
    return is_a_players_own or not is_something_else


def _lead_among(numbers: list[Column]) -> list[Column]:
    """Pick the column that decides: a total goes before a score, and that before whatever comes last."""

    def merit(column: Column) -> tuple[int, ...]:
        name = column.name
        totals = ("total", "running", "final")
        return (
            says(name, *totals) and is_only(name, *totals, "score", "game"),
            *(fold(name) == usual for usual in USUAL_LEADS),
            is_only(name, "score"),
            says(name, "score") and not says(name, "aggregate"),
            column.at,
        )

    return sorted(numbers, key=merit)[-1:]
