"""The styles of Crystals on a board that added rules may have changed."""

from functools import partial
from random import Random

from engine.added.bots import AddedPlayout
from engine.contract.asking import Answer
from engine.contract.state import shallow
from engine.games.crystals.bots import CrystalsPlayout, Stylist
from engine.games.crystals.grid import FAR, moves_to
from engine.games.crystals.legal import STAY
from engine.games.crystals.state import CrystalsState
from engine.games.crystals.styles import FLEE, STYLES, Style, nearest_station


class AddedCrystalsPlayout(AddedPlayout[CrystalsState], CrystalsPlayout):
    def own_policy(self, style: str) -> Answer:
        return _Pathfinder(self.state, partial(_within_reach, STYLES[style]), self.rng).answer

    def play_turn(self) -> None:
        if self.state.won_on_arrival:
            self.state.write(STAY, self.state.seat)
        super().play_turn()


def _within_reach(style: Style, state: CrystalsState, seat: int, rng: Random) -> int:
    """Return the style's goal, as if whatever it can't get to weren't there."""
    here = state.tile[seat]
    if state.closed:
        reach = moves_to(state.grid, state.closed, here).keys() - state.closed
        state = shallow(state)
        state.crystals = [tile for tile in state.crystals if tile in reach]
        state.energy_tiles, state.healing_tiles = (
            tiles.intersection(reach) for tiles in (state.energy_tiles, state.healing_tiles)
        )
        goal = style(state, seat, rng)
        if goal not in reach and (
            goal != FLEE or not state.energy_tiles
        ):  # with no income, flight gains nothing
            others = [state.tile[other] for other in state.opponents(seat) if state.tile[other] in reach]
            goal = others[0] if others else nearest_station(state, seat)
    else:
        goal = style(state, seat, rng)
    # Only a move starts a fight, so one who was put on the prey's tile must leave it first.
    is_shared = goal == here and here not in state.crystals and state.tile.count(here) > 1
    return FLEE if is_shared else goal


class _Pathfinder(Stylist):
    def nearest(self, goal: int, free: set[int]) -> int:
        state = self.state
        if not state.closed:
            return super().nearest(goal, free)
        moves, steps = moves_to(state.grid, state.closed, goal), state.grid.steps[goal]
        return min(sorted(free), key=lambda tile: (moves.get(tile, FAR), steps[tile]))
