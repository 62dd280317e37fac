"""Beads and cards."""

from engine.contract.state import PLAYED
from engine.contract.story import secret
from engine.games.crystals.cards import HEALING, JACK, SPRINT, UNSEEN_CARD, a_card
from engine.games.crystals.holding import lift_crystal
from engine.games.crystals.income import mend
from engine.games.crystals.state import BUYING, MENDING, PLAYING, CrystalsState
from engine.language.parts.values import UnsurePile
from engine.words import count


def heal(state: CrystalsState) -> None:
    _pay(state, state.rules.heal_cost, MENDING)
    if state.story:
        state.story.say(f"{state.names[state.seat]} spends {count(state.rules.heal_cost, 'bead')}.")
    mend(state, state.seat, state.rules.heal_amount)
    if state.added:
        state.added.after_action(state, "heal")


def buy(state: CrystalsState, card: str) -> None:
    _pay(state, state.rules.card_cost, BUYING)
    draw(state, state.seat, card)
    if state.story:
        buys = f"{state.names[state.seat]} buys a card"
        state.story.say(f"{buys}." if card == UNSEEN_CARD else secret(f"{buys}: {a_card(card)}.", f"{buys}."))
    if state.added:
        state.added.after_action(state, "buy")


def _pay(state: CrystalsState, beads: int, activity: int) -> None:
    state.energy[state.seat] = max(0, state.energy[state.seat] - beads)
    state.spend_turn_on(activity)


def draw(state: CrystalsState, seat: int, card: str) -> None:
    if not state.pile:
        state.pile, state.discards = len(state.discards), []
        state.held_over = [hand.copy() for hand in state.hands]
    state.pile = max(0, state.pile - 1)
    state.hands[seat].append(card)


def may_be_drawn(state: CrystalsState) -> list[str]:
    """Return the cards that the next draw could be, as far as the log can tell."""
    if UnsurePile in map(type, state.piles):
        return [card for card, copies in state.stock().items() if copies]
    seen = [card for hand in state.hands for card in hand] + (state.discards if state.pile else [])
    if not state.pile and UNSEEN_CARD not in state.discards:
        return [card for card in state.cards.copies if card in state.discards]
    return [card for card, copies in state.stock().items() if copies > seen.count(card)]


def may_hold(state: CrystalsState, seat: int) -> list[str]:
    hand = state.hands[seat]
    if UNSEEN_CARD not in hand and not (state.piles and state.has_unsure_cards(seat)):
        return [card for card in state.cards.copies if card in hand]
    return [card for card, copies in state.stock().items() if card in hand or copies]


def discard(state: CrystalsState, seat: int, card: str) -> None:
    """Take a played card from the hand, where it may have been an unseen one."""
    hand = state.hands[seat]
    if card == UNSEEN_CARD and len(set(hand)) > 1:
        hand[:] = [UNSEEN_CARD] * len(hand)  # any of them may be the one that left
    if card in hand:
        hand.remove(card)
    elif hand and (card == UNSEEN_CARD or UNSEEN_CARD in hand):
        hand.remove(hand[0] if card == UNSEEN_CARD else UNSEEN_CARD)
    else:
        return
    state.discards.append(card)
    if seat < len(state.held_over) and card in state.held_over[seat]:
        state.held_over[seat].remove(card)


def count_as_played(state: CrystalsState, seat: int, card: str) -> None:
    state.tally.cards.append(card)
    state.credit("Cards played", seat)


def play(state: CrystalsState, card: str) -> None:
    """Play a card outside a fight. `shift_crystal` completes a 7."""
    seat, effect = state.seat, state.effect(card)
    discard(state, seat, card)
    state.spend_turn_on(PLAYING)
    if effect != JACK:
        count_as_played(state, seat, card)
    elif state.is_charted:
        state.tally.taken += ((card, PLAYED),)
    if state.story:
        remark = {JACK: ", which is blank", SPRINT: " to move with two dice"}.get(effect or "", "")
        state.story.say(f"{state.names[seat]} plays {a_card(card)}{remark}.")
    if effect in HEALING:
        mend(state, seat, HEALING[effect])
    elif effect == SPRINT:
        state.sprinting, state.sprint_unseen = True, False
    if state.added:
        state.added.after_card(state, card)


def shifts(state: CrystalsState) -> list[tuple[int, int]]:
    """Return each crystal that a 7 could move, with each tile that it could go to."""
    if not state.crystals:
        return []
    here, steps = state.tile[state.seat], state.grid.steps
    return [
        (crystal, spot)
        for crystal in state.crystals
        if here < 0 or steps[here][crystal] == 1
        for spot in state.grid.ring(crystal, 1)
        if spot not in state.crystals
    ]


def shift_crystal(state: CrystalsState, crystal: int, tile: int) -> None:
    if crystal in state.crystals:
        lift_crystal(state, crystal)
    else:
        state.unplaced -= 1
    if tile >= 0:
        state.crystals.append(tile)
    else:
        state.unplaced += 1
    if state.story:
        state.story.say(f"The crystal on {state.grid.say(crystal)} moves to {state.grid.say(tile)}.")
