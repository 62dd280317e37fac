"""How one figure is spread over a version's games: the bots' as bars, and sessions as points on them."""

import math
from collections import Counter
from collections.abc import Sequence

from engine.measures.metrics import FIGURES
from logs.sessions.queries import BOT_SESSIONS, BY_BOTS, MOST_POINTS, RECORDED, WITH_BOTS, Group
from pages.figures.colours import NEUTRAL, SIMULATED, TABLE, series_colour
from pages.figures.frame import Chart, Trace, bars, chart, label, stacked, whole_ticks

MOST_BARS = 40
SHOWN = 0.99  # of each version's simulated games, before the last bar
_FRACTIONS = (0.025, 0.05, 0.1, 0.2, 0.25, 0.5)  # widths of a bar
_POINTS_ACROSS, _POINTS_HIGH = 18, 9  # as many as fit side by side on a phone, and on each other
_SESSIONS = {
    RECORDED: ("Recorded", TABLE),
    WITH_BOTS: ("Played with bots", NEUTRAL),
    BOT_SESSIONS: ("Simulated, step by step", SIMULATED),
}


def spread(name: str, groups: Sequence[Group], key: str, most: float) -> Chart:
    """Chart how a figure is spread in these groups, which are of one version and one number of players."""
    figure, width = FIGURES[key], _bar_width(key, most)
    bots = next((group for group in groups if group.source == BY_BOTS and group.spread), None)
    points = _points(groups, key, most / _POINTS_ACROSS)
    highest = max((level for trace in points for level in trace["y"]), default=0)
    is_cut = bots is not None and max(bots.spread) > most
    return chart(
        f"{figure.label}: {name}",
        f"{figure.label} (the last bar holds all above)" if is_cut else figure.label,
        "Share of simulated games" if bots else "",
        [*_bars(bots, key, most), *points] if bots else points,
        showlegend=True,
        height=320 if bots else 170 + 14 * highest,
        # The axis begins with the first bar, so that it has no tick below zero.
        x={"range": [-0.45 * width, most + width]}
        | ({"tickformat": ".0%"} if figure.share else whole_ticks(most)),
        y={"tickformat": ".0%", "rangemode": "nonnegative", "visible": bots is not None},
        yaxis2={
            "overlaying": "y" if bots else "free",
            "visible": False,
            "fixedrange": True,
            "range": [-0.6, max(_POINTS_HIGH if bots else 0, highest + 1)],
        },
    )


def spread_limit(groups: Sequence[Group], key: str) -> float:
    """Return where the charts end: past every session, and past nearly all simulated games and their mean."""
    limits = [1.0, *(point[key] for group in groups for point in group.points_with(key))]
    for group in groups:
        if group.source == BY_BOTS and group.spread:
            left = SHOWN * group.figures[key].count
            for value, games in sorted(group.spread.items()):
                if (left := left - games) <= 0:
                    limits += [value, group.figures[key].mean or 0]
                    break
    return max(limits)


def _bar_width(key: str, most: float) -> float:
    fractions = _FRACTIONS if FIGURES[key].share or FIGURES[key].ratio else ()
    return next((width for width in fractions if width * MOST_BARS >= most), math.ceil(most / MOST_BARS))


def _bars(group: Group, key: str, most: float) -> list[Trace]:
    figure, width, value = FIGURES[key], _bar_width(key, most), group.figures[key]
    # A bar stands in the middle of what it holds, such as at 1 for the counts 0, 1 and 2.
    first = 0 if figure.share or figure.ratio else (width - 1) / 2
    games: Counter[int] = Counter()
    for each, times in group.spread.items():
        games[round((min(each, most) - first) / width)] += times
    centres = [round(first + index * width, 3) for index in games]
    shares, colour = [times / value.count for times in games.values()], series_colour(0)
    mean = {
        "type": "scatter",
        "mode": "lines",
        "name": f"Their mean, {figure.format(value.mean)}",
        "x": [value.mean, value.mean],
        "y": [0, max(shares) * 1.05],
        "line": {"color": colour, "dash": "dot", "width": 2},
        "hoverinfo": "skip",
    }
    return [
        bars(f"{value.count:,} simulated games", centres, shares, colour, width=width * 0.9, opacity=0.7),
        mean,
    ]


def _points(groups: Sequence[Group], key: str, apart: float) -> list[Trace]:
    """Draw each session as a point, and stack those that would cover each other."""
    values = {point["id"]: point[key] for group in groups for point in group.points_with(key)}
    levels, traces = dict(zip(values, stacked(values.values(), apart), strict=True)), []
    for group in groups:
        for finished in (True, False):
            if points := [point for point in group.points_with(key) if point["finished"] == finished]:
                name, colour = _SESSIONS[group.source]
                if group.games > MOST_POINTS:
                    name += f" (of the latest {MOST_POINTS})"
                traces.append(
                    {
                        "type": "scatter",
                        "mode": "markers",
                        "name": name if finished else f"{name}, unfinished",
                        "cliponaxis": False,
                        "yaxis": "y2",
                        "x": [point[key] for point in points],
                        "y": [levels[point["id"]] for point in points],
                        "customdata": [[point["id"]] for point in points],
                        "marker": {
                            "size": 11,
                            "color": colour,
                            "symbol": "diamond" if finished else "diamond-open",
                            "line": {"width": 2, "color": colour},
                        },
                        "hoverinfo": "text",
                        "hovertext": [
                            label(f"{point['title']}: {FIGURES[key].format(point[key])}", 40)
                            for point in points
                        ],
                    }
                )
    return traces
