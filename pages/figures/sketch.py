"""A session's scores as a small drawing, for a page that has no script."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from engine.replay import Replay
from pages.figures.colours import player_colour
from pages.templates import render

_WIDTH, _HEIGHT, _LEFT, _MARGIN = 520, 200, 44, 24


class _Line(NamedTuple):
    player: str
    colour: str
    points: list[str]


def score_sketch(replay: Replay, rename: Callable[[str], str]) -> Markup:
    game, ends = replay.game, replay.round_ends()
    if not game.tracks or len(ends) < 2:
        return Markup()
    scores = [
        [
            (number, step.tracks[seat][game.score_track])
            for number, end in enumerate(ends)
            if seat < len((step := replay.steps[end]).tracks)
        ]
        for seat in range(len(replay.players))
    ]
    values = [value for of_seat in scores for _, value in of_seat]
    low, high = min(values), max(values)

    def point(number: int, value: float) -> str:
        x = _LEFT + (_WIDTH - _LEFT - _MARGIN) * number / (len(ends) - 1)
        y = _HEIGHT - _MARGIN - (_HEIGHT - 2 * _MARGIN) * (value - low) / (high - low or 1)
        return f"{x:.0f},{y:.0f}"

    return render(
        "figures/sketch",
        lines=[
            _Line(rename(name), player_colour(seat), [point(*score) for score in scores[seat]])
            for seat, name in enumerate(replay.players)
        ],
        track=game.tracks[game.score_track].label,
        low=low,
        high=high,
        last_round=len(ends) - 1,
        width=_WIDTH,
        height=_HEIGHT,
        left=_LEFT,
        margin=_MARGIN,
    )
