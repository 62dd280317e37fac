"""An own game's board and table, as the pages draw them."""

import math
from collections import Counter
from functools import cached_property

from engine.contract.picture import Board, Cards, Paragraph, Picture, Place, Scene
from engine.contract.state import NOBODY
from engine.games.own.agenda import OwnState
from engine.games.own.rulebook import rulebook
from engine.games.own.ruleset import OwnRules
from engine.language.parts.names import Names
from engine.language.parts.terrain import Terrain
from engine.language.parts.values import Unsure, UnsurePile
from engine.language.run import knowledge
from engine.language.run.state import ScriptState
from engine.language.wording import space_marks
from engine.words import count, shorten

_TONES = ("gold", "green", "red", "violet", "goal")
_NAME_WIDTH = 2.4


def _board(terrain: Terrain) -> Board:
    shape = terrain.board
    if not terrain.spaces:
        return Board()
    tones = dict(zip(terrain.zones, _TONES * len(terrain.zones), strict=False))
    kinds = {space: tones[name] for name, zone in reversed(terrain.zones.items()) for space in zone}
    if shape.grid:
        spots = _on_a_grid(terrain)
    elif shape.links:
        spots = _linked(terrain)
    else:
        spots = _round(terrain) if shape.loop else _winding(terrain)
    rows, columns = shape.grid or (0, 0)
    links = [(one, other) for one, others in (shape.links or {}).items() for other in others]
    if shape.loop:
        links.append((str(terrain.spaces[-1]), "0"))
    return Board(
        places=tuple(
            Place(
                str(s),
                x,
                y,
                "" if shape.grid else shorten(str(s), 14),
                kinds.get(s, ""),
                _NAME_WIDTH if shape.links else 1,
            )
            for s, (x, y) in zip(terrain.spaces, spots, strict=True)
        ),
        legend=tuple(
            (tone, name.replace("_", " ").capitalize())
            for name, tone in tones.items()
            if tone in kinds.values()
        )[: len(_TONES)],
        row_labels=tuple(chr(65 + row) for row in range(rows)),
        column_labels=tuple(str(column + 1) for column in range(columns)),
        winding=terrain.is_track,
        everyone_has_a_place=any(space is not None for space in terrain.start),
        links=tuple(links),
    )


def _on_a_grid(terrain: Terrain) -> list[tuple[float, float]]:
    return [(space.column - 1, space.row - 1) for space in terrain.spaces]


def _winding(terrain: Terrain) -> list[tuple[float, float]]:
    width = max(8, round(math.sqrt(len(terrain.spaces) * 1.55)))
    top = (len(terrain.spaces) - 1) // width
    spots = (divmod(at, width) for at in range(len(terrain.spaces)))
    return [(width - 1 - along if row % 2 else along, top - row) for row, along in spots]


def _round(terrain: Terrain) -> list[tuple[float, float]]:
    """Lay the spaces out clockwise round a rectangle."""
    half = math.ceil(len(terrain.spaces) / 2)
    height = max(1, round(half * 0.36))
    width = max(1, half - height)
    edge = [(x, 0) for x in range(width)] + [(width, y) for y in range(height)]
    spots: list[tuple[float, float]] = [*edge, *((width - x, height - y) for x, y in edge)]
    return spots[: len(terrain.spaces)]


def _linked(terrain: Terrain) -> list[tuple[float, float]]:
    """Lay the places out on a lattice, and swap them for as long as that shortens the links."""
    size = len(terrain.spaces)
    columns = max(2, math.ceil(math.sqrt(size * 0.9)))
    lattice = [(x + y % 2 / 2, y) for y in range(math.ceil(size * 1.15 / columns)) for x in range(columns)]
    steps = terrain.steps_from(0)
    nearest_first = [0, *sorted(range(1, size), key=lambda at: steps[at] or size)]
    spot_of = {at: rank for rank, at in enumerate(nearest_first)}
    holder = {spot: at for at, spot in spot_of.items()}

    def strain(*places: int | None) -> float:
        return sum(
            math.dist(lattice[spot_of[at]], lattice[spot_of[other]]) ** 2
            for at in places
            if at is not None
            for other in terrain.neighbours[at][:8]
        )

    for _ in range(6 if size <= 60 else 0):
        for at in range(size):
            for spot in range(len(lattice)):
                here, other = spot_of[at], holder.get(spot)
                before, swapped = strain(at, other), {at: spot} | ({} if other is None else {other: here})
                spot_of |= swapped
                if strain(at, other) < before - 1e-9:
                    holder = {spot: at for at, spot in spot_of.items()}
                else:
                    spot_of |= {at: here} | ({} if other is None else {other: spot})
    left, top = (min(lattice[spot][axis] for spot in spot_of.values()) for axis in (0, 1))
    return [
        ((lattice[spot_of[at]][0] - left) * (_NAME_WIDTH + 0.7), (lattice[spot_of[at]][1] - top) * 1.7)
        for at in range(size)
    ]


def _scene(names: Names, state: ScriptState) -> Scene:
    tokens = [
        None if out or place is None or type(place) is Unsure else str(place)
        for place, out in zip(state.places, state.out, strict=True)
    ]
    remarks = [_remark(state, seat) for seat in range(len(state.names))]
    return Scene(
        tuple(tokens), remarks=tuple(remarks), piles=_piles(names, state), marks=space_marks(names, state)
    )


def _remark(state: ScriptState, seat: int) -> str:
    remarks = []
    if state.skips[seat]:
        remarks.append(f"misses {count(state.skips[seat], 'turn')}")
    if type(state.places[seat]) is Unsure:
        remarks.append("place unsure")
    if seat in state.may_be_out:
        remarks.append("may be out")
    return ", ".join(remarks)


def _piles(names: Names, state: ScriptState) -> tuple[Cards, ...]:
    found = []
    for pile in state.piles:
        (slot, owner), size = names.pile_and_owner(pile.at), list.__len__(pile)
        cards = knowledge.known(pile) if names.is_visible(pile.at, NOBODY if owner is None else owner) else []
        if size or type(pile) is UnsurePile:
            counts = tuple((str(card), copies) for card, copies in Counter(cards).items())
            found.append(
                Cards(
                    slot.name,
                    NOBODY if owner is None else owner,
                    counts,
                    size - len(cards),
                    type(pile) is UnsurePile,
                    slot.seen_by,
                )
            )
    return tuple(found) if names.cards else ()


class OwnPicture(Picture[OwnState]):
    def __init__(self, rules: OwnRules, names: Names) -> None:
        self.rules, self.names = rules, names

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return self._laid_out

    @cached_property
    def _laid_out(self) -> Board:
        return _board(self.names.terrain)

    def scene(self, state: OwnState) -> Scene:
        return _scene(self.names, state)
