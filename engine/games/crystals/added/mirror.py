"""The pieces of Crystals as a rule sees them, and the rule's changes as Crystals makes them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.contract.state import NOBODY
from engine.games.crystals import movement
from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.events import Retreat
from engine.games.crystals.grid import FAR, UNKNOWN, with_walls
from engine.games.crystals.holding import fall, lift_crystal, note_change_of_hands
from engine.games.crystals.hooks import CrystalsHooks
from engine.games.crystals.income import change_health
from engine.games.crystals.script import CLOSED, CRYSTAL, ENERGY, HEALTH, HELD, WALL
from engine.games.crystals.state import MOST_PIECES, CrystalsState
from engine.language.parts.values import Card, Pile, UnseenCard, Unsure, guess
from engine.language.run import knowledge
from engine.words import listing

Hooks = CrystalsHooks[CrystalsState]
_POOL = 1  # the one that all unseen cards share


def show(added: Hooks, state: CrystalsState) -> None:
    spaces = added.spaces
    for seat, values in enumerate(state.values):
        values[HEALTH], values[ENERGY], values[HELD] = (
            state.health[seat],
            state.energy[seat],
            state.held[seat],
        )
        tile = tile_of(state, seat)
        state.places[seat] = spaces[tile] if tile >= 0 else Unsure(None)
    for seat, at in state.unsure_tracks.union((seat, HEALTH) for seat in state.damage_unknown):
        state.values[seat][at] = Unsure(state.values[seat][at])
    if added.reads_crystals:
        state.on_spaces[CRYSTAL] = marks = [Unsure(0) if state.unplaced else 0] * len(spaces)
        for tile in state.crystals:
            marks[tile] = 1
    if added.reads_cards:
        show_cards(added, state)


def tile_of(state: CrystalsState, seat: int) -> int:
    """Return a player's tile.

    A loser is where the fight was until the retreat, and a fallen player where they fell.
    """
    if (tile := state.tile[seat]) != UNKNOWN:
        return tile
    if seat in state.fallen:
        return state.fallen[seat].tile
    return state.retreat.tile if state.retreat and state.retreat.loser == seat else UNKNOWN


def show_cards(added: Hooks, state: CrystalsState) -> None:
    cards, open_piles = added.names.cards, [state.discards, *state.hands]
    rest = [*(Counter(state.stock()) - Counter(card for pile in open_piles for card in pile)).elements()]
    unseen = sum(pile.count(UNSEEN_CARD) for pile in open_piles)
    adds_up = len(rest) == state.pile + unseen
    state.pools = {_POOL: [cards[card] for card in rest]} if adds_up and unseen else {}
    hidden = UnseenCard(_POOL if adds_up else knowledge.ANY_POOL)
    deck = rest if adds_up and not unseen else [UNSEEN_CARD] * state.pile
    if (
        not state.story and len(state.deck) == state.pile
    ):  # bots know it, even after a log that conjured cards
        deck = state.deck
    for pile, held in zip(state.piles, [deck, *open_piles], strict=True):
        list.clear(pile)
        knowledge.put(pile, [cards.get(card, hidden) for card in held])


def take_back(added: Hooks, state: CrystalsState) -> None:
    if added.writes_spaces:
        _take_tiles(added, state)
        if added.reads_crystals:
            _take_crystals(state)
    if added.reads_cards:
        _take_cards(state)
    for seat, values in enumerate(state.values):
        for at, store in ((ENERGY, state.energy), (HELD, state.held)):
            if values[at] is not store[seat] or state.unsure_tracks:
                _take_count(state, seat, at, store, added.as_own_track(state, seat, at))
    shown = [tile_of(state, seat) for seat in range(len(state.places))]
    for seat, place in enumerate(state.places):
        if type(place) is Unsure:
            if shown[seat] >= 0:
                _put(state, seat, UNKNOWN)
        elif place is not None and place.at != shown[seat]:
            _put(state, seat, place.at)
    for seat, values in enumerate(state.values):
        if values[HEALTH] is not state.health[seat] or state.unsure_tracks or state.out[seat]:
            _take_health(added, state, seat)
    if state.fight and (state.out[state.seat] or state.out[state.fight.defender]):
        state.fight = None


def _take_count(state: CrystalsState, seat: int, at: int, store: list[int], value: int) -> None:
    before, store[seat] = store[seat], value
    if at == HELD and value != before:
        note_change_of_hands(state)
        if state.story and value > before:
            state.story.marks.append(("claim", seat))


def _take_tiles(added: Hooks, state: CrystalsState) -> None:
    walls = _marked(state.on_spaces[WALL]) if added.has_walls else frozenset()
    closed, grid = _marked(state.on_spaces[CLOSED]) | walls, state.grid
    if state.story:
        for tiles, one, several in (
            (walls - grid.walls, "becomes a wall", "become walls"),
            (closed - state.closed - walls, "closes", "close"),
            (state.closed - closed, "opens", "open"),
        ):
            if tiles:
                state.story.say(f"{_in_words(state, sorted(tiles))} {several if len(tiles) > 1 else one}.")
    state.closed = closed
    if walls != grid.walls:
        state.grid = with_walls(grid.rows, grid.columns, grid.diagonal, walls)


def _marked(values: list[Any]) -> frozenset[int]:
    """Return the marked tiles. One that is unsure counts as open, so that a move there is no finding."""
    return frozenset(tile for tile, value in enumerate(values) if type(value) is not Unsure and value >= 1)


def _in_words(state: CrystalsState, tiles: Sequence[int]) -> str:
    return listing(map(state.grid.say, tiles)) if len(tiles) <= 12 else f"{len(tiles)} tiles"


def _take_crystals(state: CrystalsState) -> None:
    marks = state.on_spaces[CRYSTAL]
    now = _marked(marks)
    gone, new = [tile for tile in state.crystals if tile not in now], sorted(now.difference(state.crystals))
    for tile in gone:
        lift_crystal(state, tile)
        if type(marks[tile]) is Unsure:
            state.unplaced += 1
    state.crystals += new[: max(0, MOST_PIECES - len(state.crystals))]
    gone = [tile for tile in gone if type(marks[tile]) is not Unsure]
    if gone and state.late_round is None and not state.crystals and not state.unplaced:
        state.late_round = state.round + 1
    if state.story:
        for tiles, words in ((gone, "The board loses its crystal on"), (new, "A crystal is put on")):
            if tiles:
                state.story.say(f"{words} {_in_words(state, tiles)}.")


def _take_cards(state: CrystalsState) -> None:
    deck, *others = ([str(c) if type(c) is Card else UNSEEN_CARD for c in list.copy(p)] for p in state.piles)
    for held, now in zip([state.discards, *state.hands], others, strict=True):
        if sorted(held) != sorted(now):
            staying = Counter(held) & Counter(now)
            held[:] = [*staying.elements(), *(Counter(now) - staying).elements()]
    state.pile = len(deck)
    if type(state.piles[0]) is Pile and UNSEEN_CARD not in deck and sorted(deck) != sorted(state.deck):
        state.deck = deck


def _put(state: CrystalsState, seat: int, tile: int) -> None:
    """Put a token on a tile. No fight follows, and the tile pays nothing."""
    if seat in state.fallen:
        state.fallen[seat] = state.fallen[seat]._replace(tile=tile)
        return
    if state.retreat and state.retreat.loser == seat:
        state.retreat = None if tile >= 0 else Retreat(seat, UNKNOWN)
    if state.fight and tile >= 0 and seat in (state.seat, state.fight.defender):
        state.fight = None
    movement.place(state, seat, tile, FAR)


def _take_health(added: Hooks, state: CrystalsState, seat: int) -> None:
    value, before = state.values[seat][HEALTH], state.health[seat]
    if seat in state.damage_unknown and type(value) is Unsure and not state.was_made_unsure:
        health = int(guess(value) // 1)  # still the most that it can be
    else:
        health = added.as_own_track(state, seat, HEALTH)
        state.damage_unknown.discard(seat)
        if type(value) is Unsure:  # a guess puts nobody out, and brings nobody back
            health = before if state.out[seat] else max(1, health)
    if state.out[seat] and seat not in state.fallen:  # by eliminate()
        health = 0
    if not before > health == state.rules.max_health:  # where the table has put it above the most, it stays
        change_health(state, seat, health - before)
    if not health and seat not in state.fallen:
        _fall(state, seat)
    elif health and seat in state.fallen:
        _come_back(added, state, seat)


def _fall(state: CrystalsState, seat: int) -> None:
    """Put a player out, as beaten by the one whose rule it was, or else by the fight's winner."""
    tile, victor = tile_of(state, seat), state.acting
    if state.retreat and state.retreat.loser == seat:
        state.retreat, victor = None, state.beaten_by[seat]
    fall(state, seat, None if victor in (NOBODY, seat) or state.out[victor] else victor, tile)


def _come_back(added: Hooks, state: CrystalsState, seat: int) -> None:
    """Bring a fallen player back, without what the fall cost.

    A fight's loser retreats, and others take the nearest free tile.
    """
    tile, state.out[seat] = state.fallen.pop(seat).tile, False
    state.first_fall = state.first_fall if any(state.out) else None
    if state.story:
        state.story.say(f"{state.names[seat]} is back in the game.")
    if added.has_just_lost(state, seat) and tile == state.tile[state.beaten_by[seat]]:
        movement.place(state, seat, UNKNOWN, state.rules.retreat_distance)
        state.retreat = Retreat(seat, tile)
    elif tile >= 0:
        free = (t for t in state.grid.nearest_first(tile) if t not in state.tile and t not in state.closed)
        state.tile[seat] = next(free, tile)
