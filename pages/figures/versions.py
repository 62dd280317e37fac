"""Charts of many games, by version of the rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from engine.lab.statistics import with_interval
from engine.measures.metrics import FIGURES
from engine.words import count
from logs.sessions.queries import MOST_POINTS, Group
from pages.figures.colours import NEUTRAL, series_colour
from pages.figures.frame import Chart, Trace, bars, chart, label
from schema.lab import Estimate, LabRun
from schema.limits import MAX_PLAYERS

FEWEST_FOR_A_BOX = 5


def outcomes(named: Mapping[str, Group]) -> list[Chart]:
    def side_by_side(
        title: str, x_title: str, y_title: str, values: Callable[[Group], Mapping[Any, float]], **axes: Any
    ) -> Chart:
        traces = [
            bars(name, [label(str(key), 18) for key in found], list(found.values()), series_colour(index))
            for index, (name, group) in enumerate(named.items())
            if (found := values(group))
        ]
        return chart(title, x_title, y_title, traces, showlegend=True, x={"type": "category"}, **axes)

    def seat_shares(players: int, group: Group) -> dict[int, float]:
        won = group.won if group.players == players <= MAX_PLAYERS and not group.is_cooperative else 0
        return {seat: group.seat_wins.get(seat, 0) / won for seat in range(1, players + 1) if won}

    def endings(group: Group) -> dict[str, float]:
        found = {
            **group.won_by,
            "a draw": group.draws,
            "everybody lost": group.lost,
            "unfinished": group.unfinished,
        }
        return {ending: games / group.games for ending, games in found.items() if games}

    def card_use(group: Group) -> dict[str, float]:
        games = group.figures["rounds"].count  # a session that has only its result names no cards
        return {card: times / games for card, times in group.cards.items() if games}

    shares = {"tickformat": ".0%"}
    charts = [
        side_by_side(
            f"Wins by seat, with {count(players, 'player')}",
            "Seat, in turn order. The line is a fair share.",
            "Share of wins",
            partial(seat_shares, players),
            y=shares,
            shapes=[_level(1 / players)],
        )
        for players in sorted({group.players for group in named.values()}, reverse=True)
    ]
    charts += [
        side_by_side("How games ended", "Ending", "Share of games", endings, y=shares),
        side_by_side("Card use", "Card", "Times in a whole game", card_use),
    ]
    return [item for item in charts if item["data"]]


def results(named: Mapping[str, Group]) -> list[Chart]:
    """Each finished session as a point, by version."""

    def points(key: str, title: str) -> Chart:
        traces = [
            {
                "type": "box",
                "name": label(name, 18),
                "y": [point[key] for point in found],
                "customdata": [[point["id"]] for point in found],
                "hovertext": [label(point["title"], 40) for point in found],
                "hoverinfo": "text+y",
                "hoveron": "points",
                "boxpoints": "all",
                "pointpos": 0,
                "jitter": 0.5,
                "marker": {"color": series_colour(index), "size": 8},
                "line": {"width": 1 if len(found) >= FEWEST_FOR_A_BOX else 0},
                "fillcolor": "rgba(0,0,0,0)",
            }
            for index, (name, group) in enumerate(named.items())
            if (found := [point for point in group.points_with(key) if point["finished"]])
        ]
        latest = f", in the latest {MOST_POINTS} games" * any(
            group.games > MOST_POINTS and group.results[key].count for group in named.values()
        )
        return chart(
            title + latest, "", title, traces, showlegend=False, height=320, y={"rangemode": "tozero"}
        )

    titles = {"winning_score": "Winning score", "margin": "Winning margin", "minutes": "Minutes"}
    return [item for key, title in titles.items() if (item := points(key, title))["data"]]


def _level(y: float) -> dict[str, Any]:
    line = {"color": NEUTRAL, "dash": "dash", "width": 1}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": line}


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
    traces = [dots("All games", overall, "#D55E00", 13, -0.25 * (len(mixes) > 1))]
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
