"""A fight, from the cards to the spoils."""

from typing import NamedTuple

from engine.games.crystals.cards import BATTLE, KING, OPPONENT_ROLL, OWN_ROLL, UNSEEN_CARD
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.holding import check_win, fall, hand_over
from engine.games.crystals.income import change_health, collect_on_landing
from engine.games.crystals.movement import place
from engine.games.crystals.spending import count_as_played, discard
from engine.games.crystals.state import FIGHTING, CrystalsState, Fight, Retreat


class Verdict(NamedTuple):
    loser: int | None  # None for a tie
    damage: int | None = None  # None if a King's die was not recorded
    totals: tuple[int, int] | None = None  # the attacker's first; None if a King decided


def engage(table: CrystalsState, fight: Fight, card: str | None, defender_card: str | None) -> Fight:
    """Put cards in force. A tie and its re-rolls are one fight."""
    if not table.fought:
        table.fought = True
        table.spend_turn_on(FIGHTING)
        table.tally.fights += 1
        table.tally.bare_fights += 1
    was_bare = fight.card is None and fight.defender_card is None
    fight = table.fight = Fight(
        fight.defender,
        _in_force(table, table.seat, card, fight.card),
        _in_force(table, fight.defender, defender_card, fight.defender_card),
        table.step,
    )
    if was_bare and (fight.card or fight.defender_card):
        table.tally.bare_fights -= 1
    return fight


def _in_force(table: CrystalsState, seat: int, card: str | None, earlier: str | None) -> str | None:
    if card is None or earlier is not None:
        return earlier
    discard(table, seat, card)
    if card != UNSEEN_CARD and table.effect(card) not in BATTLE:
        return None
    count_as_played(table, seat, card)
    return card


def judge(table: CrystalsState, fight: Fight, roll: int | None, defender_roll: int | None) -> Verdict | None:
    """What the dice and cards decide; None if too little of them is known."""
    mine, theirs = table.effect(fight.card) or "", table.effect(fight.defender_card) or ""
    least = table.rules.minimum_damage
    if UNSEEN_CARD in (mine, theirs):
        return None
    if (mine == KING) != (theirs == KING):
        loser, die = (fight.defender, roll) if mine == KING else (table.seat, defender_roll)
        return Verdict(loser, None if die is None else max(die, least))
    if roll is None or defender_roll is None:
        return None
    attack = roll + OWN_ROLL.get(mine, 0) + OPPONENT_ROLL.get(theirs, 0)
    defence = defender_roll + OWN_ROLL.get(theirs, 0) + OPPONENT_ROLL.get(mine, 0)
    if attack == defence:
        return Verdict(None, 0, (attack, defence))
    return Verdict(
        fight.defender if attack > defence else table.seat,
        max(abs(attack - defence), least),
        (attack, defence),
    )


def settle(table: CrystalsState, fight: Fight, loser: int, health: int) -> None:
    """End the fight with the loser at this health."""
    attacker = table.seat
    winner = fight.defender if loser == attacker else attacker
    tile = table.tile[winner]
    table.fight = None
    change_health(table, loser, health - table.health[loser])
    table.sitting[loser].pop(tile, None)
    table.walked_off.pop((loser, tile), None)
    table.beaten_by[loser] = winner
    table.credit("Fights won", winner)
    table.credit("Fights lost", loser)
    if table.rules.steal_on_win and table.held[loser]:
        hand_over(table, loser, winner, 1)
    if health:
        place(table, loser, UNKNOWN, table.rules.retreat_distance)
        table.retreat = Retreat(loser, tile)
    else:
        fall(table, loser, winner, tile)
    check_win(table)
    if winner == attacker and not table.over:
        collect_on_landing(table)
