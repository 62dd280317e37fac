"""Moving, staying and retreating."""

from collections.abc import Sequence

from engine.games.crystals.grid import FAR
from engine.games.crystals.income import collect_on_landing
from engine.games.crystals.state import MOVING, STAYING, CrystalsState, Fight


def place(table: CrystalsState, seat: int, tile: int, most_steps: int) -> None:
    """Put a token on a tile. Leaving a crystal may cost its count."""
    before = table.tile[seat]
    if tile != before and table.sitting[seat] and table.rules.leaving_resets:
        lost = table.sitting[seat].pop(before, 0)
        table.walked_off[seat, before] = table.walked_off.get((seat, before), 0) + lost
    if tile < 0:
        anchor, steps = (before, 0) if before >= 0 else table.last_seen.get(seat, (before, 0))
        table.last_seen[seat] = anchor, steps + most_steps
    table.tile[seat] = tile
    if table.slipped:
        table.slipped.pop(seat, None)


def stay(table: CrystalsState) -> None:
    table.stayed = True
    table.spend_turn_on(STAYING)
    if table.story:
        tile = table.tile[table.seat]
        table.story.say(
            f"{table.names[table.seat]} stays{f' on {table.grid.say(tile)}' if tile >= 0 else ''}."
        )
    if table.added:
        table.added.after_action(table, "stay")


def move(table: CrystalsState, tile: int, reach: int | None) -> None:
    seat = table.seat
    start = table.tile[seat]
    table.origin, table.reach = start, reach
    walk(table, tile)
    defender = table.standing_on(tile, seat) if tile != start and table.tile.count(tile) > 1 else None
    if defender is None:
        collect_on_landing(table)
    else:
        table.fight = Fight(defender, step=table.step)
    if table.added:
        table.added.after_walk(table, has_walked=True)


def open_tiles(table: CrystalsState, reach: int) -> Sequence[int]:
    """Where a move may end. A player with no open tile in reach remains where they are."""
    tiles = table.grid.within(here := table.tile[table.seat], reach)
    return ([tile for tile in tiles if tile not in table.closed] or [here]) if table.closed else tiles


def walk(table: CrystalsState, tile: int) -> None:
    seat = table.seat
    start = table.tile[seat]
    table.moved = True
    table.spend_turn_on(MOVING)
    if start >= 0 and tile >= 0 and tile != start:
        _count_flight(table, table.grid.steps[start], table.grid.steps[tile])
    place(table, seat, tile, table.reach or table.most_steps)


def _count_flight(table: CrystalsState, from_start: list[int], from_end: list[int]) -> None:
    """Only if every opponent's tile is known."""
    before, after, seat, out = FAR, FAR, table.seat, table.out
    for other, tile in enumerate(table.tile):
        if other != seat and not out[other]:
            if tile < 0:
                return
            if from_start[tile] < before:
                before = from_start[tile]
            if from_end[tile] < after:
                after = from_end[tile]
    if before < FAR:
        table.tally.moves += 1
        table.tally.flights += after > before


def retreat_tiles(table: CrystalsState, tile: int) -> list[int]:
    """The free tiles at the retreat's distance, or else those that come nearest to it."""
    wanted, barred = (
        table.rules.retreat_distance,
        table.closed.union(table.tile) if table.closed else table.tile,
    )
    if tiles := [spot for spot in table.grid.ring(tile, wanted) if spot not in barred]:
        return tiles
    misses = {
        spot: abs(steps - wanted)
        for spot, steps in enumerate(table.grid.steps[tile])
        if spot not in barred and steps < FAR
    }
    least = min(misses.values(), default=0)
    return [spot for spot, miss in misses.items() if miss == least] or [tile]


def retreat(table: CrystalsState, loser: int, tile: int) -> None:
    """The new tile pays nothing until the loser's next turn begins."""
    place(table, loser, tile, 0)
    table.retreat = None
    if table.story:
        table.story.say(f"{table.names[loser]} retreats to {table.grid.say(tile)}.")
