"""Charts of many games, by version of the rules."""

import math
from collections.abc import Mapping

from engine.lab.statistics.comparison import with_interval
from engine.measures.metrics import FIGURES
from logs.db.database import Fields
from logs.sessions.queries import MOST_POINTS, Group
from pages.figures.colours import NEUTRAL, series_colour
from pages.figures.frame import Chart, Trace, bars, chart, label, stacked
from schema.lab import Estimate, LabRun

FEWEST_FOR_A_BOX = 5
_POINTS_HIGH = 24  # as many as fit above each other


def endings(named: Mapping[str, Group]) -> Chart:
    traces = []
    for index, (name, group) in enumerate(named.items()):
        found = {
            **group.won_by,
            "a draw": group.draws,
            "everybody lost": group.lost,
            "result unknown": group.unknown_results,
            "unfinished": group.unfinished,
        }
        shares = {label(ending, 18): games / group.games for ending, games in found.items() if games}
        traces.append(bars(name, [*shares], [*shares.values()], series_colour(index)))
    x, y = {"type": "category"}, {"tickformat": ".0%"}
    return chart("How games ended", "Ending", "Share of games", traces, showlegend=True, x=x, y=y)


def results(named: Mapping[str, Group]) -> list[Chart]:
    """Each finished session as a point, by version."""

    def points(key: str, title: str) -> Chart:
        shown = [
            (name, series_colour(index), found)
            for index, (name, group) in enumerate(named.items())
            if (found := [point for point in group.points_with(key) if point["finished"]])
        ]
        values = [0, *(point[key] for _, _, found in shown for point in found)]
        apart = (max(values) - min(values) or 1) / _POINTS_HIGH
        traces = [
            trace
            for at, (_, colour, found) in enumerate(shown)
            for trace in _column(at, colour, found, key, apart)
        ]
        if any(group.games > MOST_POINTS and group.results[key].count for group in named.values()):
            heading = f"{title}, in the latest {MOST_POINTS} games"
        else:
            heading = title
        x = {
            "tickvals": [*range(len(shown))],
            "ticktext": [label(name, 18) for name, _, _ in shown],
            "range": [-0.5, len(shown) - 0.5],
            "zeroline": False,
        }
        return chart(heading, "", title, traces, showlegend=False, height=320, x=x, y={"rangemode": "tozero"})

    titles = {"winning_score": "Winning score", "margin": "Winning margin", "minutes": "Minutes"}
    return [item for key, title in titles.items() if (item := points(key, title))["data"]]


def _column(at: int, colour: str, sessions: list[Fields], key: str, apart: float) -> list[Trace]:
    """One version's points, side by side where they are close, and their box if there are enough."""
    values = [session[key] for session in sessions]
    levels = stacked(values, apart)
    step = min(0.12, 0.8 / (max(levels) + 1))
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [at + math.ceil(level / 2) * (-step if level % 2 else step) for level in levels],
        "y": values,
        "customdata": [[session["id"]] for session in sessions],
        "hovertext": [label(session["title"], 40) for session in sessions],
        "hoverinfo": "text+y",
        "marker": {"color": colour, "size": 8},
    }
    box = {
        "type": "box",
        "x0": at,
        "y": values,
        "width": 0.6,
        "boxpoints": False,
        "hoverinfo": "skip",
        "line": {"width": 1, "color": colour},
        "fillcolor": "rgba(0,0,0,0)",
    }
    return [dots, box] if len(values) >= FEWEST_FOR_A_BOX else [dots]


def differences(run: LabRun, names: list[str], key: str) -> Chart:
    """Each version's change from the baseline, over all games and for each mix of bots."""
    figure, results = FIGURES[key], run.results[1:]
    rows, scale = [label(name, 26) for name in names[1:]], 100 if figure.share else 1

    def dots(name: str, values: list[Estimate], colour: str, size: int, shift: float) -> Trace:
        above, below = (
            [None if (end := getattr(v, side)) is None else abs(end - v.mean) * scale for v in values]
            for side in ("high", "low")
        )
        return {
            "type": "scatter",
            "mode": "markers",
            "name": label(name),
            "x": [None if value.mean is None else value.mean * scale for value in values],
            "y": [row + shift for row in range(len(rows))],
            "marker": {"size": size, "color": colour},
            "error_x": {
                "array": above,
                "arrayminus": below,
                "thickness": size / 5,
                "width": 0,
                "color": colour,
            },
            "hoverinfo": "name+text",
            "hovertext": [with_interval(key, value, signed=True) for value in values],
        }

    mixes = list(results[0].differences_by_mix)
    overall = [result.differences.get(key, Estimate()) for result in results]
    traces = [dots("All games", overall, "#D55E00", 13, -0.25 if len(mixes) > 1 else 0)]
    traces += [
        dots(
            mix,
            [result.differences_by_mix.get(mix, {}).get(key, Estimate()) for result in results],
            series_colour(2 * index),
            7,
            -0.05 + 0.12 * index,
        )
        for index, mix in enumerate(mixes)
        if len(mixes) > 1
    ]
    return chart(
        f"{figure.label} against the baseline (simulated)",
        "Difference in points, with its interval" if figure.share else "Difference, with its interval",
        "Version",
        traces,
        height=220 + 70 * len(rows),
        x={
            "rangemode": "tozero",
            "showgrid": True,
            "zeroline": True,
            "zerolinecolor": NEUTRAL,
        },
        y={
            "tickvals": list(range(len(rows))),
            "ticktext": rows,
            "range": [len(rows) - 0.4, -0.6],
            "showgrid": False,
            "zeroline": False,
            "tickfont": {"size": 11},
        },
    )
