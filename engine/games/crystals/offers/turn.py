"""Offers for the set-up and a turn."""

from dataclasses import replace

from engine.contract.core import AnyCore
from engine.contract.counting import counting_offers, place_question
from engine.contract.offers import Offer, Option, Question, choices, die, turn_row
from engine.contract.state import NOBODY
from engine.games.crystals import legal, movement, spending
from engine.games.crystals.cards import SHIFT, a_card
from engine.games.crystals.events import Retreat
from engine.games.crystals.grid import SOME_TILE_CELLS
from engine.games.crystals.legal import BUY, HEAL, MOVE, STAY
from engine.games.crystals.offers.fights import fight_offers, in_words, unseen_attacks
from engine.games.crystals.referee.tiles import could_be
from engine.games.crystals.script import ENERGY, HEALTH
from engine.games.crystals.state import CrystalsState
from schema.row import Row


def setup_offers(state: CrystalsState) -> list[Offer]:
    if state.placings >= state.rules.crystals:
        return []
    number = f"crystal {state.placings + 1} of {state.rules.crystals}"
    free = [state.grid.names[tile] for tile in state.grid.dice_odds if tile not in state.crystals]
    dice = tuple(
        die("roll", label, unseen=False) for label in ("Row", "Column, first die", "Column, second die")
    )
    by_tile = Question("to", f"Tap the tile of {number}", "place", tuple(map(Option, free)))
    return [
        Offer("crystal", "Place by tile", Row(action="crystal"), (by_tile,), main=True),
        Offer("crystal-dice", "Place by dice", Row(action="crystal"), dice),
    ]


def telling_offers(game: AnyCore, state: CrystalsState) -> list[Offer]:
    """Return offers for the numbers, tokens and crystals that the log has lost sight of."""
    names, retreating = state.grid.names, state.retreat.loser if state.retreat else NOBODY

    def place(seat: int) -> list[Question]:
        is_lost = seat not in (NOBODY, retreating) and state.tile[seat] < 0 and seat in state.last_seen
        if not is_lost:
            return []
        return [
            place_question([name for at, name in enumerate(names) if could_be(state, state.tile[seat], at)])
        ]

    found = counting_offers(game, state, state.unsure(), more=place)
    if state.unplaced and state.round and not state.over:
        free = tuple(Option(name) for tile, name in enumerate(names) if tile not in state.crystals)
        where = Question("to", "Tap its tile", "place", free, unseen=False)
        found.append(Offer("lost-crystal", "A crystal", Row(action="crystal"), (where,)))
    return found


def turn_offers(state: CrystalsState) -> list[Offer]:
    if state.over:
        return [Offer("win", "Take the crystal and win", turn_row(state, "stay"), key="s")]
    if state.fight:
        return fight_offers(state, state.fight)
    if state.retreat:
        return [_retreat(state, state.retreat)]
    actions = legal.actions(state)
    stay = Offer(STAY, "Stay", turn_row(state, STAY), key="s")
    to_move = [*_moves(state), stay] if MOVE in actions else []
    return to_move + unseen_attacks(state) + _spending(state, actions) + _plays(state, actions)


def _moves(state: CrystalsState) -> list[Offer]:
    if state.sprinting and state.sprint_unseen:
        return [
            _move(state, False),
            replace(_move(state, True), id="sprint", label="Move with two dice", main=False),
        ]
    return [_move(state, state.sprinting)]


def _move(state: CrystalsState, two_dice: bool) -> Offer:
    here = state.tile[state.seat]
    distances = state.grid.steps[here] if here >= 0 else [1] * len(state.grid.tiles)
    tiles = [
        Option(name, steps=steps)
        for tile, (name, steps) in enumerate(zip(state.grid.names, distances, strict=True))
        if steps <= (12 if two_dice else 6) and (tile == here or tile not in state.closed)
    ]
    dice = [die("roll", "First die"), die("roll", "Second die")] if two_dice else [die("roll", "Roll")]
    to = Question("to", "Tap where they go", "place", (*tiles, *_some_tiles(state)))
    return Offer("move", "Move", turn_row(state, "move"), (*dice, to), main=True)


def _some_tiles(state: CrystalsState) -> list[Option]:
    kinds = (state.energy_tiles, state.healing_tiles)
    return [
        Option(cell, state.grid.say(tile).capitalize().replace("healing ", ""))
        for (tile, cell), kind in zip(SOME_TILE_CELLS.items(), kinds, strict=True)
        if len(kind) > 1
    ]


def _retreat(state: CrystalsState, due: Retreat) -> Offer:
    free = (
        movement.retreat_tiles(state, due.tile)
        if due.tile >= 0
        else [t for t in state.grid.tiles if t not in state.tile and t not in state.closed]
    )
    name = state.names[due.loser]
    to = Question(
        "to",
        f"Tap where {name} retreats",
        "place",
        (*(Option(state.grid.names[tile]) for tile in free), *_some_tiles(state)),
    )
    return Offer(
        "retreat", "Retreat", Row(round=state.round, player=name, action="retreat"), (to,), main=True
    )


def _spending(state: CrystalsState, actions: list[str]) -> list[Offer]:
    found = []
    seat, unsure = state.seat, state.unsure()
    may_pay = (seat, ENERGY) in unsure
    may_be_hurt = (seat, HEALTH) in unsure or state.health[seat] < state.rules.max_health
    may_heal = may_be_hurt and (may_pay or state.energy[seat] >= state.rules.heal_cost)
    if BUY in actions or (may_pay and (state.pile or state.discards)):
        ruled = state.added.rules.cards if state.added else ()
        to_draw = {
            card: in_words(state, card) if card in ruled else card for card in spending.may_be_drawn(state)
        }
        card = Question("card", "Which card", "choice", choices(to_draw))
        found.append(Offer("buy", "Buy", turn_row(state, "buy"), (card,), key="b"))
    if HEAL in actions or may_heal:
        found.append(Offer("heal", "Heal", turn_row(state, "heal"), key="h"))
    return found


def _plays(state: CrystalsState, actions: list[str]) -> list[Offer]:
    hand, found = [card for card in state.cards.copies if card in actions], []
    if simple := [card for card in hand if state.effect(card) != SHIFT]:
        which = Question("card", "Which card", "choice", choices({c: in_words(state, c) for c in simple}))
        moves = state.added.rules.cards if state.added else {}
        asks = max(moves[card].asks if card in moves else 0 for card in simple)
        found.append(
            Offer("play", "Play a card", turn_row(state, "play"), (which,), "p", grows=asks and asks + 1)
        )
    shifts, names = spending.shifts(state), state.grid.names
    for card in hand:
        if state.effect(card) == SHIFT:
            crystals = tuple(Option(names[tile]) for tile in dict(shifts))
            spots = tuple(Option(names[spot], after=names[tile]) for tile, spot in shifts)
            questions = (
                Question("target", "Tap the crystal", "place", crystals, unseen=False),
                Question("to", "Tap its new tile", "place", spots),
            )
            found.append(
                Offer(f"shift-{card}", f"Play {a_card(card)}", turn_row(state, "play", card=card), questions)
            )
    return found
