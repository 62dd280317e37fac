"""What is a number: the running total, or that round's points?"""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.presence import find_comings_and_goings
from logs.formats.scores.played import Line, Played, Scores, Seat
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


_BY_THE_SUMS = Finding(PER_ROUND, "they add up to the totals")
_BY_THE_LAST = Finding(RUNNING, "the last ones are the totals")


class Series(NamedTuple):
    seat: Seat
    numbers: list[Number]


def make_running_totals(scores: Scores, layout: Layout, wanted: str | None) -> Finding | None:
    """Gives how the lead track was read, if the games have rounds."""
    games = scores.games
    if not any(game.rounds for game in games):
        return None
    if wanted != RUNNING:
        for game in games:
            _take_a_last_row_as_totals(game, scores.lead)
    found = Finding(wanted) if wanted else _reading_of_the_lead(scores, layout.lead_heading)
    summed = [scores.lead] if found.reading == PER_ROUND else []
    if wanted != RUNNING:
        is_told = wanted == PER_ROUND and layout.has_one_player_a_row
        others = [track for track in scores.tracks if track != scores.lead]
        summed += [track for track in others if _is_summed_too(games, track, is_told=is_told)]
    for game in games:
        if not scores.is_tally:
            find_comings_and_goings(game, scores)
        _add_up(game, summed)
        _remark_on_second_rows(game, scores, is_per_round=bool(summed))
        _check_written_totals(game, scores)
    return found


def _reading_of_the_lead(scores: Scores, heading: str) -> Finding:
    found = _reading_of(scores.games, scores.lead, heading, leans_to_running=scores.is_tally)
    if found.is_clear or not heading or says(heading, "score"):
        return found
    # Gold and health rise and fall, so only a total shows that theirs are a round's.
    return Finding(RUNNING, is_clear=found.reading == RUNNING)


def _is_summed_too(games: list[Played], track: str, *, is_told: bool) -> bool:
    found = _reading_of(games, track, "", leans_to_running=True)
    return found != _BY_THE_LAST if is_told else found.reading == PER_ROUND and found.is_clear


def _series(game: Played, track: str) -> list[Series]:
    numbers: defaultdict[str, list[Number]] = defaultdict(list)
    for line in game.lines:
        if line.seat and track in line.tracks:
            numbers[line.seat.name].append(line.tracks[track])
    return [Series(seat, numbers[seat.name]) for seat in game.seats if seat.name in numbers]


def _take_a_last_row_as_totals(game: Played, track: str) -> None:
    """A last row that holds every player's sum is their total, whatever it is called."""
    last, series = game.rounds, [numbers for _, numbers in _series(game, track)]

    def is_closing(line: Line) -> bool:
        return line.round == last and track in line.tracks

    closing = [line for line in game.lines if is_closing(line)]
    if any(track in seat.final for seat in game.seats) or len(closing) < max(2, len(series)):
        return
    if _end_in_their_sums(series, is_marked=any(says(line.text, "final") for line in closing)):
        for line in closing:
            assert line.seat
            line.seat.final |= line.tracks
        game.lines = [line for line in game.lines if not is_closing(line)]


def _end_in_their_sums(series: list[list[Number]], *, is_marked: bool) -> bool:
    if not all(len(numbers) > 2 and tidy(sum(numbers[:-1])) == numbers[-1] for numbers in series):
        return False
    # After only two rounds, a running total may be their sum by chance.
    is_long = all(len(numbers) > 3 for numbers in series)
    falls = any(numbers[0] > numbers[1] for numbers in series)
    return any(numbers[-1] for numbers in series) and (is_marked or is_long or falls)


def _reading_of(games: list[Played], track: str, heading: str, *, leans_to_running: bool) -> Finding:
    series = [each for game in games for each in _series(game, track) if len(each.numbers) > 1]
    if not series:
        return Finding(RUNNING)
    return (
        _by_the_totals(series, track)
        or _by_the_heading(series, heading)
        or _by_the_winners(games, track)
        or _by_one_direction(series, leans_to_running=leans_to_running)
        or _by_the_swings(series, leans_to_running=leans_to_running)
    )


def _written_totals(series: list[Series], track: str) -> list[tuple[Number, Number, Number]]:
    """Each with the sum of its numbers, and the last of them."""
    stated = [each for each in series if track in each.seat.final]
    return [(seat.final[track], tidy(sum(numbers)), numbers[-1]) for seat, numbers in stated]


