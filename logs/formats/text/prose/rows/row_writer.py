"""Writes rows. It plays them as it goes, since "gains one" needs the number before."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from pydantic import ValidationError

from engine.replay import Replay
from engine.replay.step import Logged
from logs.formats.text.prose.outline import Sentence
from schema.row import Number, Row


class RowWriter:
    def __init__(self, replay: Replay, *, is_live: bool = False) -> None:
        """At a live table the turn order gives the rounds, and a total is no turn."""
        self.is_live = is_live
        self.replay, self.idiom = replay, replay.game.idiom
        self.keys = [track.key for track in replay.game.tracks]
        self.round, self.goes_on = 0, False  # whether later rounds are told
        # The rounds in which each player moved, or gained a prize.
        self.unsettled: dict[str | None, list[int]] = {}
        self.stations: dict[str | None, dict[int, str]] = {}  # by round, the kind that each was left on
        self.written: list[tuple[Sentence, Row]] = []
        # What the rules have changed and no sentence has told yet, by seat, track and whether it rose.
        self.untold = Counter[tuple[int, str, bool]]()

    def begin_round(self, number: int) -> None:
        """A prize that the rules gave may be told a round or two late."""
        self.round = number
        self.untold = Counter({key: n for key, n in self.untold.items() if key[1] == self.idiom.prize})

    def is_due(self, seat: int, number: int = 0) -> bool:
        """Whether a seat may have sat on a prize for long enough, as this round or another begins."""
        number = number or self.round
        since = max((n for n in self.unsettled.get(self.replay.players[seat], []) if n < number), default=1)
        return 0 < self.idiom.prize_wait <= number - since and not self.station_of(seat, number)

    def station_of(self, seat: int, number: int) -> str:
        """As a round begins."""
        told = self.stations.get(self.replay.players[seat], {})
        return next((told[n] for n in reversed(told) if n < number), "")

    def value(self, seat: int, track: str) -> Number:
        return self.replay.game.values(self.replay.state, seat)[self.keys.index(track)]

    def write(
        self,
        sentence: Sentence,
        action: str,
        seat: int | None = None,
        cells: Mapping[str, str] | None = None,
        tracks: Mapping[str, Number] | None = None,
        player: str | None = None,
    ) -> bool:
        """A row that can't be applied is left out, and its sentence says why."""
        replay, first = self.replay, len(self.replay.steps)
        try:
            row = Row(
                round=self.round or None,
                player=player if seat is None else replay.players[seat],
                action=action,
                cells={cell: text for cell, text in (cells or {}).items() if text},
                tracks=dict(tracks or {}),
                line=sentence.line,
            )
        except ValidationError:
            sentence.doubt("A number or a name here is too long to enter.")
            return False
        replay.add(Logged(row))
        steps = replay.steps[max(0, first - 1) :]
        if refusals := next((step.refusals for step in reversed(steps) if step.logged), ()):
            sentence.doubt(f"Not entered: {refusals[0].message}")
            return False
        for before, after in pairwise(steps):
            for whose, (old, new) in enumerate(zip(before.tracks, after.tracks, strict=False)):
                for key, was, now in zip(self.keys, old, new, strict=True) if old is not new else ():
                    if key not in row.tracks or whose != seat:
                        self.untold[whose, key, now > was] += int(abs(now - was))
        self._follow(row)
        if self.is_live:
            row = row.model_copy(
                update={"round": next(s.round for s in reversed(steps) if s.logged) or None, "line": None}
            )
        self.written.append((sentence, row))
        sentence.rows.append(row)
        return True

    def _follow(self, row: Row) -> None:
        idiom, to = self.idiom, row.cells.get("to", "")
        has_moved = row.action in (idiom.move, idiom.retreat, idiom.fight)
        for name in {row.player, row.cells.get("loser")} if has_moved or idiom.prize in row.tracks else ():
            self.unsettled[name] = [*self.unsettled.get(name, [])[-3:], self.round]
            if has_moved:
                self.stations.setdefault(name, {})[self.round] = ""
        if to in idiom.stations.values():
            self.stations.setdefault(row.player, {})[self.round] = to
