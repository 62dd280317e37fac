"""Guesses at what a partial log leaves unknown, drawn to fit what it does say."""

from collections import Counter
from random import Random

from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.grid import SOME_ENERGY, SOME_HEALING
from engine.games.crystals.state import CrystalsState


def sample_crystal(table: CrystalsState, rng: Random) -> int:
    odds = {tile: ways for tile, ways in table.grid.dice_odds().items() if tile not in table.crystals}
    return rng.choices(list(odds), list(odds.values()))[0] if odds else rng.choice(table.grid.tiles)


def sample_tile(table: CrystalsState, seat: int, rng: Random) -> int:
    """A free tile of the recorded kind, within reach of where the player was last seen."""
    free = [tile for tile in table.grid.tiles if tile not in table.tile]
    if table.round == 0:
        return rng.choice([tile for tile in table.grid.corners if tile in free] or free)
    kinds = {SOME_ENERGY: table.energy_tiles, SOME_HEALING: table.healing_tiles}
    plain = set(free) - table.energy_tiles - table.healing_tiles - set(table.crystals)
    fitting = [tile for tile in free if tile in kinds.get(table.tile[seat], plain)] or free
    anchor, steps = table.last_seen.get(seat, (-1, 0))
    near = [tile for tile in fitting if anchor >= 0 and table.grid.steps[anchor][tile] <= steps]
    return rng.choice(near or fitting)


def deal_unseen(table: CrystalsState, rng: Random) -> list[str]:
    """Turn each unseen card into one that is not accounted for, and give the shuffled pile."""
    piles = [*table.hands, table.discards]
    stock = list((Counter(table.rules.deck) - Counter(card for pile in piles for card in pile)).elements())
    rng.shuffle(stock)
    for pile in piles:
        unseen = pile.count(UNSEEN_CARD)
        pile[:] = [card for card in pile if card != UNSEEN_CARD] + stock[:unseen]
        del stock[:unseen]
    table.pile = len(stock)
    return stock
