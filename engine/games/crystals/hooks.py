"""What Crystals calls where a designer has added rules to it. `added/` has the workings."""

from abc import abstractmethod
from collections.abc import Mapping

from engine.added.additions import Additions, X
from engine.contract.asking import Answer
from engine.contract.state import Due
from engine.games.crystals.events import Fight

Pair = tuple[str | None, str | None]  # the attacker's card and the defender's


class CrystalsHooks(Additions[X]):
    changes_losers_health: bool  # whether a trigger may, after a fight
    # Only what the rules can reach is mirrored.
    reads_crystals: bool
    writes_spaces: bool
    has_walls: bool

    # The game's moments.

    @abstractmethod
    def after_walk(self, state: X, *, has_walked: bool) -> None:
        """Queue what follows a move. If the move had ended before, its landing was no landing."""

    @abstractmethod
    def after_card(self, state: X, card: str) -> None:
        """Queue what follows one of the game's own cards, or one that nobody saw."""

    @abstractmethod
    def after_fight(self, state: X, winner: int, loser: int, damage: int, noted: int | None) -> None:
        """Queue what follows a fight whose damage is about to be dealt."""

    @abstractmethod
    def after_fall(self, state: X, seat: int) -> None:
        """Queue what follows a player's going out."""

    @abstractmethod
    def try_again(self, state: X, idle: tuple[Due, ...]) -> None:
        """Run a victor's idle triggers again, since the table says that the loser didn't fall."""

    @abstractmethod
    def has_just_lost(self, state: X, seat: int) -> bool:
        """Return whether the seat lost a fight whose triggers are still running."""

    @abstractmethod
    def holds_back_the_end(self, state: X) -> bool:
        """Return whether a rule has called the end itself, or one is due that may bring a player back."""

    # What may be done.

    @abstractmethod
    def actions(self, state: X, own: list[str]) -> list[str]:
        """Return the game's `own` legal actions, with the added actions and cards that are legal."""

    @abstractmethod
    def kinds_open(self, state: X) -> list[str]:
        """Return the added actions and cards that `late_options` counts."""

    @abstractmethod
    def battle_cards(self, state: X, seat: int, cards: list[str], opponent: int) -> list[str]:
        """Return those of the cards that the seat may play in this fight."""

    @abstractmethod
    def greatest_edge(self, state: X, fight: Fight, winner: int, card: str | None, edge: int) -> int:
        """Return the most that may have been added to the winner's die, the game's own `edge` included."""

    # Playing cards. Those that follow a row return the cells that have a cleaner spelling.

    @abstractmethod
    def play_battle_cards(self, state: X, cards: Pair, answer: Answer) -> None:
        """Play a fight's cards by asking. Each gets a row, if the fight's might not tell all that it did."""

    @abstractmethod
    def follow_card(self, state: X, seat: int, card: str, cells: Mapping[str, str]) -> dict[str, str]:
        """Play an added card as a row has it."""

    @abstractmethod
    def follow_battle_cards(
        self, state: X, cards: Pair, cells: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        """Play the cards of a fight's row or, given its `cells`, a card that has a row of its own."""
