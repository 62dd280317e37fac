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


def collector(table: CrystalsState, seat: int, rng: Random) -> int:
    """Goes for crystals, on the board and then in other hands."""
    here, health = table.tile[seat], table.health[seat]
    if here in table.crystals:
        return here
    if (crystal := _free_crystal(table, seat)) is not None:
        return crystal
    if health > WEAK and table.crystals:
        return min(table.crystals, key=table.grid.steps[here].__getitem__)
    others = table.opponents(seat)
    holder = _weakest(table, seat, [other for other in others if table.held[other]] or others)
    if health > WEAK or health >= table.health[holder] or _is_armed(table, seat) or rng.random() < IMPATIENCE:
        return table.tile[holder]
    return nearest_station(table, seat)


def hunter(table: CrystalsState, seat: int, rng: Random) -> int:
    """Attacks the weakest player."""
    here, health = table.tile[seat], table.health[seat]
    if here in table.crystals:
        return here
    prey = _weakest(table, seat, table.opponents(seat))
    if table.health[prey] >= health and (crystal := _free_crystal(table, seat)) is not None:
        return crystal
    if health > WEAK or health >= table.health[prey] or _is_armed(table, seat) or rng.random() < IMPATIENCE:
        return table.tile[prey]
    return nearest_station(table, seat)


def farmer(table: CrystalsState, seat: int, rng: Random) -> int:
    """Gathers beads, runs when weak, and fights only with a card or a clear edge."""
    here, health = table.tile[seat], table.health[seat]
    if here in table.crystals:
        return here
    steps, others = table.grid.steps[here], table.opponents(seat)
    crystal = _free_crystal(table, seat)
    if crystal is not None and steps[crystal] <= 6:
        return crystal
    prey = _weakest(table, seat, others)
    edge = health - table.health[prey]
    if edge >= 5 or _is_armed(table, seat) or rng.random() < FARMER_IMPATIENCE:
        return table.tile[prey]
    if health <= WEAK and any(steps[table.tile[other]] <= 3 for other in others):
        return FLEE
    return nearest_station(table, seat)


def _weakest(table: CrystalsState, seat: int, others: list[int]) -> int:
    """Ties go by distance, then tile: going by seat would make the first seat everyone's prey."""
    if len(others) < 2:
        return others[0] if others else seat
    steps = table.grid.steps[table.tile[seat]]
    return min(
        [(table.health[other], steps[table.tile[other]], table.tile[other], other) for other in others]
    )[-1]


def _free_crystal(table: CrystalsState, seat: int) -> int | None:
    if not table.crystals:
        return None
    free = [tile for tile in table.crystals if tile not in table.tile]
    return min(free, key=table.grid.steps[table.tile[seat]].__getitem__, default=None)


def _is_armed(table: CrystalsState, seat: int) -> bool:
    hand, effects = table.hands[seat], table.cards.effects
    return not IN_A_FIGHT.isdisjoint(map(effects.get, hand, hand))


def nearest_station(table: CrystalsState, seat: int) -> int:
    """The nearest free station that would pay."""
    here = table.tile[seat]
    hurt = table.health[seat] <= table.rules.max_health - 3
    paying = table.energy_tiles | table.healing_tiles if hurt else table.energy_tiles
    for tile in filter(paying.__contains__, table.grid.nearest_first(here)):
        if tile == here or tile not in table.tile:
            return tile
    return FLEE


STYLES: dict[str, Style] = {
    "collector": collector,
    "hunter": hunter,
    "farmer": farmer,
}
