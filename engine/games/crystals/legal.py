"""What a player may do. The step offers it to bots, and the offers to a recorder."""

from engine.asking import END_TURN
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, SHIFT, SPRINT, UNSEEN_CARD
from engine.games.crystals.state import CrystalsState

MOVE, STAY, HEAL, BUY = "move", "stay", "heal", "buy"
_NOT_HERE = frozenset({*BATTLE, BY_RULE})


def actions(table: CrystalsState) -> list[str]:
    """Outside a fight. A card is an action by its name."""
    seat, rules = table.seat, table.rules
    found = [END_TURN] if table.moved or table.stayed else [MOVE, STAY]
    if beads := table.energy[seat]:
        if beads >= rules.card_cost and (table.pile or table.discards):
            found.append(BUY)
        if beads >= rules.heal_cost and table.health[seat] < rules.max_health:
            found.append(HEAL)
    if hand := table.hands[seat]:
        for card in spending.may_hold(table, seat) if UNSEEN_CARD in hand else hand:
            if card not in BATTLE and card not in found and _is_playable(table, card):
                found.append(card)
    return table.added.actions(table, found) if table.added else found


def _is_playable(table: CrystalsState, card: str) -> bool:
    effect = table.cards.effects.get(card, card)
    if effect == SPRINT:
        return not (table.moved or table.stayed or (table.sprinting and not table.sprint_unseen))
    return bool(spending.shifts(table)) if effect == SHIFT else effect not in _NOT_HERE


def battle_cards(table: CrystalsState, seat: int, opponent: int) -> list[str]:
    """None for a re-roll, where the first cards stay in force."""
    if table.fought or not (table.hands[seat] or table.piles):
        return []
    cards = [card for card in spending.may_hold(table, seat) if table.effect(card) in BATTLE]
    return table.added.battle_cards(table, seat, cards, opponent) if table.added else cards
