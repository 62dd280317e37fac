"""Rows that spend beads and cards."""

from engine.cells import Cells
from engine.game import Deed
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, SHIFT, SPRINT, UNSEEN_CARD, a_card
from engine.games.crystals.referee.tiles import read_tile
from engine.games.crystals.script import ENERGY
from engine.games.crystals.state import MOST_PIECES, CrystalsState
from engine.story import Shown
from engine.words import count


def read_heal(table: CrystalsState, cells: Cells) -> Deed:
    def apply() -> None:
        _check_spending(table, table.rules.heal_cost, "Healing")
        spending.heal(table)

    return Deed(apply)


def read_buy(table: CrystalsState, cells: Cells) -> Deed:
    card = cells.word("card", "card", table.cards.spellings) or UNSEEN_CARD
    if cells.seat >= 0 and len(table.hands[cells.seat]) >= MOST_PIECES:
        cells.refuse("action", f"A hand holds {MOST_PIECES} cards at most. Remove this row.")

    def apply() -> None:
        _check_spending(table, table.rules.card_cost, "A card")
        if not table.pile and not table.discards and not table.is_hazy():
            table.told.flag("Every card is in somebody's hand, so there is none to buy.")
        elif card != UNSEEN_CARD and card not in spending.may_be_drawn(table):
            table.told.flag("The deck can't have held that card: every copy is in a hand or discarded.")
        spending.buy(table, card)

    return Deed(apply)


def _check_spending(table: CrystalsState, cost: int, what: str) -> None:
    _check_outside_fight(table)
    if (beads := table.energy[table.seat]) < cost and (
        table.seat,
        ENERGY,
    ) not in table.vague | table.may_be_more:
        table.told.flag(f"{what} costs {count(cost, 'bead')}, but {table.names[table.seat]} has {beads}.")


def _check_outside_fight(table: CrystalsState) -> None:
    if table.fight:
        table.told.flag("Beads and cards like this can't be used until the fight is decided.")


def check_holds(table: CrystalsState, seat: int, card: str) -> None:
    hand = table.hands[seat]
    if table.is_hazy(seat):
        return
    if not hand or (card != UNSEEN_CARD and card not in spending.may_hold(table, seat)):
        lack = "no such card" if hand else "no card"
        table.told.flag(f"{table.names[seat]} plays {a_card(card)}, but holds {lack}.", seat)


def read_play(table: CrystalsState, cells: Cells) -> Deed:
    card = cells.word("card", "card", table.cards.spellings) or UNSEEN_CARD
    effect = table.effect(card)
    if effect == SHIFT:
        crystal, tile = (
            read_tile(table, cells, "target", vague=False),
            read_tile(table, cells, "to", vague=False),
        )

    def apply() -> None:
        seat, story = table.seat, table.told
        check_holds(table, seat, card)
        _check_outside_fight(table)
        if effect in BATTLE:
            story.flag(f"{table.names[seat]} plays {a_card(card)} outside a fight, where it does nothing.")
        elif effect == SPRINT and table.moved:
            story.flag(f"{table.names[seat]} plays {a_card(card)} after moving, when it does nothing.")
        story.shown.append(Shown(seat, card=card))
        if table.added and effect == BY_RULE:
            cells.clean |= table.added.follow_card(table, seat, card, cells.row.cells)
            return
        spending.play(table, card)
        if card == UNSEEN_CARD:
            table.unseen_card_step = story.step
            table.may_have_healed(seat)
            if not (table.sprinting or table.moved):
                table.sprinting = table.sprint_unseen = True  # it may have been an 8
        if effect == SHIFT:
            _shift(table, crystal, tile)

    return Deed(apply)


def _shift(table: CrystalsState, crystal: int, tile: int) -> None:
    story, say, legal = table.told, table.grid.say, spending.shifts(table)
    if crystal < 0:
        fitting = {start for start, end in legal if tile in (end, crystal)}
        if len(fitting) != 1:
            story.flag_gap("The log doesn't say which crystal the 7 moved, so none moves here.")
            return
        crystal = fitting.pop()
    if crystal not in table.crystals:
        if not table.unplaced:
            story.flag(f"There is no crystal on {say(crystal)} to move.")
            return
    elif all(start != crystal for start, _ in legal):
        story.flag(f"A 7 moves a crystal that is one step away, and {say(crystal)} is not.")
    elif tile >= 0 and (crystal, tile) not in legal:
        story.flag(f"A 7 moves a crystal one step to a tile without one, which {say(tile)} is not.")
    spending.shift_crystal(table, crystal, tile)
