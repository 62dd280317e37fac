"""The styles of Crystals on a board that added rules may have changed."""

from functools import partial
from random import Random

from engine.added.bots import AddedBots
from engine.asking import Answer
from engine.games.crystals.bots import CrystalsBots, Stylist
from engine.games.crystals.grid import FAR, moves_to
from engine.games.crystals.legal import STAY
from engine.games.crystals.state import CrystalsState
from engine.games.crystals.styles import FLEE, STYLES, Style, nearest_station
from engine.state import shallow


class AddedCrystalsBots(AddedBots[CrystalsState], CrystalsBots):
    def own_policy(self, style: str) -> Answer:
        return _Pathfinder(self.state, partial(_within_reach, STYLES[style]), self.rng).answer

    def play_turn(self) -> None:
        if self.state.won_on_arrival:
            self.write(STAY, self.state.seat)
        super().play_turn()


def _within_reach(style: Style, table: CrystalsState, seat: int, rng: Random) -> int:
    """The style's goal, as if whatever it can't get to weren't there."""
    here = table.tile[seat]
    if table.closed:
        reach = moves_to(table.grid, table.closed, here).keys() - table.closed
        table = shallow(table)
        table.crystals = [tile for tile in table.crystals if tile in reach]
        table.energy_tiles, table.healing_tiles = (
            tiles.intersection(reach) for tiles in (table.energy_tiles, table.healing_tiles)
        )
        goal = style(table, seat, rng)
        if goal not in reach and (
            goal != FLEE or not table.energy_tiles
        ):  # with no income, flight gains nothing
            others = [table.tile[other] for other in table.opponents(seat) if table.tile[other] in reach]
            goal = others[0] if others else nearest_station(table, seat)
    else:
        goal = style(table, seat, rng)
    # Only a move starts a fight, so one who was put on the prey's tile must leave it first.
    is_shared = goal == here and here not in table.crystals and table.tile.count(here) > 1
    return FLEE if is_shared else goal


class _Pathfinder(Stylist):
    def nearest(self, goal: int, free: set[int]) -> int:
        table = self.table
        if not table.closed:
            return super().nearest(goal, free)
        moves, steps = moves_to(table.grid, table.closed, goal), table.grid.steps[goal]
        return min(sorted(free), key=lambda tile: (moves.get(tile, FAR), steps[tile]))
