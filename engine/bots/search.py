"""The bot `search`, which plays any game by looking ahead."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any

from engine.bots import flat
from engine.bots.decision import Decision
from engine.bots.lookahead import Lookahead
from engine.bots.study import study_of
from engine.bots.tree import Tree
from engine.contract.asking import Ask
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.words import fold, quote
from schema.problems import Refused

SEARCH = "search"
MOST_PLAYOUTS = 100_000
EFFORT_OF_A_DECISION = 30_000


@lru_cache(maxsize=256)
def budget_in(style: str) -> int | None:
    """Return the playouts that a bot's name asks for: 0 for the default, and None if it is no search."""
    if not (match := re.fullmatch(rf"{SEARCH}(?::(.*))?", fold(style))):
        return None
    if match[1] is None:
        return 0
    if not re.fullmatch("[0-9]{1,6}", match[1]) or not 1 <= int(match[1]) <= MOST_PLAYOUTS:
        raise Refused(
            f"{quote(style)} needs 1 to {MOST_PLAYOUTS:,} playouts after its colon, as in {SEARCH}:200."
        )
    return int(match[1])


def has_search(line_up: Iterable[str]) -> bool:
    return any(budget_in(style) is not None for style in line_up)


def default_budget(lookahead: Lookahead) -> int:
    """Return the playouts for a decision. A learned value is steadier than a result, so it needs fewer."""
    study = lookahead.study
    most = 48 if lookahead.value else 200 if study.has_luck or study.is_long else 600
    return lookahead.affords(EFFORT_OF_A_DECISION, 16, most)


class Searcher:
    def __init__(self, game: AnyGame, bots: Playout[Any], playouts: int, rng: Random, haste: int = 1) -> None:
        self.bots, self.rng = bots, rng
        self.study = study_of(game, len(bots.styles))
        self.lookahead = Lookahead(self.study)
        self.playouts = playouts or default_budget(self.lookahead) // haste
        self.tree = None if self.study.has_luck else Tree(self.lookahead, rng)
        self._plan: tuple[Any, ...] = ()

    def answer(self, ask: Ask) -> Any:
        plan, self._plan = self._plan, ()
        if len(ask.options) == 1 and not plan:
            return ask.options[0]
        if plan and self.bots.trail and plan[0] in ask.options:
            return ask.options[ask.options.index(plan[0])]
        assert self.bots.start
        decision, game = Decision(self.bots.start, self.bots.trail, ask, ask.by), self.study.game
        if (guess := decision.guess(game, self.rng)) is None:
            return self.rng.choice(ask.options)
        if self.tree:
            chosen = self.tree.best(guess, self.playouts)
        else:
            options = decision.options(game, guess)
            chosen, *rest = flat.best_of(self.lookahead, decision, options, self.playouts, self.rng)
            self._plan = tuple(rest)
        return (
            ask.options[ask.options.index(chosen)] if chosen in ask.options else self.rng.choice(ask.options)
        )


def seat_searchers(game: AnyGame, bots: Playout[Any], seed: int, haste: int = 1) -> None:
    """Seat each `search` with dice of its own, so that it neither uses up the game's nor foresees them."""
    for seat, style in enumerate(bots.styles):
        if (budget := budget_in(style)) is not None:
            bots.is_watched = True
            bots.guests = {
                **bots.guests,
                seat: Searcher(game, bots, budget, Random(f"{seed} {seat}"), haste).answer,
            }
