"""What is a number: the running total, or that round's points?"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from logs.formats.scores.played import Line, Played, Scores, Seat
from logs.formats.scores.values import tidy
from logs.formats.scores.vocabulary import says
from schema.row import Number

RUNNING, PER_ROUND = "running", "per-round"
SURE_RISES, SURE_FALLS = 6, 5
# Von Neumann's ratio is about 2 for numbers that don't build on each other, and under 1 for those that do.
UNRELATED, SURELY_UNRELATED = 1.3, 1.6


class Finding(NamedTuple):
    reading: str
    why: str = ""  # blank if it is only the likelier one


def _series(game: Played, track: str) -> Iterator[tuple[Seat, list[Number]]]:
    numbers: defaultdict[str, list[Number]] = defaultdict(list)
    for line in game.lines:
        if line.seat and track in line.tracks:
            numbers[line.seat.name].append(line.tracks[track])
    return ((seat, numbers[seat.name]) for seat in game.seats if seat.name in numbers)


def take_last_rows_as_totals(game: Played, track: str) -> None:
    """A last row that holds every player's sum is their total, whatever it is called."""
    last, series = game.rounds, [numbers for _, numbers in _series(game, track)]
    closing = [line for line in game.lines if line.round == last and line.seat and track in line.tracks]
    if any(track in seat.final for seat in game.seats) or len(closing) < max(2, len(series)):
        return
    # With only two rows before it, a running total of like rounds would pass too.
    is_marked = any(says(line.text, "final") for line in closing)
    is_long_enough = all(
        len(numbers) > (2 if is_marked else 3) or (len(numbers) > 2 and numbers[:-1] != sorted(numbers[:-1]))
        for numbers in series
    )
    if (
        all(len(numbers) > 2 and tidy(sum(numbers[:-1])) == numbers[-1] for numbers in series)
        and any(numbers[-1] for numbers in series)
        and (is_long_enough or any(numbers[0] > numbers[1] for numbers in series))
    ):
        for line in closing:
            assert line.seat
            line.seat.final |= line.tracks
        game.lines = [line for line in game.lines if all(line is not other for other in closing)]


