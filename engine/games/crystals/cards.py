"""The eleven kinds of card, and a deck that may have more."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.words import fold

UNSEEN_CARD = "?"
KING, JACK, SHIFT, SPRINT = "K", "J", "7", "8"
OWN_ROLL = {"A": 1, "2": 2}
OPPONENT_ROLL = {"3": -1, "4": -2}
HEALING = {"5": 1, "6": 2, "Q": 10**6}
BY_RULE, BY_BATTLE_RULE = "a rule", "a rule in a fight"  # the effects of a designer's cards
BATTLE = (KING, "2", "4", BY_BATTLE_RULE, "A", "3")  # strongest first
IN_A_FIGHT = frozenset(BATTLE)

EFFECTS = {
    "A": "+1 on your roll",
    "2": "+2 on your roll",
    "3": "-1 on their roll",
    "4": "-2 on their roll",
    "5": "heal 1",
    "6": "heal 2",
    "7": "move a crystal",
    "8": "move with two dice",
    "J": "blank",
    "Q": "heal fully",
    "K": "win the fight at once",
}
FULL_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
SPELLINGS = {
    **{fold(card): card for card in EFFECTS},
    **{fold(name): card for card, name in FULL_NAMES.items()},
    "1": "A",
    UNSEEN_CARD: UNSEEN_CARD,
}


class Deck(NamedTuple):
    copies: Mapping[str, int]  # in the pile at the start
    dealt: Mapping[str, int]  # in each hand at the start, besides those
    effects: Mapping[str, str]  # of the cards that don't play as themselves
    texts: Mapping[str, str]
    spellings: Mapping[str, str]


def a_card(card: str) -> str:
    if card == UNSEEN_CARD:
        return "an unseen card"
    return f"{'an' if card[0] in 'AEIOaeio8' else 'a'} {FULL_NAMES.get(card, card)}"
