"""What a seat can see in Crystals, and guesses at the rest that are drawn to fit it."""

from collections import Counter
from random import Random

from engine.contract.asking import ACTION, END_TURN, Ask
from engine.contract.sight import SeenBy, Sight, can_see
from engine.contract.state import NOBODY
from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.grid import SOME_ENERGY, SOME_HEALING
from engine.games.crystals.state import CrystalsState
from engine.games.crystals.step import FIGHT, NO_CARD

HAND_IS_SEEN_BY: SeenBy = "owner"


class CrystalsSight(Sight[CrystalsState]):
    def view(self, state: CrystalsState, seat: int) -> CrystalsState | None:
        hidden = _hands_hidden_from(state, seat)
        if all(card == UNSEEN_CARD for owner in hidden for card in state.hands[owner]):
            return None
        twin = state.copy()
        twin.face_up = state
        for owner in hidden:
            twin.hands[owner] = [UNSEEN_CARD] * len(state.hands[owner])
        return twin

    def decoys(self, state: CrystalsState) -> list[Ask]:
        seat = state.seat
        if state.fight:
            sides = {} if state.fought else {"card": seat, "target_card": state.fight.defender}
            return [
                Ask(cell, by, [NO_CARD], FIGHT, seen_by=(by,))
                for cell, by in sides.items()
                if state.hands[by]
            ]
        has_moved = (state.moved or state.stayed) and not state.retreat
        return (
            [Ask(ACTION, seat, [END_TURN])] if has_moved and state.hands[seat] and not state.out[seat] else []
        )

    def redeal(self, state: CrystalsState, seat: int, rng: Random) -> None:
        suppose_tiles(state, rng)
        if seat != NOBODY:
            _hide_hands(state, _hands_hidden_from(state, seat), rng)
        _deal_unseen(state, rng)


def _hands_hidden_from(state: CrystalsState, seat: int) -> list[int]:
    return [owner for owner in range(len(state.hands)) if not can_see(seat, HAND_IS_SEEN_BY, owner)]


def suppose_tiles(state: CrystalsState, rng: Random) -> None:
    names = state.grid.names
    while state.unplaced:
        state.crystals.append(_sample_crystal(state, rng))
        state.unplaced -= 1
        state.write("crystal", None, to=names[state.crystals[-1]])
    retreating = state.retreat.loser if state.retreat else None
    for player, out in enumerate(state.out):
        if state.tile[player] < 0 and not out and player != retreating:
            state.tile[player] = _sample_tile(state, player, rng)
            state.write("suppose", player, to=names[state.tile[player]])


def _hide_hands(state: CrystalsState, others: list[int], rng: Random) -> None:
    """Make these hands unseen. Cards that were held over a shuffle change places only with each other."""
    held_over = {
        other: list((Counter(state.held_over[other]) & Counter(state.hands[other])).elements())
        for other in others
        if other < len(state.held_over)
    }
    pool = sorted(card for cards in held_over.values() for card in cards)
    rng.shuffle(pool)
    for other in others:
        old = [pool.pop() for _ in held_over.get(other, ())]
        state.hands[other] = old + [UNSEEN_CARD] * (len(state.hands[other]) - len(old))
        if other in held_over:
            state.held_over[other] = old


def _sample_crystal(state: CrystalsState, rng: Random) -> int:
    taken = state.closed.union(state.crystals)
    odds = {tile: ways for tile, ways in state.grid.dice_odds.items() if tile not in taken}
    return rng.choices(list(odds), list(odds.values()))[0] if odds else rng.choice(state.grid.tiles)


def _sample_tile(state: CrystalsState, seat: int, rng: Random) -> int:
    """Return a free tile of the recorded kind, within reach of where the player was last seen."""
    free = [tile for tile in state.grid.tiles if tile not in state.tile]
    free = [tile for tile in free if tile not in state.closed] or free
    if state.round == 0:
        return rng.choice([tile for tile in state.grid.corners if tile in free] or free)
    kinds = {SOME_ENERGY: state.energy_tiles, SOME_HEALING: state.healing_tiles}
    plain = set(free) - state.energy_tiles - state.healing_tiles - set(state.crystals)
    fitting = [tile for tile in free if tile in kinds.get(state.tile[seat], plain)] or free
    anchor, steps = state.last_seen.get(seat, (-1, 0))
    near = [tile for tile in fitting if anchor >= 0 and state.grid.steps[anchor][tile] <= steps]
    return rng.choice(near or fitting)


def _deal_unseen(state: CrystalsState, rng: Random) -> None:
    """Turn each unseen card into one that is not accounted for. The rest are the pile."""
    piles = [*state.hands, state.discards]
    stock = list((Counter(state.stock()) - Counter(card for pile in piles for card in pile)).elements())
    rng.shuffle(stock)
    for pile in piles:
        unseen = pile.count(UNSEEN_CARD)
        pile[:] = [card for card in pile if card != UNSEEN_CARD] + stock[:unseen]
        del stock[:unseen]
    state.pile, state.deck = len(stock), stock
