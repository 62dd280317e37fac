"""The pieces of Crystals as a rule sees them, and the rule's changes as Crystals makes them."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.games.crystals import movement
from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.grid import FAR, UNKNOWN, with_walls
from engine.games.crystals.holding import fall, lift_crystal, note_change_of_hands
from engine.games.crystals.income import change_health
from engine.games.crystals.script import CLOSED, CRYSTAL, ENERGY, HEALTH, HELD, WALL
from engine.games.crystals.state import MOST_PIECES, CrystalsState, Retreat
from engine.language import knowledge
from engine.language.values import Card, Pile, UnseenCard, Unsure, guess
from engine.state import NOBODY
from engine.words import listing

if TYPE_CHECKING:
    from engine.games.crystals.added.agenda import CrystalsAdditions

_POOL = 1  # the one that all unseen cards share


def show(added: "CrystalsAdditions", table: CrystalsState) -> None:
    spaces = added.spaces
    for seat, values in enumerate(table.values):
        values[:3] = table.health[seat], table.energy[seat], table.held[seat]
        tile = tile_of(table, seat)
        table.places[seat] = spaces[tile] if tile >= 0 else Unsure(None)
    for seat, at in table.vague.union((seat, HEALTH) for seat in table.damage_unknown):
        table.values[seat][at] = Unsure(table.values[seat][at])
    if added.reads_crystals:
        table.on_spaces[CRYSTAL] = marks = [Unsure(0) if table.unplaced else 0] * len(spaces)
        for tile in table.crystals:
            marks[tile] = 1
    if added.reads_cards:
        show_cards(added, table)


def tile_of(table: CrystalsState, seat: int) -> int:
    """A loser is where the fight was until the retreat, and a fallen player where they fell."""
    if (tile := table.tile[seat]) != UNKNOWN:
        return tile
    if seat in table.fallen:
        return table.fallen[seat].tile
    return table.retreat.tile if table.retreat and table.retreat.loser == seat else UNKNOWN


def show_cards(added: "CrystalsAdditions", table: CrystalsState) -> None:
    cards, open_piles = added.names.cards, [table.discards, *table.hands]
    rest = [*(Counter(table.stock()) - Counter(card for pile in open_piles for card in pile)).elements()]
    unseen = sum(pile.count(UNSEEN_CARD) for pile in open_piles)
    adds_up = len(rest) == table.pile + unseen
    table.pools = {_POOL: [cards[card] for card in rest]} if adds_up and unseen else {}
    hidden = UnseenCard(_POOL if adds_up else knowledge.ANY_POOL)
    deck = rest if adds_up and not unseen else [UNSEEN_CARD] * table.pile
    if (
        not table.story and len(table.deck) == table.pile
    ):  # bots know it, even after a log that conjured cards
        deck = table.deck
    for pile, held in zip(table.piles, [deck, *open_piles], strict=True):
        list.clear(pile)
        knowledge.put(pile, [cards.get(card, hidden) for card in held])


def take_back(added: "CrystalsAdditions", table: CrystalsState) -> None:
    if added.writes_spaces:
        _take_tiles(added, table)
        if added.reads_crystals:
            _take_crystals(table)
    if added.reads_cards:
        _take_cards(table)
    for seat, values in enumerate(table.values):
        for at, store in ((ENERGY, table.energy), (HELD, table.held)):
            if values[at] is not store[seat] or table.vague:
                _take_count(table, seat, at, store, added.as_own_track(table, seat, at))
    shown = [tile_of(table, seat) for seat in range(len(table.places))]
    for seat, place in enumerate(table.places):
        if type(place) is Unsure:
            if shown[seat] >= 0:
                _put(table, seat, UNKNOWN)
        elif place is not None and place.at != shown[seat]:
            _put(table, seat, place.at)
    for seat, values in enumerate(table.values):
        if values[HEALTH] is not table.health[seat] or table.vague or table.out[seat]:
            _take_health(added, table, seat)
    if table.fight and (table.out[table.seat] or table.out[table.fight.defender]):
        table.fight = None


def _take_count(table: CrystalsState, seat: int, at: int, store: list[int], value: int) -> None:
    before, store[seat] = store[seat], value
    if at == HELD and value != before:
        note_change_of_hands(table)
        if table.story and value > before:
            table.story.marks.append(("claim", seat))


def _take_tiles(added: "CrystalsAdditions", table: CrystalsState) -> None:
    walls = _marked(table.on_spaces[WALL]) if added.has_walls else frozenset()
    closed, grid = _marked(table.on_spaces[CLOSED]) | walls, table.grid
    if table.story:
        for tiles, one, several in (
            (walls - grid.walls, "becomes a wall", "become walls"),
            (closed - table.closed - walls, "closes", "close"),
            (table.closed - closed, "opens", "open"),
        ):
            if tiles:
                table.story.say(f"{_in_words(table, sorted(tiles))} {several if len(tiles) > 1 else one}.")
    table.closed = closed
    if walls != grid.walls:
        table.grid = with_walls(grid.rows, grid.columns, grid.diagonal, walls)


def _marked(values: list[Any]) -> frozenset[int]:
    """A tile that is unsure counts as open, so that a move there is no finding."""
    return frozenset(tile for tile, value in enumerate(values) if type(value) is not Unsure and value >= 1)


def _in_words(table: CrystalsState, tiles: Sequence[int]) -> str:
    return listing(map(table.grid.say, tiles)) if len(tiles) <= 12 else f"{len(tiles)} tiles"


def _take_crystals(table: CrystalsState) -> None:
    marks = table.on_spaces[CRYSTAL]
    now = _marked(marks)
    gone, new = [tile for tile in table.crystals if tile not in now], sorted(now.difference(table.crystals))
    for tile in gone:
        lift_crystal(table, tile)
        table.unplaced += type(marks[tile]) is Unsure
    table.crystals += new[: max(0, MOST_PIECES - len(table.crystals))]
    gone = [tile for tile in gone if type(marks[tile]) is not Unsure]
    if gone and table.late_round is None and not table.crystals and not table.unplaced:
        table.late_round = table.round + 1
    if table.story:
        for tiles, words in ((gone, "The board loses its crystal on"), (new, "A crystal is put on")):
            if tiles:
                table.story.say(f"{words} {_in_words(table, tiles)}.")


def _take_cards(table: CrystalsState) -> None:
    deck, *others = ([str(c) if type(c) is Card else UNSEEN_CARD for c in list.copy(p)] for p in table.piles)
    for held, now in zip([table.discards, *table.hands], others, strict=True):
        if sorted(held) != sorted(now):
            staying = Counter(held) & Counter(now)
            held[:] = [*staying.elements(), *(Counter(now) - staying).elements()]
    table.pile = len(deck)
    if type(table.piles[0]) is Pile and UNSEEN_CARD not in deck and sorted(deck) != sorted(table.deck):
        table.deck = deck


def _put(table: CrystalsState, seat: int, tile: int) -> None:
    """No fight follows, and the tile pays nothing."""
    if seat in table.fallen:
        table.fallen[seat] = table.fallen[seat]._replace(tile=tile)
        return
    if table.retreat and table.retreat.loser == seat:
        table.retreat = None if tile >= 0 else Retreat(seat, UNKNOWN)
    if table.fight and tile >= 0 and seat in (table.seat, table.fight.defender):
        table.fight = None
    movement.place(table, seat, tile, FAR)


def _take_health(added: "CrystalsAdditions", table: CrystalsState, seat: int) -> None:
    value, before = table.values[seat][HEALTH], table.health[seat]
    if seat in table.damage_unknown and type(value) is Unsure and not table.was_blurred:
        health = int(guess(value) // 1)  # still the most that it can be
    else:
        health = added.as_own_track(table, seat, HEALTH)
        table.damage_unknown.discard(seat)
        if type(value) is Unsure:  # a guess puts nobody out, and brings nobody back
            health = before if table.out[seat] else max(1, health)
    if table.out[seat] and seat not in table.fallen:  # by eliminate()
        health = 0
    if not before > health == table.rules.max_health:  # where the table has put it above the most, it stays
        change_health(table, seat, health - before)
    if not health and seat not in table.fallen:
        _fall(table, seat)
    elif health and seat in table.fallen:
        _come_back(added, table, seat)


def _fall(table: CrystalsState, seat: int) -> None:
    """Whoever's rule it was has beaten them, or else whoever has just won the fight."""
    tile, victor = tile_of(table, seat), table.acting
    if table.retreat and table.retreat.loser == seat:
        table.retreat, victor = None, table.beaten_by[seat]
    fall(table, seat, None if victor in (NOBODY, seat) or table.out[victor] else victor, tile)


def _come_back(added: "CrystalsAdditions", table: CrystalsState, seat: int) -> None:
    """What the fall cost stays lost. A fight's loser retreats; others take the nearest free tile."""
    tile, table.out[seat] = table.fallen.pop(seat).tile, False
    table.first_fall = table.first_fall if any(table.out) else None
    if table.story:
        table.story.say(f"{table.names[seat]} is back in the game.")
    if added.has_just_lost(table, seat) and tile == table.tile[table.beaten_by[seat]]:
        movement.place(table, seat, UNKNOWN, table.rules.retreat_distance)
        table.retreat = Retreat(seat, tile)
    elif tile >= 0:
        free = (t for t in table.grid.nearest_first(tile) if t not in table.tile and t not in table.closed)
        table.tile[seat] = next(free, tile)
