"""Where the spaces of an own game's board are drawn."""

import math

from engine.contract.picture import Board, Place
from engine.language.parts.terrain import Terrain
from engine.words import shorten

_TONES = ("gold", "green", "red", "violet", "goal")
_NAME_WIDTH = 2.4


def laid_out(terrain: Terrain) -> Board:
    shape = terrain.board
    if not terrain.spaces:
        return Board()
    tones = dict(zip(terrain.zones, _TONES * len(terrain.zones), strict=False))
    kinds = {space: tones[name] for name, zone in reversed(terrain.zones.items()) for space in zone}
    if shape.rows_and_columns:
        spots = _on_a_grid(terrain)
    elif shape.links:
        spots = _linked(terrain)
    else:
        spots = _round(terrain) if shape.loop else _winding(terrain)
    rows, columns = shape.rows_and_columns or (0, 0)
    links = [(one, other) for one, others in (shape.links or {}).items() for other in others]
    if shape.loop:
        links.append((str(terrain.spaces[-1]), "0"))
    return Board(
        places=tuple(
            Place(
                str(s),
                x,
                y,
                "" if shape.rows_and_columns else shorten(str(s), 14),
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
        hexes=bool(shape.hexes),
        grows=shape.grows,
    )


def _on_a_grid(terrain: Terrain) -> list[tuple[float, float]]:
    shift = 0.5 if terrain.board.hexes else 0
    return [(space.column - 1 + (space.row - 1) % 2 * shift, space.row - 1) for space in terrain.spaces]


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
