"""Running totals made from each round's points, and held against the totals that are written."""

from collections import defaultdict

from logs.formats.scores.played import Line, Played, Scores
from logs.formats.scores.values import tidy


def add_up(game: Played, summed: list[str], scores: Scores) -> None:
    totals, earlier = defaultdict[tuple[str, str], float](float), dict[tuple[str, str, int], Line]()
    for line in game.lines:
        for track, number in line.tracks.items():
            key = line.seat.name if line.seat else "", track
            if (first := earlier.setdefault((*key, line.round), line)) is not line:
                outcome = "are added together" if summed else "are both kept, and the later one stands"
                scores.remark(
                    f"Two rows for one player and round {outcome}", f"rows {first.number} and {line.number}"
                )
            if track in summed:
                totals[key] = line.tracks[track] = tidy(totals[key] + number)
    for track in scores.tracks:
        for seat, numbers in game.series(track):
            if seat.final.get(track) == numbers[-1]:
                del seat.final[track]  # it says nothing new
            elif track in seat.final:
                place = f"{seat.name} has {seat.final[track]}, not {numbers[-1]} (from row {seat.line})"
                scores.remark("The written total stands, though the rounds give another", place)