def _by_the_totals(series: list[Series], track: str) -> Finding | None:
    totals = _written_totals(series, track)
    sums = sum(total == summed != last for total, summed, last in totals)
    lasts = sum(total == last != summed for total, summed, last in totals)
    if sums == lasts:
        off_the_sums = sum(abs(total - summed) for total, summed, _ in totals)
        off_the_last = sum(abs(total - last) for total, _, last in totals)
        if off_the_sums == off_the_last:
            return None
        return Finding(PER_ROUND if off_the_sums < off_the_last else RUNNING, is_clear=False)
    return _BY_THE_SUMS if sums > lasts else _BY_THE_LAST


def _by_the_heading(series: list[Series], heading: str) -> Finding | None:
    is_running = says(heading, "running")
    if is_running == says(heading, "per_round"):
        return None
    swings = sum(step < 0 for step in _steps(series)) >= SURE_FALLS and _ratio(series) > SURELY_UNRELATED
    if swings and says(heading, "total"):
        return None  # it is the total of one round's parts
    return Finding(RUNNING if is_running else PER_ROUND, "their heading says so")


def _by_the_winners(games: list[Played], track: str) -> Finding | None:
    """Whether the named winners are at one end under one reading only."""

    def fits(final: Callable[[list[Number]], Number]) -> int:
        highest = lowest = 0
        for game in games:
            finals = {seat.name: final(numbers) for seat, numbers in _series(game, track)}
            if winners := [finals[seat.name] for seat in game.winners if seat.name in finals]:
                highest += max(winners) == max(finals.values())
                lowest += min(winners) == min(finals.values())
        return max(highest, lowest)

    summed, last = fits(sum), fits(lambda numbers: numbers[-1])
    if abs(summed - last) < 2:
        return None
    return Finding(PER_ROUND if summed > last else RUNNING, "the winners are the leaders only so")


def _steps(series: list[Series]) -> list[Number]:
    return [after - before for _, numbers in series for before, after in pairwise(numbers)]


def _by_one_direction(series: list[Series], *, leans_to_running: bool) -> Finding | None:
    steps = _steps(series)
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if falls and (rises or falls < 3):
        return None
    if falls and not leans_to_running and falls < max(SURE_RISES, 2 * len(series)):
        return Finding(RUNNING, is_clear=False, is_a_guess=True)
    if max(rises, falls) < SURE_RISES:
        return Finding(RUNNING, is_clear=False)
    return Finding(RUNNING, "they never rise" if falls else "they never fall")


def _by_the_swings(series: list[Series], *, leans_to_running: bool) -> Finding:
    changes = [step for step in _steps(series) if step]
    falls = sum(step < 0 for step in changes)
    often_fall = falls >= max(3 if leans_to_running else 1, 0.2 * len(changes))
    ratio = _ratio(series)
    pairs = [pair for _, numbers in series for pair in pairwise(numbers)]
    # A total that is never below nought seldom loses half of itself.
    halves = all(min(pair) >= 0 for pair in pairs) and any(after < before / 2 for before, after in pairs)
    is_a_guess = often_fall and RELATED < ratio < (UNRELATED if halves else SURELY_UNRELATED)
    return Finding(PER_ROUND if often_fall and ratio > UNRELATED else RUNNING, "", False, is_a_guess)


def _ratio(series: list[Series]) -> float:
    spread = 0.0
    for _, numbers in series:
        mean = fmean(numbers)
        spread += sum((number - mean) ** 2 for number in numbers)
    return sum(step**2 for step in _steps(series)) / spread if spread else 0


def _add_up(game: Played, tracks: list[str]) -> None:
    totals: defaultdict[tuple[str, str], float] = defaultdict(float)
    for line in game.lines:
        for track in tracks:
            if line.seat and track in line.tracks:
                totals[line.seat.name, track] += line.tracks[track]
                line.tracks[track] = tidy(totals[line.seat.name, track])


def _remark_on_second_rows(game: Played, scores: Scores, *, is_per_round: bool) -> None:
    outcome = "are added together" if is_per_round else "are both kept, and the later one stands"
    earlier: dict[tuple[str, int], Line] = {}
    for line in game.lines:
        if line.seat and line.tracks:
            first = earlier.setdefault((line.seat.name, line.round), line)
            if first is not line and first.tracks.keys() & line.tracks.keys():
                place = f"rows {first.number} and {line.number}"
                scores.remark(f"Two rows for one player and round {outcome}", place)


def _check_written_totals(game: Played, scores: Scores) -> None:
    """One that the rounds bear out says nothing new."""
    for track in scores.tracks:
        for seat, numbers in _series(game, track):
            if seat.final.get(track) == numbers[-1]:
                del seat.final[track]
            elif track in seat.final:
                place = f"{seat.name} has {seat.final[track]}, not {numbers[-1]} (from row {seat.line})"
                scores.remark("The written total stands, though the rounds give another", place)
