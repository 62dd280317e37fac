"""A session's tracks by round. A point's custom data is the step that it leads to."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.contract.state import NOBODY
from engine.measures.course import notes_of
from engine.measures.metrics import Measures, lead_key
from engine.replay import Replay
from engine.replay.showing import Showing
from pages.figures.colours import DRAGGING, LATE_SHADE, NEUTRAL, RULE_CHANGE, STALE_SHADE, player_colour
from pages.figures.frame import Chart, Trace, chart, label, legend_key, whole_ticks, with_rule_changes
from pages.figures.plots import Shade, shade_shapes
from schema.row import Number

_SYMBOLS = ("x", "diamond", "square", "triangle-up")
MOST_DOTTED_ROUNDS = 80  # beyond, dots would run together, and each is slow to draw
MOST_POINTS = 400  # on a line, or markers of a kind
_MARKER_HEIGHT, _MARKER_WIDTH = 0.04, 0.028  # of the chart's


class Moment(NamedTuple):
    kind: str
    step: int
    round: int
    seat: int


def timelines(replay: Replay, measures: Measures, tracks: Iterable[int]) -> list[Chart]:
    moments: defaultdict[str, list[Moment]] = defaultdict(list)
    for index, step in enumerate(replay.steps):
        for kind, seat in step.marks:
            moments[kind].append(Moment(kind, index, step.round, seat))
    kinds = [
        kind for kind in [*replay.game.figures.marks][: len(_SYMBOLS)] if len(moments[kind]) <= MOST_POINTS
    ]
    marked = [moment for kind in kinds for moment in moments[kind]]

    def marked_on(track: int) -> list[Moment]:
        if track >= len(replay.game.tracks):
            return []
        is_the_lead = replay.game.tracks[track].key == lead_key(replay.game)
        return [moment for moment in marked if is_the_lead or moment.kind != "best"]

    return [Timeline(replay, track, marked_on(track)).chart(measures) for track in tracks]


class Timeline:
    """`track` counts the players' tracks, and then the table's."""

    def __init__(self, replay: Replay, track: int, moments: list[Moment]) -> None:
        game = replay.game
        self.replay, self.moments, self.of_table = replay, moments, track >= len(game.tracks)
        self.track = track - len(game.tracks) if self.of_table else track
        tracks = game.table_tracks if self.of_table else game.tracks
        self.name = tracks[self.track].label
        self.owners = ["The table"] if self.of_table else replay.players
        self.ends = replay.round_ends()
        ending = {end: self._tracks_at(end) for end in self.ends}
        known = [values[self.track] for tracks in ending.values() for values in tracks]
        self.top = max(known, default=0)
        self.span = self.top - min(known, default=0)
        self.by_round: defaultdict[int, list[Moment]] = defaultdict(list)
        for moment in moments:
            self.by_round[moment.round].append(moment)

    def chart(self, measures: Measures) -> Chart:
        name = self.name
        shades, keys = shade_shapes(_shades(measures))
        lines = [self._line(seat) for seat in range(len(self.owners))]
        if any("symbol" in line["marker"] for line in lines):
            keys = [*keys, legend_key("Unsure", "circle-open", NEUTRAL)]
        drawn = chart(
            f"{name} after each round",
            "Round",
            name,
            [*lines, *self._markers(), *self._dragging(), *self._changes(), *keys],
            height=360,
            shapes=shades,
            x=whole_ticks(len(self.ends) - 1),
            y=whole_ticks(self.span) | ({} if self.span else {"range": [self.top - 0.2, self.top + 1]}),
        )
        return with_rule_changes(drawn, (change.round for change in self.replay.changes))

    def _tracks_at(self, step: int) -> tuple[tuple[Number, ...], ...]:
        return (self.replay.steps[step].table,) if self.of_table else self.replay.steps[step].tracks

    def _is_unsure(self, seat: int, round_number: int) -> bool:
        return (NOBODY if self.of_table else seat, self.track) in self.replay.steps[
            self.ends[round_number]
        ].unsure

    def _value(self, seat: int, round_number: int) -> Number | None:
        tracks = self._tracks_at(self.ends[round_number])
        return tracks[seat][self.track] if seat < len(tracks) else None

    def _height(self, seat: int, round_number: int) -> float:
        """Equal values are drawn a hair apart, so that no line hides another."""
        nudge = (seat - (len(self.owners) - 1) / 2) * max(self.span, 1) * 0.009
        return round((self._value(seat, round_number) or 0) + nudge, 9)

    def _near(self, seat: int, round_number: int) -> list[Moment]:
        """The markers that would cover this point of a line, the nearest first."""
        if round_number not in self.by_round:
            return []
        here = self._height(seat, round_number)
        gaps = {m: abs(self._height(m.seat, round_number) - here) for m in self.by_round[round_number]}
        return sorted(
            (m for m, gap in gaps.items() if gap <= max(self.span, 1) * _MARKER_HEIGHT), key=gaps.__getitem__
        )

    def _rounds_to_draw(self, seat: int) -> list[int]:
        rounds = [number for number in range(len(self.ends)) if self._value(seat, number) is not None]
        if len(rounds) <= MOST_DOTTED_ROUNDS:
            return rounds
        values = {number: self._value(seat, number) or 0 for number in rounds}
        looks = {number: (values[number], self._is_unsure(seat, number)) for number in rounds}
        bends = [n for n in rounds if not looks.get(n - 1) == looks[n] == looks.get(n + 1)]
        if len(bends) <= MOST_POINTS:
            return bends
        size = math.ceil(2 * len(bends) / MOST_POINTS)  # each stretch keeps its lowest and highest
        stretches = (bends[start : start + size] for start in range(0, len(bends), size))
        kept = {pick(part, key=values.__getitem__) for part in stretches for pick in (min, max)}
        return sorted({rounds[0], *kept, rounds[-1]})

    def _line(self, seat: int) -> Trace:
        player, rounds = label(self.owners[seat]), self._rounds_to_draw(seat)
        # Plotly gives a click to the smallest point there, so one under a marker speaks for it.
        covers = {number: near[0] for number in rounds if (near := self._near(seat, number))}
        unsure = {number for number in rounds if self._is_unsure(seat, number)}
        texts = {number: f"{player}, round {number}: {self._value(seat, number)}" for number in rounds}
        for number in unsure:
            texts[number] += ", unsure"
        dots: dict[str, Any] = {"size": 4}
        is_dotted = len(self.ends) <= MOST_DOTTED_ROUNDS
        if unsure:
            sure_size = 4 if is_dotted else 0
            dots = {
                "size": [9 if n in unsure else sure_size for n in rounds],
                "symbol": ["circle-open" if n in unsure else "circle" for n in rounds],
            }
        return {
            "type": "scatter",
            "mode": "lines+markers" if is_dotted or unsure else "lines",
            "name": player,
            "x": rounds,
            "y": [self._height(seat, number) for number in rounds],
            "line": {"color": NEUTRAL if self.of_table else player_colour(seat), "width": 2},
            "marker": dots,
            "customdata": [[covers[n].step if n in covers else self.ends[n]] for n in rounds],
            "hoverinfo": "text",
            "hovertext": [
                f"{texts[n]}<br>{self._told(covers[n])}" if n in covers else texts[n] for n in rounds
            ],
        }

    def _told(self, moment: Moment) -> str:
        return label(Showing.of(self.replay).sentence(self.replay.steps[moment.step]), 40)

    def _along(self, moment: Moment) -> float:
        """Markers that would hide each other stand side by side, in the order of play."""
        steps = sorted({other.step for other in self._near(moment.seat, moment.round)})
        apart = min(_MARKER_WIDTH * len(self.ends), 0.9 / len(steps))
        return moment.round + (steps.index(moment.step) - (len(steps) - 1) / 2) * apart

    def _markers(self) -> list[Trace]:
        traces = []
        for symbol, (kind, meaning) in zip(_SYMBOLS, self.replay.game.figures.marks.items(), strict=False):
            if moments := [moment for moment in self.moments if moment.kind == kind]:
                marker = {
                    "symbol": symbol,
                    "size": 8 if symbol == _SYMBOLS[0] else 13,
                    "color": [player_colour(moment.seat) for moment in moments],
                    "line": {"width": 1, "color": "#444"},
                }
                traces += [
                    {
                        "type": "scatter",
                        "mode": "markers",
                        "name": label(meaning),
                        "x": [self._along(moment) for moment in moments],
                        "y": [self._height(moment.seat, moment.round) for moment in moments],
                        "customdata": [[moment.step] for moment in moments],
                        "marker": marker,
                        "hoverinfo": "text",
                        "hovertext": [self._told(moment) for moment in moments],
                        "showlegend": False,
                    },
                    legend_key(meaning, symbol, NEUTRAL),
                ]
        return traces

    def _changes(self) -> list[Trace]:
        """Return a point on the line of each change of rules, which tells what changed."""
        changes = self.replay.changes
        trace = {
            "type": "scatter",
            "mode": "markers",
            "name": "A rule changes",
            "x": [change.round - 0.5 for change in changes],
            "y": [self.top + max(self.span, 1) * 0.1] * len(changes),
            "customdata": [[change.step] for change in changes],
            "marker": {"symbol": "hexagon", "size": 13, "color": RULE_CHANGE},
            "hoverinfo": "text",
            "hovertext": [label(self.replay.steps[change.step].text, 40) for change in changes],
            "showlegend": False,
        }
        return [trace] if changes else []

    def _dragging(self) -> list[Trace]:
        notes = list({note.round: note for note in notes_of(self.replay) if note.tag == "dragging"}.values())
        trace = {
            "type": "scatter",
            "mode": "markers",
            "name": "Dragging",
            "x": [note.round for note in notes],
            "y": [self.top + max(self.span, 1) * 0.1] * len(notes),
            "customdata": [[note.step] for note in notes],
            "marker": {"symbol": "triangle-down", "size": 12, "color": DRAGGING},
            "hoverinfo": "name+x",
        }
        return [trace] if notes else []


def _shades(measures: Measures) -> list[Shade]:
    late = range(measures.late_round, len(measures.rounds) + 1) if measures.late_round else ()
    return [
        Shade("Late game", LATE_SHADE, dict.fromkeys(late, 1)),
        Shade("Stale rounds", STALE_SHADE, dict(enumerate(measures.stale, 1))),
    ]
