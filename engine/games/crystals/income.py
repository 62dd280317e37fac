"""The start of a turn, and what stations pay."""

from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, claim
from engine.games.crystals.script import ENERGY, HEALTH
from engine.games.crystals.state import CrystalsState, Landing
from engine.words import count

HOLDER_BEADS = 2


def begin_turn(table: CrystalsState, again: bool) -> None:
    seat, rules = table.seat, table.rules
    tile = table.origin = table.tile[seat]
    table.moved = table.stayed = table.fought = table.sprinting = False
    table.reach = table.landing = table.fight = table.retreat = None
    if again:
        return
    if table.claimed_on:
        table.claimed_on.pop(seat, None)
    if 0 < rules.sudden_death_round <= table.round and table.health[seat] > 1:
        change_health(table, seat, -1)
        if table.story:
            left = table.in_words(seat, HEALTH, table.health[seat])
            table.story.say(f"Sudden death takes {table.names[seat]} to {left}.")
    if tile in table.crystals:
        _sit(table, seat, tile)
        if table.over:
            return
    table.paid[seat] = _collect(table, seat) != (0, 0)
    if table.held[seat] and rules.crystal_income in ("passive", "per_crystal"):
        crystals = table.held[seat] if rules.crystal_income == "per_crystal" else 1
        _gain_beads(table, seat, HOLDER_BEADS * crystals, " from crystals")


def count_tile_named_late(table: CrystalsState) -> None:
    """Sitting and income for a tile that was unknown when the turn began."""
    seat = table.seat
    if table.tile[seat] in table.crystals:
        _sit(table, seat, table.tile[seat])
    if not table.over:
        collect_on_landing(table)


def _sit(table: CrystalsState, seat: int, tile: int) -> None:
    turns = table.sitting[seat][tile] = table.sitting[seat].get(tile, 0) + 1
    if turns >= table.rules.turns_to_claim:
        claim(table, seat, tile)
        check_win(table)
    elif table.story:
        table.story.say(f"{table.names[seat]} counts {turns} of {table.rules.turns_to_claim} on the crystal.")


def collect_on_landing(table: CrystalsState) -> None:
    """A turn pays once at most."""
    seat = table.seat
    if not table.paid[seat] and (gain := _collect(table, seat)) != (0, 0):
        table.paid[seat] = True
        table.landing = Landing(*gain, table.step)


def _collect(table: CrystalsState, seat: int) -> tuple[int, int]:
    """Gives the beads and the health that the player's tile paid."""
    tile = table.tile[seat]
    if tile in table.energy_tiles:
        beads = HOLDER_BEADS if table.held[seat] and table.rules.crystal_income == "station" else 1
        _gain_beads(table, seat, beads)
        return beads, 0
    if tile in table.healing_tiles and table.health[seat] < table.rules.max_health:
        return 0, mend(table, seat, 1)
    if tile == UNKNOWN and seat in table.last_seen:  # any other unknown tile is a starting corner
        if table.rules.energy_tiles:
            table.may_be_more |= {(seat, ENERGY)}
        if table.rules.healing_tiles:
            table.may_have_healed(seat)
    return 0, 0


def _gain_beads(table: CrystalsState, seat: int, beads: int, source: str = "") -> None:
    table.energy[seat] += beads
    if table.story:
        held = table.in_words(seat, ENERGY, table.energy[seat])
        table.story.say(f"{table.names[seat]} gains {count(beads, 'bead')}{source} and has {held}.")


def mend(table: CrystalsState, seat: int, amount: int) -> int:
    gain = max(0, min(amount, table.rules.max_health - table.health[seat]))
    change_health(table, seat, gain)
    if table.story:
        if amount >= table.rules.max_health:
            table.damage_unknown.discard(seat)
        table.story.say(
            f"{table.names[seat]} heals {gain} and is at {table.in_words(seat, HEALTH, table.health[seat])}."
        )
    return gain


def change_health(table: CrystalsState, seat: int, change: int) -> None:
    table.health[seat] += change
    if change > 0:
        table.tally.healed += change
        if table.may_be_more and table.health[seat] >= table.rules.max_health:
            table.may_be_more -= {(seat, HEALTH)}
    else:
        table.tally.lost -= change
