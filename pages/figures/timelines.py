"""A session's tracks by round. A point's custom data is the step that it leads to."""

from typing import Any

from engine.metrics import Measures
from engine.record import Record
from engine.synopsis import spans
from pages.figures.colours import LATE_SHADE, NEUTRAL, STALE_SHADE, player_colour
from pages.figures.frame import Chart, Trace, chart, label, whole_ticks

_SYMBOLS = ("x", "diamond", "square", "triangle-up")


def timelines(record: Record, measures: Measures) -> list[Chart]:
    return [_timeline(record, measures, track) for track in range(len(record.game.tracks))]


def _timeline(record: Record, measures: Measures, track: int) -> Chart:
    name, ends, players = record.game.tracks[track].label, record.round_ends(), record.players
    values = [
        [
            record.steps[end].tracks[seat][track] if seat < len(record.steps[end].tracks) else None
            for end in ends
        ]
        for seat in range(len(players))
    ]
    known = [value for line in values for value in line if value is not None]
    span = max(known, default=0) - min(known, default=0)

    def nudged(seat: int, value: float | None) -> float | None:
        """Equal values are drawn a hair apart, so that no line hides another."""
        return None if value is None else value + (seat - (len(players) - 1) / 2) * max(span, 1) * 0.009

    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label(player),
            "x": list(range(len(ends))),
            "y": [nudged(seat, v) for v in line],
            "line": {"color": player_colour(seat), "width": 2},
            "marker": {"size": 4},
            "customdata": [[end] for end in ends],
            "hoverinfo": "text",
            "hovertext": [f"{label(player)}, round {number}: {value}" for number, value in enumerate(line)],
        }
        for seat, (player, line) in enumerate(zip(players, values, strict=True))
    ]
    for symbol, (kind, meaning) in zip(_SYMBOLS, record.game.marks.items(), strict=False):
        moments = [
            (index, step, seat)
            for index, step in enumerate(record.steps)
            for mark, seat in step.marks
            if mark == kind
        ]
        if moments:
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": label(meaning),
                    "x": [step.round for _, step, _ in moments],
                    "y": [nudged(seat, values[seat][step.round]) for _, step, seat in moments],
                    "customdata": [[index] for index, _, _ in moments],
                    "marker": {
                        "symbol": symbol,
                        "size": 8 if symbol == _SYMBOLS[0] else 13,
                        "color": [player_colour(seat) for *_, seat in moments],
                        "line": {"width": 1, "color": "#444"},
                    },
                    "hoverinfo": "text",
                    "hovertext": [label(step.sentence, 40) for _, step, _ in moments],
                    "showlegend": False,
                }
            )
            traces.append(_key(meaning, symbol, NEUTRAL))
    if dragging := [note for note in record.notes if note.tag == "dragging"]:
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "Dragging",
                "x": [note.round for note in dragging],
                "y": [max(known, default=0) + max(span, 1) * 0.1] * len(dragging),
                "customdata": [[note.step] for note in dragging],
                "marker": {"symbol": "triangle-down", "size": 12, "color": "#DC4A38"},
                "hoverinfo": "name+x",
            }
        )
    shades, keys = _shading(measures)
    return chart(
        f"{name} after each round",
        "Round",
        name,
        traces + keys,
        height=360,
        shapes=shades,
        x=whole_ticks(len(ends) - 1),
        y=whole_ticks(span)
        | ({} if span else {"range": [max(known, default=0) + edge for edge in (-0.2, 1)]}),
    )


def _key(name: str, symbol: str, colour: str) -> Trace:
    """An entry in the legend alone."""
    return {
        "type": "scatter",
        "mode": "markers",
        "name": label(name),
        "x": [None],
        "y": [None],
        "marker": {"symbol": symbol, "size": 11, "color": colour},
    }


def _shading(measures: Measures) -> tuple[list[dict[str, Any]], list[Trace]]:
    late = [(measures.late_round, len(measures.rounds))] if measures.late_round else []
    layers = (("Late game", LATE_SHADE, late), ("Stale rounds", STALE_SHADE, spans(measures.stale)))
    shapes = [
        {
            "type": "rect",
            "x0": first - 0.5,
            "x1": last + 0.5,
            "y0": 0,
            "y1": 1,
            "yref": "paper",
            "fillcolor": colour,
            "line": {"width": 0},
            "layer": "below",
        }
        for _, colour, runs in layers
        for first, last in runs
    ]
    return shapes, [_key(name, "square", colour) for name, colour, runs in layers if runs]
