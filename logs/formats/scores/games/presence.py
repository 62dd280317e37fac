"""Who came late, and who went early?"""

from collections import defaultdict

from logs.formats.scores.played import Line, Played, Scores

FEWEST_MISSED = 2  # rounds at either end. One blank is likelier to be a nought.


def find_comings_and_goings(game: Played, scores: Scores) -> None:
    played: defaultdict[str, set[int]] = defaultdict(set)
    for line in game.lines:
        if line.seat and line.tracks and line.round:
            played[line.seat.name].add(line.round)
    place = {number: at for at, number in enumerate(sorted(set().union(*played.values())))}
    blanks_are_noughts = any(place[max(own)] - place[min(own)] + 1 > len(own) for own in played.values())
    stayed = sum(len(own) == len(place) for own in played.values())
    if blanks_are_noughts or stayed < 2:
        return
    for seat in game.seats:
        own = played.get(seat.name)
        if own and place[min(own)] >= FEWEST_MISSED:
            seat.joins = min(own)
            scores.remark("Read as having joined late", f"{seat.name} in round {seat.joins}")
        if own and place[max(own)] < len(place) - FEWEST_MISSED:
            seat.leaves = max(own)
            message = "Read as having left, and so as no winner by the scores"
            scores.remark(message, f"{seat.name} after round {seat.leaves}")
    game.lines = [line for line in game.lines if not _is_in_their_absence(line)]


def _is_in_their_absence(line: Line) -> bool:
    if not line.seat or line.tracks:
        return False
    return not line.seat.joins <= line.round <= (line.seat.leaves or line.round)
