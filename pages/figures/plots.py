"""Two kinds of chart as plain values, drawn with Plotly in the app and with no script in a report."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from pages.figures.colours import NEUTRAL, faint
from pages.figures.frame import Chart, Trace, chart, label, legend_key, whole_ticks, with_rule_changes
from pages.templates import render

STRIP = 0.035  # the height of a shade that lies under the lowest value
_SHADES = 5  # strengths in which a round may be shaded
_MOST_DOTTED = 60  # rounds
_SYMBOLS = {"dots": "circle", "flags": "triangle-down"}


class Point(NamedTuple):
    round: float
    value: float
    text: str = ""
    leads_to: tuple[int, str] | None = None  # a step, and its session


class Series(NamedTuple):
    name: str
    colour: str
    lines: Sequence[Sequence[Point]]
    style: Literal["solid", "dash", "dot", "dots", "flags"] = "solid"  # the last two are not joined up
    width: float = 2


class Area(NamedTuple):
    name: str
    colour: str
    bounds: Mapping[int, tuple[float, float]]  # by round

    @property
    def outline(self) -> list[Point]:
        lows = [Point(number, low) for number, (low, _) in self.bounds.items()]
        return [*lows, *(Point(number, high) for number, (_, high) in reversed([*self.bounds.items()]))]


class Shade(NamedTuple):
    name: str
    colour: str
    strengths: Mapping[int, float]  # by round, from 0 to 1
    height: float = 1  # as a share of the chart's

    def runs(self) -> dict[float, list[tuple[int, int]]]:
        """Return the first and last round of each run, by its strength."""
        found: dict[float, list[tuple[int, int]]] = {}
        levels = groupby(self.strengths, lambda number: math.ceil(round(self.strengths[number] * _SHADES, 1)))
        for level, numbers in levels:
            if level:
                run = [*numbers]
                found.setdefault(level / _SHADES, []).append((run[0], run[-1]))
        return found


class Scale(NamedTuple):
    last_round: float
    low: float
    high: float


class Lines(NamedTuple):
    """A chart by round."""

    title: str
    unit: str
    series: Sequence[Series]
    areas: Sequence[Area] = ()
    shades: Sequence[Shade] = ()
    scale: Scale = Scale(1, 0, 1)
    changes: Sequence[int] = ()  # in a chart of one session, the rounds in which its rules changed

    @property
    def points(self) -> list[Point]:
        of_series = [point for series in self.series for line in series.lines for point in line]
        return of_series + [point for area in self.areas for point in area.outline]


class Bar(NamedTuple):
    value: float | None  # None if only the text is known
    text: str
    fair: float | None = None


class BarSeries(NamedTuple):
    name: str
    colour: str
    bars: Mapping[str, Bar]  # by row


class Bars(NamedTuple):
    """A chart with a row for each thing, whose bars say their own numbers."""

    title: str
    rows: Sequence[str]
    series: Sequence[BarSeries]
    top: float = 1
    has_shares: bool = False  # each bar then fills its part of a pale one that stands for 100%

    @property
    def every_bar(self) -> list[Bar]:
        return [bar for series in self.series for bar in series.bars.values()]


Plot = Lines | Bars


def lines_on_one_scale(plots: Sequence[Lines]) -> list[Plot]:
    """Return those plots that have something to show, all with the same axes."""
    if not (points := [point for plot in plots for point in plot.points]):
        return []
    low, high = min(0, *(point.value for point in points)), max(point.value for point in points)
    margin = (high - low or 1) * 0.06
    scale = Scale(max(1, *(point.round for point in points)), low - margin, max(high, low + 1) + margin)
    return [plot._replace(scale=scale) for plot in plots if plot.points]


def bars_on_one_scale(plots: Sequence[Bars]) -> list[Plot]:
    top = max((bar.value or 0 for plot in plots for bar in plot.every_bar), default=0) or 1
    return [plot._replace(top=1 if plot.has_shares else top) for plot in plots if plot.every_bar]


def for_plotly(plot: Plot) -> Chart:
    return (
        with_rule_changes(_lines_chart(plot), plot.changes) if isinstance(plot, Lines) else _bars_chart(plot)
    )


def as_html(plot: Plot) -> Markup:
    if isinstance(plot, Bars):
        return render("figures/bars", plot=plot)
    last_round, low, high = plot.scale
    return render("figures/lines", plot=plot, rounds=_ticks(0, last_round), values=_ticks(low, high))


def _ticks(low: float, high: float) -> list[float]:
    """Return about five round numbers between the two, and whole ones where there is room."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = max(1, next(power * each for each in (1, 2, 5, 10) if (high - low) / (power * each) <= 6))
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def shade_shapes(shades: Sequence[Shade]) -> tuple[list[dict[str, Any]], list[Trace]]:
    """Return Plotly's shapes for the shaded rounds, and their entries in the legend."""
    shapes = [
        {
            "type": "path",  # one for many runs, since each shape is slow to draw
            "path": "".join(f"M{first - 0.5},0V{shade.height}H{last + 0.5}V0Z" for first, last in runs),
            "yref": "paper",
            "fillcolor": shade.colour,
            "opacity": strength,
            "line": {"width": 0},
            "layer": "below",
        }
        for shade in shades
        for strength, runs in shade.runs().items()
    ]
    return shapes, [legend_key(shade.name, "square", shade.colour) for shade in shades if shade.runs()]


