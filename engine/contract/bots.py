"""What the lab needs of a game: which bots can be seated, and what they may choose among."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, Generic

from engine.contract.core import Core
from engine.contract.playout import RANDOM, Playout
from engine.contract.state import S
from schema.row import Row


class Bots(Generic[S]):
    """A game's part for the lab. This default seats bots that choose at random."""

    # The ways of filling a table: each is the styles that its seats are drawn from.
    mixes: Mapping[str, tuple[str, ...]] = {"Random": (RANDOM,)}

    def __init__(self, game: Core[Any, S]) -> None:
        self.game = game

    def seated(self, state: S, styles: Sequence[str], rng: Random, rows: list[Row] | None) -> Playout[S]:
        """Return bots of these styles, ready to play on from the state and to write it down in `rows`."""
        return Playout(self.game, state, styles, rng, rows)

    def styles(self) -> list[str]:
        """Return every quick bot that can be seated."""
        return [*dict.fromkeys([*(style for mix in self.mixes.values() for style in mix), RANDOM])]

    def move_names(self) -> list[str]:
        """Return the actions and cards that a player may choose among."""
        return []

    def kinds_open(self, state: S) -> list[str]:
        """Return the kinds of action that `late_options` counts, as a turn begins."""
        return []

    def position(self, state: S) -> Hashable | None:
        """Return a key that is equal for states which go on alike. It lets a search solve small games."""
        return None

    def cures(self) -> list[tuple[str, Any]]:
        """Return the single changes of a setting that the search for a cure should try."""
        return []
