"""Whose account of a fight's outcome stands: the dice's or the table's."""

from typing import NamedTuple

from engine.games.crystals.cards import KING, OPPONENT_ROLL, OWN_ROLL, UNSEEN_CARD
from engine.games.crystals.events import Fight
from engine.games.crystals.fight import Verdict, settle
from engine.games.crystals.script import HEALTH
from engine.games.crystals.state import CrystalsState
from engine.language.parts.values import Unsure
from engine.words import span


class Account(NamedTuple):
    """What a row says of the outcome."""

    loser: int | None
    damage: int | None
    loser_health: int | None
    attacker_health: int | None


def decide(state: CrystalsState, fight: Fight, verdict: Verdict | None, account: Account) -> None:
    story, names = state.told, state.names
    score = "{} against {}".format(*verdict.totals) if verdict and verdict.totals else ""
    loser = account.loser if account.loser is not None or verdict is None else verdict.loser
    if loser is None and verdict is None and Unsure in map(type, fight.bonuses):
        story.flag_gap("An added rule has left the bonus unsure, so the dice don't tell who lost.")
        return
    if loser is None:
        story.say(f"{score}: a tie." if score else "It is a tie.")
        if account.damage or account.loser_health is not None:
            story.flag(f"{score} is a tie, which costs no health, but the row has damage and no loser.")
        return
    if verdict and verdict.loser != loser:
        by_rules = "is a tie" if verdict.loser is None else f"makes {names[verdict.loser]} the loser"
        story.flag(f"{score or 'The King'} {by_rules}, but the table had {names[loser]} lose.", loser)
    dealt, noted = (verdict.damage or None) if verdict else None, None
    if state.added and state.added.changes_losers_health and (dealt or account.damage):
        # The table may have written down the health after those rules.
        noted = _written_health(state, loser, account)
        account = account._replace(loser_health=None, attacker_health=None)
    health = _health_left(state, fight, loser, dealt, account, score)
    if (
        health == 0
        and (loser, HEALTH) in state.unsure_tracks
        and _written_health(state, loser, account) is None
    ):
        health = int(noted != 0)  # a guess puts nobody out
    before, opening = state.health[loser], f"{score}: " if score else ""
    if health is None:
        story.flag_gap(
            f"Nobody recorded how much {names[loser]} lost, so their health stays at {before} until it "
            "is observed.",
            loser,
        )
        story.say(f"{opening}{names[loser]} loses.")
        state.damage_unknown.add(loser)
    else:
        left = state.in_words(loser, HEALTH, health) if noted is None else health
        story.say(f"{opening}{names[loser]} loses {max(0, before - health)} and is at {left}.")
    settle(state, fight, loser, before if health is None else health, None if noted == health else noted)


def _written_health(state: CrystalsState, loser: int, account: Account) -> int | None:
    if account.loser_health is None and loser == state.seat:
        return account.attacker_health
    return account.loser_health


def _health_left(
    state: CrystalsState, fight: Fight, loser: int, dealt: int | None, account: Account, score: str
) -> int | None:
    """Return the loser's health by the most direct of the table's accounts: health, damage, then dice."""
    before, name = state.health[loser], state.names[loser]
    written = _written_health(state, loser, account)
    accounts = [
        (source, max(0, health))
        for source, health in (
            (score or "The King's die", None if dealt is None else before - dealt),
            (f"Losing {account.damage}", None if account.damage is None else before - account.damage),
            ("", written),
        )
        if health is not None
    ]
    if not accounts:
        return None
    standing = accounts[-1][1]
    if written is not None:
        state.may_be_more -= {(loser, HEALTH)}
    if (loser in state.damage_unknown or (loser, HEALTH) in state.unsure_tracks) and written is not None:
        state.damage_unknown.discard(loser)
        state.unsure_tracks -= {(loser, HEALTH)}
        return standing
    least, most = damage_range(state, fight, loser)
    for source, health in accounts:
        if health != standing:
            state.told.flag(
                f"{source} takes {name} from {before} to {health}, but the table had {standing}.", loser
            )
    if dealt is None and not max(0, before - most) <= standing <= max(0, before - least):
        state.told.flag(
            f"This fight can cost {span(least, most)} health, but the table had {name} go from {before} "
            f"to {standing}.",
            loser,
        )
    return standing


def damage_range(state: CrystalsState, fight: Fight, loser: int) -> tuple[int, int]:
    winner, card = (fight.defender, fight.defender_card) if loser == state.seat else (state.seat, fight.card)
    effect = state.effect(card) or ""
    if effect == UNSEEN_CARD or (card is None and state.hands[winner]):
        bonus = 2  # a card may have gone unrecorded
    else:
        bonus = 1 if effect == KING else OWN_ROLL.get(effect, 0) - OPPONENT_ROLL.get(effect, 0)
    least = state.rules.minimum_damage
    if state.added and effect != KING:
        bonus = state.added.greatest_edge(state, fight, winner, card, bonus)
    return max(1, least), max(5 + bonus, least)
