"""A chart for each question of an examination."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.lab.examination.words import (
    FEWEST_WEIGHED,
    bot_name,
    capital,
    has_enough,
    points,
    seats_shown,
    skill_rows,
    swing_in_words,
    verdict_of,
)
from engine.lab.statistics.intervals import FEWEST_GAMES
from engine.lab.worth.judging import by_place
from engine.words import count, shorten
from pages.figures.colours import NEUTRAL, player_colour, series_colour
from pages.figures.frame import Chart, Trace, chart, label, named_rows
from pages.figures.worth import worth_chart
from schema.choices import PHASES, Examination, LateGame, Match
from schema.lab import Estimate

MOST_MOVES = 40
_SHARES = {"tickformat": ".0%", "range": [-0.04, 1.04], "showgrid": True}
_VERDICTS = {  # told apart without colour too
    "dominant": ("#D55E00", "triangle-up"),
    "dead": ("#AA3377", "x"),
    "fine": ("#228833", "circle"),
    "unclear": (NEUTRAL, "circle-open"),
}


def examination_charts(found: Examination) -> dict[str, Chart]:
    """Return the charts by the key of their answer. A question that has no figures has no chart."""
    has_late_games = found.late and found.late.choices.count >= FEWEST_GAMES
    charts = {
        "skill": _skill(found),
        "stakes": late_chart({"": found.late}) if found.late and has_late_games else phases_chart(found),
        "options": _options(found),
        "strategies": _strategies(found.strategies),
        "seats": _seats(found),
    }
    if found.worth:
        charts["worth"] = worth_chart(by_place(found.worth)[0])
    return {key: item for key, item in charts.items() if item["data"]}


def phases_chart(found: Examination) -> Chart:
    return stakes_chart(
        "What one choice's best option adds",
        {
            "Over an average option": found.stakes,
            f"Over the choice of {shorten(bot_name(found.quick_bot), 34)}": found.depth or {},
        },
    )


def late_chart(versions: Mapping[str, LateGame]) -> Chart:
    """Draw what moves each version's late game, leaving out any version with too few late games."""
    shown = {name: late for name, late in versions.items() if late.choices.count >= FEWEST_GAMES}
    sides = {
        "Choices": [late.choices for late in shown.values()],
        "Dice and draws": [late.luck for late in shown.values()],
    }
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": [100 * (swing.mean or 0) for swing in swings],
            "y": [*range(len(shown))],
            "marker": {"color": series_colour(index)},
            "error_x": _whiskers(swings, NEUTRAL, 100),
            "hoverinfo": "name+text",
            "hovertext": [*map(swing_in_words, swings)],
        }
        for index, (name, swings) in enumerate(sides.items())
    ]
    return chart(
        "What moves the late game",
        "Points of the chance of winning, in all",
        "",
        traces if shown else [],
        showlegend=True,
        height=150 + 70 * len(shown),
        x={"showgrid": True, "rangemode": "tozero"},
        y=named_rows([label(name, 18) for name in shown]) | {"showgrid": False},
    )


def _whiskers(values: Sequence[Estimate], colour: str, scale: float = 1) -> dict[str, Any]:
    above, below = (
        [None if (end := getattr(v, side)) is None else abs(end - v.mean) * scale for v in values]
        for side in ("high", "low")
    )
    return {"array": above, "arrayminus": below, "thickness": 2, "width": 0, "color": colour}


def _dots(
    name: str, rows: Sequence[int], values: Sequence[Estimate], unit: str, colour: str, symbol: str = "circle"
) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [value.mean for value in values],
        "y": [*rows],
        "marker": {"size": 11, "color": colour, "symbol": symbol},
        "error_x": _whiskers(values, colour),
        "hoverinfo": "text",
        "hovertext": [f"{v.mean:.0%} of {count(v.count, unit)}" if v.count else "None" for v in values],
    }


def _share(match: Match) -> Estimate:
    return Estimate(mean=match.share, low=match.low, high=match.high, count=match.count)


def _skill(found: Examination) -> Chart:
    shown = skill_rows(found) if found.has_choices else []
    matches = [row.match for row in shown]
    rows = range(len(matches))
    fair = {
        "type": "scatter",
        "mode": "markers",
        "name": "A fair share",
        "x": [match.fair for match in matches],
        "y": [*rows],
        "marker": {"symbol": "line-ns", "size": 22, "line": {"width": 2, "color": NEUTRAL}},
        "hoverinfo": "name+x",
    }
    names = [label(capital(f"{row.who}, against {row.against}"), 24) for row in shown]
    return chart(
        "One better player, among others",
        "Share of games won",
        "",
        [_dots("Its share", rows, [*map(_share, matches)], "game", series_colour(0)), fair]
        if matches
        else [],
        height=150 + 56 * len(matches),
        x=_SHARES,
        y=named_rows(names),
    )


def _not_below_zero(gap: Estimate) -> Estimate:
    """The best option is never worse than another, so the chart stops at zero, as the sentences do."""
    mean, low, high = (end and max(0.0, end) for end in (gap.mean, gap.low, gap.high))
    return Estimate(mean=mean, low=low, high=high, count=gap.count)


