"""Rows that place crystals and tokens."""

from engine.cells import UNSEEN_DIE, Cells
from engine.counting import PLACE
from engine.game import Deed
from engine.games.crystals import movement
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.income import count_tile_named_late
from engine.games.crystals.referee.tiles import (
    check_distance,
    check_open,
    could_be,
    read_tile,
    take_back_slip,
)
from engine.games.crystals.state import MOST_PIECES, CrystalsState, Slip
from engine.story import Shown
from engine.words import count, listing, to_number


def read_crystal(table: CrystalsState, cells: Cells) -> Deed:
    tile = read_tile(table, cells, "to", vague=False)
    if len(table.crystals) >= MOST_PIECES:
        cells.refuse("action", f"The board holds {MOST_PIECES} crystals at most. Remove this row.")
    if dice := cells.dice("roll", most=3):
        rolled = table.grid.at(dice[0], sum(dice[1:])) if len(dice) == 3 and all(dice) else None
        if tile < 0 and rolled is None and all(dice):
            cells.refuse(
                "roll",
                "These dice give no tile on the board. Roll again: one die for the row, two for the column.",
            )
        tile = tile if tile >= 0 or rolled is None else rolled

    def apply() -> None:
        story, name = table.told, table.grid.say(tile)
        story.say(f"A crystal is placed on {name}.")
        table.placings += 1
        if not table.unplaced:
            story.flag(f"The rules have {count(table.rules.crystals, 'crystal')}, and this is one more.")
        if tile < 0:
            return
        if tile in table.crystals:
            story.flag(f"{name} holds a crystal already. The rules say to roll again.")
        elif table.round == 0 and tile in table.grid.corners:
            story.flag(f"{name} is a corner. The rules say to roll again.")
        elif table.round == 0 and tile % table.grid.columns == 0:
            story.flag(f"Two dice can't sum to 1, so they never place a crystal on {name}.")
        table.crystals.append(tile)
        table.unplaced = max(0, table.unplaced - 1)

    return Deed(apply)


def read_move(table: CrystalsState, cells: Cells) -> Deed:
    tile = read_tile(table, cells, "to")
    total = to_number(cells.text("roll") or "")
    if table.sprinting and table.seat == cells.seat and not table.moved and total in range(7, 13):
        dice: tuple[int, ...] = ()
        reach = cells.whole("roll", 7, 12)
    else:
        dice = cells.dice("roll", most=2)
        reach = sum(face or 6 for face in dice) or None

    def apply() -> None:
        seat, story = table.seat, table.told
        name = table.names[seat]
        if table.moved or table.fought:
            story.flag(f"{name} has moved already, and a turn has one move.")
        if len(dice) == 2 and not table.sprinting:
            story.flag(f"{name} moves with two dice without playing an 8.")
        check_open(table, table.tile[seat], tile)
        check_distance(table, table.tile[seat], tile, reach, exact=UNSEEN_DIE not in dice)
        faces = " + ".join(str(face or "an unseen die") for face in dice)
        rolled = f"rolls {faces or reach} and " if reach else ""
        story.say(f"{name} {rolled}moves to {table.grid.say(tile)}.")
        story.shown += [Shown(seat, tuple(filter(None, dice)))] if dice else []
        table.fight = table.retreat = None
        movement.move(table, tile, reach)

    return Deed(apply, needs_new_turn=table.moved or table.has_settled)


def read_stay(table: CrystalsState, cells: Cells) -> Deed:
    tile, seat = read_tile(table, cells, "to"), cells.seat
    named_late = False

    def locate() -> None:
        nonlocal named_late
        named_late |= table.tile[seat] == UNKNOWN != tile and seat in table.tally.turns
        take_back_slip(table, seat, tile)
        if could_be(table, table.tile[seat], tile):
            table.tile[seat] = max(table.tile[seat], tile)

    def apply() -> None:
        locate()
        if not could_be(table, table.tile[seat], tile):
            say = table.grid.say
            table.told.flag(f"{table.names[seat]} stays on {say(tile)}, but was on {say(table.tile[seat])}.")
            slip = Slip(table.tile[seat], table.sitting[seat].get(table.tile[seat], 0), table.round)
            movement.place(table, seat, tile, table.most_steps)
            table.slipped[seat] = slip
        elif named_late and not table.moved:
            count_tile_named_late(table)
        movement.stay(table)

    return Deed(apply, needs_new_turn=table.moved or table.stayed, before_turn=locate)


def read_retreat(table: CrystalsState, cells: Cells) -> Deed:
    tile, loser = read_tile(table, cells, "to"), cells.seat

    def apply() -> None:
        if table.added:
            table.added.catch_up(table, whatever_it_asks=True)
        due, story, say = table.retreat, table.told, table.grid.say
        check_open(table, due.tile if due else UNKNOWN, tile)
        is_cornered = due and tile == due.tile >= 0 and movement.retreat_tiles(table, tile) == [tile]
        if due is None or due.loser != loser:
            story.flag(f"{table.names[loser]} retreats without having just lost a fight.")
        elif (occupant := table.standing_on(tile, loser)) is not None and not is_cornered:
            story.flag(f"{table.names[loser]} retreats to {say(tile)}, where {table.names[occupant]} stands.")
        elif tile >= 0 and due.tile >= 0 and tile not in (free := movement.retreat_tiles(table, due.tile)):
            story.flag(
                f"A retreat goes {count(table.rules.retreat_distance, 'step')}, but {say(tile)} is "
                f"{table.grid.steps[due.tile][tile]} from {say(due.tile)}. "
                f"The choice was {listing(map(say, free), 'or')}."
            )
        movement.retreat(table, loser, tile)

    return Deed(apply)


def read_place(table: CrystalsState, cells: Cells, *, overrules: bool) -> Deed | None:
    """The table says where a token is. That is no move, so the tile pays nothing and starts no fight."""
    if (tile := read_tile(table, cells, PLACE, vague=False)) < 0:
        return None
    cells.require("player", "a player")
    seat, say = cells.player("player"), table.grid.say

    def apply() -> None:
        assert seat is not None
        name, before = table.names[seat], table.tile[seat]
        if not (overrules or could_be(table, before, tile)):
            table.told.flag(f"The table had {name} on {say(tile)}, but the rules give {say(before)}.")
        if table.retreat and table.retreat.loser == seat:
            table.retreat = None
        movement.place(table, seat, tile, 0)
        table.told.say(f"{name} is on {say(tile)}.")

    return Deed(apply)


def read_suppose(table: CrystalsState, cells: Cells) -> Deed:
    """Fills in a token's tile when bots play on from a partial log."""
    tile, seat = read_tile(table, cells, "to", vague=False), cells.seat

    def apply() -> None:
        table.tile[seat] = tile
        table.told.say(f"Suppose that {table.names[seat]} is on {table.grid.say(tile)}.")

    return Deed(apply)
