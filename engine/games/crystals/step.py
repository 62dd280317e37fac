"""One row of Crystals, played by asking. It needs no referee, since it offers only what is legal."""

from collections.abc import Sequence

from engine.asking import ACTION, CHANCE, D6, END_TURN, Answer, Ask
from engine.games.crystals import legal, movement, spending
from engine.games.crystals.cards import SHIFT
from engine.games.crystals.fight import engage, judge, settle
from engine.games.crystals.legal import BUY, HEAL, MOVE, STAY
from engine.games.crystals.state import CrystalsState, Fight, Retreat

NO_CARD = ""
FIGHT, RETREAT = "fight", "retreat"

_MOVE_DIE = Ask("roll", CHANCE, D6, MOVE, "die")
_FIGHT_DICE = Ask("roll", CHANCE, D6, FIGHT, "die"), Ask("target_roll", CHANCE, D6, FIGHT, "die")


def step(table: CrystalsState, answer: Answer) -> bool:
    seat = table.seat
    if table.over:
        return False
    if table.fight:
        _fight(table, table.fight, answer)
    elif table.retreat:
        _retreat(table, table.retreat, answer)
    elif (table.moved or table.stayed) and not (table.energy[seat] or table.hands[seat] or table.added):
        return False  # most turns end so, and listing the actions takes longer
    elif table.out[seat] or (
        len(actions := legal.actions(table)) == 1
        or (action := answer(Ask(ACTION, seat, actions))) == END_TURN
    ):
        return False
    elif action == MOVE:
        _move(table, answer)
    elif action == BUY:
        _buy(table, answer)
    elif action in (STAY, HEAL):
        (movement.stay if action == STAY else spending.heal)(table)
        if table.written is not None:
            table.write(action, seat)
    elif table.added and (move := table.added.rules.moves.get(action)):
        table.added.make(table, seat, move, answer, move.name if move.card is None else "play")
    else:
        _play(table, action, answer)
    return True


def _ask_tile(table: CrystalsState, cell: str, seat: int, tiles: Sequence[int], about: str) -> Ask:
    return Ask(cell, seat, tiles, about, "place", "", None, table.grid.say)


def _move(table: CrystalsState, answer: Answer) -> None:
    seat, first = table.seat, answer(_MOVE_DIE)
    second = answer(_MOVE_DIE) if table.sprinting else 0
    tiles = movement.open_tiles(table, first + second)
    tile = answer(Ask("to", seat, tiles, MOVE, "place", "", None, table.grid.say))
    movement.move(table, tile, first + second)
    if table.written is not None:
        table.write(MOVE, seat, roll=f"{first}+{second}" if second else first, to=table.grid.names[tile])


def _buy(table: CrystalsState, answer: Answer) -> None:
    table.deck = table.deck or table.discards.copy()
    card = answer(Ask("card", CHANCE, table.deck, BUY, "draw", seen_by=(table.seat,)))
    table.deck.remove(card)
    spending.buy(table, card)
    table.write(BUY, table.seat, card=card)


def _play(table: CrystalsState, card: str, answer: Answer) -> None:
    seat = table.seat
    if table.effect(card) != SHIFT:
        spending.play(table, card)
        table.write("play", seat, card=card)
        return
    shifts, names = spending.shifts(table), table.grid.names
    crystal = answer(_ask_tile(table, "target", seat, list(dict(shifts)), card))
    tile = answer(_ask_tile(table, "to", seat, [end for start, end in shifts if start == crystal], card))
    spending.play(table, card)
    spending.shift_crystal(table, crystal, tile)
    table.write("play", seat, card=card, target=names[crystal], to=names[tile])


def _battle_card(table: CrystalsState, cell: str, seat: int, opponent: int, answer: Answer) -> str | None:
    cards = legal.battle_cards(table, seat, opponent)
    return (answer(Ask(cell, seat, [NO_CARD, *cards], FIGHT, seen_by=(seat,))) or None) if cards else None


def _fight(table: CrystalsState, fight: Fight, answer: Answer) -> None:
    card = target_card = None
    if table.hands[table.seat] or table.hands[fight.defender] or table.piles:
        card = _battle_card(table, "card", table.seat, fight.defender, answer)
        target_card = _battle_card(table, "target_card", fight.defender, table.seat, answer)
    if table.added and (card or target_card):
        table.added.play_battle_cards(table, (card, target_card), answer)
        if table.over or table.due or not table.fight:
            return
        fight = table.fight
        card = fight.card if card in table.added.rules.cards else card
        target_card = fight.defender_card if target_card in table.added.rules.cards else target_card
    fight = engage(table, fight, card, target_card)
    roll, target_roll = answer(_FIGHT_DICE[0]), answer(_FIGHT_DICE[1])
    # An unseen card may be in force, from before the bots took over.
    verdict = judge(table, fight, roll, target_roll) or judge(table, Fight(fight.defender), roll, target_roll)
    assert verdict is not None
    loser, damage, _ = verdict
    if table.written is not None:
        table.write(
            FIGHT,
            table.seat,
            target=table.names[fight.defender],
            card=card,
            target_card=target_card,
            roll=roll,
            target_roll=target_roll,
            **({} if loser is None else {"loser": table.names[loser], "damage": damage}),
        )
    if loser is not None:
        settle(table, fight, loser, max(0, table.health[loser] - (damage or 0)))


def _retreat(table: CrystalsState, due: Retreat, answer: Answer) -> None:
    scene = due.tile if due.tile >= 0 else table.tile[table.beaten_by[due.loser]]
    tile = answer(_ask_tile(table, "to", due.loser, movement.retreat_tiles(table, scene), RETREAT))
    movement.retreat(table, due.loser, tile)
    table.write(RETREAT, due.loser, to=table.grid.names[tile])
