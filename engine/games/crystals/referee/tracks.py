"""Tracks that the table had otherwise than the rules, and what follows from its word."""

from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, claim, fall, note_change_of_hands
from engine.games.crystals.income import change_health
from engine.games.crystals.referee.tiles import take_back_slip
from engine.games.crystals.script import ENERGY, HEALTH, TRACKS
from engine.games.crystals.state import CrystalsState, Landing
from engine.story import Flag
from engine.words import count


def is_beyond_the_rules(table: CrystalsState, seat: int, key: str, computed: int, seen: int) -> bool:
    """Whether something unrecorded accounts for the difference."""
    if seen > computed and (seat, TRACKS.index(key)) in table.may_be_more:
        return True
    if key == "health":
        return seat in table.damage_unknown if seen < computed else table.unseen_card_step == table.step
    if key != "crystals" or seen <= computed:
        return False
    if (tile := _crystal_at_hand(table, seat)) == UNKNOWN:
        return seen <= computed + table.unplaced
    slip = table.slipped.get(seat)
    return (
        slip is not None
        and slip.tile == tile
        and slip.counted + table.round - slip.round >= table.rules.turns_to_claim
    )


def _crystal_at_hand(table: CrystalsState, seat: int) -> int:
    """The crystal that a player can have taken: under them, or where their turn began."""
    slip = table.slipped.get(seat)
    tiles = (
        table.tile[seat],
        table.origin if seat == table.seat else UNKNOWN,
        slip.tile if slip else UNKNOWN,
    )
    return next((tile for tile in tiles if tile in table.crystals), UNKNOWN)


def early_claim(table: CrystalsState, seat: int) -> Flag | None:
    tile, needed = table.tile[seat], table.rules.turns_to_claim
    if tile not in table.crystals:
        return None
    turns = table.sitting[seat].get(tile, 0)
    message = (
        f"{table.names[seat]} takes the crystal on {table.grid.say(tile)} after {turns} of "
        f"{count(needed, 'turn')} on it."
    )
    if turns + table.walked_off.get((seat, tile), 0) < needed:
        return Flag(message, seat)
    return Flag(
        f"{message} This rests on an assumption: that walking off a crystal resets the count. "
        "If it doesn't, the claim is legal.",
        seat,
        "leaving_resets",
    )


def set_health(table: CrystalsState, seat: int, health: int) -> None:
    _keep_landing(table, seat, "health", table.health[seat] - health)
    table.damage_unknown.discard(seat)
    table.may_be_more -= {(seat, HEALTH)}
    change_health(table, seat, health - table.health[seat])
    if health == 0 and not table.out[seat]:
        victor = table.beaten_by.get(seat)
        victor = None if victor is None or table.out[victor] else victor
        fall(table, seat, victor, table.tile[seat if victor is None else victor])
        if table.fight and seat in (table.seat, table.fight.defender):
            table.fight = None
        if table.retreat and table.retreat.loser == seat:
            table.retreat = None
    elif health and table.out[seat]:
        _get_up(table, seat)
    check_win(table)


def _get_up(table: CrystalsState, seat: int) -> None:
    beads, hand, crystals, victor, _, idle = table.fallen.pop(seat)
    table.out[seat], table.energy[seat] = False, beads
    table.first_fall = table.first_fall if any(table.out) else None
    for card in hand:
        if card in table.discards:
            table.discards.remove(card)
            table.hands[seat].append(card)
    if table.rules.fallen_crystals != "to_winner" or victor is None:
        return
    held = table.held[victor]
    table.held[seat] += crystals
    if table.added:
        table.added.try_again(table, idle)
    owed = crystals - (table.held[victor] - held)
    table.held[victor] = max(0, held - owed)
    table.held[seat] -= max(0, owed - held)  # what the victor no longer has


def set_energy(table: CrystalsState, seat: int, beads: int) -> None:
    _keep_landing(table, seat, "energy", table.energy[seat] - beads)
    table.energy[seat] = beads
    table.may_be_more -= {(seat, ENERGY)}


def _keep_landing(table: CrystalsState, seat: int, key: str, shortfall: int) -> None:
    """A track written down after a landing is not to be corrected again by a fight."""
    landing, gain = table.landing, "beads" if key == "energy" else "health"
    if landing and seat == table.seat and getattr(landing, gain) and shortfall:
        flag = table.told.flags.get(landing.step)
        unpaid = shortfall == getattr(landing, gain) and flag is not None and flag.track == key
        table.landing = Landing(0, 0, landing.step) if unpaid else None


def set_crystals(table: CrystalsState, seat: int, crystals: int) -> None:
    while crystals > table.held[seat] and ((tile := _crystal_at_hand(table, seat)) >= 0 or table.unplaced):
        take_back_slip(table, seat, tile)
        claim(table, seat, tile)
    tile = table.claimed_on.get(seat, UNKNOWN)
    if crystals < table.held[seat] and tile >= 0:
        _take_back_claim(table, seat, tile)
    if crystals > table.held[seat]:
        table.told.marks.append(("claim", seat))
    if crystals != table.held[seat]:
        table.held[seat] = crystals
        if sum(table.held) >= table.rules.crystals:
            table.crystals.clear()
        note_change_of_hands(table)
    check_win(table)


def _take_back_claim(table: CrystalsState, seat: int, tile: int) -> None:
    """The table is slow to claim: one more turn on the tile will do it."""
    del table.claimed_on[seat]
    table.held[seat] -= 1
    table.crystals.append(tile)
    if table.tile[seat] == tile:
        table.sitting[seat][tile] = table.rules.turns_to_claim - 1
    if table.late_round == table.round + 1:
        table.late_round = None
