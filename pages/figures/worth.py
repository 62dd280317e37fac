"""Charts and a table of what things are worth."""

from collections.abc import Mapping, Sequence

from engine.lab.worth.words import field_name, place_name, signed_points
from engine.words import shorten
from pages.figures.colours import NEUTRAL
from pages.figures.frame import Chart, Trace, chart, label, named_rows, whole_ticks
from pages.figures.tables import Cell, html_table
from schema.choices import FieldLine, Worth

MOST_ROWS = 100  # of a place with more, the strongest and the weakest are drawn
MOST_LABELLED = 6
_AXIS = "Points of the chance of winning"
_LOOKS = {  # told apart without colour too
    "strong": {"color": "#D55E00", "symbol": "triangle-up"},
    "weak": {"color": "#3B8FD0", "symbol": "triangle-down"},
    "level": {"color": "#228833", "symbol": "circle"},
    "unclear": {"color": NEUTRAL, "symbol": "circle-open"},
}


def worth_chart(place: Sequence[Worth], before: Sequence[Worth] = ()) -> Chart:
    """Draw one place's items, the best first. `before` has any worths of the rules without a change."""
    items, title = [item for item in place if item.worth is not None], place_name(place[0])
    if len(items) > MOST_ROWS:
        items = [*items[: MOST_ROWS // 2], *items[-MOST_ROWS // 2 :]]
    if len(items) < len(place):
        title += f": {len(items)} of {len(place)}"
    rows, traces = {item.name: row for row, item in enumerate(items)}, []
    for verdict, look in _LOOKS.items():
        if alike := [item for item in items if item.verdict == verdict]:
            dots = _dots(verdict.capitalize(), alike, look, "x")
            traces.append(dots | {"y": [rows[item.name] for item in alike]})
    where = place[0].how, place[0].among
    if old := [i for i in before if (i.how, i.among) == where and i.name in rows and i.worth is not None]:
        tick = {"symbol": "line-ns", "size": 12, "line": {"width": 2, "color": NEUTRAL}}
        dots = _dots("Before the change", old, tick, "x")
        traces.append(dots | {"y": [rows[item.name] for item in old], "error_x": {"visible": False}})
    return chart(
        title,
        _AXIS,
        "",
        traces,
        showlegend=True,
        height=150 + max(60, len(items) * (22 if len(items) <= 30 else 15)),
        x={"showgrid": True, "zerolinecolor": NEUTRAL, "rangemode": "tozero"},
        y=named_rows([label(shorten(item.name, 22)) for item in items]),
    )


def line_chart(line: FieldLine, place: Sequence[Worth]) -> Chart:
    ends = [min(line.values.values()), max(line.values.values())]
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": "The line",
            "x": ends,
            "y": [100 * (line.intercept + line.slope * end) for end in ends],
            "line": {"color": NEUTRAL, "dash": "dot", "width": 1.5},
            "hoverinfo": "skip",
        }
    ]
    cards, labelled = [item for item in place if item.name in line.values], [*line.off][:MOST_LABELLED]
    for name, look, alike in (
        ("Above it", _LOOKS["strong"], [card for card in cards if line.off.get(card.name, 0) > 0]),
        ("Below it", _LOOKS["weak"], [card for card in cards if line.off.get(card.name, 0) < 0]),
        ("Not clearly off it", _LOOKS["unclear"], [card for card in cards if card.name not in line.off]),
    ):
        if alike:
            values = [line.values[card.name] for card in alike]
            names = {
                "mode": "markers+text",
                "text": [label(shorten(card.name, 18)) if card.name in labelled else "" for card in alike],
                "textposition": ["middle left" if 2 * x > sum(ends) else "middle right" for x in values],
            }
            traces.append(_dots(name, alike, look, "y") | names | {"x": values})
    are_whole = all(value.is_integer() for value in line.values.values())
    return chart(
        f"Worth beside {shorten(field_name(line.field), 40)}",
        shorten(field_name(line.field), 40).capitalize(),
        _AXIS,
        traces,
        showlegend=True,
        height=380,
        x={"zeroline": False, **(whole_ticks(ends[1] - ends[0]) if are_whole else {})},
        y={"zerolinecolor": NEUTRAL},
    )


def _dots(name: str, items: Sequence[Worth], look: Mapping[str, object], axis: str) -> Trace:
    margins = [100 * item.margin for item in items]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        axis: [100 * (item.worth or 0) for item in items],
        f"error_{axis}": {"array": margins, "thickness": 1.5, "width": 0, "color": look.get("color")},
        "marker": {"size": 10, **look},
        "hoverinfo": "text",
        "hovertext": [
            f"{label(shorten(item.name, 40))}: {' '.join(_worth_cell(item)[:2])}" for item in items
        ],
    }


def _worth_cell(item: Worth) -> Cell:
    if item.worth is None or item.low is None or item.high is None:
        return Cell("too rare")
    return Cell(signed_points(item.worth), f"({signed_points(item.low)} to {signed_points(item.high)})")


def worth_table(items: Sequence[Worth]) -> str:
    return html_table(
        ["", Cell("Worth", "in points"), "Verdict", "Trials", Cell("Taken", "when the bots could")],
        [
            (
                Cell(item.name, place_name(item)),
                _worth_cell(item),
                item.verdict,
                f"{item.count:,}",
                "" if item.taken is None else f"{item.taken:.0%}",
            )
            for item in items
        ],
    )
