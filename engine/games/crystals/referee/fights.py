"""Fight rows: who fought whom, where, and with which cards."""

from engine.cells import Cells
from engine.game import Deed
from engine.games.crystals import movement
from engine.games.crystals.cards import BATTLE, BY_BATTLE_RULE, UNSEEN_CARD, a_card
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
from engine.games.crystals.state import CrystalsState, Fight
from engine.language.values import Unsure
from engine.story import Shown
from schema.limits import MAX_NUMBER

Pair = tuple[str | None, str | None]  # of cards, the attacker's first


def read_fight(table: CrystalsState, cells: Cells) -> Deed:
    cells.require("target", "a target: the player who is attacked")
    target, loser = cells.player("target"), cells.player("loser")
    if target is not None and target == cells.seat:
        cells.refuse(
            "target", f"{table.names[target]} can't fight themselves. Name the player who is attacked."
        )
    elif target is not None and loser not in (None, target, cells.seat) and cells.seat >= 0:
        cells.refuse(
            "loser",
            f"The loser must be {table.names[cells.seat]} or {table.names[target]}, who are fighting.",
        )
    tile = read_tile(table, cells, "to")
    spellings = table.cards.spellings
    cards = cells.word("card", "card", spellings), cells.word("target_card", "card", spellings)
    rolls = cells.die("roll"), cells.die("target_roll")
    health = cells.row.tracks.get("health")
    account = Account(
        loser,
        cells.whole("damage", 0, MAX_NUMBER),
        cells.whole("loser_health", -MAX_NUMBER, MAX_NUMBER),
        None if health is None else int(health),
    )
    rerolling = table.fight is not None and table.seat == cells.seat and table.fight.defender == target
    in_force = (table.fight.card, table.fight.defender_card) if table.fight and rerolling else (None, None)
    preview = Fight(0, in_force[0] or cards[0], in_force[1] or cards[1])
    if (
        cells.text("loser") is None
        and (account.damage or account.loser_health is not None)
        and not cells.refusals
        and judge(table, preview, *rolls) is None
    ):
        cells.refuse("loser", "Neither the dice nor the row say who lost. Fill in the loser.")

    def apply() -> None:
        assert target is not None
        again = table.fought and table.fight is not None and table.fight.defender == target
        fight = table.fight if table.fight and again else _meet(table, target, tile)
        _tell_cards(table, fight, cards, again)
        if table.added:
            table.added.follow_battle_cards(table, cards)
            if table.over or not table.fight:
                return
            fight = table.fight
        fight = engage(table, fight, *cards)
        for seat, roll, card in zip(
            (table.seat, target), rolls, (fight.card, fight.defender_card), strict=True
        ):
            table.told.shown.append(Shown(seat, (roll,) if roll else (), card or ""))
        decide(table, fight, judge(table, fight, *rolls), account)

    return Deed(apply, needs_new_turn=(table.fought and not rerolling) or table.has_settled)


def read_battle_card(table: CrystalsState, cells: Cells) -> Deed:
    cells.require("card", "a card")
    seat, card = cells.seat, cells.word("card", "card", table.cards.spellings)

    def apply() -> None:
        assert table.added and card
        table.added.catch_up(table, whatever_it_asks=True)
        name, fight = table.names[seat], table.fight
        if not fight or seat not in (table.seat, fight.defender):
            table.told.say(f"{name} shows {a_card(card)}.")
            table.told.flag(f"{name} is in no fight. Enter the move that starts it first.")
            return
        cards = (card, None) if seat == table.seat else (None, card)
        _check_cards(table, fight, cards)
        table.told.shown.append(Shown(seat, card=card))
        if table.effect(card) != BY_BATTLE_RULE:
            table.told.say(f"{name} plays {a_card(card)}.")
        cells.clean |= table.added.follow_battle_cards(table, cards, cells.row.cells)

    return Deed(apply)


