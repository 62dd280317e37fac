"""Guesses at what a partial log or a seat does not know, drawn to fit what it does."""

from collections import Counter
from random import Random

from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.grid import SOME_ENERGY, SOME_HEALING
from engine.games.crystals.state import CrystalsState
from engine.state import NOBODY


def redeal(table: CrystalsState, seat: int, rng: Random) -> None:
    suppose_tiles(table, rng)
    if seat != NOBODY:
        _hide_other_hands(table, seat, rng)
    _deal_unseen(table, rng)


def face_down(table: CrystalsState, but: int) -> CrystalsState | None:
    hidden = [seat for seat in range(len(table.hands)) if seat != but]
    if all(card == UNSEEN_CARD for seat in hidden for card in table.hands[seat]):
        return None
    twin = table.copy()
    twin.face_up = table
    for seat in hidden:
        twin.hands[seat] = [UNSEEN_CARD] * len(table.hands[seat])
    return twin


def suppose_tiles(table: CrystalsState, rng: Random) -> None:
    names = table.grid.names
    while table.unplaced:
        table.crystals.append(_sample_crystal(table, rng))
        table.unplaced -= 1
        table.write("crystal", None, to=names[table.crystals[-1]])
    retreating = table.retreat.loser if table.retreat else None
    for player, out in enumerate(table.out):
        if table.tile[player] < 0 and not out and player != retreating:
            table.tile[player] = _sample_tile(table, player, rng)
            table.write("suppose", player, to=names[table.tile[player]])


def _hide_other_hands(table: CrystalsState, seat: int, rng: Random) -> None:
    """Cards that were held over a shuffle change places only with each other."""
    others = [other for other in range(len(table.hands)) if other != seat]
    held_over = {
        other: list((Counter(table.held_over[other]) & Counter(table.hands[other])).elements())
        for other in others
        if other < len(table.held_over)
    }
    pool = sorted(card for cards in held_over.values() for card in cards)
    rng.shuffle(pool)
    for other in others:
        old = [pool.pop() for _ in held_over.get(other, ())]
        table.hands[other] = old + [UNSEEN_CARD] * (len(table.hands[other]) - len(old))
        if other in held_over:
            table.held_over[other] = old


def _sample_crystal(table: CrystalsState, rng: Random) -> int:
    taken = table.closed.union(table.crystals)
    odds = {tile: ways for tile, ways in table.grid.dice_odds.items() if tile not in taken}
    return rng.choices(list(odds), list(odds.values()))[0] if odds else rng.choice(table.grid.tiles)


def _sample_tile(table: CrystalsState, seat: int, rng: Random) -> int:
    """A free tile of the recorded kind, within reach of where the player was last seen."""
    free = [tile for tile in table.grid.tiles if tile not in table.tile]
    free = [tile for tile in free if tile not in table.closed] or free
    if table.round == 0:
        return rng.choice([tile for tile in table.grid.corners if tile in free] or free)
    kinds = {SOME_ENERGY: table.energy_tiles, SOME_HEALING: table.healing_tiles}
    plain = set(free) - table.energy_tiles - table.healing_tiles - set(table.crystals)
    fitting = [tile for tile in free if tile in kinds.get(table.tile[seat], plain)] or free
    anchor, steps = table.last_seen.get(seat, (-1, 0))
    near = [tile for tile in fitting if anchor >= 0 and table.grid.steps[anchor][tile] <= steps]
    return rng.choice(near or fitting)


def _deal_unseen(table: CrystalsState, rng: Random) -> None:
    """Turn each unseen card into one that is not accounted for. The rest are the pile."""
    piles = [*table.hands, table.discards]
    stock = list((Counter(table.stock()) - Counter(card for pile in piles for card in pile)).elements())
    rng.shuffle(stock)
    for pile in piles:
        unseen = pile.count(UNSEEN_CARD)
        pile[:] = [card for card in pile if card != UNSEEN_CARD] + stock[:unseen]
        del stock[:unseen]
    table.pile, table.deck = len(stock), stock
