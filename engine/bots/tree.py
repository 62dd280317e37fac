"""A search tree, for games with neither luck nor secrets. Where it reaches the end, its values are exact."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from typing import Any

from engine.bots.decision import Guess, Option
from engine.bots.lookahead import Lookahead
from engine.bots.seating import ROUND_CAP, bots_of, share_of
from engine.contract import turns
from engine.contract.asking import CHANCE, Ask, Unanswered

EXPLORATION = 0.9
DEEPEST = 200


class Node:
    """A position that lies some answers into a row. What it asks is worked out only if the search returns."""

    __slots__ = ("appeals", "ask", "chances", "children", "distance", "exact", "guess", "untried", "visits")

    def __init__(self, guess: Guess) -> None:
        self.guess, self.visits, self.distance = guess, 0, 0
        self.ask: Ask | None = None
        self.children: list[tuple[Any, Node]] = []
        self.untried: list[Any] = []
        self.appeals = [0.0] * len(guess.state.names)
        self.chances = self.appeals.copy()
        self.exact: list[float] | None = None  # each seat's share, if all play their best

    def chance(self, seat: int) -> float:
        return self.exact[seat] if self.exact else self.chances[seat] / max(1, self.visits)


class Tree:
    def __init__(self, lookahead: Lookahead, rng: Random) -> None:
        self.lookahead, self.game, self.rng = lookahead, lookahead.game, rng
        self.known: dict[Hashable, Node] = {}  # by position, however it was reached
        self.low, self.high = math.inf, -math.inf  # of the appeals seen

    def node_after(self, guess: Guess, option: Option = ()) -> Node:
        return self._opened(Node(Guess(guess.state, [*guess.answers, *option])))

    def best(self, guess: Guess, playouts: int) -> Any:
        """Return the answer to the next question that has several."""
        self.search(root := self.node_after(guess), playouts)
        assert root.ask
        seat = root.ask.by

        def rank(pair: tuple[Any, Node]) -> tuple[float, ...]:
            child = pair[1]
            if child.exact and (root.exact or child.exact[seat] in (0, 1)):
                sooner = (
                    -child.distance if child.exact[seat] == 1 else child.appeals[seat] / max(1, child.visits)
                )
                return 2 * child.exact[seat] - 0.5, sooner
            if child.exact:
                return 0, child.exact[seat]
            return -1 if root.exact else 0, (
                child.appeals[seat] - math.sqrt(child.visits) * self._span() / 2
            ) / child.visits

        return max(root.children, key=rank)[0]

    def _span(self) -> float:
        return max(self.high - self.low, 1e-9)

    def search(self, root: Node, playouts: int) -> None:
        for _ in range(playouts):
            if root.exact:
                return
            self._visit(root)

    def _visit(self, root: Node) -> None:
        path, node = [root], root
        while (
            node.ask and not node.exact and len(path) < DEEPEST and (child := self._descend(node)) not in path
        ):
            path.append(node := child)
        chances: Sequence[float]
        appeals: Sequence[float]
        if node.exact:
            chances = appeals = node.exact
        else:
            chances, appeals = self._play_out(node, root.guess.state.round)
        for step in reversed(path):
            step.visits += 1
            for seat, appeal in enumerate(appeals):
                step.appeals[seat] += appeal
                step.chances[seat] += chances[seat]
            if step.ask and not step.exact:
                self._solve(step, step.ask.by)

    def _descend(self, node: Node) -> Node:
        assert node.ask
        if node.untried:
            option = node.untried.pop()
            node.children.append(
                (option, child := Node(Guess(node.guess.state, [*node.guess.answers, option])))
            )
            return child
        seat, curiosity = node.ask.by, EXPLORATION * self._span() * math.sqrt(math.log(node.visits + 1))
        best, most = 0, -math.inf
        for at, (_, child) in enumerate(node.children):
            if child.exact:
                worth = child.exact[seat] if child.exact[seat] else -1e9
            else:
                worth = (
                    child.appeals[seat] / child.visits + curiosity / math.sqrt(child.visits)
                    if child.visits
                    else 1e9
                )
            if worth > most:
                best, most = at, worth
        option, child = node.children[best]
        if not (child.ask or child.exact):
            node.children[best] = option, (child := self._opened(child))
        return child

    def _solve(self, node: Node, seat: int) -> None:
        solved = [child for _, child in node.children if child.exact]
        if solved:
            best = max(solved, key=lambda child: (child.chance(seat), -child.distance))
            if best.chance(seat) == 1 or (len(solved) == len(node.children) and not node.untried):
                node.exact, node.distance = best.exact, best.distance + 1

    def _play_out(self, node: Node, from_round: int) -> tuple[Sequence[float], Sequence[float]]:
        lookahead, seats = self.lookahead, range(len(node.appeals))
        state = lookahead.play_out(node.guess, 0, (), self.rng.getrandbits(48))
        assert state
        chances, appeals = zip(*(lookahead.judge(state, seat, from_round) for seat in seats), strict=True)
        self.low, self.high = min(self.low, *appeals), max(self.high, *appeals)
        if lookahead.ended_at_once:
            node.exact = [*chances]
        return chances, appeals

    def _opened(self, node: Node) -> Node:
        """Play on to the next real choice, and return the node that stands for that position."""
        game, start, answers = self.game, node.guess.state, node.guess.answers
        for _ in range(DEEPEST):
            state, given = start.copy(), list[Any]()
            try:
                has_played = game.step(state, partial(_retold, answers, given))
            except Unanswered as unanswered:
                if unanswered.ask.by == CHANCE:  # too rare for the study to have met it
                    return node
                return self._at(node, Guess(start, given), unanswered.ask)
            if not (has_played or turns.next_turn(game, state, ROUND_CAP)) or state.over:
                node.exact = [share_of(state, seat) for seat in range(len(state.names))]
                return node
            start, answers = state, []
        return node

    def _at(self, node: Node, guess: Guess, ask: Ask) -> Node:
        position = bots_of(self.game).position(guess.state)
        key = position and (position, repr(guess.answers))
        if key and (known := self.known.setdefault(key, node)) is not node:
            return known
        node.guess, node.ask, node.untried = guess, ask, self.rng.sample(ask.options, len(ask.options))
        return node


def _retold(answers: list[Any], given: list[Any], ask: Ask) -> Any:
    """Answer with the given answers, and then with any that are forced."""
    if len(given) >= len(answers) and len(ask.options) > 1:
        raise Unanswered(ask)
    given.append(answers[len(given)] if len(given) < len(answers) else ask.options[0])
    return given[-1]
