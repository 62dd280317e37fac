"""What a player may do. The step offers it to bots, and the offers to a recorder."""

from engine.asking import END_TURN
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, HEALING, IN_A_FIGHT, JACK, SHIFT, SPRINT, UNSEEN_CARD
from engine.games.crystals.state import CrystalsState

MOVE, STAY, HEAL, BUY = "move", "stay", "heal", "buy"
MOVE_OR_STAY, ATTACK = "move or stay", "attack"
_AT_ANY_TIME = frozenset({*HEALING, JACK})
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
        effects = table.cards.effects
        for card in spending.may_hold(table, seat) if UNSEEN_CARD in hand else hand:
            effect = effects.get(card, card)
            if effect in _AT_ANY_TIME or (effect not in _NOT_HERE and _is_playable(table, effect)):
                found += [card] if card not in found else []
    return table.added.actions(table, found) if table.added else found


def _is_playable(table: CrystalsState, effect: str) -> bool:
    if effect == SPRINT:
        return not (table.moved or table.stayed or (table.sprinting and not table.sprint_unseen))
    return effect != SHIFT or bool(table.crystals and spending.shifts(table))


def kinds_open(table: CrystalsState) -> list[str]:
    """As a turn begins. Moving and staying are one kind, and an attack that can't be ruled out is open."""
    seat, rules, kinds = table.seat, table.rules, [MOVE_OR_STAY]
    here, beads, effects = table.tile[seat], table.energy[seat], table.cards.effects
    reach, for_a_fight = 6, []
    if beads:
        if beads >= rules.card_cost and (table.pile or table.discards):
            kinds.append(BUY)
        if beads >= rules.heal_cost and table.health[seat] < rules.max_health:
            kinds.append(HEAL)
    for card in set(hand) if (hand := table.hands[seat]) else ():
        if (effect := effects.get(card, card)) in IN_A_FIGHT:
            for_a_fight.append(card)
        elif card == UNSEEN_CARD:
            kinds += [card] * min(hand.count(card), len(table.cards.copies))
        elif effect in HEALING or (effect != JACK and effect != BY_RULE and _is_playable(table, effect)):
            kinds.append(card)
            reach = 12 if effect == SPRINT else reach
    steps = table.grid.steps[here] if here >= 0 else None
    for other, tile in enumerate(table.tile):
        is_near = other != seat and (tile < 0 or steps is None or steps[tile] <= reach)
        if is_near and not table.out[other] and tile not in table.closed:
            kinds += [ATTACK, *for_a_fight]
            break
    return kinds + table.added.kinds_open(table) if table.added else kinds


def battle_cards(table: CrystalsState, seat: int, opponent: int) -> list[str]:
    """None for a re-roll, where the first cards stay in force."""
    if table.fought or not (table.hands[seat] or table.piles):
        return []
    effects = table.cards.effects
    cards = [card for card in spending.may_hold(table, seat) if effects.get(card, card) in IN_A_FIGHT]
    return table.added.battle_cards(table, seat, cards, opponent) if table.added else cards