def stakes_chart(title: str, series: Mapping[str, Mapping[str, Estimate]]) -> Chart:
    shown = {
        name: gaps
        for name, gaps in series.items()
        if any(gap.count >= FEWEST_WEIGHED for gap in gaps.values())
    }
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label(name),
            "x": [at + 0.08 * (index - (len(shown) - 1) / 2) for at in range(len(PHASES))],
            "y": [None if gap.mean is None else 100 * gap.mean for gap in gaps],
            "marker": {"size": 10, "color": series_colour(index)},
            "line": {"width": 1.5},
            "error_y": _whiskers(gaps, series_colour(index), 100),
            "hoverinfo": "text",
            "hovertext": [f"{points(gap.mean)}, from {count(gap.count, 'decision')}" for gap in gaps],
        }
        for index, (name, by_phase) in enumerate(shown.items())
        for gaps in [
            [
                _not_below_zero(by_phase[phase]) if by_phase[phase].count >= FEWEST_WEIGHED else Estimate()
                for phase in PHASES
            ]
        ]
    ]
    return chart(
        title,
        "Part of the game",
        "Points of the chance of winning",
        traces,
        showlegend=True,
        x={
            "tickvals": [0, 1, 2],
            "ticktext": [*map(str.capitalize, PHASES)],
            "range": [-0.4, 2.4],
            "zeroline": False,
        },
        y={"rangemode": "tozero", "zerolinecolor": NEUTRAL},
    )


def _options(found: Examination) -> Chart:
    known = [use for use in found.options if use.offered >= FEWEST_GAMES or use.never_offered]
    stand_out = sorted(known, key=lambda use: verdict_of(use) not in ("dominant", "dead"))[:MOST_MOVES]
    uses, traces = sorted(stand_out, key=lambda use: -(use.taken or 0)), []
    for verdict, look in _VERDICTS.items():
        if rows := [row for row, use in enumerate(uses) if verdict_of(use) == verdict]:
            shares = [
                Estimate(mean=use.taken or 0, low=use.low, high=use.high, count=use.offered)
                for use in map(uses.__getitem__, rows)
            ]
            traces.append(_dots(verdict.capitalize(), rows, shares, "offer", *look))
    names = [label(shorten(use.name, 22)) + ("" if use.offered else " (not offered)") for use in uses]
    title = "How often the bots take each"
    if len(uses) < len(found.options):
        title += f": {len(uses)} of {len(found.options)}"
    return chart(
        title,
        "Share of the times that they could",
        "",
        traces,
        showlegend=True,
        height=max(300, 130 + 20 * len(uses)),
        x=_SHARES,
        y=named_rows(names),
    )


def _strategies(matches: Sequence[Match]) -> Chart:
    played = {(match.bot, match.against): match for match in matches if has_enough(match)}
    bots = [*dict.fromkeys(bot for pair in played for bot in pair)]
    grid = [[played.get((bot, other)) for other in bots] for bot in bots]
    names = [label(capital(bot_name(shorten(bot, 20)).removeprefix("the ")), 12) for bot in bots]
    heat = {
        "type": "heatmap",
        "z": [[m and ((m.share or 0) - m.fair) / max(m.fair, 1 - m.fair) for m in row] for row in grid],
        "text": [[f"{m.share:.0%}" if m else "" for m in row] for row in grid],
        "texttemplate": "%{text}",
        "textfont": {"color": "#111"},
        "hoverinfo": "text",
        "hoverongaps": False,
        "hovertext": [
            [
                f"{m.low:.0%} to {m.high:.0%} in {count(m.count, 'game')}; {m.fair:.0%} is fair" if m else ""
                for m in row
            ]
            for row in grid
        ],
        "colorscale": [[0, "#EE8866"], [0.5, "#EEEEEE"], [1, "#77AADD"]],
        "zmin": -0.4,
        "zmax": 0.4,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    return chart(
        "Games won: blue is above a fair share",
        "At a table of",
        "One",
        [heat] if played else [],
        height=max(300, 140 + 36 * len(bots)),
        x={
            "tickvals": [*range(len(bots))],
            "ticktext": names,
            "zeroline": False,
            "title": {"text": "At a table of", "standoff": 14},
        },
        y=named_rows(names) | {"showgrid": False},
    )


def _seats(found: Examination) -> Chart:
    tables = seats_shown(found)
    traces = []
    for seat in range(max((seats.players for seats in tables), default=0)):
        own = [seats for seats in tables if seat < seats.players]
        shares = [
            Estimate(mean=s.shares[seat], low=s.low[seat], high=s.high[seat], count=s.count) for s in own
        ]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": f"Seat {seat + 1}",
                "x": [s.players + 0.8 * ((seat + 0.5) / s.players - 0.5) for s in own],
                "y": [share.mean for share in shares],
                "marker": {"size": 8, "color": player_colour(seat)},
                "error_y": _whiskers(shares, player_colour(seat)),
                "hoverinfo": "name+text",
                "hovertext": [f"{share.mean:.0%} of {count(share.count, 'game')}" for share in shares],
            }
        )
    line = {"color": NEUTRAL, "dash": "dot", "width": 1.5}
    fair = [
        {"type": "line", "x0": s.players - 0.45, "x1": s.players + 0.45, "y0": y, "y1": y, "line": line}
        for s in tables
        for y in [sum(s.shares) / s.players]
    ]
    return chart(
        "Wins by seat: the line is a fair share",
        "Players, with their seats in turn order",
        "Share of wins",
        traces,
        showlegend=len(traces) <= 6,
        x={"dtick": 1},
        y={"tickformat": ".0%", "rangemode": "tozero"},
        shapes=fair,
    )
