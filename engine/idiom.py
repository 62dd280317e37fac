"""What everyday verbs mean in a game, so that a write-up needn't use its actions' names."""

from collections.abc import Mapping
from typing import NamedTuple


class Idiom(NamedTuple):
    """Blank where a game has no such thing. With none at all, its names and synonyms are read alone."""

    # Actions, with the cells that they must have.
    move: str = ""  # roll, to
    stay: str = ""  # to
    fight: str = ""  # target, roll, target_roll, card, target_card, loser, damage, loser_health, to
    retreat: str = ""  # to
    buy: str = ""  # card
    heal: str = ""
    play: str = ""  # card
    lay_prize: str = ""  # to
    # Tracks.
    life: str = ""
    money: str = ""
    prize: str = ""
    stations: Mapping[str, str] = {}  # a track: the vague place that pays it
    fight_cards: tuple[str, ...] = ()
    bonuses: Mapping[str, str] = {}  # such as "+2": the card that gives it in a fight
    heal_price: int = 0  # in money, as is a card's
    card_price: int = 0
    prize_wait: int = 0  # the rounds from reaching a prize to having it
