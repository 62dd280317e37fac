"""What a race calls where a designer has added rules to it. `added.py` has the workings."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from engine.added.additions import Additions, X
from engine.contract.asking import Answer
from engine.contract.offers import Offer


class RaceHooks(Additions[X]):
    @abstractmethod
    def play_card(self, state: X, card: str, answer: Answer) -> None:
        """Play an added card that has just been drawn, asking whatever its rule asks."""

    @abstractmethod
    def follow_card(self, state: X, card: str, cells: Mapping[str, str], opening: str) -> dict[str, str]:
        """Play an added card as a row has it, and return the cells that have a cleaner spelling."""

    @abstractmethod
    def card_offers(self, state: X, left: Sequence[str]) -> tuple[dict[str, str], list[Offer]]:
        """Return each added card with its text, and an offer for each one that asks something."""

    @abstractmethod
    def after_the_unseen(self, state: X, *, was_card: bool) -> None:
        """Make unsure whatever the triggers might have done after a throw or card that nobody saw."""
