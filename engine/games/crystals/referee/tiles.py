"""Tiles in cells, where they may be vague or missing."""

from engine.cells import Cells
from engine.games.crystals.grid import FAR, SOME_ENERGY, SOME_HEALING, UNKNOWN, VAGUE_CELLS
from engine.games.crystals.state import CrystalsState
from engine.words import count, fold, quote

_VAGUE = {"$": SOME_ENERGY, "heal": SOME_HEALING, "healingstation": SOME_HEALING, "?": UNKNOWN}


def read_tile(table: CrystalsState, cells: Cells, cell: str, *, vague: bool = True) -> int:
    if (text := cells.text(cell)) is None:
        return UNKNOWN
    tile = table.grid.find(text)
    if tile is not None:
        cells.clean[cell] = table.grid.names[tile]
        return tile
    if (tile := _VAGUE.get(fold(text))) is not None and (vague or tile == UNKNOWN):
        cells.clean[cell] = VAGUE_CELLS.get(tile, "?")
        return tile
    others = ", $, heal," if vague else ""
    cells.refuse(
        cell,
        f"{quote(text)} is not on the board. "
        f"Write a tile from A1 to {table.grid.names[-1]}{others} or leave it blank.",
    )
    return UNKNOWN


def could_be(table: CrystalsState, tile: int, other: int) -> bool:
    """Whether two accounts of a tile agree."""
    better, vaguer = max(tile, other), min(tile, other)
    kinds = {SOME_ENERGY: table.energy_tiles, SOME_HEALING: table.healing_tiles}
    return vaguer in (UNKNOWN, better) or better in kinds.get(vaguer, ())


def within_reach(table: CrystalsState, start: int, end: int, reach: int | None) -> bool:
    return start < 0 or end < 0 or table.grid.steps[start][end] <= (reach or table.most_steps)


def check_distance(
    table: CrystalsState, start: int, end: int, reach: int | None, *, exact: bool = True
) -> None:
    if within_reach(table, start, end, reach):
        return
    name, steps = table.names[table.seat], table.grid.steps[start][end]
    if steps >= FAR:
        table.told.flag(f"Walls cut {table.grid.say(end)} off from {table.grid.say(start)}.")
        return
    allowed = (
        f"{name} rolled {reach}"
        if reach and exact
        else f"{name} can go {count(reach or table.most_steps, 'step')} at most"
    )
    around = ", around the walls" * (steps > table.rules.grid.steps[start][end])
    table.told.flag(
        f"{allowed}, but {table.grid.say(end)} is {steps} steps from {table.grid.say(start)}{around}."
    )


def check_open(table: CrystalsState, start: int, end: int) -> None:
    if end in table.closed and start != end:
        table.told.flag(f"{table.grid.say(end)} is closed, and nobody may end a move or a retreat there.")


def take_back_slip(table: CrystalsState, seat: int, tile: int) -> None:
    """A row that has a player where the rules had them shows the tile in between to be a slip of the pen."""
    slip = table.slipped.get(seat)
    if slip and slip.tile == tile:
        del table.slipped[seat]
        table.tile[seat] = tile
        if tile in table.crystals:
            table.sitting[seat][tile] = (
                slip.counted + table.round - slip.round - (seat not in table.tally.turns)
            )
            table.walked_off.pop((seat, tile), None)