def _lines_chart(plot: Lines) -> Chart:
    last_round, low, high = plot.scale
    shapes, keys = shade_shapes(plot.shades)
    areas = [
        {
            "type": "scatter",
            "mode": "none",
            "name": label(area.name),
            "showlegend": bool(area.name),
            "x": [point.round for point in area.outline],
            "y": [point.value for point in area.outline],
            "fill": "toself",
            "fillcolor": area.colour,
            "hoverinfo": "skip",
        }
        for area in plot.areas
    ]
    lines = [_series_trace(series, last_round) for series in plot.series if any(series.lines)]
    return chart(
        plot.title,
        "Round",
        plot.unit,
        [*areas, *lines, *keys],
        height=400 + 8 * len(plot.series),
        shapes=shapes,
        showlegend=True,
        x=whole_ticks(last_round) | {"range": [-0.02 * last_round, last_round * 1.02 + 0.2]},
        y=whole_ticks(high - low) | {"range": [low, high]},
    )


def _series_trace(series: Series, last_round: float) -> Trace:
    """Return one trace for all the lines of a series, with a hole after each."""
    points = [point for line in series.lines for point in (*line, None)]
    leads_on = any(point and point.leads_to for point in points)
    trace: Trace = {
        "type": "scatter",
        "name": label(series.name),
        "x": [point and point.round for point in points],
        "y": [point and point.value for point in points],
        "hoverinfo": "text",
        "hovertext": [label(point.text, 40) if point else "" for point in points],
    }
    if leads_on:
        trace["customdata"] = [[*point.leads_to] if point and point.leads_to else [] for point in points]
    if symbol := _SYMBOLS.get(series.style):
        marker = {"symbol": symbol, "size": series.width, "color": series.colour}
        return trace | {"mode": "markers", "marker": marker, "cliponaxis": False}
    return trace | {
        "mode": "lines+markers" if leads_on else "lines",  # only a marker can be clicked
        "line": {"color": series.colour, "width": series.width, "dash": series.style},
        "opacity": 0.9,
        "marker": {"size": series.width + 2 if last_round <= _MOST_DOTTED else 1},
    }


def _bar_traces(series: BarSeries, places: Mapping[str, int], *, has_shares: bool) -> list[Trace]:
    bars: Trace = {
        "type": "bar",
        "orientation": "h",
        "name": label(series.name),
        "offsetgroup": label(series.name),
        "y": [places[row] for row in series.bars],
        "x": [bar.value for bar in series.bars.values()],
        "marker": {"color": series.colour},
        "hoverinfo": "skip",
    }
    numbers = {
        "text": [label(bar.text) for bar in series.bars.values()],
        "textposition": "outside",
        "textfont": {"size": 12},
        "constraintext": "none",
        "cliponaxis": False,
    }
    if not has_shares:
        return [bars | numbers]
    shades = ["rgba(0,0,0,0)" if bar.value is None else faint(NEUTRAL) for bar in series.bars.values()]
    wholes = {"x": [1] * len(shades), "marker": {"color": shades}, "showlegend": False}
    return [bars | wholes | numbers, bars]  # the numbers stand beyond 100%, clear of a fair share's line


def _bars_chart(plot: Bars) -> Chart:
    places, shown = {row: at for at, row in enumerate(plot.rows)}, [each for each in plot.series if each.bars]
    traces = [trace for each in shown for trace in _bar_traces(each, places, has_shares=plot.has_shares)]
    fair = {row: bar.fair for series in shown for row, bar in series.bars.items() if bar.fair}
    if fair:
        traces.append(
            {
                "type": "scatter",
                "mode": "lines",
                "name": "A fair share",
                "x": [x for share in fair.values() for x in (share, share, None)],
                "y": [y for row in fair for y in (places[row] - 0.5, places[row] + 0.5, None)],
                "line": {"color": NEUTRAL, "dash": "dot", "width": 1},
                "hoverinfo": "skip",
            }
        )
    names = [label(row, 20) for row in plot.rows]
    row_height = max(10 + 16 * len(shown), 15 * max(1 + name.count("<br>") for name in names))
    return chart(
        plot.title,
        "",
        "",
        traces,
        height=130 + row_height * len(names),
        showlegend=True,
        bargap=0.25,
        x={"visible": False, "range": [0, plot.top * 1.6]},  # which leaves room for the numbers
        y={
            "tickvals": [*range(len(names))],
            "ticktext": names,
            "range": [len(names) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
        },
    )
