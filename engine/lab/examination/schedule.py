"""The schedule shares the time among the questions, so that each has some answer whenever it runs out."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.contract.asking import BrokenRule
from engine.lab.examination.questions import Question
from engine.lab.examination.tables import Batch, Table
from engine.lab.workers import OutOfTime, Workers
from engine.rulesets import thawed_game

Clock = Callable[[], float]  # in seconds, and the same in every process
TASK_SECONDS = 0.25
# A game in progress may overrun by this share of the time. Dropping it would favour the short ones.
GRACE = 0.1
LEAST_GRACE = 3.0
LAST_WAIT = 1.0  # after that, for a worker that a busy machine leaves no time to say that it has stopped


class _Played(NamedTuple):
    seconds: float
    reports: list[Any]
    broken: BrokenRule | None = None


def answer_all(
    workers: Workers, frozen: dict[str, Any], questions: Sequence[Question], seconds: float, clock: Clock
) -> None:
    began, waiting = clock(), deque[tuple[Question, range]]()
    end, very_end = began + seconds, began + seconds + max(LEAST_GRACE, GRACE * seconds)
    # One game of a search may hold up a worker to the very end, so those have their share of the time last.
    slow = sum(question.weight for question in questions if question.is_slow and question.wants_more())
    slow_from = end - slow * seconds

    def tasks() -> Iterator[tuple[Any, ...]]:
        while clock() < end and (open_ones := [q for q in questions if q.wants_more()]):
            if clock() < slow_from:
                open_ones = [question for question in open_ones if not question.is_slow] or open_ones
            question = min(open_ones, key=lambda q: q.asked * _cost(q) / q.weight)
            # Games differ in length, so the batches grow by steps.
            games = max(1, min(int(TASK_SECONDS / _cost(question)), 4 * question.answered))
            numbers = range(question.asked, min(question.enough, question.asked + games))
            question.asked = numbers.stop
            waiting.append((question, numbers))
            yield frozen, [question.table(number) for number in numbers], clock, end, very_end

    def take(played: _Played) -> None:
        question, numbers = waiting.popleft()
        if played.broken and not question.gives_up(played.broken.reasons):
            raise played.broken
        question.seconds += played.seconds
        question.answered += len(played.reports)
        for number, report in zip(numbers, played.reports, strict=False):
            question.take(number, report)
        workers.done += len(played.reports) * question.games_at_once
        workers.expected = int(workers.done * seconds / max(0.01, clock() - began))

    with suppress(OutOfTime):
        while clock() < end and any(question.wants_more() for question in questions):
            for played in workers.map(_play, tasks(), lambda: clock() > very_end + LAST_WAIT):
                take(played)


def _cost(question: Question) -> float:
    """Return the seconds that one of the question's games takes."""
    return max(1e-5, question.seconds / question.answered) if question.answered else TASK_SECONDS


def _play(
    frozen: dict[str, Any], tables: list[Table | Batch], clock: Clock, end: float, very_end: float
) -> _Played:
    def check_time() -> None:
        if clock() > very_end:
            raise OutOfTime

    game = thawed_game(frozen)
    if clock() < end:
        tables[0].prepare(game)
    began, reports = clock(), list[Any]()
    try:
        for table in tables:
            if clock() < end:
                reports.append(table.play(game, check_time))
    except OutOfTime:
        pass
    except BrokenRule as broken:
        return _Played(clock() - began, reports, broken)
    return _Played(clock() - began, reports)