def _meet(table: CrystalsState, target: int, named: int) -> Fight:
    """Put both tokens on the target's tile. Only this turn's move tells of the attacker's."""
    seat, story, say = table.seat, table.told, table.grid.say
    mine = table.tile[seat] if table.moved else UNKNOWN
    take_back_slip(table, target, named if named >= 0 else mine)
    theirs = table.tile[target]
    if had_fought := table.fought:
        story.flag(f"{table.names[seat]} has fought already, and a turn has one fight.")
        table.fought = False
    if not could_be(table, named, theirs):
        story.flag(f"The fight is on {say(named)}, but {table.names[target]} was on {say(theirs)}.", target)
        theirs = named
    tile = max(named, theirs)
    if could_be(table, mine, tile):
        tile = max(mine, tile)
    else:
        story.flag(f"{table.names[seat]} moved to {say(mine)}, but {table.names[target]} is on {say(tile)}.")
    if mine < 0:  # or the move row has been checked already
        check_open(table, UNKNOWN, tile)
        check_distance(table, table.origin, tile, table.reach)
    _hand_back_landing(table)
    begun = table.fight if table.fight and table.fight.defender == target else None
    if had_moved := table.moved:
        movement.place(table, seat, tile, 0)
    else:
        movement.walk(table, tile)
    movement.place(table, target, tile, 0)
    table.retreat = None
    fight = table.fight = begun if begun and not had_fought else Fight(target)
    if table.added and fight is not begun:
        table.added.after_walk(table, has_walked=not had_moved)
    return fight


def _hand_back_landing(table: CrystalsState) -> None:
    """A move that leads to a fight pays nothing until the fight is decided."""
    if (landing := table.landing) is None:
        return
    seat = table.seat
    table.energy[seat] = max(0, table.energy[seat] - landing.beads)
    table.health[seat] -= landing.health
    table.tally.healed -= landing.health
    table.paid[seat], table.landing = False, None
    if landing.beads or landing.health:
        table.told.say("The tile pays nothing until the fight is decided.")
    else:
        table.told.flags[landing.step] = None  # the table was right not to pay


def _check_cards(table: CrystalsState, fight: Fight, cards: Pair) -> list[str | None]:
    """Gives those that are new in this fight."""
    story, names = table.told, table.names
    fresh = []
    for seat, card, earlier in zip(
        (table.seat, fight.defender), cards, (fight.card, fight.defender_card), strict=True
    ):
        fresh.append(card if earlier is None else None)
        if card is None or card == earlier:
            continue
        if earlier is not None:
            story.flag(f"{names[seat]} plays a second card, but each side may play one.", seat)
            continue
        check_holds(table, seat, card)
        if card != UNSEEN_CARD and table.effect(card) not in BATTLE:
            story.flag(f"{names[seat]} plays {a_card(card)}, which does nothing in a fight.", seat)
    return fresh


def _tell_cards(table: CrystalsState, fight: Fight, cards: Pair, again: bool) -> None:
    story, names = table.told, table.names
    # An added card's rule tells of it.
    fresh = [
        card if table.effect(card) != BY_BATTLE_RULE else None for card in _check_cards(table, fight, cards)
    ]
    tile = table.tile[table.seat]
    attacks = (
        "rolls again"
        if again
        else f"attacks {names[fight.defender]}{f' on {table.grid.say(tile)}' if tile >= 0 else ''}"
    )
    story.say(
        f"{names[table.seat]} {attacks}{f' and plays {a_card(fresh[0])}' if fresh[0] else ''}.",
        "" if again else "fight",
        table.seat,
    )
    if fresh[1]:
        story.say(f"{names[fight.defender]} plays {a_card(fresh[1])}.")


def flag_undecided_fight(table: CrystalsState) -> None:
    if (fight := table.fight) and table.story:
        names = table.names[table.seat], table.names[fight.defender]
        if table.fought and Unsure in map(type, fight.bonuses):  # then the gap has been pointed out
            table.fight = table.retreat = None
            return
        what = (
            "The fight between {} and {} is a tie, and no later row decides it."
            if table.fought
            else "{} lands on {}, which starts a fight, but none is recorded."
        )
        table.story.flag(what.format(*names), table.seat, step=fight.step)
    table.fight = table.retreat = None
