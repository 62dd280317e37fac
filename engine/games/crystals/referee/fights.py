"""Fight rows: who fought whom, where, and with which cards."""

from engine.contract.cells import Cells
from engine.contract.referee import Deed
from engine.contract.story import Shown
from engine.games.crystals import movement
from engine.games.crystals.cards import BATTLE, BY_BATTLE_RULE, UNSEEN_CARD, a_card
from engine.games.crystals.events import Fight
from engine.games.crystals.fight import engage, judge
from engine.games.crystals.grid import UNKNOWN
from engine.games.crystals.referee.outcomes import Account, decide
from engine.games.crystals.referee.purchases import check_holds
from engine.games.crystals.referee.tiles import (
    check_distance,
    check_open,
    could_be,
    read_tile,
    take_back_slip,
)
from engine.games.crystals.state import CrystalsState
from engine.language.parts.values import Unsure
from schema.limits import MAX_NUMBER

Pair = tuple[str | None, str | None]  # of cards, the attacker's first


def read_fight(state: CrystalsState, cells: Cells) -> Deed:
    cells.require("target", "a target: the player who is attacked")
    target, loser = cells.player("target"), cells.player("loser")
    if target is not None and target == cells.seat:
        cells.refuse(
            "target", f"{state.names[target]} can't fight themselves. Name the player who is attacked."
        )
    elif target is not None and loser not in (None, target, cells.seat) and cells.seat >= 0:
        cells.refuse(
            "loser",
            f"The loser must be {state.names[cells.seat]} or {state.names[target]}, who are fighting.",
        )
    tile = read_tile(state, cells, "to")
    spellings = state.cards.spellings
    cards = cells.word("card", "card", spellings), cells.word("target_card", "card", spellings)
    rolls = cells.die("roll"), cells.die("target_roll")
    health = cells.row.tracks.get("health")
    account = Account(
        loser,
        cells.whole("damage", 0, MAX_NUMBER),
        cells.whole("loser_health", -MAX_NUMBER, MAX_NUMBER),
        None if health is None else int(health),
    )
    rerolling = state.fight is not None and state.seat == cells.seat and state.fight.defender == target
    in_force = (state.fight.card, state.fight.defender_card) if state.fight and rerolling else (None, None)
    preview = Fight(0, in_force[0] or cards[0], in_force[1] or cards[1])
    if (
        cells.text("loser") is None
        and (account.damage or account.loser_health is not None)
        and not cells.refusals
        and judge(state, preview, *rolls) is None
    ):
        cells.refuse("loser", "Neither the dice nor the row say who lost. Fill in the loser.")

    def apply() -> None:
        assert target is not None
        again = state.fought and state.fight is not None and state.fight.defender == target
        fight = state.fight if state.fight and again else _meet(state, target, tile)
        _tell_cards(state, fight, cards, again)
        if state.added:
            state.added.follow_battle_cards(state, cards)
            if state.over or not state.fight:
                return
            fight = state.fight
        fight = engage(state, fight, *cards)
        for seat, roll, card in zip(
            (state.seat, target), rolls, (fight.card, fight.defender_card), strict=True
        ):
            state.told.shown.append(Shown(seat, (roll,) if roll else (), card or ""))
        decide(state, fight, judge(state, fight, *rolls), account)

    return Deed(apply, needs_new_turn=(state.fought and not rerolling) or state.has_settled)


def read_battle_card(state: CrystalsState, cells: Cells) -> Deed:
    cells.require("card", "a card")
    seat, card = cells.seat, cells.word("card", "card", state.cards.spellings)

    def apply() -> None:
        assert state.added and card
        state.added.catch_up(state, whatever_it_asks=True)
        name, fight = state.names[seat], state.fight
        if not fight or seat not in (state.seat, fight.defender):
            state.told.say(f"{name} shows {a_card(card)}.")
            state.told.flag(f"{name} is in no fight. Enter the move that starts it first.")
            return
        cards = (card, None) if seat == state.seat else (None, card)
        _check_cards(state, fight, cards)
        state.told.shown.append(Shown(seat, card=card))
        if state.effect(card) != BY_BATTLE_RULE:
            state.told.say(f"{name} plays {a_card(card)}.")
        cells.clean |= state.added.follow_battle_cards(state, cards, cells.row.cells)

    return Deed(apply)


