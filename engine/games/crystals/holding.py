"""Crystals changing hands, players falling, and the two ways to win."""

from engine.contract.state import DRAWN
from engine.games.crystals.events import Fall
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.state import CLAIMING, CrystalsState
from engine.words import count, listing

BY_CRYSTALS, BY_SURVIVAL = "holding the crystals", "being the last one standing"


def claim(state: CrystalsState, seat: int, tile: int) -> None:
    state.held[seat] += 1
    state.claimed_on[seat] = tile
    if state.story:
        state.story.say(f"{state.names[seat]} takes the crystal on {state.grid.say(tile)}.", "claim", seat)
    if tile in state.crystals:
        lift_crystal(state, tile)
    else:
        state.unplaced -= 1
    if seat == state.seat:
        state.spend_turn_on(CLAIMING)
    note_change_of_hands(state)
    if state.added:
        state.added.queue(state, "claims", seat)


def lift_crystal(state: CrystalsState, tile: int) -> None:
    state.crystals.remove(tile)
    for seat, counts in enumerate(state.sitting):
        counts.pop(tile, None)
        state.walked_off.pop((seat, tile), None)


def note_change_of_hands(state: CrystalsState) -> None:
    state.tally.milestone = True
    if state.late_round is None and not state.crystals and not state.unplaced:
        state.late_round = state.round + 1


def hand_over(state: CrystalsState, giver: int, taker: int, amount: int) -> None:
    state.held[giver] -= amount
    state.held[taker] += amount
    note_change_of_hands(state)
    if state.story:
        state.story.say(
            f"{state.names[taker]} takes {count(amount, 'crystal')} from {state.names[giver]}.",
            "claim",
            taker,
        )


def fall(state: CrystalsState, seat: int, victor: int | None, tile: int) -> None:
    state.fallen[seat] = Fall(state.energy[seat], tuple(state.hands[seat]), state.held[seat], victor, tile)
    is_news, state.out[seat] = not state.out[seat], True
    state.tile[seat] = UNKNOWN
    state.energy[seat] = 0
    state.discards += state.hands[seat]
    state.hands[seat] = []
    state.sitting[seat] = {}
    state.tally.milestone = True
    state.first_fall = state.round if state.first_fall is None else state.first_fall
    if state.story and is_news:
        state.story.say(f"{state.names[seat]} is out.", "out", seat)
    if state.added:
        state.added.after_fall(state, seat)
    if not (crystals := state.held[seat]):
        return
    fate = state.rules.fallen_crystals
    if fate == "to_winner" and victor is not None:
        hand_over(state, seat, victor, crystals)
        return
    state.held[seat] = 0
    if fate != "lost":
        _drop(state, crystals, tile)
    elif state.story:
        state.story.say(f"The game loses {count(crystals, 'crystal')}.")


def _drop(state: CrystalsState, crystals: int, tile: int) -> None:
    nearby = state.grid.nearest_first(tile) if tile >= 0 else []
    taken = state.closed.union(state.tile, state.crystals)
    spots = [spot for spot in nearby if spot not in taken][:crystals]
    state.crystals += spots
    state.unplaced += crystals - len(spots)
    if state.story:
        where = listing(map(state.grid.say, spots)) or "unrecorded tiles"
        state.story.say(f"{count(crystals, 'crystal')} {'drops' if crystals == 1 else 'drop'} on {where}.")


def check_win(state: CrystalsState) -> None:
    if state.added and state.added.holds_back_the_end(state):
        return
    most = max(state.held)
    living = state.out.count(False)
    if most >= state.rules.crystals_to_win:
        state.win(state.held.index(most), BY_CRYSTALS)
    elif living == 1 and len(state.out) > 1:
        state.win(state.out.index(False), BY_SURVIVAL)
    elif state.won_by in (BY_CRYSTALS, BY_SURVIVAL, ""):
        state.reopen()
        if not living:
            state.over, state.outcome = True, DRAWN
