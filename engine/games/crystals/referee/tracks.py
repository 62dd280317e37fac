"""Tracks that the table had otherwise than the rules, and what follows from its word."""

from engine.contract.story import Flag
from engine.games.crystals.events import Landing
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, claim, fall, note_change_of_hands
from engine.games.crystals.income import change_health
from engine.games.crystals.referee.tiles import take_back_slip
from engine.games.crystals.script import ENERGY, HEALTH, TRACKS
from engine.games.crystals.state import CrystalsState
from engine.words import count


def is_beyond_the_rules(state: CrystalsState, seat: int, key: str, computed: int, seen: int) -> bool:
    """Return whether something unrecorded accounts for the difference."""
    if seen > computed and (seat, TRACKS.index(key)) in state.may_be_more:
        return True
    if key == "health":
        return seat in state.damage_unknown if seen < computed else state.unseen_card_step == state.step
    if key != "crystals" or seen <= computed:
        return False
    if (tile := _crystal_at_hand(state, seat)) == UNKNOWN:
        return seen <= computed + state.unplaced
    slip = state.slipped.get(seat)
    return (
        slip is not None
        and slip.tile == tile
        and slip.counted + state.round - slip.round >= state.rules.turns_to_claim
    )


def _crystal_at_hand(state: CrystalsState, seat: int) -> int:
    """Return the crystal that a player can have taken: under them, or where their turn began."""
    slip = state.slipped.get(seat)
    tiles = (
        state.tile[seat],
        state.origin if seat == state.seat else UNKNOWN,
        slip.tile if slip else UNKNOWN,
    )
    return next((tile for tile in tiles if tile in state.crystals), UNKNOWN)


def early_claim(state: CrystalsState, seat: int) -> Flag | None:
    tile, needed = state.tile[seat], state.rules.turns_to_claim
    if tile not in state.crystals:
        return None
    turns = state.sitting[seat].get(tile, 0)
    message = (
        f"{state.names[seat]} takes the crystal on {state.grid.say(tile)} after {turns} of "
        f"{count(needed, 'turn')} on it."
    )
    if turns + state.walked_off.get((seat, tile), 0) < needed:
        return Flag(message, seat)
    return Flag(
        f"{message} This rests on an assumption: that walking off a crystal resets the count. "
        "If it doesn't, the claim is legal.",
        seat,
        "leaving_resets",
    )


def set_health(state: CrystalsState, seat: int, health: int) -> None:
    _keep_landing(state, seat, "health", state.health[seat] - health)
    state.damage_unknown.discard(seat)
    state.may_be_more -= {(seat, HEALTH)}
    change_health(state, seat, health - state.health[seat])
    if health == 0 and not state.out[seat]:
        victor = state.beaten_by.get(seat)
        victor = None if victor is None or state.out[victor] else victor
        fall(state, seat, victor, state.tile[seat if victor is None else victor])
        if state.fight and seat in (state.seat, state.fight.defender):
            state.fight = None
        if state.retreat and state.retreat.loser == seat:
            state.retreat = None
    elif health and state.out[seat]:
        _get_up(state, seat)
    check_win(state)


def _get_up(state: CrystalsState, seat: int) -> None:
    beads, hand, crystals, victor, _, idle = state.fallen.pop(seat)
    state.out[seat], state.energy[seat] = False, beads
    state.first_fall = state.first_fall if any(state.out) else None
    for card in hand:
        if card in state.discards:
            state.discards.remove(card)
            state.hands[seat].append(card)
    if state.rules.fallen_crystals != "to_winner" or victor is None:
        return
    held = state.held[victor]
    state.held[seat] += crystals
    if state.added:
        state.added.try_again(state, idle)
    owed = crystals - (state.held[victor] - held)
    state.held[victor] = max(0, held - owed)
    state.held[seat] -= max(0, owed - held)  # what the victor no longer has


def set_energy(state: CrystalsState, seat: int, beads: int) -> None:
    _keep_landing(state, seat, "energy", state.energy[seat] - beads)
    state.energy[seat] = beads
    state.may_be_more -= {(seat, ENERGY)}


def _keep_landing(state: CrystalsState, seat: int, key: str, shortfall: int) -> None:
    """Keep a track that was written down after a landing from being corrected again by a fight."""
    landing, gain = state.landing, "beads" if key == "energy" else "health"
    if landing and seat == state.seat and getattr(landing, gain) and shortfall:
        flag = state.told.flags.get(landing.step)
        unpaid = shortfall == getattr(landing, gain) and flag is not None and flag.track == key
        state.landing = Landing(0, 0, landing.step) if unpaid else None


def set_crystals(state: CrystalsState, seat: int, crystals: int) -> None:
    while crystals > state.held[seat] and ((tile := _crystal_at_hand(state, seat)) >= 0 or state.unplaced):
        take_back_slip(state, seat, tile)
        claim(state, seat, tile)
    tile = state.claimed_on.get(seat, UNKNOWN)
    if crystals < state.held[seat] and tile >= 0:
        _take_back_claim(state, seat, tile)
    if crystals > state.held[seat]:
        state.told.marks.append(("claim", seat))
    if crystals != state.held[seat]:
        state.held[seat] = crystals
        if sum(state.held) >= state.rules.crystals:
            state.crystals.clear()
        note_change_of_hands(state)
    check_win(state)


def _take_back_claim(state: CrystalsState, seat: int, tile: int) -> None:
    """Put back a crystal that the table has not claimed yet. One more turn on the tile will take it."""
    del state.claimed_on[seat]
    state.held[seat] -= 1
    state.crystals.append(tile)
    if state.tile[seat] == tile:
        state.sitting[seat][tile] = state.rules.turns_to_claim - 1
    if state.late_round == state.round + 1:
        state.late_round = None
