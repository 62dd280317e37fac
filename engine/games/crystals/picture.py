"""The board and the table, as the pages draw them."""

from collections import Counter

from engine.games.crystals.cards import FULL_NAMES, UNSEEN_CARD
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.state import CrystalsState
from engine.scene import Board, Cards, Odds, Place, Scene


def board(rules: CrystalsRules) -> Board:
    stations = dict.fromkeys(rules.energy_tiles, ("$", "gold")) | dict.fromkeys(
        rules.healing_tiles, ("+", "green")
    )
    return Board(
        places=tuple(
            Place(name, tile % rules.columns, tile // rules.columns, *stations.get(name, ("", "")))
            for tile, name in enumerate(rules.grid.names)
        ),
        legend=(("item", "Crystal"), ("gold", "Energy"), ("green", "Healing")),
        row_labels=tuple(chr(65 + row) for row in range(rules.rows)),
        column_labels=tuple(str(column + 1) for column in range(rules.columns)),
    )


def scene(table: CrystalsState) -> Scene:
    names, tokens, badges, remarks = table.grid.names, [], [], []
    for seat, tile in enumerate(table.tile):
        if table.retreat and table.retreat.loser == seat:
            tile = table.retreat.tile  # still there, until the retreat is recorded or passed over
        turns = table.sitting[seat].get(tile, 0)
        tokens.append(names[tile] if tile >= 0 else None)
        badges.append(str(turns) if turns else "")
        parts = [
            f"on {table.grid.say(tile)}" if tile < 0 and not table.out[seat] else "",
            f"sitting {turns}/{table.rules.turns_to_claim}" if turns else "",
        ]
        remarks.append(", ".join(filter(None, parts)))
    crystals, closed = (
        tuple(names[tile] for tile in tiles) for tiles in (table.crystals, sorted(table.closed))
    )
    walls = tuple(names[tile] for tile in sorted(table.grid.walls))
    hands = tuple(_hand(table, seat) for seat, hand in enumerate(table.hands) if hand or table.is_hazy(seat))
    return Scene(tuple(tokens), tuple(badges), tuple(remarks), crystals, hands, closed=closed, walls=walls)


def _hand(table: CrystalsState, seat: int) -> Cards:
    cards = Counter(table.hands[seat])
    unseen = cards.pop(UNSEEN_CARD, 0)
    named = tuple((FULL_NAMES.get(card, card), copies) for card, copies in cards.items())
    return Cards("hand", seat, named, unseen, table.is_hazy(seat), is_secret=True)


def odds(rules: CrystalsRules) -> Odds:
    ways = rules.grid.dice_odds
    total = sum(ways.values())
    return Odds(
        "Where the dice put the first crystal",
        {name: ways.get(tile, 0) / total for tile, name in enumerate(rules.grid.names)},
    )
