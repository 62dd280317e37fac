"""Offers for a fight: by its dice, or by its outcome if nobody saw them."""

from dataclasses import replace
from itertools import product

from engine.contract.offers import FACES, Offer, Option, Question, choices, die, turn_row
from engine.games.crystals import legal
from engine.games.crystals.cards import BY_BATTLE_RULE, KING, OPPONENT_ROLL, OWN_ROLL, UNSEEN_CARD, a_card
from engine.games.crystals.events import Fight
from engine.games.crystals.referee.outcomes import damage_range
from engine.games.crystals.referee.tiles import could_be, within_reach
from engine.games.crystals.script import BATTLE_CARD
from engine.games.crystals.state import CrystalsState
from engine.language.parts.values import Unsure
from schema.row import Row

Cards = dict[str, str]
LIKELY_DAMAGE = 12  # the most that is offered where added rules set no limit


def _battle_options(state: CrystalsState, cards: list[str]) -> tuple[Option, ...]:
    """Return the cards with short labels, so that both hands and both dice fit on a phone."""
    changes = {card: (OWN_ROLL | OPPONENT_ROLL).get(state.effect(card) or "") for card in cards}
    labels = {card: f"{card} ({change:+})" if change else card for card, change in changes.items()}
    return choices(
        labels | {card: in_words(state, card) for card in cards if state.effect(card) == BY_BATTLE_RULE}
    )


def in_words(state: CrystalsState, card: str) -> str:
    return f"{card}: {text}" if (text := state.cards.texts[card]) else card


def unseen_attacks(state: CrystalsState) -> list[Offer]:
    """Return the attacks that no tap on the board can start, since one of the two tiles is unknown."""
    if state.fought or state.stayed:
        return []
    targets = [other for other in state.opponents(state.seat) if _can_meet_unseen(state, other)]
    return [
        offer
        for other in targets
        for offer in fight_offers(state, Fight(other), f"Attack {state.names[other]}")
    ]


def _can_meet_unseen(state: CrystalsState, other: int) -> bool:
    mine, theirs = state.tile[state.seat], state.tile[other]
    if (
        min(mine, theirs) >= 0
        or theirs in state.closed
        or (state.moved and not could_be(state, mine, theirs))
    ):
        return False
    return within_reach(state, state.origin, theirs, state.reach)


def fight_offers(state: CrystalsState, fight: Fight, label: str = "") -> list[Offer]:
    """Return the offers for a fight. With no label it has begun, and its dice are asked for at once."""
    seats = state.seat, fight.defender
    names = [state.names[seat] for seat in seats]
    hands = [legal.battle_cards(state, *pair) for pair in (seats, seats[::-1])]
    asking = _asking_cards(state, fight, hands)
    if asking:
        hands = [[card for card in hand if not _asks(state, card)] for hand in hands]

    def cards(*more: Option) -> list[Question]:
        return [
            Question(
                cell,
                f"{name}'s card",
                "choice",
                _battle_options(state, hand) + more,
                optional=True,
                unseen=False,
            )
            for cell, name, hand in zip(("card", "target_card"), names, hands, strict=True)
            if hand
        ]

    # The holder of the only King can't lose, and is the only one to roll.
    mine, theirs = _lone_kings(state, fight, hands)
    dice = (
        die("roll", f"{names[0]} rolls", unless=theirs),
        die("target_roll", f"{names[1]} rolls", unless=mine),
    )
    losers = Option(names[0], names[0], unless=mine), Option(names[1], names[1], unless=theirs)
    attackers_hand, defenders_hand = hands
    damages = [
        *_damages(state, fight, state.seat, defenders_hand),
        *_damages(state, fight, fight.defender, attackers_hand),
    ]
    outcome = (
        Question("loser", "Who lost", "choice", losers, unseen=False),
        Question("damage", "Health lost", "choice", tuple(damages)),
    )
    # One die may have been seen. Both, or a lone King's, would decide the fight by themselves.
    glimpsed = [
        replace(
            question,
            label=f"{name}'s die",
            optional=True,
            unseen=False,
            unless=(*mine, *theirs, *({other.cell: face} for face in FACES)),
        )
        for name, question, other in zip(names, dice, reversed(dice), strict=True)
    ]
    row, unseen_id = turn_row(state, "fight", target=names[1]), f"unseen-fight-{fight.defender}"
    by_dice = Offer(
        f"fight-{fight.defender}", label or "Fight", row, (*cards(), *dice), instead=unseen_id, main=not label
    )
    by_outcome = Offer(
        unseen_id,
        f"{label or 'Fight'}, dice unseen",
        row,
        (*cards(Option(UNSEEN_CARD, "Unseen card")), *outcome, *glimpsed),
        hidden=True,
    )
    if Unsure in map(type, fight.bonuses):  # then the dice decide nothing
        return [replace(by_outcome, label="Fight", hidden=False, main=True), *asking]
    return [by_dice, by_outcome, *asking]


def _asks(state: CrystalsState, card: str) -> bool:
    return bool(state.added and card in state.added.rules.cards and state.added.rules.cards[card].asks)


def _asking_cards(state: CrystalsState, fight: Fight, hands: list[list[str]]) -> list[Offer]:
    """Return an offer for each added card whose rule asks something.

    It has a row of its own, before the dice.
    """
    found = []
    for seat, hand in zip((state.seat, fight.defender), hands, strict=True):
        for card in hand:
            if state.added and state.fight and _asks(state, card):
                name, move = state.names[seat], state.added.rules.cards[card]
                row = Row(round=state.round, player=name, action=BATTLE_CARD, cells={"card": card})
                first = state.added.question_of(state, seat, move, [])
                offer = Offer(
                    f"battle-{seat}-{card}", f"{name} plays {a_card(card)}", row, hint=move.part.text
                )
                found.append(replace(offer, questions=(first,), grows=move.asks) if first else offer)
    return found


def _damages(state: CrystalsState, fight: Fight, loser: int, winners_hand: list[str]) -> list[Option]:
    """Return the health that the loser may have lost, given the card that beat them."""
    cell = "target_card" if loser == state.seat else "card"
    most_with = {
        card: damage_range(state, fight._replace(card=card, defender_card=card), loser)[1]
        for card in winners_hand
    }
    least, most = damage_range(state, fight, loser)
    return [
        Option(
            str(damage),
            str(damage),
            after=state.names[loser],
            unless=tuple({cell: card} for card, limit in most_with.items() if damage > limit),
        )
        for damage in range(least, min(most, max(least, LIKELY_DAMAGE, state.rules.max_health)) + 1)
    ]


def _lone_kings(
    state: CrystalsState, fight: Fight, hands: list[list[str]]
) -> tuple[tuple[Cards, ...], tuple[Cards, ...]]:
    """Return the choices of cards that leave only the attacker with a King, and only the defender."""
    attackers, defenders = [], []
    for card, target_card in product(["", *hands[0]], ["", *hands[1]]):
        attacker_has_one = state.effect(fight.card or card) == KING
        defender_has_one = state.effect(fight.defender_card or target_card) == KING
        if attacker_has_one and not defender_has_one:
            attackers.append({"card": card, "target_card": target_card})
        elif defender_has_one and not attacker_has_one:
            defenders.append({"card": card, "target_card": target_card})
    return tuple(attackers), tuple(defenders)
