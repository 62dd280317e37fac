"""What a player may do. The step offers it to bots, and the offers to a recorder."""

from engine.asking import END_TURN
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, JACK, SHIFT, SPRINT, UNSEEN_CARD
from engine.games.crystals.state import CrystalsState

MOVE, STAY, HEAL, BUY = "move", "stay", "heal", "buy"
MOVE_OR_STAY, ATTACK = "move or stay", "attack"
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


def kinds_open(table: CrystalsState) -> list[str]:
    """As a turn begins. Moving and staying are one kind, and an attack that can't be ruled out is open."""
    seat, rules, kinds = table.seat, table.rules, [MOVE_OR_STAY]
    here, hand, beads = table.tile[seat], table.hands[seat], table.energy[seat]
    reach = 12 if hand and SPRINT in map(table.effect, hand) else 6
    for other, tile in enumerate(table.tile):
        is_near = tile < 0 or here < 0 or table.grid.steps[here][tile] <= reach
        if is_near and other != seat and not table.out[other] and tile not in table.closed:
            kinds.append(ATTACK)
            break
    if beads >= rules.card_cost and (table.pile or table.discards):
        kinds.append(BUY)
    if beads >= rules.heal_cost and table.health[seat] < rules.max_health:
        kinds.append(HEAL)
    for card in set(hand) if hand else ():
        effect = table.cards.effects.get(card, card)
        if card == UNSEEN_CARD:
            kinds += [card] * min(hand.count(card), len(table.cards.copies))
        elif ATTACK in kinds if effect in BATTLE else effect != JACK and _is_playable(table, card):
            kinds.append(card)
    return kinds + table.added.kinds_open(table) if table.added else kinds


def battle_cards(table: CrystalsState, seat: int, opponent: int) -> list[str]:
    """None for a re-roll, where the first cards stay in force."""
    if table.fought or not (table.hands[seat] or table.piles):
        return []
    cards = [card for card in spending.may_hold(table, seat) if table.effect(card) in BATTLE]
    return table.added.battle_cards(table, seat, cards, opponent) if table.added else cards
