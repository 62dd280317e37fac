"""What is a number: the running total, or that round's points?"""

from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from logs.formats.scores.played import Played, Series
from logs.formats.scores.roles import PER_ROUND, RUNNING
from logs.formats.scores.values import tidy
from logs.formats.scores.vocabulary import says
from schema.row import Number

SURE_RISES, SURE_FALLS = 6, 5
# Von Neumann's ratio is about 2 for numbers that don't build on each other, and under 1 for those that do.
RELATED, UNRELATED, SURELY_UNRELATED = 1.0, 1.3, 1.6


class Finding(NamedTuple):
    reading: str
    why: str = ""
    is_clear: bool = True
    is_a_guess: bool = False  # the other reading fits about as well


BY_THE_SUMS = Finding(PER_ROUND, "they add up to the totals")
BY_THE_LAST = Finding(RUNNING, "the last ones are the totals")


def reading_of(games: list[Played], track: str, heading: str, *, leans_to_running: bool) -> Finding:
    series = [each for game in games for each in game.series(track) if len(each.numbers) > 1]
    if not series:
        return Finding(RUNNING)
    steps = [after - before for _, numbers in series for before, after in pairwise(numbers)]
    means = [(numbers, fmean(numbers)) for _, numbers in series]
    spread = sum((number - mean) ** 2 for numbers, mean in means for number in numbers)
    ratio = sum(step**2 for step in steps) / spread if spread else 0
    swings = sum(step < 0 for step in steps) >= SURE_FALLS and ratio > SURELY_UNRELATED
    if found := _by_the_totals(series, track):
        return found
    # A total that swings is that of one round's parts.
    if says(heading, "running") != says(heading, "per_round") and not (swings and says(heading, "total")):
        return Finding(RUNNING if says(heading, "running") else PER_ROUND, "their heading says so")
    found = _by_their_course(series, steps, ratio, leans_to_running=leans_to_running)
    if found.is_clear or not heading or says(heading, "score"):
        return found
    # Gold and health rise and fall, so only a total shows that theirs are a round's.
    return Finding(RUNNING, is_clear=found.reading == RUNNING)


def _by_the_totals(series: list[Series], track: str) -> Finding | None:
    """Judge the numbers by the stated totals. People slip when they add up, so the nearer will do."""
    stated = [(seat.final[track], numbers) for seat, numbers in series if track in seat.final]
    misses = [(abs(total - tidy(sum(numbers))), abs(total - numbers[-1])) for total, numbers in stated]
    votes = sum(1 if by_sum < by_last else -1 for by_sum, by_last in misses if by_sum != by_last)
    found = BY_THE_SUMS if votes > 0 else BY_THE_LAST
    if not votes:
        return None
    return found if any(0 in miss for miss in misses) else Finding(found.reading, is_clear=False)


def _by_their_course(
    series: list[Series], steps: list[Number], ratio: float, *, leans_to_running: bool
) -> Finding:
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if not falls or (not rises and falls > 2):
        if falls and not leans_to_running and falls < max(SURE_RISES, 2 * len(series)):
            return Finding(RUNNING, is_clear=False, is_a_guess=True)
        if rises + falls < SURE_RISES:
            return Finding(RUNNING, is_clear=False)
        return Finding(RUNNING, "they never rise" if falls else "they never fall")
    often_fall = falls >= max(3 if leans_to_running else 1, 0.2 * (rises + falls))
    pairs = [pair for _, numbers in series for pair in pairwise(numbers)]
    # A total that is never below nought seldom loses half of itself.
    halves = all(min(pair) >= 0 for pair in pairs) and any(after < before / 2 for before, after in pairs)
    least = 0 if halves and not leans_to_running else RELATED
    is_a_guess = often_fall and least < ratio < (UNRELATED if halves else SURELY_UNRELATED)
    return Finding(PER_ROUND if often_fall and ratio > UNRELATED else RUNNING, "", False, is_a_guess)
