"""Tiles in cells, where they may be missing, or known only by their kind."""

from engine.contract.cells import Cells
from engine.games.crystals.grid import FAR, SOME_ENERGY, SOME_HEALING, SOME_TILE_CELLS, UNKNOWN
from engine.games.crystals.state import CrystalsState
from engine.words import count, fold, quote

_SOME_TILES = {"$": SOME_ENERGY, "heal": SOME_HEALING, "healingstation": SOME_HEALING, "?": UNKNOWN}


def read_tile(state: CrystalsState, cells: Cells, cell: str, *, or_kind: bool = True) -> int:
    if (text := cells.text(cell)) is None:
        return UNKNOWN
    tile = state.grid.find(text)
    if tile is not None:
        cells.clean[cell] = state.grid.names[tile]
        return tile
    if (tile := _SOME_TILES.get(fold(text))) is not None and (or_kind or tile == UNKNOWN):
        cells.clean[cell] = SOME_TILE_CELLS.get(tile, "?")
        return tile
    others = ", $, heal," if or_kind else ""
    cells.refuse(
        cell,
        f"{quote(text)} is not on the board. "
        f"Write a tile from A1 to {state.grid.names[-1]}{others} or leave it blank.",
    )
    return UNKNOWN


def could_be(state: CrystalsState, tile: int, other: int) -> bool:
    """Return whether two accounts of a tile agree."""
    better, lesser = max(tile, other), min(tile, other)
    kinds = {SOME_ENERGY: state.energy_tiles, SOME_HEALING: state.healing_tiles}
    return lesser in (UNKNOWN, better) or better in kinds.get(lesser, ())


def within_reach(state: CrystalsState, start: int, end: int, reach: int | None) -> bool:
    return start < 0 or end < 0 or state.grid.steps[start][end] <= (reach or state.most_steps)


def check_distance(
    state: CrystalsState, start: int, end: int, reach: int | None, *, exact: bool = True
) -> None:
    if within_reach(state, start, end, reach):
        return
    name, steps = state.names[state.seat], state.grid.steps[start][end]
    if steps >= FAR:
        state.told.flag(f"Walls cut {state.grid.say(end)} off from {state.grid.say(start)}.")
        return
    allowed = (
        f"{name} rolled {reach}"
        if reach and exact
        else f"{name} can go {count(reach or state.most_steps, 'step')} at most"
    )
    around = ", around the walls" if steps > state.rules.grid.steps[start][end] else ""
    state.told.flag(
        f"{allowed}, but {state.grid.say(end)} is {steps} steps from {state.grid.say(start)}{around}."
    )


def check_open(state: CrystalsState, start: int, end: int) -> None:
    if end in state.closed and start != end:
        state.told.flag(f"{state.grid.say(end)} is closed, and nobody may end a move or a retreat there.")


def take_back_slip(state: CrystalsState, seat: int, tile: int) -> None:
    """Treat the last tile as a slip of the pen, if this row has the player where the rules had them."""
    slip = state.slipped.get(seat)
    if slip and slip.tile == tile:
        del state.slipped[seat]
        state.tile[seat] = tile
        if tile in state.crystals:
            last_turn = state.round if seat in state.tally.turns else state.round - 1
            state.sitting[seat][tile] = slip.counted + last_turn - slip.round
            state.walked_off.pop((seat, tile), None)
