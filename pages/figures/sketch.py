"""A session's scores as a small drawing, for a page that has no script."""

from collections.abc import Callable
from html import escape

from engine.replay import Replay
from pages.figures.colours import player_colour

_WIDTH, _HEIGHT, _LEFT, _MARGIN = 520, 200, 44, 24


def score_sketch(replay: Replay, rename: Callable[[str], str]) -> str:
    game, ends = replay.game, replay.round_ends()
    if not game.tracks or len(ends) < 2:
        return ""
    lines = [
        [
            (number, step.tracks[seat][game.score_track])
            for number, end in enumerate(ends)
            if seat < len((step := replay.steps[end]).tracks)
        ]
        for seat in range(len(replay.players))
    ]
    values = [value for line in lines for _, value in line]
    low, high = min(values), max(values)

    def point(number: int, value: float) -> str:
        x = _LEFT + (_WIDTH - _LEFT - _MARGIN) * number / (len(ends) - 1)
        return (
            f"{x:.0f},{_HEIGHT - _MARGIN - (_HEIGHT - 2 * _MARGIN) * (value - low) / (high - low or 1):.0f}"
        )

    drawn = "".join(
        f'<polyline points="{" ".join(point(*each) for each in line)}" fill="none" stroke-width="2.5" '
        f'stroke="{player_colour(seat)}" opacity="0.85"/>'
        for seat, line in enumerate(lines)
    )
    label = escape(f"{game.tracks[game.score_track].label} after each round")
    axes = (
        f'<text x="0" y="13" font-weight="600">{label}</text>'
        f'<text x="{_LEFT - 8}" y="{_MARGIN + 8}" text-anchor="end">{high:g}</text>'
        f'<text x="{_LEFT - 8}" y="{_HEIGHT - _MARGIN + 4}" text-anchor="end">{low:g}</text>'
        f'<text x="{_WIDTH - _MARGIN}" y="{_HEIGHT - 4}" text-anchor="end">Round {len(ends) - 1}</text>'
    )
    key = " ".join(
        f'<span style="color:{player_colour(seat)}">●</span>&nbsp;{escape(rename(name))}'
        for seat, name in enumerate(replay.players)
    )
    frame = f'class="sketch" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}"'
    return f"<svg {frame}>{drawn}{axes}</svg><p>{key}</p>"
