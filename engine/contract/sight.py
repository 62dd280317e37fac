"""What a seat can see. The screens and the bots both go by it, so neither shows or uses a secret."""

from collections.abc import Sequence
from random import Random
from typing import Any, Generic, Literal

from engine.contract.asking import Ask
from engine.contract.state import NOBODY, S

SeenBy = Literal["all", "owner", "nobody"]


def can_see(seat: int, seen_by: SeenBy, owner: int | None) -> bool:
    """Return whether a seat may see the cards of a pile. The seat NOBODY is an onlooker."""
    return seen_by == "all" or (seen_by == "owner" and seat == owner and seat != NOBODY)


class Sight(Generic[S]):
    """Hides from a seat the piles that it can't see. This default suits a game with nothing hidden."""

    def view(self, state: S, seat: int) -> S | None:
        """Return a copy in which the cards that the seat can't see are unseen, or None if there are none."""
        return None

    def known(self, state: S, seat: int) -> list[tuple[str, list[str]]]:
        """Return the cards that a seat knows of in the piles that it can't see, by each pile's label."""
        return []

    def show(self, state: S, seat: int, cards: Sequence[Any]) -> None:
        """Let a seat know where the cards of an `Ask.shown` lie in the state that their row began with."""

    def shown(self, before: S, now: S, seat: int) -> list[str]:
        """Return the hidden cards that a rule has shown to a seat between two moments."""
        return []

    def has_learned(self, before: S, now: S, seat: int) -> bool:
        """Tell whether a row in progress may have told a seat of a hidden card, other than by a draw."""
        return False

    def decoys(self, state: S) -> list[Ask]:
        """Return what a turn's next row may ask or leave out, as hidden cards have it, each with one option.

        People are asked these where `step` is silent, or its silence would tell of their cards.
        """
        return []

    def redeal(self, state: S, seat: int, rng: Random) -> None:
        """Deal afresh the cards that the seat can't see, and whatever the log left unseen.

        For NOBODY, only the latter is dealt. Afterwards the state can be played on.
        """
