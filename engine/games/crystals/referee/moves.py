"""Rows that place crystals and tokens."""

from engine.contract.cells import UNSEEN_DIE, Cells
from engine.contract.counting import PLACE
from engine.contract.referee import Deed
from engine.contract.story import Shown
from engine.games.crystals import legal, movement
from engine.games.crystals.events import Slip
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.income import count_tile_named_late
from engine.games.crystals.referee.tiles import (
    check_distance,
    check_open,
    could_be,
    read_tile,
    take_back_slip,
)
from engine.games.crystals.state import MOST_PIECES, CrystalsState
from engine.words import count, listing, to_number


def read_crystal(state: CrystalsState, cells: Cells) -> Deed:
    tile = read_tile(state, cells, "to", or_kind=False)
    if len(state.crystals) >= MOST_PIECES:
        cells.refuse("action", f"The board holds {MOST_PIECES} crystals at most. Remove this row.")
    if dice := cells.dice("roll", most=3):
        rolled = state.grid.at(dice[0], sum(dice[1:])) if len(dice) == 3 and all(dice) else None
        if tile < 0 and rolled is None and all(dice):
            cells.refuse(
                "roll",
                "These dice give no tile on the board. Roll again: one die for the row, two for the column.",
            )
        tile = tile if tile >= 0 or rolled is None else rolled

    def apply() -> None:
        story, name = state.told, state.grid.say(tile)
        story.say(f"A crystal is placed on {name}.")
        state.placings += 1
        if not state.unplaced:
            story.flag(f"The rules have {count(state.rules.crystals, 'crystal')}, and this is one more.")
        if tile < 0:
            return
        if tile in state.crystals:
            story.flag(f"{name} holds a crystal already. The rules say to roll again.")
        elif state.round == 0 and tile in state.grid.corners:
            story.flag(f"{name} is a corner. The rules say to roll again.")
        elif state.round == 0 and tile % state.grid.columns == 0:
            story.flag(f"Two dice can't sum to 1, so they never place a crystal on {name}.")
        state.crystals.append(tile)
        state.unplaced = max(0, state.unplaced - 1)

    return Deed(apply)


def read_move(state: CrystalsState, cells: Cells) -> Deed:
    tile = read_tile(state, cells, "to")
    total = to_number(cells.text("roll") or "")
    if state.sprinting and state.seat == cells.seat and not state.moved and total in range(7, 13):
        dice: tuple[int, ...] = ()
        reach = cells.whole("roll", 7, 12)
    else:
        dice = cells.dice("roll", most=2)
        reach = sum(face or 6 for face in dice) or None

    def apply() -> None:
        seat, story = state.seat, state.told
        name = state.names[seat]
        if state.moved or state.fought:
            story.flag(f"{name} has moved already, and a turn has one move.")
        if len(dice) == 2 and not state.sprinting:
            story.flag(f"{name} moves with two dice without playing an 8.")
        check_open(state, state.tile[seat], tile)
        check_distance(state, state.tile[seat], tile, reach, exact=UNSEEN_DIE not in dice)
        faces = " + ".join(str(face or "an unseen die") for face in dice)
        rolled = f"rolls {faces or reach} and " if reach else ""
        story.say(f"{name} {rolled}moves to {state.grid.say(tile)}.")
        story.shown += [Shown(seat, tuple(filter(None, dice)))] if dice else []
        state.fight = state.retreat = None
        legal.note_reach(state, None if UNSEEN_DIE in dice else reach)
        movement.move(state, tile, reach)

    return Deed(apply, needs_new_turn=state.moved or state.has_settled)


def read_stay(state: CrystalsState, cells: Cells) -> Deed:
    tile, seat = read_tile(state, cells, "to"), cells.seat
    named_late = False

    def locate() -> None:
        nonlocal named_late
        named_late |= state.tile[seat] == UNKNOWN != tile and seat in state.tally.turns
        take_back_slip(state, seat, tile)
        if could_be(state, state.tile[seat], tile):
            state.tile[seat] = max(state.tile[seat], tile)

    def apply() -> None:
        locate()
        if not could_be(state, state.tile[seat], tile):
            say = state.grid.say
            state.told.flag(f"{state.names[seat]} stays on {say(tile)}, but was on {say(state.tile[seat])}.")
            slip = Slip(state.tile[seat], state.sitting[seat].get(state.tile[seat], 0), state.round)
            movement.place(state, seat, tile, state.most_steps)
            state.slipped[seat] = slip
        elif named_late and not state.moved:
            count_tile_named_late(state)
        movement.stay(state)

    return Deed(apply, needs_new_turn=state.moved or state.stayed, before_turn=locate)


def read_retreat(state: CrystalsState, cells: Cells) -> Deed:
    tile, loser = read_tile(state, cells, "to"), cells.seat

    def apply() -> None:
        if state.added:
            state.added.catch_up(state, whatever_it_asks=True)
        due, story, say = state.retreat, state.told, state.grid.say
        check_open(state, due.tile if due else UNKNOWN, tile)
        is_cornered = due and tile == due.tile >= 0 and movement.retreat_tiles(state, tile) == [tile]
        if due is None or due.loser != loser:
            story.flag(f"{state.names[loser]} retreats without having just lost a fight.")
        elif (occupant := state.standing_on(tile, loser)) is not None and not is_cornered:
            story.flag(f"{state.names[loser]} retreats to {say(tile)}, where {state.names[occupant]} stands.")
        elif tile >= 0 and due.tile >= 0 and tile not in (free := movement.retreat_tiles(state, due.tile)):
            story.flag(
                f"A retreat goes {count(state.rules.retreat_distance, 'step')}, but {say(tile)} is "
                f"{state.grid.steps[due.tile][tile]} from {say(due.tile)}. "
                f"The choice was {listing(map(say, free), 'or')}."
            )
        movement.retreat(state, loser, tile)

    return Deed(apply)


def read_place(state: CrystalsState, cells: Cells, *, overrules: bool) -> Deed | None:
    """Read where the table says that a token is.

    That is no move, so the tile pays nothing and starts no fight.
    """
    if (tile := read_tile(state, cells, PLACE, or_kind=False)) < 0:
        return None
    cells.require("player", "a player")
    seat, say = cells.player("player"), state.grid.say

    def apply() -> None:
        assert seat is not None
        name, before = state.names[seat], state.tile[seat]
        if not (overrules or could_be(state, before, tile)):
            state.told.flag(f"The table had {name} on {say(tile)}, but the rules give {say(before)}.")
        if state.retreat and state.retreat.loser == seat:
            state.retreat = None
        movement.place(state, seat, tile, 0)
        state.told.say(f"{name} is on {say(tile)}.")

    return Deed(apply)


def read_suppose(state: CrystalsState, cells: Cells) -> Deed:
    """Read the row that fills in a token's tile when bots play on from a partial log."""
    tile, seat = read_tile(state, cells, "to", or_kind=False), cells.seat

    def apply() -> None:
        state.tile[seat] = tile
        state.told.say(f"Suppose that {state.names[seat]} is on {state.grid.say(tile)}.")

    return Deed(apply)
