"""One row of Crystals, played by asking. It needs no referee, since it offers only what is legal."""

from collections.abc import Sequence

from engine.contract.asking import ACTION, CHANCE, D6, END_TURN, Answer, Ask
from engine.games.crystals import legal, movement, spending
from engine.games.crystals.cards import SHIFT
from engine.games.crystals.events import Fight, Retreat
from engine.games.crystals.fight import engage, judge, settle
from engine.games.crystals.legal import BUY, HEAL, MOVE, STAY
from engine.games.crystals.state import CrystalsState

NO_CARD = ""
FIGHT, RETREAT = "fight", "retreat"

_MOVE_DIE = Ask("roll", CHANCE, D6, MOVE, "die")
_FIGHT_DICE = Ask("roll", CHANCE, D6, FIGHT, "die"), Ask("target_roll", CHANCE, D6, FIGHT, "die")


def step(state: CrystalsState, answer: Answer) -> bool:
    seat = state.seat
    if state.over:
        return False
    if state.fight:
        _fight(state, state.fight, answer)
    elif state.retreat:
        _retreat(state, state.retreat, answer)
    elif (state.moved or state.stayed) and not (state.energy[seat] or state.hands[seat] or state.added):
        return False  # most turns end so, and listing the actions takes longer
    elif state.out[seat] or (
        len(actions := legal.actions(state)) == 1
        or (action := answer(Ask(ACTION, seat, actions))) == END_TURN
    ):
        return False
    else:
        _act(state, action, answer)
    return True


def _act(state: CrystalsState, action: str, answer: Answer) -> None:
    seat = state.seat
    if state.is_charted:
        legal.note_choice(state, action)
    if action == MOVE:
        _move(state, answer)
    elif action == BUY:
        _buy(state, answer)
    elif action in (STAY, HEAL):
        if action == STAY:
            movement.stay(state)
        else:
            spending.heal(state)
        state.write(action, seat)
    elif state.added and (move := state.added.rules.moves.get(action)):
        state.added.make(state, seat, move, answer, move.name if move.card is None else "play")
    else:
        _play(state, action, answer)


def _ask_tile(state: CrystalsState, cell: str, seat: int, tiles: Sequence[int], about: str) -> Ask:
    return Ask(cell, seat, tiles, about, "place", "", None, state.grid.say)


def _move(state: CrystalsState, answer: Answer) -> None:
    seat, first = state.seat, answer(_MOVE_DIE)
    second = answer(_MOVE_DIE) if state.sprinting else 0
    tiles = movement.open_tiles(state, first + second)
    tile = answer(Ask("to", seat, tiles, MOVE, "place", "", None, state.grid.say))
    if state.is_charted:
        legal.note_reach(state, first + second)
    movement.move(state, tile, first + second)
    if state.written is not None:
        state.write(MOVE, seat, roll=f"{first}+{second}" if second else first, to=state.grid.names[tile])


def _buy(state: CrystalsState, answer: Answer) -> None:
    state.deck = state.deck or state.discards.copy()
    card = answer(Ask("card", CHANCE, state.deck, BUY, "draw", seen_by=(state.seat,)))
    if state.on_draw:
        state.on_draw(state.seat, "deck", state.deck, card)
    state.deck.remove(card)
    spending.buy(state, card)
    state.write(BUY, state.seat, card=card)


def _play(state: CrystalsState, card: str, answer: Answer) -> None:
    seat = state.seat
    if state.effect(card) != SHIFT:
        spending.play(state, card)
        state.write("play", seat, card=card)
        return
    shifts, names = spending.shifts(state), state.grid.names
    crystal = answer(_ask_tile(state, "target", seat, list(dict(shifts)), card))
    tile = answer(_ask_tile(state, "to", seat, [end for start, end in shifts if start == crystal], card))
    spending.play(state, card)
    spending.shift_crystal(state, crystal, tile)
    state.write("play", seat, card=card, target=names[crystal], to=names[tile])


def _battle_card(state: CrystalsState, cell: str, seat: int, opponent: int, answer: Answer) -> str | None:
    cards = legal.battle_cards(state, seat, opponent)
    return (answer(Ask(cell, seat, [NO_CARD, *cards], FIGHT, seen_by=(seat,))) or None) if cards else None


def _fight(state: CrystalsState, fight: Fight, answer: Answer) -> None:
    card = target_card = None
    if state.hands[state.seat] or state.hands[fight.defender] or state.piles:
        card = _battle_card(state, "card", state.seat, fight.defender, answer)
        target_card = _battle_card(state, "target_card", fight.defender, state.seat, answer)
    if state.added and (card or target_card):
        state.added.play_battle_cards(state, (card, target_card), answer)
        if state.over or state.due or not state.fight:
            return
        fight = state.fight
        card = fight.card if card in state.added.rules.cards else card
        target_card = fight.defender_card if target_card in state.added.rules.cards else target_card
    fight = engage(state, fight, card, target_card)
    roll, target_roll = answer(_FIGHT_DICE[0]), answer(_FIGHT_DICE[1])
    # An unseen card may be in force, from before the bots took over.
    verdict = judge(state, fight, roll, target_roll) or judge(state, Fight(fight.defender), roll, target_roll)
    assert verdict is not None
    loser, damage, _ = verdict
    if state.written is not None:
        state.write(
            FIGHT,
            state.seat,
            target=state.names[fight.defender],
            card=card,
            target_card=target_card,
            roll=roll,
            target_roll=target_roll,
            **({} if loser is None else {"loser": state.names[loser], "damage": damage}),
        )
    if loser is not None:
        settle(state, fight, loser, max(0, state.health[loser] - (damage or 0)))


def _retreat(state: CrystalsState, due: Retreat, answer: Answer) -> None:
    scene = due.tile if due.tile >= 0 else state.tile[state.beaten_by[due.loser]]
    tile = answer(_ask_tile(state, "to", due.loser, movement.retreat_tiles(state, scene), RETREAT))
    movement.retreat(state, due.loser, tile)
    if state.written is not None:
        state.write(RETREAT, due.loser, to=state.grid.names[tile])
