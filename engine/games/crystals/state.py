"""Everything on a table of Crystals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from engine.added.state import AddedState
from engine.contract.figures import NOT_RECORDED
from engine.contract.state import Tally
from engine.games.crystals.cards import Deck
from engine.games.crystals.events import Fall, Fight, Landing, Retreat, Slip
from engine.games.crystals.grid import UNKNOWN, Grid
from engine.games.crystals.hooks import CrystalsHooks
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.script import HEALTH
from engine.language.parts.values import UnsurePile

# A faulty log can conjure crystals and cards. This keeps every step cheap all the same.
MOST_PIECES = 200
TABLE_PILES = 2  # the deck and the discards, which come before the hands in an added rule's piles
_CONTAINERS = (
    *("tile", "health", "energy", "held", "paid", "crystals", "deck", "discards"),
    *("last_seen", "walked_off", "slipped", "fallen", "claimed_on", "beaten_by", "damage_unknown"),
)

ACTIVITIES = (NOT_RECORDED, "Stay", "Move", "Heal", "Buy", "Play a card", "Fight", "Take a crystal")
STAYING, MOVING, MENDING, BUYING, PLAYING, FIGHTING, CLAIMING = range(1, 8)


@dataclass(slots=True)
class CrystalsTally(Tally):
    fights: int = 0
    bare_fights: int = 0
    moves: int = 0  # only those whose tiles are known
    flights: int = 0
    healed: int = 0
    lost: int = 0

    @property
    def armed_fights(self) -> int:
        return self.fights - self.bare_fights


@dataclass(slots=True, kw_only=True)
class CrystalsState(AddedState):
    tally: CrystalsTally = field(default_factory=CrystalsTally)
    rules: CrystalsRules
    added: "CrystalsHooks[CrystalsState] | None" = None
    cards: Deck
    grid: Grid
    closed: frozenset[int] = frozenset()  # walls among them
    energy_tiles: frozenset[int]  # these two include "some tile" of their kind
    healing_tiles: frozenset[int]

    tile: list[int] = field(default_factory=list)
    health: list[int] = field(default_factory=list)
    energy: list[int] = field(default_factory=list)
    held: list[int] = field(default_factory=list)
    hands: list[list[str]] = field(default_factory=list)
    sitting: list[dict[int, int]] = field(default_factory=list)  # tile: turns counted
    paid: list[bool] = field(default_factory=list)  # a station has paid in their latest turn

    crystals: list[int] = field(default_factory=list)
    unplaced: int = 0  # on the board, at tiles that nobody recorded
    placings: int = 0  # crystal rows so far, with or without a tile
    pile: int = 0
    deck: list[str] = field(default_factory=list)  # the pile's cards, once `redeal` has dealt them
    discards: list[str] = field(default_factory=list)
    # Held since before the discards were last shuffled, so everybody knows that they are not in the pile.
    held_over: list[list[str]] = field(default_factory=list)

    # The turn in progress.
    moved: bool = False
    stayed: bool = False
    fought: bool = False
    sprinting: bool = False
    sprint_unseen: bool = False  # only a card that nobody saw allows two dice
    origin: int = UNKNOWN
    reach: int | None = None  # what the move's dice showed
    landing: Landing | None = None
    fight: Fight | None = None
    retreat: Retreat | None = None

    # What only a partial or faulty log needs, by seat.
    last_seen: dict[int, tuple[int, int]] = field(default_factory=dict)  # (tile, most steps since)
    walked_off: dict[tuple[int, int], int] = field(default_factory=dict)  # (seat, tile): count lost
    slipped: dict[int, Slip] = field(default_factory=dict)
    fallen: dict[int, Fall] = field(default_factory=dict)
    claimed_on: dict[int, int] = field(default_factory=dict)
    beaten_by: dict[int, int] = field(default_factory=dict)  # in their latest turn or defence
    damage_unknown: set[int] = field(default_factory=set)
    may_be_more: frozenset[tuple[int, int]] = (
        frozenset()
    )  # (seat, track) that something unseen may have raised
    unseen_card_step: int = -1
    falls_in_turn: int = 0

    def copy(self) -> Self:
        twin = AddedState.copy(self)
        for name in _CONTAINERS:
            setattr(twin, name, getattr(self, name).copy())
        twin.hands, twin.held_over = [*map(list.copy, self.hands)], [*map(list.copy, self.held_over)]
        twin.sitting = [*map(dict.copy, self.sitting)]
        return twin

    def effect(self, card: str | None) -> str | None:
        """Return the card that this one plays as."""
        return card and self.cards.effects.get(card, card)

    def stock(self) -> Mapping[str, int]:
        """Return every card of the game."""
        copies, dealt = self.cards.copies, self.cards.dealt
        if not dealt:
            return copies
        return {card: number + dealt.get(card, 0) * len(self.hands) for card, number in copies.items()}

    def has_unsure_cards(self, seat: int | None = None) -> bool:
        """Return whether a rule that stopped may have changed a seat's hand, or with no seat the table's
        cards.
        """
        piles = self.piles[:TABLE_PILES] if seat is None else self.piles[TABLE_PILES:][seat : seat + 1]
        return UnsurePile in map(type, piles)

    def unsure(self) -> tuple[tuple[int, int], ...]:
        """Return the (seat, track) of each number that is only a guess."""
        guesses = self.may_be_more.union((seat, HEALTH) for seat in self.damage_unknown)
        return tuple(sorted(guess for guess in guesses if not self.out[guess[0]]))

    def in_words(self, seat: int, track: int, value: int) -> str:
        """Return a number for a sentence, with "perhaps" if it is unsure."""
        return f"perhaps {value}" if (seat, track) in self.unsure() else str(value)

    def may_have_healed(self, seat: int) -> None:
        if self.health[seat] < self.rules.max_health:
            self.may_be_more |= {(seat, HEALTH)}

    def standing_on(self, tile: int, other_than: int) -> int | None:
        if tile >= 0 and tile in self.tile:
            for seat, theirs in enumerate(self.tile):
                if theirs == tile and seat != other_than:
                    return seat
        return None

    def opponents(self, seat: int) -> list[int]:
        return [other for other, out in enumerate(self.out) if not out and other != seat]

    @property
    def has_settled(self) -> bool:
        """Whether a stay has closed the turn. One that records a crystal taken may be followed by a move."""
        return self.stayed and self.seat not in self.claimed_on

    @property
    def most_steps(self) -> int:
        return 12 if self.sprinting else 6

    @property
    def step(self) -> int:
        return self.story.step if self.story else 0
