"""The board and the table, as the pages draw them."""

from collections import Counter

from engine.contract.picture import Board, Cards, Face, Odds, Paragraph, Picture, Place, Scene
from engine.games.crystals.cards import EFFECTS, FULL_NAMES, UNSEEN_CARD
from engine.games.crystals.rulebook import rulebook
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.sampling import HAND_IS_SEEN_BY
from engine.games.crystals.script import deck_of
from engine.games.crystals.state import CrystalsState


def _board(rules: CrystalsRules) -> Board:
    stations = dict.fromkeys(rules.energy_tiles, ("$", "gold")) | dict.fromkeys(
        rules.healing_tiles, ("+", "green")
    )
    texts = deck_of(rules).texts
    return Board(
        places=tuple(
            Place(name, tile % rules.columns, tile // rules.columns, *stations.get(name, ("", "")))
            for tile, name in enumerate(rules.grid.names)
        ),
        legend=(("item", "Crystal"), ("gold", "Energy"), ("green", "Healing")),
        row_labels=tuple(chr(65 + row) for row in range(rules.rows)),
        column_labels=tuple(str(column + 1) for column in range(rules.columns)),
        faces=tuple(Face(FULL_NAMES.get(card, card), text=texts[card]) for card in EFFECTS),
    )


def _scene(state: CrystalsState) -> Scene:
    names, tokens, badges, remarks = state.grid.names, [], [], []
    for seat, tile in enumerate(state.tile):
        if state.retreat and state.retreat.loser == seat:
            tile = state.retreat.tile  # still there, until the retreat is recorded or passed over
        turns = state.sitting[seat].get(tile, 0)
        tokens.append(names[tile] if tile >= 0 else None)
        badges.append(str(turns) if turns else "")
        parts = [
            f"on {state.grid.say(tile)}" if tile < 0 and not state.out[seat] else "",
            f"sitting {turns}/{state.rules.turns_to_claim}" if turns else "",
        ]
        remarks.append(", ".join(filter(None, parts)))
    crystals, closed = (
        tuple(names[tile] for tile in tiles) for tiles in (state.crystals, sorted(state.closed))
    )
    walls = tuple(names[tile] for tile in sorted(state.grid.walls))
    hands = tuple(
        _hand(state, seat) for seat, hand in enumerate(state.hands) if hand or state.has_unsure_cards(seat)
    )
    return Scene(tuple(tokens), tuple(badges), tuple(remarks), crystals, hands, closed=closed, walls=walls)


def _hand(state: CrystalsState, seat: int) -> Cards:
    cards = Counter(state.hands[seat])
    unseen = cards.pop(UNSEEN_CARD, 0)
    named = tuple((FULL_NAMES.get(card, card), copies) for card, copies in cards.items())
    return Cards("hand", seat, named, unseen, state.has_unsure_cards(seat), HAND_IS_SEEN_BY)


def _odds(rules: CrystalsRules) -> Odds:
    ways = rules.grid.dice_odds
    total = sum(ways.values())
    return Odds(
        "Where the dice put the first crystal",
        {name: ways.get(tile, 0) / total for tile, name in enumerate(rules.grid.names)},
    )


class CrystalsPicture(Picture[CrystalsState]):
    def __init__(self, rules: CrystalsRules) -> None:
        self.rules = rules

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return _board(self.rules)

    def scene(self, state: CrystalsState) -> Scene:
        return _scene(state)

    def odds(self) -> Odds:
        return _odds(self.rules)
