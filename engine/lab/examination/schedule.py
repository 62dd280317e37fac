"""The schedule shares the time among the questions, so that each has some answer whenever it runs out."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.bots.lookahead import Lookahead
from engine.bots.search import has_search
from engine.bots.study import study_of
from engine.contract.asking import BrokenRule
from engine.lab.examination.questions import Question
from engine.lab.examination.tables import OutOfTime, Report, Table, report_of
from engine.lab.workers import Workers
from engine.rulesets import thawed_game

Clock = Callable[[], float]  # in seconds, and the same in every process
TASK_SECONDS = 0.25
# A game in progress may overrun by this share of the time. Dropping it would favour the short ones.
GRACE = 0.1
LEAST_GRACE = 3.0


class _Played(NamedTuple):
    seconds: float
    reports: list[Report]
    broken: BrokenRule | None = None


def answer_all(
    workers: Workers, frozen: dict[str, Any], questions: Sequence[Question], seconds: float, clock: Clock
) -> None:
    began, waiting = clock(), deque[tuple[Question, range]]()
    times = clock, began + seconds, began + seconds + max(LEAST_GRACE, GRACE * seconds)

    def tasks() -> Iterator[tuple[Any, ...]]:
        while clock() < began + seconds and (open_ones := [q for q in questions if q.wants_more()]):
            question = min(open_ones, key=lambda q: q.asked * _cost(q) / q.weight)
            # Games differ in length, so the batches grow by steps.
            games = max(1, min(int(TASK_SECONDS / _cost(question)), 4 * question.answered))
            numbers = range(question.asked, min(question.enough, question.asked + games))
            question.asked = numbers.stop
            waiting.append((question, numbers))
            yield frozen, [question.table(number) for number in numbers], *times

    while clock() < began + seconds and any(question.wants_more() for question in questions):
        for played in workers.map(_play, tasks()):
            question, numbers = waiting.popleft()
            if played.broken and not question.gives_up(played.broken.reasons):
                raise played.broken
            question.seconds += played.seconds
            question.answered += len(played.reports)
            for number, report in zip(numbers, played.reports, strict=False):
                question.take(number, report)
            workers.done += len(played.reports)
            workers.expected = int(workers.done * seconds / max(0.01, clock() - began))


def _cost(question: Question) -> float:
    """Return the seconds that one of the question's games takes."""
    return max(1e-5, question.seconds / question.answered) if question.answered else TASK_SECONDS


def _play(frozen: dict[str, Any], tables: list[Table], clock: Clock, end: float, very_end: float) -> _Played:
    def check_time() -> None:
        if clock() > very_end:
            raise OutOfTime

    game, first = thawed_game(frozen), tables[0]
    if clock() < end and (first.weighs_stakes or first.wanted or has_search(first.line_up)):
        Lookahead(
            study_of(game, first.players)
        )  # a worker's one study is no cost of the question that came first
    began, reports = clock(), list[Report]()
    try:
        for table in tables:
            if clock() < end:
                reports.append(report_of(game, table, check_time))
    except OutOfTime:
        pass
    except BrokenRule as broken:
        return _Played(clock() - began, reports, broken)
    return _Played(clock() - began, reports)
