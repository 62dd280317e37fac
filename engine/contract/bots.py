"""Bots: those who answer a rule when no table does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from engine.contract.asking import ACTION, CHANCE, Answer, Ask
from engine.contract.state import NOBODY, State
from engine.contract.turns import next_turn
from schema.row import Row

if TYPE_CHECKING:
    from engine.contract.game import AnyGame

S = TypeVar("S", bound=State)
RANDOM = "random"


class Bots(ABC, Generic[S]):
    """Plays one game with a generator of its own. Subclass `Choosers`, unless the game has no `step`."""

    # The ways of filling a table: each is the styles that its seats are drawn from.
    mixes: ClassVar[Mapping[str, tuple[str, ...]]]
    game: "AnyGame"
    taken: set[str] | None = None  # gathers the actions and cards that are chosen

    def __init__(self, state: S, styles: Sequence[str], rng: Random, rows: list[Row] | None) -> None:
        self.state = state
        self.styles = styles
        self.rng = rng
        self.rows = state.written = rows

    @classmethod
    def seated(
        cls, game: "AnyGame", state: S, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> Self:
        bots = cls(state, styles, rng, rows)
        bots.game = game
        return bots

    @abstractmethod
    def prepare(self) -> None:
        """Finish the set-up, and sample whatever the state leaves unknown."""

    @abstractmethod
    def play_turn(self) -> None:
        """Play what is left of the turn in progress, and write at least one row in a new one."""

    def play_out(self, last_round: int) -> None:
        """Play the rest of the game, or as far as that round."""
        game, state = self.game, self.state
        if state.seat != NOBODY and not state.over and (state.due or not game.turn_is_done(state)):
            self.play_turn()
        while next_turn(game, state, last_round):
            self.play_turn()

    def play_rounds(self, last_round: int, seed: int) -> None:
        """From between two turns. Each turn's dice follow from the seed alone, whatever came before."""
        game, state, reseed, turn = self.game, self.state, self.rng.seed, -1
        while next_turn(game, state, last_round):
            if turn != (turn := 64 * state.round + state.seat):  # an extra turn has dice of its own
                reseed(seed + turn)
            self.play_turn()

    def roll(self) -> int:
        return int(self.rng.random() * 6) + 1

    def write(self, action: str, seat: int | None, **cells: object) -> None:
        """Log a step as a recorder would, if this game is kept step by step."""
        self.state.write(action, seat, **cells)


class Choosers(Bots[S]):
    """Bots that know no rules: they only pick among the options that `Game.step` gives them."""

    # These have defaults and no __init__, since a game of Pig is over in a hundred microseconds.
    is_watched = False  # somebody else answers for a seat, or sees every answer
    guests: Mapping[int, Answer] = {}  # by seat, in place of its style
    watcher: Callable[[Ask, Any], None] | None = None
    withheld: tuple[int, str] | None = None  # a seat takes this option only if it has no other
    shuffled: list[Any] | None = None  # the order of the draws to come, which no policy looks at
    # For a policy that looks ahead: the state as the row in progress began, and its answers so far.
    start: S | None = None
    trail: list[tuple[Ask, Any]]
    trials = 0  # rows that such a policy has played on a copy
    is_hasty = False  # one playout of many, in which it should try less

    @cached_property
    def policies(self) -> list[Answer]:
        policies = [
            self.guests.get(seat) or (self.at_random if style == RANDOM else self.policy(style))
            for seat, style in enumerate(self.styles)
        ]
        return policies if self.taken is None else [partial(self._noting, policy) for policy in policies]

    def withhold(self, seat: int, option: str) -> None:
        self.withheld, policy = (seat, option), self.policies[seat]

        def without_it(ask: Ask) -> Any:
            if self.withheld and ask.kind == "choice" and len(ask.options) > 1 and option in ask.options:
                if len(rest := [other for other in ask.options if other != option]) < 2:
                    return (rest or ask.options)[0]
                ask = replace(ask, options=rest)
            chosen = policy(ask)
            return chosen if chosen in ask.options else self.at_random(ask)

        self.policies[seat] = without_it

    def _noting(self, policy: Answer, ask: Ask) -> Any:
        chosen = policy(ask)
        if self.taken is not None and ask.about == ACTION:
            self.taken.add(chosen)
        return chosen

    @abstractmethod
    def policy(self, style: str) -> Answer:
        """How a style answers. It may use only what the seat that is asked knows."""

    def prepare(self) -> None:
        self.game.redeal(self.state, NOBODY, self.rng)

    def shuffle(self, seed: int) -> None:
        """The draws and dice to come follow from the seed."""
        self.rng.seed(seed + 1)
        self.shuffled = []

    def play_turn(self) -> None:
        if self.is_watched:
            self.play_turn_with_trail()
            return
        step, state, answer = self.game.step, self.state, self.answer
        while step(state, answer):
            pass

    def play_turn_with_trail(self) -> None:
        while True:
            self.start = None
            if self.is_watched or self.needs_trail():
                self.begin_trail()
            if not self.game.step(self.state, self._answer_on_trail):
                return

    def needs_trail(self) -> bool:
        return False

    def begin_trail(self) -> None:
        self.start, self.trail = self.state.copy(), []

    def _answer_on_trail(self, ask: Ask) -> Any:
        chosen = self.answer(ask)
        if self.watcher:
            self.watcher(ask, chosen)
        if self.start is not None:
            self.trail.append((ask, chosen))
        return chosen

    def answer(self, ask: Ask) -> Any:
        if ask.by != CHANCE:
            return self.policies[ask.by](ask)
        if ask.kind == "draw":
            return self.deal(ask.options)
        return ask.options[int(self.rng.random() * len(ask.options))]

    def deal(self, cards: Sequence[Any]) -> Any:
        """For a game with one pile, which is shuffled once and then dealt to its end."""
        if not self.shuffled:
            self.shuffled = self.rng.sample(cards, len(cards))
        return self.shuffled.pop()

    def at_random(self, ask: Ask) -> Any:
        return ask.options[int(self.rng.random() * len(ask.options))]
