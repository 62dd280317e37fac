"""What the lab needs of a game: which bots can be seated, and what they may choose among."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, Generic

from engine.contract.core import Core
from engine.contract.playout import RANDOM, Playout
from engine.contract.state import S
from schema.row import Row

Traits = Sequence[tuple[str, float]]  # the name of each, and how much of it an option has


class Senses(ABC, Generic[S]):
    """What a bot that teaches itself notices of a game. None of it may be hidden from the bot's seat."""

    foremost: int  # how many of a situation's numbers, from the first, are the round and the tracks

    @abstractmethod
    def situation(self, state: S, seat: int) -> list[float]:
        """Return the state as numbers, always as many and in the same order."""

    @abstractmethod
    def traits(self, state: S, seat: int, option: Any) -> Traits:
        """Return what an option is like. Options that share a trait share what is learned of it."""

    @abstractmethod
    def lead(self, state: S, seat: int) -> float:
        """Return how far a seat is ahead of the others, or how far the table has come if all play as one."""

    @abstractmethod
    def are_rivals(self, seat: int, options: Sequence[Any]) -> bool:
        """Return whether the options are all other players, whom the seat plays against."""

    @abstractmethod
    def is_stuck(self, state: S) -> bool:
        """Return whether a turn has gone on for so long that the bot should try something else."""


class Bots(Generic[S]):
    """A game's part for the lab. This default seats bots that choose at random."""

    # The ways of filling a table: each is the styles that its seats are drawn from.
    mixes: Mapping[str, tuple[str, ...]] = {"Random": (RANDOM,)}

    # Those that stand in for `mixes` where nobody can wait for `practised` to practise.
    instant_mixes: Mapping[str, tuple[str, ...]] | None = None
    tries_every_pair = True  # of its `cures`, which only a game with few of them can afford
    # Whether a cure for stale rounds must open more options late, as where any card ends a stale spell.
    cure_must_add_options = False
    senses: Senses[S] | None = None  # with these, `practised` can be seated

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