def _meet(state: CrystalsState, target: int, named: int) -> Fight:
    """Put both tokens on the target's tile. Only this turn's move tells of the attacker's."""
    seat, story, say = state.seat, state.told, state.grid.say
    mine = state.tile[seat] if state.moved else UNKNOWN
    take_back_slip(state, target, named if named >= 0 else mine)
    theirs = state.tile[target]
    if had_fought := state.fought:
        story.flag(f"{state.names[seat]} has fought already, and a turn has one fight.")
        state.fought = False
    if not could_be(state, named, theirs):
        story.flag(f"The fight is on {say(named)}, but {state.names[target]} was on {say(theirs)}.", target)
        theirs = named
    tile = max(named, theirs)
    if could_be(state, mine, tile):
        tile = max(mine, tile)
    else:
        story.flag(f"{state.names[seat]} moved to {say(mine)}, but {state.names[target]} is on {say(tile)}.")
    if mine < 0:  # or the move row has been checked already
        check_open(state, UNKNOWN, tile)
        check_distance(state, state.origin, tile, state.reach)
    _hand_back_landing(state)
    begun = state.fight if state.fight and state.fight.defender == target else None
    if had_moved := state.moved:
        movement.place(state, seat, tile, 0)
    else:
        movement.walk(state, tile)
    movement.place(state, target, tile, 0)
    state.retreat = None
    fight = state.fight = begun if begun and not had_fought else Fight(target)
    if state.added and fight is not begun:
        state.added.after_walk(state, has_walked=not had_moved)
    return fight


def _hand_back_landing(state: CrystalsState) -> None:
    """Take back what a move collected, since one that leads to a fight pays nothing until it is decided."""
    if (landing := state.landing) is None:
        return
    seat = state.seat
    state.energy[seat] = max(0, state.energy[seat] - landing.beads)
    state.health[seat] -= landing.health
    state.tally.healed -= landing.health
    state.paid[seat], state.landing = False, None
    if landing.beads or landing.health:
        state.told.say("The tile pays nothing until the fight is decided.")
    else:
        state.told.flags[landing.step] = None  # the table was right not to pay


def _check_cards(state: CrystalsState, fight: Fight, cards: Pair) -> list[str | None]:
    """Flag cards that can't have been played, and return those that are new in this fight."""
    story, names = state.told, state.names
    fresh = []
    for seat, card, earlier in zip(
        (state.seat, fight.defender), cards, (fight.card, fight.defender_card), strict=True
    ):
        fresh.append(card if earlier is None else None)
        if card is None or card == earlier:
            continue
        if earlier is not None:
            story.flag(f"{names[seat]} plays a second card, but each side may play one.", seat)
            continue
        check_holds(state, seat, card)
        if card != UNSEEN_CARD and state.effect(card) not in BATTLE:
            story.flag(f"{names[seat]} plays {a_card(card)}, which does nothing in a fight.", seat)
    return fresh


def _tell_cards(state: CrystalsState, fight: Fight, cards: Pair, again: bool) -> None:
    story, names = state.told, state.names
    # An added card's rule tells of it.
    fresh = [
        card if state.effect(card) != BY_BATTLE_RULE else None for card in _check_cards(state, fight, cards)
    ]
    tile = state.tile[state.seat]
    attacks = (
        "rolls again"
        if again
        else f"attacks {names[fight.defender]}{f' on {state.grid.say(tile)}' if tile >= 0 else ''}"
    )
    story.say(
        f"{names[state.seat]} {attacks}{f' and plays {a_card(fresh[0])}' if fresh[0] else ''}.",
        "" if again else "fight",
        state.seat,
    )
    if fresh[1]:
        story.say(f"{names[fight.defender]} plays {a_card(fresh[1])}.")


def flag_undecided_fight(state: CrystalsState) -> None:
    if (fight := state.fight) and state.story:
        names = state.names[state.seat], state.names[fight.defender]
        if state.fought and Unsure in map(type, fight.bonuses):  # then the gap has been pointed out
            state.fight = state.retreat = None
            return
        what = (
            "The fight between {} and {} is a tie, and no later row decides it."
            if state.fought
            else "{} lands on {}, which starts a fight, but none is recorded."
        )
        state.story.flag(what.format(*names), state.seat, step=fight.step)
    state.fight = state.retreat = None
