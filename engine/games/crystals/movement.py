"""Moving, staying and retreating."""

from collections.abc import Sequence

from engine.games.crystals.events import Fight
from engine.games.crystals.grid import FAR
from engine.games.crystals.income import collect_on_landing
from engine.games.crystals.state import MOVING, STAYING, CrystalsState


def place(state: CrystalsState, seat: int, tile: int, most_steps: int) -> None:
    """Put a token on a tile. Leaving a crystal may cost its count."""
    before = state.tile[seat]
    if tile != before and state.sitting[seat] and state.rules.leaving_resets:
        lost = state.sitting[seat].pop(before, 0)
        state.walked_off[seat, before] = state.walked_off.get((seat, before), 0) + lost
    if tile < 0:
        anchor, steps = (before, 0) if before >= 0 else state.last_seen.get(seat, (before, 0))
        state.last_seen[seat] = anchor, steps + most_steps
    state.tile[seat] = tile
    if state.slipped:
        state.slipped.pop(seat, None)


def stay(state: CrystalsState) -> None:
    state.stayed = True
    state.spend_turn_on(STAYING)
    if state.story:
        tile = state.tile[state.seat]
        state.story.say(
            f"{state.names[state.seat]} stays{f' on {state.grid.say(tile)}' if tile >= 0 else ''}."
        )
    if state.added:
        state.added.after_action(state, "stay")


def move(state: CrystalsState, tile: int, reach: int | None) -> None:
    seat = state.seat
    start = state.tile[seat]
    state.origin, state.reach = start, reach
    walk(state, tile)
    defender = state.standing_on(tile, seat) if tile != start and state.tile.count(tile) > 1 else None
    if defender is None:
        collect_on_landing(state)
    else:
        state.fight = Fight(defender, step=state.step)
    if state.added:
        state.added.after_walk(state, has_walked=True)


def open_tiles(state: CrystalsState, reach: int) -> Sequence[int]:
    """Return where a move may end. A player with no open tile in reach remains where they are."""
    tiles = state.grid.within(here := state.tile[state.seat], reach)
    return ([tile for tile in tiles if tile not in state.closed] or [here]) if state.closed else tiles


def walk(state: CrystalsState, tile: int) -> None:
    seat = state.seat
    start = state.tile[seat]
    state.moved = True
    state.spend_turn_on(MOVING)
    if start >= 0 and tile >= 0 and tile != start:
        _count_flight(state, state.grid.steps[start], state.grid.steps[tile])
    place(state, seat, tile, state.reach or state.most_steps)


def _count_flight(state: CrystalsState, from_start: list[int], from_end: list[int]) -> None:
    """Count a move, and whether it ran from the nearest opponent, if all their tiles are known."""
    before, after, seat, out = FAR, FAR, state.seat, state.out
    for other, tile in enumerate(state.tile):
        if other != seat and not out[other]:
            if tile < 0:
                return
            if from_start[tile] < before:
                before = from_start[tile]
            if from_end[tile] < after:
                after = from_end[tile]
    if before < FAR:
        state.tally.moves += 1
        if after > before:
            state.tally.flights += 1


def retreat_tiles(state: CrystalsState, tile: int) -> list[int]:
    """Return the free tiles at the retreat's distance, or else those that come nearest to it."""
    wanted, barred = (
        state.rules.retreat_distance,
        state.closed.union(state.tile) if state.closed else state.tile,
    )
    if tiles := [spot for spot in state.grid.ring(tile, wanted) if spot not in barred]:
        return tiles
    misses = {
        spot: abs(steps - wanted)
        for spot, steps in enumerate(state.grid.steps[tile])
        if spot not in barred and steps < FAR
    }
    least = min(misses.values(), default=0)
    return [spot for spot, miss in misses.items() if miss == least] or [tile]


def retreat(state: CrystalsState, loser: int, tile: int) -> None:
    """Move a fight's loser. The new tile pays nothing until their next turn begins."""
    place(state, loser, tile, 0)
    state.retreat = None
    if state.story:
        state.story.say(f"{state.names[loser]} retreats to {state.grid.say(tile)}.")
