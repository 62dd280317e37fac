"""What a player may do. The step offers it to bots, and the offers to a recorder."""

from engine.contract.asking import END_TURN
from engine.contract.state import PLAYED
from engine.games.crystals import spending
from engine.games.crystals.cards import BATTLE, BY_RULE, HEALING, IN_A_FIGHT, JACK, SHIFT, SPRINT, UNSEEN_CARD
from engine.games.crystals.state import CrystalsState

MOVE, STAY, HEAL, BUY = "move", "stay", "heal", "buy"
MOVE_OR_STAY, ATTACK = "move or stay", "attack"
_AT_ANY_TIME = frozenset({*HEALING, JACK})
_NOT_HERE = frozenset({*BATTLE, BY_RULE})


def actions(state: CrystalsState, with_additions: bool = True) -> list[str]:
    """Return what the player may do outside a fight. A card is an action by its name."""
    seat, rules = state.seat, state.rules
    found = [END_TURN] if state.moved or state.stayed else [MOVE, STAY]
    if beads := state.energy[seat]:
        if beads >= rules.card_cost and (state.pile or state.discards):
            found.append(BUY)
        if beads >= rules.heal_cost and state.health[seat] < rules.max_health:
            found.append(HEAL)
    if hand := state.hands[seat]:
        effects = state.cards.effects
        for card in dict.fromkeys(spending.may_hold(state, seat) if UNSEEN_CARD in hand else hand):
            effect = effects.get(card, card)
            if effect in _AT_ANY_TIME or (effect not in _NOT_HERE and _is_playable(state, effect)):
                found.append(card)
    return state.added.actions(state, found) if state.added and with_additions else found


def _is_playable(state: CrystalsState, effect: str) -> bool:
    if effect == SPRINT:
        return not (state.moved or state.stayed or (state.sprinting and not state.sprint_unseen))
    return effect != SHIFT or bool(state.crystals and spending.shifts(state))


def kinds_open(state: CrystalsState) -> list[str]:
    """Return the kinds of action that are open as a turn begins.

    Moving and staying are one kind, and an attack that can't be ruled out is open.
    """
    seat, rules, kinds = state.seat, state.rules, [MOVE_OR_STAY]
    here, beads, effects = state.tile[seat], state.energy[seat], state.cards.effects
    reach, for_a_fight = 6, []
    if beads:
        if beads >= rules.card_cost and (state.pile or state.discards):
            kinds.append(BUY)
        if beads >= rules.heal_cost and state.health[seat] < rules.max_health:
            kinds.append(HEAL)
    for card in set(hand) if (hand := state.hands[seat]) else ():
        if (effect := effects.get(card, card)) in IN_A_FIGHT:
            for_a_fight.append(card)
        elif card == UNSEEN_CARD:
            kinds += [card] * min(hand.count(card), len(state.cards.copies))
        elif effect in HEALING or (effect != JACK and effect != BY_RULE and _is_playable(state, effect)):
            kinds.append(card)
            reach = 12 if effect == SPRINT else reach
    steps = state.grid.steps[here] if here >= 0 else None
    for other, tile in enumerate(state.tile):
        is_near = other != seat and (tile < 0 or steps is None or steps[tile] <= reach)
        if is_near and not state.out[other] and tile not in state.closed:
            kinds += [ATTACK, *for_a_fight]
            break
    return kinds + state.added.kinds_open(state) if state.added else kinds


def battle_cards(state: CrystalsState, seat: int, opponent: int, with_additions: bool = True) -> list[str]:
    """Return the cards that a seat may play in a fight.

    In a re-roll there are none, since the first cards stay in force.
    """
    if state.fought or not (state.hands[seat] or state.piles):
        return []
    effects = state.cards.effects
    cards = [card for card in spending.may_hold(state, seat) if effects.get(card, card) in IN_A_FIGHT]
    return state.added.battle_cards(state, seat, cards, opponent) if state.added and with_additions else cards


def note_choice(state: CrystalsState, taken: str) -> None:
    """Tally a decision outside a fight. A card is tallied as taken when it is played.

    No added rule is run for a tally, since it may stop at a gap. So an added move's offers stay unknown.
    """
    note_offers(state, state.seat, actions(state, with_additions=False))
    if taken not in (END_TURN, PLAYED) and taken not in state.cards.copies:
        state.tally.taken += ((taken, ""),)


def note_reach(state: CrystalsState, reach: int | None) -> None:
    """Tally an attack as on offer, if the move that was rolled can end on an opponent."""
    here = state.tile[state.seat]
    theirs = [tile for seat, tile in enumerate(state.tile) if seat != state.seat and not state.out[seat]]
    if reach is None or here < 0 or any(tile < 0 for tile in theirs):
        state.tally.maybe_offered += ((ATTACK, ""),)
    elif any(0 < state.grid.steps[here][tile] <= reach and tile not in state.closed for tile in theirs):
        state.tally.offered += ((ATTACK, ""),)


def note_offers(state: CrystalsState, seat: int, options: list[str]) -> None:
    tally, cards = state.tally, state.cards.copies
    for option in options:
        if option not in cards:
            if option != END_TURN:
                tally.offered += ((option, ""),)
        elif option in state.hands[seat]:
            tally.offered += ((option, PLAYED),)
        else:
            tally.maybe_offered += ((option, PLAYED),)
