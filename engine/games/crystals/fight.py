"""A fight, from the cards to the spoils."""

from typing import NamedTuple

from engine.games.crystals import legal
from engine.games.crystals.cards import BATTLE, KING, OPPONENT_ROLL, OWN_ROLL, UNSEEN_CARD
from engine.games.crystals.events import Fight, Retreat
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, fall, hand_over
from engine.games.crystals.income import change_health, collect_on_landing
from engine.games.crystals.movement import place
from engine.games.crystals.spending import count_as_played, discard
from engine.games.crystals.state import FIGHTING, CrystalsState
from engine.language.parts.values import Unsure


class Verdict(NamedTuple):
    loser: int | None  # None for a tie
    damage: int | None = None  # None if a King's die was not recorded
    totals: tuple[int, int] | None = None  # the attacker's first; None if a King decided


def engage(state: CrystalsState, fight: Fight, card: str | None, defender_card: str | None) -> Fight:
    """Put cards in force. A tie and its re-rolls are one fight."""
    was_bare = not state.fought or (fight.card is None and fight.defender_card is None)
    if not state.fought:
        if state.is_charted:
            state.tally.taken += ((legal.ATTACK, ""),)
            for seat, opponent in ((state.seat, fight.defender), (fight.defender, state.seat)):
                legal.note_offers(
                    state, seat, legal.battle_cards(state, seat, opponent, with_additions=False)
                )
        state.fought = True
        state.spend_turn_on(FIGHTING)
        state.tally.fights += 1
        state.tally.bare_fights += 1
    fight = state.fight = Fight(
        fight.defender,
        put_in_force(state, state.seat, card, fight.card),
        put_in_force(state, fight.defender, defender_card, fight.defender_card),
        state.step,
        fight.bonuses,
    )
    if was_bare and (fight.card or fight.defender_card):
        state.tally.bare_fights -= 1
    return fight


def put_in_force(state: CrystalsState, seat: int, card: str | None, earlier: str | None) -> str | None:
    if card is None or earlier is not None:
        return earlier
    discard(state, seat, card)
    if card != UNSEEN_CARD and state.effect(card) not in BATTLE:
        return None
    count_as_played(state, seat, card)
    return card


def judge(state: CrystalsState, fight: Fight, roll: int | None, defender_roll: int | None) -> Verdict | None:
    """Return what the dice and cards decide, or None if too little of them was seen."""
    effects, mine, theirs = state.cards.effects, fight.card or "", fight.defender_card or ""
    mine, theirs = effects.get(mine, mine), effects.get(theirs, theirs)
    least = state.rules.minimum_damage
    if UNSEEN_CARD in (mine, theirs):
        return None
    if (mine == KING) != (theirs == KING):
        loser, die = (fight.defender, roll) if mine == KING else (state.seat, defender_roll)
        return Verdict(loser, None if die is None else max(die, least))
    bonus, defender_bonus = fight.bonuses
    if roll is None or defender_roll is None or type(bonus) is Unsure or type(defender_bonus) is Unsure:
        return None
    attack = roll + bonus + OWN_ROLL.get(mine, 0) + OPPONENT_ROLL.get(theirs, 0)
    defence = defender_roll + defender_bonus + OWN_ROLL.get(theirs, 0) + OPPONENT_ROLL.get(mine, 0)
    if attack == defence:
        return Verdict(None, 0, (attack, defence))
    return Verdict(
        fight.defender if attack > defence else state.seat,
        max(abs(attack - defence), least),
        (attack, defence),
    )


def settle(state: CrystalsState, fight: Fight, loser: int, health: int, noted: int | None = None) -> None:
    """End the fight with the loser at this health. `noted` is the table's word for it after added rules."""
    attacker = state.seat
    winner = fight.defender if loser == attacker else attacker
    tile = state.tile[winner]
    state.fight = None
    if state.added:
        state.added.after_fight(state, winner, loser, state.health[loser] - health, noted)
    change_health(state, loser, health - state.health[loser])
    state.sitting[loser].pop(tile, None)
    state.walked_off.pop((loser, tile), None)
    state.beaten_by[loser] = winner
    state.credit("Fights won", winner)
    state.credit("Fights lost", loser)
    if state.rules.steal_on_win and state.held[loser]:
        hand_over(state, loser, winner, 1)
    if health:
        place(state, loser, UNKNOWN, state.rules.retreat_distance)
        state.retreat = Retreat(loser, tile)
    else:
        fall(state, loser, winner, tile)
    if not state.added:  # otherwise this follows the triggers
        close_fight(state, winner)


def close_fight(state: CrystalsState, winner: int) -> None:
    check_win(state)
    if winner == state.seat and not state.over:
        collect_on_landing(state)
