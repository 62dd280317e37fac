"""The look that every chart shares."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from pages.figures.colours import RULE_CHANGE

# Plain dicts: building Plotly's own objects costs more than all the rest of a dashboard.
Chart = dict[str, Any]
Trace = dict[str, Any]

_GRID = "rgba(128,128,128,0.2)"


def label(text: str, width: int = 0) -> str:
    """Escape users' text for Plotly, which would render <a> and <b>.

    Never put the result in a hovertemplate.
    """
    return "<br>".join(
        html.escape(line, quote=False)
        for line in (textwrap.wrap(text, width, max_lines=5) if width else [text])
    )


def chart(
    title: str,
    x_title: str,
    y_title: str,
    traces: list[Trace],
    *,
    height: int = 340,
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
    **layout: Any,
) -> Chart:
    # Fixed ranges let a finger scroll the page past a chart.
    axis = {"fixedrange": True, "gridcolor": _GRID, "zerolinecolor": _GRID, "automargin": True}
    heading = label(title, 42)
    return {
        "data": traces,
        "layout": {
            "title": {
                "text": heading,
                "font": {"size": 15},
                "x": 0,
                "xanchor": "left",
                "y": 1,
                "yanchor": "top",
                "pad": {"t": 18},
            },
            "xaxis": {
                **axis,
                "title": {"text": label(x_title), "standoff": 4},
                "showgrid": False,
                **(x or {}),
            },
            "yaxis": {**axis, "title": {"text": label(y_title), "standoff": 6}, **(y or {})},
            "legend": {
                "orientation": "h",
                "yref": "container",
                "y": 0,
                "yanchor": "bottom",
                "x": 0,
                "font": {"size": 12},
                "traceorder": "normal",
            },
            "margin": {"l": 10, "r": 10, "t": 44 + 20 * heading.count("<br>"), "b": 10},
            "height": height,
            "hovermode": "closest",
            "dragmode": False,
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            **layout,
        },
    }


def bars(name: str, x: list[Any], y: list[Any], colour: str, **more: Any) -> Trace:
    return {"type": "bar", "name": label(name), "x": x, "y": y, "marker": {"color": colour}, **more}


def legend_key(name: str, symbol: str, colour: str) -> Trace:
    """Return a trace that is only an entry in the legend."""
    return {
        "type": "scatter",
        "mode": "markers",
        "name": label(name),
        "x": [None],
        "y": [None],
        "marker": {"symbol": symbol, "size": 11, "color": colour},
    }


def with_rule_changes(by_round: Chart, rounds: Iterable[int]) -> Chart:
    """Draw a line before each round in which the rules changed."""
    lines = [
        {
            "type": "line",
            "x0": number - 0.5,
            "x1": number - 0.5,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "line": {"color": RULE_CHANGE, "width": 2, "dash": "dash"},
            "name": "A rule changes",
            "showlegend": at == 0,
        }
        for at, number in enumerate(sorted({*rounds}))
    ]
    if not lines:
        return by_round
    layout = by_round["layout"]
    return by_round | {"layout": layout | {"shapes": [*layout.get("shapes", ()), *lines], "showlegend": True}}


def named_rows(names: Sequence[str]) -> dict[str, Any]:
    """Return an axis that counts rows down from 0, and shows these names, which are escaped already."""
    return {
        "tickvals": [*range(len(names))],
        "ticktext": [*names],
        "range": [len(names) - 0.4, -0.6],
        "zeroline": False,
        "tickfont": {"size": 11},
    }


def stacked(values: Iterable[float], apart: float) -> list[int]:
    """Give each value the lowest level on which no other is nearer than `apart`."""
    placed: list[tuple[float, int]] = []
    for value in values:
        taken = {level for other, level in placed if abs(value - other) < apart}
        placed.append((value, min(set(range(len(taken) + 1)) - taken)))
    return [level for _, level in placed]


def whole_ticks(span: float) -> dict[str, Any]:
    """Keep a short axis to whole numbers, so that it shows no round 2.5 and no half crystal."""
    return {"dtick": 1} if span <= 8 else {}
