"""Beads and cards."""

from engine.games.crystals.cards import HEALING, JACK, SPRINT, UNSEEN_CARD, a_card
from engine.games.crystals.holding import lift_crystal
from engine.games.crystals.income import mend
from engine.games.crystals.state import BUYING, MENDING, PLAYING, CrystalsState
from engine.language.values import HazyPile
from engine.story import secret
from engine.words import count


def heal(table: CrystalsState) -> None:
    _pay(table, table.rules.heal_cost, MENDING)
    if table.story:
        table.story.say(f"{table.names[table.seat]} spends {count(table.rules.heal_cost, 'bead')}.")
    mend(table, table.seat, table.rules.heal_amount)
    if table.added:
        table.added.after_action(table, "heal")


def buy(table: CrystalsState, card: str) -> None:
    _pay(table, table.rules.card_cost, BUYING)
    draw(table, table.seat, card)
    if table.story:
        buys = f"{table.names[table.seat]} buys a card"
        table.story.say(f"{buys}." if card == UNSEEN_CARD else secret(f"{buys}: {a_card(card)}.", f"{buys}."))
    if table.added:
        table.added.after_action(table, "buy")


def _pay(table: CrystalsState, beads: int, activity: int) -> None:
    table.energy[table.seat] = max(0, table.energy[table.seat] - beads)
    table.spend_turn_on(activity)


def draw(table: CrystalsState, seat: int, card: str) -> None:
    if not table.pile:
        table.pile, table.discards = len(table.discards), []
        table.held_over = [hand.copy() for hand in table.hands]
    table.pile = max(0, table.pile - 1)
    table.hands[seat].append(card)


def may_be_drawn(table: CrystalsState) -> list[str]:
    """The cards that the next draw could be, as far as the log can tell."""
    if HazyPile in map(type, table.piles):
        return [card for card, copies in table.stock().items() if copies]
    seen = [card for hand in table.hands for card in hand] + (table.discards if table.pile else [])
    if not table.pile and UNSEEN_CARD not in table.discards:
        return [card for card in table.cards.copies if card in table.discards]
    return [card for card, copies in table.stock().items() if copies > seen.count(card)]


def may_hold(table: CrystalsState, seat: int) -> list[str]:
    hand = table.hands[seat]
    if UNSEEN_CARD not in hand and not (table.piles and table.is_hazy(seat)):
        return [card for card in table.cards.copies if card in hand]
    return [card for card, copies in table.stock().items() if card in hand or copies]


def discard(table: CrystalsState, seat: int, card: str) -> None:
    """Take a played card from the hand, where it may have been an unseen one."""
    hand = table.hands[seat]
    if card == UNSEEN_CARD and len(set(hand)) > 1:
        hand[:] = [UNSEEN_CARD] * len(hand)  # any of them may be the one that left
    if card in hand:
        hand.remove(card)
    elif hand and (card == UNSEEN_CARD or UNSEEN_CARD in hand):
        hand.remove(hand[0] if card == UNSEEN_CARD else UNSEEN_CARD)
    else:
        return
    table.discards.append(card)
    if seat < len(table.held_over) and card in table.held_over[seat]:
        table.held_over[seat].remove(card)


def count_as_played(table: CrystalsState, seat: int, card: str) -> None:
    table.tally.cards.append(card)
    table.credit("Cards played", seat)


def play(table: CrystalsState, card: str) -> None:
    """Play a card outside a fight. `shift_crystal` completes a 7."""
    seat, effect = table.seat, table.effect(card)
    discard(table, seat, card)
    table.spend_turn_on(PLAYING)
    if effect != JACK:
        count_as_played(table, seat, card)
    if table.story:
        remark = {JACK: ", which is blank", SPRINT: " to move with two dice"}.get(effect or "", "")
        table.story.say(f"{table.names[seat]} plays {a_card(card)}{remark}.")
    if effect in HEALING:
        mend(table, seat, HEALING[effect])
    elif effect == SPRINT:
        table.sprinting, table.sprint_unseen = True, False
    if table.added:
        table.added.after_card(table, card)


def shifts(table: CrystalsState) -> list[tuple[int, int]]:
    """Each crystal that a 7 could move, with each tile that it could go to."""
    if not table.crystals:
        return []
    here, steps = table.tile[table.seat], table.grid.steps
    return [
        (crystal, spot)
        for crystal in table.crystals
        if here < 0 or steps[here][crystal] == 1
        for spot in table.grid.ring(crystal, 1)
        if spot not in table.crystals
    ]


def shift_crystal(table: CrystalsState, crystal: int, tile: int) -> None:
    if crystal in table.crystals:
        lift_crystal(table, crystal)
    else:
        table.unplaced -= 1
    if tile >= 0:
        table.crystals.append(tile)
    else:
        table.unplaced += 1
    if table.story:
        table.story.say(f"The crystal on {table.grid.say(crystal)} moves to {table.grid.say(tile)}.")
