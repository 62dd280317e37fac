"""Who waits: the lengths of turns and of the waits between them, where sessions were recorded live."""

from collections.abc import Mapping, Sequence

from engine.measures.overview import Overview
from engine.words import listing
from pages.figures.colours import OTHERS_COLOUR, TABLE
from pages.figures.plots import (
    Bar,
    Bars,
    BarSeries,
    Lines,
    Point,
    Series,
    bars_on_one_scale,
    lines_on_one_scale,
)
from pages.figures.questions.answers import Answer, Panel, said_of_each

_KINDS = (("A turn", TABLE), ("A wait", OTHERS_COLOUR))  # as in Times


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return f"{rest} s" if rest else "under 1 s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def who_waits(panels: Sequence[Panel]) -> Answer:
    timed = [(panel, panel.sessions) for panel in panels if panel.sessions and panel.sessions.times_by_player]
    by_player = bars_on_one_scale([_by_player(panel, sessions) for panel, sessions in timed])
    by_round = lines_on_one_scale([_by_round(panel, sessions) for panel, sessions in timed])
    return Answer(
        "Who waits?",
        said_of_each(panels, _slowest),
        by_player + by_round,
        "The times are medians, from the entries of games that were recorded live. Breaks are left out.",
    )


def _slowest(_: Panel, overview: Overview) -> str:
    turn, wait = overview.times
    if turn is None:
        return ""
    said = f"a turn typically took {duration(turn)}"
    if wait is not None:
        said += f" and the wait for the next one {duration(wait)}"
    by_player = overview.times_by_player.items()
    turns = _longest({name: each.turn for name, each in by_player}, "took longest over a turn")
    waits = _longest({name: each.wait for name, each in by_player}, "waited longest")
    return "; ".join(filter(None, (said, turns, waits)))


def _longest(by_player: Mapping[str, float | None], did: str) -> str:
    """Name those with the longest time, unless that is everybody."""
    known = {name: round(seconds) for name, seconds in by_player.items() if seconds is not None}
    most = max(known.values(), default=0)
    names = [name for name, seconds in known.items() if seconds == most]
    return f"{listing(names)} {did}, {duration(most)}" if len(names) < len(known) else ""


def _by_player(panel: Panel, sessions: Overview) -> Bars:
    series = [
        BarSeries(
            name,
            colour,
            {
                player: Bar(seconds, duration(seconds))
                for player, times in sessions.times_by_player.items()
                if (seconds := times[at]) is not None
            },
        )
        for at, (name, colour) in enumerate(_KINDS)
    ]
    return Bars(panel.title("Turns and waits by player"), [*sessions.times_by_player], series)


def _by_round(panel: Panel, sessions: Overview) -> Lines:
    series = []
    for at, (name, colour) in enumerate(_KINDS):
        line = [
            Point(number, seconds, f"Round {number}: {duration(seconds)}")
            for number, times in sorted(sessions.times_by_round.items())
            if (seconds := times[at]) is not None
        ]
        series.append(Series(name, colour, [line] if line[1:] else []))
    return Lines(panel.title("Turns and waits by round"), "Seconds", series)
