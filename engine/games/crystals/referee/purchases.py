"""Rows that spend beads and cards."""

from engine.contract.cells import Cells
from engine.contract.referee import Deed
from engine.contract.story import Shown
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, SHIFT, SPRINT, UNSEEN_CARD, a_card
from engine.games.crystals.referee.tiles import read_tile
from engine.games.crystals.script import ENERGY
from engine.games.crystals.state import MOST_PIECES, CrystalsState
from engine.words import count


def read_heal(state: CrystalsState, cells: Cells) -> Deed:
    def apply() -> None:
        _check_spending(state, state.rules.heal_cost, "Healing")
        spending.heal(state)

    return Deed(apply)


def read_buy(state: CrystalsState, cells: Cells) -> Deed:
    card = cells.word("card", "card", state.cards.spellings) or UNSEEN_CARD
    if cells.seat >= 0 and len(state.hands[cells.seat]) >= MOST_PIECES:
        cells.refuse("action", f"A hand holds {MOST_PIECES} cards at most. Remove this row.")

    def apply() -> None:
        _check_spending(state, state.rules.card_cost, "A card")
        if not state.pile and not state.discards and not state.has_unsure_cards():
            state.told.flag("Every card is in somebody's hand, so there is none to buy.")
        elif card != UNSEEN_CARD and card not in spending.may_be_drawn(state):
            state.told.flag("The deck can't have held that card: every copy is in a hand or discarded.")
        spending.buy(state, card)

    return Deed(apply)


def _check_spending(state: CrystalsState, cost: int, what: str) -> None:
    _check_outside_fight(state)
    if (beads := state.energy[state.seat]) < cost and (
        state.seat,
        ENERGY,
    ) not in state.unsure_tracks | state.may_be_more:
        state.told.flag(f"{what} costs {count(cost, 'bead')}, but {state.names[state.seat]} has {beads}.")


def _check_outside_fight(state: CrystalsState) -> None:
    if state.fight:
        state.told.flag("Beads and cards like this can't be used until the fight is decided.")


def check_holds(state: CrystalsState, seat: int, card: str) -> None:
    hand = state.hands[seat]
    if state.has_unsure_cards(seat):
        return
    if not hand or (card != UNSEEN_CARD and card not in spending.may_hold(state, seat)):
        lack = "no such card" if hand else "no card"
        state.told.flag(f"{state.names[seat]} plays {a_card(card)}, but holds {lack}.", seat)


def read_play(state: CrystalsState, cells: Cells) -> Deed:
    card = cells.word("card", "card", state.cards.spellings) or UNSEEN_CARD
    effect = state.effect(card)
    if effect == SHIFT:
        crystal, tile = (
            read_tile(state, cells, "target", or_kind=False),
            read_tile(state, cells, "to", or_kind=False),
        )

    def apply() -> None:
        seat, story = state.seat, state.told
        check_holds(state, seat, card)
        _check_outside_fight(state)
        if effect in BATTLE:
            story.flag(f"{state.names[seat]} plays {a_card(card)} outside a fight, where it does nothing.")
        elif effect == SPRINT and state.moved:
            story.flag(f"{state.names[seat]} plays {a_card(card)} after moving, when it does nothing.")
        story.shown.append(Shown(seat, card=card))
        if state.added and effect == BY_RULE:
            cells.clean |= state.added.follow_card(state, seat, card, cells.row.cells)
            return
        spending.play(state, card)
        if card == UNSEEN_CARD:
            state.unseen_card_step = story.step
            state.may_have_healed(seat)
            if not (state.sprinting or state.moved):
                state.sprinting = state.sprint_unseen = True  # it may have been an 8
        if effect == SHIFT:
            _shift(state, crystal, tile)

    return Deed(apply)


def _shift(state: CrystalsState, crystal: int, tile: int) -> None:
    story, say, legal = state.told, state.grid.say, spending.shifts(state)
    if crystal < 0:
        fitting = {start for start, end in legal if tile in (end, crystal)}
        if len(fitting) != 1:
            story.flag_gap("The log doesn't say which crystal the 7 moved, so none moves here.")
            return
        crystal = fitting.pop()
    if crystal not in state.crystals:
        if not state.unplaced:
            story.flag(f"There is no crystal on {say(crystal)} to move.")
            return
    elif all(start != crystal for start, _ in legal):
        story.flag(f"A 7 moves a crystal that is one step away, and {say(crystal)} is not.")
    elif tile >= 0 and (crystal, tile) not in legal:
        story.flag(f"A 7 moves a crystal one step to a tile without one, which {say(tile)} is not.")
    spending.shift_crystal(state, crystal, tile)
