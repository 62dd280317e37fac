"""Offers for the set-up and a turn."""

from dataclasses import replace

from engine.counting import counting_offers, place_question
from engine.game import AnyGame
from engine.games.crystals import legal, movement, spending
from engine.games.crystals.cards import SHIFT, a_card
from engine.games.crystals.grid import VAGUE_CELLS
from engine.games.crystals.legal import BUY, HEAL, MOVE, STAY
from engine.games.crystals.offers.fights import fight_offers, in_words, unseen_attacks
from engine.games.crystals.referee.tiles import could_be
from engine.games.crystals.script import ENERGY, HEALTH
from engine.games.crystals.state import CrystalsState, Retreat
from engine.offers import Offer, Option, Question, choices, die, turn_row
from engine.state import NOBODY
from schema.row import Row


def setup_offers(table: CrystalsState) -> list[Offer]:
    if table.placings >= table.rules.crystals:
        return []
    number = f"crystal {table.placings + 1} of {table.rules.crystals}"
    free = [table.grid.names[tile] for tile in table.grid.dice_odds if tile not in table.crystals]
    dice = tuple(
        die("roll", label, unseen=False) for label in ("Row", "Column, first die", "Column, second die")
    )
    by_tile = Question("to", f"Tap the tile of {number}", "place", tuple(map(Option, free)))
    return [
        Offer("crystal", "Place by tile", Row(action="crystal"), (by_tile,), main=True),
        Offer("crystal-dice", "Place by dice", Row(action="crystal"), dice),
    ]


def telling_offers(game: AnyGame, table: CrystalsState) -> list[Offer]:
    """These are for the numbers, tokens and crystals that the log has lost sight of."""
    names, retreating = table.grid.names, table.retreat.loser if table.retreat else NOBODY

    def place(seat: int) -> list[Question]:
        is_lost = seat not in (NOBODY, retreating) and table.tile[seat] < 0 and seat in table.last_seen
        if not is_lost:
            return []
        return [
            place_question([name for at, name in enumerate(names) if could_be(table, table.tile[seat], at)])
        ]

    found = counting_offers(game, table, more=place)
    if table.unplaced and table.round and not table.over:
        free = tuple(Option(name) for tile, name in enumerate(names) if tile not in table.crystals)
        where = Question("to", "Tap its tile", "place", free, unseen=False)
        found.append(Offer("lost-crystal", "A crystal", Row(action="crystal"), (where,)))
    return found


def turn_offers(table: CrystalsState) -> list[Offer]:
    if table.over:
        return [Offer("win", "Take the crystal and win", turn_row(table, "stay"), key="s")]
    if table.fight:
        return fight_offers(table, table.fight)
    if table.retreat:
        return [_retreat(table, table.retreat)]
    actions = legal.actions(table)
    stay = Offer(STAY, "Stay", turn_row(table, STAY), key="s")
    to_move = [*_moves(table), stay] if MOVE in actions else []
    return to_move + unseen_attacks(table) + _spending(table, actions) + _plays(table, actions)


def _moves(table: CrystalsState) -> list[Offer]:
    if table.sprinting and table.sprint_unseen:
        return [
            _move(table, False),
            replace(_move(table, True), id="sprint", label="Move with two dice", main=False),
        ]
    return [_move(table, table.sprinting)]


def _move(table: CrystalsState, two_dice: bool) -> Offer:
    here = table.tile[table.seat]
    distances = table.grid.steps[here] if here >= 0 else [1] * len(table.grid.tiles)
    tiles = [
        Option(name, steps=steps)
        for tile, (name, steps) in enumerate(zip(table.grid.names, distances, strict=True))
        if steps <= (12 if two_dice else 6) and (tile == here or tile not in table.closed)
    ]
    dice = [die("roll", "First die"), die("roll", "Second die")] if two_dice else [die("roll", "Roll")]
    to = Question("to", "Tap where they go", "place", (*tiles, *_vague(table)))
    return Offer("move", "Move", turn_row(table, "move"), (*dice, to), main=True)


def _vague(table: CrystalsState) -> list[Option]:
    kinds = (table.energy_tiles, table.healing_tiles)
    return [
        Option(cell, table.grid.say(tile).capitalize().replace("healing ", ""))
        for (tile, cell), kind in zip(VAGUE_CELLS.items(), kinds, strict=True)
        if len(kind) > 1
    ]


def _retreat(table: CrystalsState, due: Retreat) -> Offer:
    free = (
        movement.retreat_tiles(table, due.tile)
        if due.tile >= 0
        else [t for t in table.grid.tiles if t not in table.tile and t not in table.closed]
    )
    name = table.names[due.loser]
    to = Question(
        "to",
        f"Tap where {name} retreats",
        "place",
        (*(Option(table.grid.names[tile]) for tile in free), *_vague(table)),
    )
    return Offer(
        "retreat", "Retreat", Row(round=table.round, player=name, action="retreat"), (to,), main=True
    )


def _spending(table: CrystalsState, actions: list[str]) -> list[Offer]:
    found = []
    seat, unsure = table.seat, table.unsure()
    may_pay = (seat, ENERGY) in unsure
    may_be_hurt = (seat, HEALTH) in unsure or table.health[seat] < table.rules.max_health
    may_heal = may_be_hurt and (may_pay or table.energy[seat] >= table.rules.heal_cost)
    if BUY in actions or (may_pay and (table.pile or table.discards)):
        ruled = table.added.rules.cards if table.added else ()
        to_draw = {
            card: in_words(table, card) if card in ruled else card for card in spending.may_be_drawn(table)
        }
        card = Question("card", "Which card", "choice", choices(to_draw))
        found.append(Offer("buy", "Buy", turn_row(table, "buy"), (card,), key="b"))
    if HEAL in actions or may_heal:
        found.append(Offer("heal", "Heal", turn_row(table, "heal"), key="h"))
    return found


def _plays(table: CrystalsState, actions: list[str]) -> list[Offer]:
    hand, found = [card for card in table.cards.copies if card in actions], []
    if simple := [card for card in hand if table.effect(card) != SHIFT]:
        which = Question("card", "Which card", "choice", choices({c: in_words(table, c) for c in simple}))
        moves = table.added.rules.cards if table.added else {}
        asks = max(moves[card].asks if card in moves else 0 for card in simple)
        found.append(
            Offer("play", "Play a card", turn_row(table, "play"), (which,), "p", grows=asks and asks + 1)
        )
    shifts, names = spending.shifts(table), table.grid.names
    for card in hand:
        if table.effect(card) == SHIFT:
            crystals = tuple(Option(names[tile]) for tile in dict(shifts))
            spots = tuple(Option(names[spot], after=names[tile]) for tile, spot in shifts)
            questions = (
                Question("target", "Tap the crystal", "place", crystals, unseen=False),
                Question("to", "Tap its new tile", "place", spots),
            )
            found.append(
                Offer(f"shift-{card}", f"Play {a_card(card)}", turn_row(table, "play", card=card), questions)
            )
    return found
