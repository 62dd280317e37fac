"""Charts of one session. A point's custom data is the step that it leads to."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.measures.metrics import Measures
from engine.measures.timing import minutes_by_round
from engine.measures.tracks import telling_tracks
from engine.replay import Replay
from pages.figures.colours import NEUTRAL, player_colour, series_colour
from pages.figures.frame import Chart, bars, chart, label, whole_ticks, with_rule_changes
from pages.figures.timelines import timelines

TRACKS_AT_ONCE = 6
MOST_BARS = 120


def session_charts(replay: Replay, measures: Measures, tracks: Sequence[int] | None = None) -> list[Chart]:
    """The charts that this session has something to show in."""
    if not measures.rounds:
        return [item for item in [_final_scores(replay)] if item]
    charts = [
        *timelines(replay, measures, telling_tracks(replay) if tracks is None else tracks),
        _turns(replay, measures),
        _events(replay, measures),
        _minutes(replay),
        _heat_map(replay),
        *_breakdowns(replay),
    ]
    return [item for item in charts if item and item["data"]]


def _final_scores(replay: Replay) -> Chart | None:
    seats = [seat for seat, score in enumerate(replay.final.values()) if score is not None]
    if len(seats) < 2:
        return None
    names = [replay.players[seat] for seat in seats]
    trace = bars(
        "Final score", [label(name, 14) for name in names], [replay.final[name] for name in names], NEUTRAL
    )
    trace["marker"]["color"] = [*map(player_colour, seats)]
    unit = replay.game.tracks[replay.game.score_track].label
    return chart(
        "Final scores: the lowest wins" if replay.game.lowest_wins else "Final scores",
        "Player",
        unit,
        [trace],
        height=300,
        x={"type": "category"},
    )


def _by_round(replay: Replay, title: str, unit: str, series: list[tuple[str, list[float], str]]) -> Chart:
    ends = replay.round_ends()[1:]
    size = max(1, math.ceil(len(ends) / MOST_BARS))
    starts = range(0, len(ends), size)
    series = [
        (name, [sum(values[at : at + size]) for at in starts], colour) for name, values, colour in series
    ]
    traces = [
        bars(name, [at + 1 for at in starts], values, colour, customdata=[[ends[at]] for at in starts])
        for name, values, colour in series
        if any(values)
    ]
    tallest = max(
        (sum(column) for column in zip(*(values for _, values, _ in series), strict=True)), default=0
    )
    drawn = chart(
        title,
        "Round" if size == 1 else f"Round (a bar sums {size})",
        unit,
        traces,
        barmode="stack",
        showlegend=len(series) > 1,
        x=whole_ticks(len(ends)),
        y=whole_ticks(tallest) if tallest >= 1 else {},
    )
    return with_rule_changes(drawn, (change.round for change in replay.changes))


def _turns(replay: Replay, measures: Measures) -> Chart | None:
    if not replay.game.referee.keeps_turns:
        return None
    counts = [Counter(tally.turns.values()) for tally in measures.rounds]
    return _by_round(
        replay,
        "What the turns were spent on",
        "Turns",
        [
            (name, [count[index] for count in counts], series_colour(index - 1) if index else NEUTRAL)
            for index, name in enumerate(replay.game.figures.activities)
        ],
    )


def _events(replay: Replay, measures: Measures) -> Chart:
    title, series = replay.game.figures.by_round
    colours = (
        [NEUTRAL, *map(series_colour, reversed(range(len(series) - 1)))]
        if len(series) > 1
        else [series_colour(0)]
    )
    return _by_round(
        replay,
        title,
        "Times",
        [
            (name, [getattr(tally, count) for tally in measures.rounds], colour)
            for (count, name), colour in zip(series.items(), colours, strict=True)
        ],
    )


def _minutes(replay: Replay) -> Chart:
    minutes = minutes_by_round(replay)
    values = [round(minutes.get(number, 0), 2) for number in range(1, replay.state.round + 1)]
    return _by_round(
        replay, "Minutes that each round took", "Minutes", [("Minutes", values, series_colour(0))]
    )


def _heat_map(replay: Replay) -> Chart | None:
    board = replay.game.picture.board()
    scenes = [replay.steps[end].scene for end in replay.round_ends()[1:]]
    visits = Counter(place for scene in scenes if scene for place in scene.tokens if place)
    if not visits:
        return None
    if any(place.width > 1 for place in board.places):  # named places, which form no grid
        ids = [place.id for place in board.places]
        bar = bars(
            "Rounds", [label(name, 14) for name in ids], [visits[name] for name in ids], series_colour(0)
        )
        return chart("Where tokens ended a round, if known", "Place", "Rounds", [bar], x={"type": "category"})
    width, height = (int(max(getattr(place, axis) for place in board.places)) + 1 for axis in "xy")
    counts: list[list[int | None]] = [[None] * width for _ in range(height)]
    names = [[""] * width for _ in range(height)]
    signs = [[""] * width for _ in range(height)]
    for place in board.places:
        x, y = int(place.x), int(place.y)
        counts[y][x], names[y][x], signs[y][x] = (
            visits[place.id],
            label(place.id),
            label(place.label[:3] if len(place.label) <= 3 else place.id),
        )
    trace = {
        "type": "heatmap",
        "z": counts,
        "hovertext": names,
        "text": signs,
        "texttemplate": "%{text}",
        "textfont": {"size": 11},
        "xgap": 2,
        "ygap": 2,
        "zmin": 0,
        "hoverongaps": False,
        "hovertemplate": "%{hovertext}: %{z}<extra></extra>",
        "colorscale": [[0, "#E4E7EC"], [1, "#D55E00"]],
        "colorbar": {"title": {"text": "Rounds"}, "thickness": 10, **whole_ticks(max(visits.values()))},
    }

    def ticks(labels: tuple[str, ...]) -> dict[str, Any]:
        return {
            "tickvals": list(range(len(labels))),
            "ticktext": list(labels),
            "showticklabels": bool(labels),
            "showgrid": False,
            "zeroline": False,
        }

    axes = ("Squares along the track", "Towards the finish") if board.winding else ("Column", "Row")
    return chart(
        "Where tokens ended a round, if known",
        *axes,
        [trace],
        x=ticks(board.column_labels),
        y={**ticks(board.row_labels), "autorange": "reversed"},
    )


def _breakdowns(replay: Replay) -> list[Chart]:
    ledger, seats, names = (
        replay.state.ledger,
        range(len(replay.players)),
        [label(name, 14) for name in replay.players],
    )
    charts, doubt = [], ", as far as it was seen" if any(step.unsure for step in replay.steps) else ""
    for title, unit, entries in replay.game.figures.breakdowns:
        series = {entry: [ledger.get((entry, seat), 0) for seat in seats] for entry in entries}
        traces = [
            bars(entry, names, values, series_colour(index))
            for index, (entry, values) in enumerate(series.items())
            if any(values)
        ]
        span = max((abs(value) for values in series.values() for value in values), default=0)
        charts.append(
            chart(
                title + doubt,
                "Player",
                unit,
                traces,
                showlegend=True,
                x={"type": "category"},
                y=whole_ticks(span),
            )
        )
    return charts
