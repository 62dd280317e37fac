"""Where each style of bot wants to be. A style sees the open table and its own hand only."""

from collections.abc import Callable
from random import Random

from engine.games.crystals.cards import IN_A_FIGHT
from engine.games.crystals.state import CrystalsState

Style = Callable[[CrystalsState, int, Random], int]

FLEE = -1
WEAK = 3  # one ordinary fight from falling
# The chance that a bot attacks against its better judgement, so that cautious tables finish.
IMPATIENCE = 0.15
FARMER_IMPATIENCE = 0.04


def collector(state: CrystalsState, seat: int, rng: Random) -> int:
    """Return the goal of a bot that goes for crystals, on the board and then in other hands."""
    here, health = state.tile[seat], state.health[seat]
    if here in state.crystals:
        return here
    if (crystal := _free_crystal(state, seat)) is not None:
        return crystal
    if health > WEAK and state.crystals:
        return min(state.crystals, key=state.grid.steps[here].__getitem__)
    others = state.opponents(seat)
    holder = _weakest(state, seat, [other for other in others if state.held[other]] or others)
    return _attack_or_heal(state, seat, holder, rng)


def hunter(state: CrystalsState, seat: int, rng: Random) -> int:
    """Return the goal of a bot that attacks the weakest player."""
    here, health = state.tile[seat], state.health[seat]
    if here in state.crystals:
        return here
    prey = _weakest(state, seat, state.opponents(seat))
    if state.health[prey] >= health and (crystal := _free_crystal(state, seat)) is not None:
        return crystal
    return _attack_or_heal(state, seat, prey, rng)


def farmer(state: CrystalsState, seat: int, rng: Random) -> int:
    """Return the goal of a bot that gathers beads, runs when weak, and fights only with a card or an edge."""
    here, health = state.tile[seat], state.health[seat]
    if here in state.crystals:
        return here
    steps, others = state.grid.steps[here], state.opponents(seat)
    crystal = _free_crystal(state, seat)
    if crystal is not None and steps[crystal] <= 6:
        return crystal
    prey = _weakest(state, seat, others)
    edge = health - state.health[prey]
    if edge >= 5 or _is_armed(state, seat) or rng.random() < FARMER_IMPATIENCE:
        return state.tile[prey]
    if health <= WEAK and any(steps[state.tile[other]] <= 3 for other in others):
        return FLEE
    return nearest_station(state, seat)


def _attack_or_heal(state: CrystalsState, seat: int, prey: int, rng: Random) -> int:
    health = state.health[seat]
    if health > WEAK or health >= state.health[prey] or _is_armed(state, seat) or rng.random() < IMPATIENCE:
        return state.tile[prey]
    return nearest_station(state, seat)


def _weakest(state: CrystalsState, seat: int, others: list[int]) -> int:
    """Return the prey. Ties go by distance, then tile: going by seat would make the first everyone's prey."""
    if len(others) < 2:
        return others[0] if others else seat
    steps = state.grid.steps[state.tile[seat]]
    return min(
        [(state.health[other], steps[state.tile[other]], state.tile[other], other) for other in others]
    )[-1]


def _free_crystal(state: CrystalsState, seat: int) -> int | None:
    if not state.crystals:
        return None
    free = [tile for tile in state.crystals if tile not in state.tile]
    return min(free, key=state.grid.steps[state.tile[seat]].__getitem__) if free else None


def _is_armed(state: CrystalsState, seat: int) -> bool:
    hand, effects = state.hands[seat], state.cards.effects
    return not IN_A_FIGHT.isdisjoint(map(effects.get, hand, hand))


def nearest_station(state: CrystalsState, seat: int) -> int:
    """Return the nearest free station that would pay."""
    here = state.tile[seat]
    hurt = state.health[seat] <= state.rules.max_health - 3
    paying = state.energy_tiles | state.healing_tiles if hurt else state.energy_tiles
    for tile in filter(paying.__contains__, state.grid.nearest_first(here)):
        if tile == here or tile not in state.tile:
            return tile
    return FLEE


STYLES: dict[str, Style] = {
    "collector": collector,
    "hunter": hunter,
    "farmer": farmer,
}
