"""Every value that the tracks hold, with whose it is, whichever kind of track that is."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.contract.state import NOBODY
from engine.language.parts.names import PIECES, Names, TrackSlot
from engine.language.parts.values import Card
from engine.language.run import knowledge
from engine.language.run.state import ScriptState


class Holding(NamedTuple):
    track: TrackSlot
    seat: int  # or NOBODY
    on: str  # the space or the copy of a card, as a row names it; blank for a player's or the table's own
    values: list[Any]
    at: int

    @property
    def value(self) -> Any:
        return self.values[self.at]

    def set(self, value: Any) -> None:
        self.values[self.at] = value

    def in_words(self, state: ScriptState, name: str) -> str:
        """Word it, as in "Bo's armies on East"."""
        if self.track.part.per == "card":
            return f"the {name} of {state.owner(self.seat)} {self.on}"
        return f"{state.owner(self.seat)} {name}{f' on {self.on}' if self.on else ''}"


def owners_of(state: ScriptState, track: TrackSlot) -> list[int]:
    seats, per = [*range(len(state.names))], track.part.per
    return [*seats, NOBODY] if per == "card" else seats if per in ("player", PIECES) else [NOBODY]


def holdings(names: Names, state: ScriptState, track: TrackSlot, seat: int) -> list[Holding]:
    """Return a track's values that belong to one of its owners."""
    per = track.part.per
    if per in ("player", "table"):
        return [Holding(track, seat, "", state.table if per == "table" else state.values[seat], track.at)]
    if per == "card":
        return [
            Holding(track, seat, label, state.on_cards.setdefault(copy.token, [*names.starts[per]]), track.at)
            for label, copy in open_copies(names, state, seat)
        ]
    values = state.on_spaces[track.at] if per == "space" else state.pieces[seat][track.at]
    return [Holding(track, seat, str(space), values, space.at) for space in names.terrain.spaces]


def all_holdings(names: Names, state: ScriptState) -> Iterator[Holding]:
    for track in names.tracks.values():
        for seat in owners_of(state, track):
            yield from holdings(names, state, track, seat)


def open_copies(names: Names, state: ScriptState, seat: int) -> Iterator[tuple[str, Card]]:
    """Yield the copies in an owner's open piles, as Wolf, Wolf #2 and so on, with the discards last."""
    met = Counter[str]()
    for pile in sorted(state.piles, key=lambda pile: names.pile_and_owner(pile.at)[0].name == "discard"):
        if names.pile_and_owner(pile.at)[1] == (None if seat == NOBODY else seat) and not names.is_secret(
            pile.at
        ):
            for copy in knowledge.known(pile):
                met[copy] += 1
                yield f"{copy} #{met[copy]}" if met[copy] > 1 else str(copy), copy
