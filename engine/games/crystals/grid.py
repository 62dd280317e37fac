"""Tiles and the steps between them."""

import copy
import itertools
import re
from functools import cached_property, lru_cache

from engine.words import fold

# A known tile is its index on the grid. These stand for less than that, the least known last.
SOME_ENERGY, SOME_HEALING, UNKNOWN = -1, -2, -3
SOME_TILE_CELLS = {SOME_ENERGY: "$", SOME_HEALING: "heal"}
_SOME_TILE_WORDS = {
    SOME_ENERGY: "some $ tile",
    SOME_HEALING: "some healing station",
    UNKNOWN: "an unrecorded tile",
}
_TILE = re.compile(r"([a-z])-?0?([0-9]{1,2})")


FAR = 1000  # more steps than any board has
LONGEST_MOVE = 6  # with one die


class Grid:
    def __init__(self, rows: int, columns: int, diagonal: bool) -> None:
        self.rows, self.columns, self.diagonal = rows, columns, diagonal
        self.walls: frozenset[int] = frozenset()
        self.tiles = range(rows * columns)
        spots = [divmod(tile, columns) for tile in self.tiles]
        self.names = [f"{chr(65 + row)}{column + 1}" for row, column in spots]
        self.steps = [
            [
                max(abs(r - row), abs(c - column)) if diagonal else abs(r - row) + abs(c - column)
                for r, c in spots
            ]
            for row, column in spots
        ]
        # Counterclockwise, as play goes.
        self.corners = (0, (rows - 1) * columns, rows * columns - 1, columns - 1)
        self._nearest_first: dict[int, list[int]] = {}
        self._rings: dict[tuple[int, int], list[int]] = {}
        self._within: dict[tuple[int, int], tuple[int, ...]] = {}

    def at(self, row: int, column: int) -> int | None:
        """Return the tile in a row and column that count from 1."""
        return (
            (row - 1) * self.columns + column - 1
            if 1 <= row <= self.rows and 1 <= column <= self.columns
            else None
        )

    def find(self, name: str) -> int | None:
        match = _TILE.fullmatch(fold(name))
        return self.at(ord(match[1]) - ord("a") + 1, int(match[2])) if match else None

    def say(self, tile: int) -> str:
        return self.names[tile] if tile >= 0 else _SOME_TILE_WORDS[tile]

    def nearest_first(self, tile: int) -> list[int]:
        if tile not in self._nearest_first:
            self._nearest_first[tile] = sorted(self.tiles, key=self.steps[tile].__getitem__)
        return self._nearest_first[tile]

    def within(self, tile: int, reach: int) -> tuple[int, ...]:
        if (tiles := self._within.get((tile, reach))) is None:
            tiles = self._within[tile, reach] = tuple(t for t in self.tiles if self.steps[tile][t] <= reach)
        return tiles

    def ring(self, tile: int, distance: int) -> list[int]:
        if (tiles := self._rings.get((tile, distance))) is None:
            tiles = self._rings[tile, distance] = [t for t in self.tiles if self.steps[tile][t] == distance]
        return tiles

    @cached_property
    def dice_odds(self) -> dict[int, int]:
        """For each tile that may take a crystal, the throws of three dice that give it."""
        tiles = (
            (self.at(row, column), 6 - abs(column - 7)) for row in range(1, 7) for column in range(2, 13)
        )
        return {tile: ways for tile, ways in tiles if tile is not None and tile not in self.corners}


@lru_cache(maxsize=16)
def grid_of(rows: int, columns: int, diagonal: bool) -> Grid:
    return Grid(rows, columns, diagonal)


class _StepsAroundWalls(dict[int, list[int]]):
    """The steps from each tile, worked out on demand, since a rule may move the walls every round."""

    def __init__(self, plain: Grid, walls: frozenset[int]) -> None:
        self.plain, self.walls = plain, walls

    def __missing__(self, start: int) -> list[int]:
        steps = self[start] = [FAR] * len(self.plain.tiles)
        steps[start], reached = 0, [start]
        for tile in reached:
            for other in self.plain.ring(tile, 1):
                if steps[other] == FAR:
                    steps[other] = steps[tile] + 1
                    if other not in self.walls:
                        reached.append(other)
        return steps


@lru_cache(maxsize=64)
def with_walls(rows: int, columns: int, diagonal: bool, walls: frozenset[int]) -> Grid:
    plain = grid_of(rows, columns, diagonal)
    if not walls:
        return plain
    grid = copy.copy(plain)
    grid.walls, grid.steps = walls, _StepsAroundWalls(plain, walls)  # type: ignore[assignment]
    grid._nearest_first, grid._rings, grid._within = {}, {}, {}
    return grid


@lru_cache(maxsize=1024)
def moves_to(grid: Grid, closed: frozenset[int], goal: int) -> dict[int, int]:
    """Return the fewest moves to the goal, from each open tile that can reach it."""
    moves, latest = dict[int, int](), {goal}
    for number in itertools.count():
        moves |= dict.fromkeys(latest, number)
        if not (
            latest := set().union(*(grid.within(t, LONGEST_MOVE) for t in latest)) - closed - moves.keys()
        ):
            break
    return moves
