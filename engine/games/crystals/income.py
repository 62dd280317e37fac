"""The start of a turn, and what stations pay."""

from engine.games.crystals.events import Landing
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, claim
from engine.games.crystals.script import ENERGY, HEALTH
from engine.games.crystals.state import CrystalsState
from engine.words import count

HOLDER_BEADS = 2


def begin_turn(state: CrystalsState, again: bool) -> None:
    seat, rules = state.seat, state.rules
    tile = state.origin = state.tile[seat]
    state.moved = state.stayed = state.fought = state.sprinting = False
    state.reach = state.landing = state.fight = state.retreat = None
    if again:
        return
    if state.claimed_on:
        state.claimed_on.pop(seat, None)
    if 0 < rules.sudden_death_round <= state.round and state.health[seat] > 1:
        change_health(state, seat, -1)
        if state.story:
            left = state.in_words(seat, HEALTH, state.health[seat])
            state.story.say(f"Sudden death takes {state.names[seat]} to {left}.")
    if tile in state.crystals:
        _sit(state, seat, tile)
        if state.over:
            return
    state.paid[seat] = _collect(state, seat) != (0, 0)
    if state.held[seat] and rules.crystal_income in ("passive", "per_crystal"):
        crystals = state.held[seat] if rules.crystal_income == "per_crystal" else 1
        _gain_beads(state, seat, HOLDER_BEADS * crystals, " from crystals")


def count_tile_named_late(state: CrystalsState) -> None:
    """Count the sitting and income of a tile that was unknown when the turn began."""
    seat = state.seat
    if state.tile[seat] in state.crystals:
        _sit(state, seat, state.tile[seat])
    if not state.over:
        collect_on_landing(state)


def _sit(state: CrystalsState, seat: int, tile: int) -> None:
    turns = state.sitting[seat][tile] = state.sitting[seat].get(tile, 0) + 1
    if turns >= state.rules.turns_to_claim:
        claim(state, seat, tile)
        check_win(state)
    elif state.story:
        state.story.say(f"{state.names[seat]} counts {turns} of {state.rules.turns_to_claim} on the crystal.")


def collect_on_landing(state: CrystalsState) -> None:
    """Pay what the new tile gives, unless the turn has paid already."""
    seat = state.seat
    if not state.paid[seat] and (gain := _collect(state, seat)) != (0, 0):
        state.paid[seat] = True
        if state.story:  # only a recorded move can turn out to have led to a fight
            state.landing = Landing(*gain, state.step)


def _collect(state: CrystalsState, seat: int) -> tuple[int, int]:
    """Pay what the player's tile gives, and return those beads and that health."""
    tile = state.tile[seat]
    if tile in state.energy_tiles:
        beads = HOLDER_BEADS if state.held[seat] and state.rules.crystal_income == "station" else 1
        _gain_beads(state, seat, beads)
        return beads, 0
    if tile in state.healing_tiles and state.health[seat] < state.rules.max_health:
        return 0, mend(state, seat, 1)
    if tile == UNKNOWN and seat in state.last_seen:  # any other unknown tile is a starting corner
        if state.rules.energy_tiles:
            state.may_be_more |= {(seat, ENERGY)}
        if state.rules.healing_tiles:
            state.may_have_healed(seat)
    return 0, 0


def _gain_beads(state: CrystalsState, seat: int, beads: int, source: str = "") -> None:
    state.energy[seat] += beads
    if state.story:
        held = state.in_words(seat, ENERGY, state.energy[seat])
        state.story.say(f"{state.names[seat]} gains {count(beads, 'bead')}{source} and has {held}.")


def mend(state: CrystalsState, seat: int, amount: int) -> int:
    gain = max(0, min(amount, state.rules.max_health - state.health[seat]))
    change_health(state, seat, gain)
    if state.story:
        if amount >= state.rules.max_health:
            state.damage_unknown.discard(seat)
        state.story.say(
            f"{state.names[seat]} heals {gain} and is at {state.in_words(seat, HEALTH, state.health[seat])}."
        )
    return gain


def change_health(state: CrystalsState, seat: int, change: int) -> None:
    state.health[seat] += change
    if change > 0:
        state.tally.healed += change
        if state.may_be_more and state.health[seat] >= state.rules.max_health:
            state.may_be_more -= {(seat, HEALTH)}
    else:
        state.tally.lost -= change