def reading_of(games: list[Played], track: str, heading: str, *, leans_to_running: bool) -> Finding:
    series = [pair for game in games for pair in _series(game, track) if pair[1][1:]]
    if not series:
        return Finding(RUNNING, "each player has one")
    stated = [
        (seat.final[track], tidy(sum(numbers)), numbers[-1])
        for seat, numbers in series
        if track in seat.final
    ]
    sums = sum(total == summed != last for total, summed, last in stated)
    lasts = sum(total == last != summed for total, summed, last in stated)
    if sums != lasts:
        return (
            Finding(PER_ROUND, "they add up to the totals")
            if sums > lasts
            else Finding(RUNNING, "the last ones are the totals")
        )
    if says(heading, "running") != says(heading, "per_round") and not (
        says(heading, "running") and says(heading, "total") and _swings(series)
    ):
        return Finding(RUNNING if says(heading, "running") else PER_ROUND, "their heading says so")
    if by_winners := _by_winners(games, track):
        return by_winners
    steps = [after - before for _, numbers in series for before, after in pairwise(numbers)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if not falls or (not rises and falls > 2):
        is_sure = max(rises, falls) >= SURE_RISES
        return Finding(RUNNING, f"they never {'rise' if falls else 'fall'}" * is_sure)
    if stated and any(total != summed for total, summed, _ in stated):
        misses = [sum(abs(row[0] - row[at]) for row in stated) for at in (1, 2)]
        return Finding(PER_ROUND if misses[0] < misses[1] else RUNNING)
    is_unrelated = (
        _ratio(series) > UNRELATED
        and falls >= (3 if leans_to_running else 1)
        and falls >= 0.2 * (rises + falls)
    )
    return Finding(PER_ROUND if is_unrelated else RUNNING)


def _ratio(series: list[tuple[Seat, list[Number]]]) -> float:
    jumps = sum((after - before) ** 2 for _, numbers in series for before, after in pairwise(numbers))
    spread = sum(
        (number - mean) ** 2 for _, numbers in series for mean in [fmean(numbers)] for number in numbers
    )
    return jumps / spread if spread else 0


def _swings(series: list[tuple[Seat, list[Number]]]) -> bool:
    """A column called Total may be the total of one round's parts."""
    falls = sum(after < before for _, numbers in series for before, after in pairwise(numbers))
    return falls >= SURE_FALLS and _ratio(series) > SURELY_UNRELATED


def _by_winners(games: list[Played], track: str) -> Finding | None:
    """Whether the named winners are at one end under one reading only."""

    def fits(final: Callable[[list[Number]], Number]) -> int:
        ends = [0, 0]
        for game in games:
            finals = {seat.name: final(numbers) for seat, numbers in _series(game, track)}
            winners = [finals[seat.name] for seat in game.winners if seat.name in finals]
            if winners:
                ends[0] += max(winners) == max(finals.values())
                ends[1] += min(winners) == min(finals.values())
        return max(ends)

    summed, last = fits(sum), fits(lambda numbers: numbers[-1])
    if abs(summed - last) < 2:
        return None
    return Finding(PER_ROUND if summed > last else RUNNING, "the winners are the leaders only so")


def add_up(game: Played, tracks: list[str]) -> None:
    totals: defaultdict[tuple[str, str], float] = defaultdict(float)
    for line in game.lines:
        for track in tracks:
            if line.seat and track in line.tracks:
                totals[line.seat.name, track] += line.tracks[track]
                line.tracks[track] = tidy(totals[line.seat.name, track])


def check_rounds(game: Played, scores: Scores, *, is_per_round: bool) -> None:
    """Of a game whose numbers are running totals by now."""
    earlier: dict[tuple[str, int], Line] = {}
    for line in game.lines:
        if line.seat and line.tracks:
            first = earlier.setdefault((line.seat.name, line.round), line)
            if first is not line and first.tracks.keys() & line.tracks.keys():
                kind = "are added together" if is_per_round else "are both kept, and the later one stands"
                scores.remark(
                    f"Two rows for one player and round {kind}", f"rows {first.number} and {line.number}"
                )
    for track in scores.tracks:
        for seat, numbers in _series(game, track):
            if seat.final.get(track) == numbers[-1]:
                del seat.final[track]
            elif track in seat.final:
                place = f"{seat.name} has {seat.final[track]}, not {numbers[-1]} (from row {seat.line})"
                scores.remark("The written total stands, though the rounds give another", place)


def find_comings_and_goings(game: Played, scores: Scores) -> None:
    """Two rounds or more of blanks at either end, in a game where a blank is never a nought."""
    played: defaultdict[str, set[int]] = defaultdict(set)
    for line in game.lines:
        if line.seat and line.tracks and line.round:
            played[line.seat.name].add(line.round)
    rounds = sorted(set().union(*played.values()))
    place = {number: at for at, number in enumerate(rounds)}
    if any(place[max(own)] - place[min(own)] + 1 > len(own) for own in played.values()):
        return
    if sum(len(own) == len(rounds) for own in played.values()) < min(2, len(played) - 1) or len(played) < 3:
        return
    for seat in game.seats:
        if own := played.get(seat.name):
            if place[min(own)] >= 2:
                seat.joins = min(own)
                scores.remark("Read as having joined late", f"{seat.name} in round {seat.joins}")
            if place[max(own)] < len(rounds) - 2:
                seat.leaves = max(own)
                scores.remark(
                    "Read as having left, and so as no winner by the scores",
                    f"{seat.name} after round {seat.leaves}",
                )
    game.lines = [
        line
        for line in game.lines
        if not line.seat or line.tracks or line.seat.joins <= line.round <= (line.seat.leaves or line.round)
    ]
