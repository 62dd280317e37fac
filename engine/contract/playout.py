"""One game that bots are playing. They know no rules: they only pick among what `step` offers."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import Any, Generic

from engine.contract.asking import ACTION, CHANCE, Answer, Ask
from engine.contract.core import Core
from engine.contract.state import NOBODY, S
from engine.contract.turns import next_turn
from schema.row import Row

RANDOM, PRACTISED = "random", "practised"


class Playout(Generic[S]):
    """Bots at one table, with a generator of their own. Subclasses add a game's styles of play."""

    def __init__(
        self, game: Core[Any, S], state: S, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> None:
        self.game, self.state, self.styles, self.rng = game, state, styles, rng
        self.rows = state.written = rows
        self.taken: set[str] | None = None  # gathers the actions and cards that are chosen
        self.is_watched = False  # somebody else answers for a seat, or sees every answer
        self.guests: Mapping[int, Answer] = {}  # by seat, in place of its style
        self.learner: int | None = None  # which one `practised` is, if it has a seat
        self.watcher: Callable[[Ask, Any], None] | None = None
        self.shuffled: list[Any] | None = None  # the order of the draws to come, which no policy looks at
        # For a policy that looks ahead: the state as the row in progress began, and its answers so far.
        self.start: S | None = None
        self.trail: list[tuple[Ask, Any]] = []
        self.trials = 0  # rows that such a policy has played on a copy
        self.is_hasty = False  # this is one playout of many, in which such a policy should try less

    # Choosing.

    def policy(self, style: str) -> Answer:
        """Return how a style answers. It may use only what the seat that is asked can see."""
        return self.at_random

    @cached_property
    def policies(self) -> list[Answer]:
        policies = [
            self.guests.get(seat) or (self.at_random if style == RANDOM else self.policy(style))
            for seat, style in enumerate(self.styles)
        ]
        return policies if self.taken is None else [partial(self._noting, policy) for policy in policies]

    def _noting(self, policy: Answer, ask: Ask) -> Any:
        chosen = policy(ask)
        if self.taken is not None and ask.about == ACTION:
            self.taken.add(chosen)
        return chosen

    def answer(self, ask: Ask) -> Any:
        if ask.by != CHANCE:
            return self.policies[ask.by](ask)
        if ask.kind == "draw":
            return self.deal(ask.options)
        return ask.options[int(self.rng.random() * len(ask.options))]

    def deal(self, cards: Sequence[Any]) -> Any:
        """Draw the next card of the game's one pile, which is shuffled once and then dealt to its end."""
        if not self.shuffled:
            self.shuffled = self.rng.sample(cards, len(cards))
        return self.shuffled.pop()

    def at_random(self, ask: Ask) -> Any:
        return ask.options[int(self.rng.random() * len(ask.options))]

    # Playing.

    def prepare(self) -> None:
        """Finish the set-up, and deal whatever the state leaves unseen."""
        self.game.sight.redeal(self.state, NOBODY, self.rng)

    def shuffle(self, seed: int) -> None:
        """Make the draws and dice to come follow from the seed."""
        self.rng.seed(seed + 1)
        self.shuffled = []

    def play_out(self, last_round: int) -> None:
        """Play the rest of the game, or as far as that round."""
        game, state = self.game, self.state
        if state.seat != NOBODY and not state.over and (state.due or not game.turn_is_done(state)):
            self.play_turn()
        while next_turn(game, state, last_round):
            self.play_turn()

    def play_rounds(self, last_round: int, seed: int) -> None:
        """Play on from between two turns. Each turn's dice follow from the seed, whatever came before."""
        game, state, reseed, turn = self.game, self.state, self.rng.seed, -1
        while next_turn(game, state, last_round):
            previous, turn = turn, 64 * state.round + state.seat
            if turn != previous:  # an extra turn goes on with the same generator, and so has dice of its own
                reseed(seed + turn)
            self.play_turn()

    def play_turn(self) -> None:
        """Play what is left of the turn in progress."""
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
