"""Crystals changing hands, players falling, and the two ways to win."""

from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.state import CLAIMING, CrystalsState, Fall
from engine.words import count, listing

BY_CRYSTALS, BY_SURVIVAL = "holding the crystals", "being the last one standing"


def claim(table: CrystalsState, seat: int, tile: int) -> None:
    table.held[seat] += 1
    table.claimed_on[seat] = tile
    if table.story:
        table.story.say(f"{table.names[seat]} takes the crystal on {table.grid.say(tile)}.", "claim", seat)
    if tile in table.crystals:
        lift_crystal(table, tile)
    else:
        table.unplaced -= 1
    if seat == table.seat:
        table.spend_turn_on(CLAIMING)
    note_change_of_hands(table)
    if table.added:
        table.added.queue(table, "claims", seat)


def lift_crystal(table: CrystalsState, tile: int) -> None:
    table.crystals.remove(tile)
    for seat, counts in enumerate(table.sitting):
        counts.pop(tile, None)
        table.walked_off.pop((seat, tile), None)


def note_change_of_hands(table: CrystalsState) -> None:
    table.tally.milestone = True
    if table.late_round is None and not table.crystals and not table.unplaced:
        table.late_round = table.round + 1


def hand_over(table: CrystalsState, giver: int, taker: int, amount: int) -> None:
    table.held[giver] -= amount
    table.held[taker] += amount
    note_change_of_hands(table)
    if table.story:
        table.story.say(
            f"{table.names[taker]} takes {count(amount, 'crystal')} from {table.names[giver]}.",
            "claim",
            taker,
        )


def fall(table: CrystalsState, seat: int, victor: int | None, tile: int) -> None:
    table.fallen[seat] = Fall(table.energy[seat], tuple(table.hands[seat]), table.held[seat], victor, tile)
    is_news, table.out[seat] = not table.out[seat], True
    table.tile[seat] = UNKNOWN
    table.energy[seat] = 0
    table.discards += table.hands[seat]
    table.hands[seat] = []
    table.sitting[seat] = {}
    table.tally.milestone = True
    table.first_fall = table.round if table.first_fall is None else table.first_fall
    if table.story and is_news:
        table.story.say(f"{table.names[seat]} is out.", "out", seat)
    if table.added:
        table.added.after_fall(table, seat)
    if not (crystals := table.held[seat]):
        return
    fate = table.rules.fallen_crystals
    if fate == "to_winner" and victor is not None:
        hand_over(table, seat, victor, crystals)
        return
    table.held[seat] = 0
    if fate != "lost":
        _drop(table, crystals, tile)
    elif table.story:
        table.story.say(f"The game loses {count(crystals, 'crystal')}.")


def _drop(table: CrystalsState, crystals: int, tile: int) -> None:
    nearby = table.grid.nearest_first(tile) if tile >= 0 else []
    taken = table.closed.union(table.tile, table.crystals)
    spots = [spot for spot in nearby if spot not in taken][:crystals]
    table.crystals += spots
    table.unplaced += crystals - len(spots)
    if table.story:
        where = listing(map(table.grid.say, spots)) or "unrecorded tiles"
        table.story.say(f"{count(crystals, 'crystal')} {'drops' if crystals == 1 else 'drop'} on {where}.")


def check_win(table: CrystalsState) -> None:
    if table.added and table.added.holds_back_the_end(table):
        return
    most = max(table.held)
    living = table.out.count(False)
    if most >= table.rules.crystals_to_win:
        table.win(table.held.index(most), BY_CRYSTALS)
    elif living == 1 and len(table.out) > 1:
        table.win(table.out.index(False), BY_SURVIVAL)
    elif table.won_by in (BY_CRYSTALS, BY_SURVIVAL, ""):
        table.reopen()
        table.over = living == 0
