"""The bots at a dealer's table."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.bots.practised.seats import seat_bots
from engine.bots.search import SEARCH, seat_searchers
from engine.bots.seating import bots_of
from engine.contract.asking import Ask
from engine.contract.game import AnyGame
from engine.contract.playout import RANDOM
from engine.play.dealer import Dealer, Trail
from schema.play import Given

HASTE = 2  # people wait for it here, so `search` thinks half as long as in the lab


def bot_names(game: AnyGame) -> list[str]:
    return [*bots_of(game).styles(), SEARCH]


def usual_bots(game: AnyGame, players: int, *, is_instant: bool = False) -> list[str]:
    """Return a bot for each seat, from the game's own most varied mix."""
    bots = bots_of(game)
    mixes = (is_instant and bots.instant_mixes) or bots.mixes
    styles = max(mixes.values(), key=lambda mix: len(set(mix)))
    return [styles[(seat - 1) % len(styles)] for seat in range(players)]


class SeatedBots:
    """They remember their plans from one question to the next. A seat with no style has no bot."""

    def __init__(self, dealer: Dealer, styles: Sequence[str]) -> None:
        self.dealer, self.styles = dealer, styles
        rng, seated = Random(f"bots {dealer.seed} {len(dealer.answers)}"), [s or RANDOM for s in styles]
        self._playout = seat_bots(dealer.game, dealer.state, seated, rng)
        seat_searchers(dealer.game, self._playout, rng.getrandbits(64), HASTE)

    def answer(self, seat: int) -> None:
        """Have a bot answer the question that waits for it. If its strategy fails, the dealer has trouble."""
        is_no_choice = len(self.dealer.waiting[seat].ask.options) == 1
        option = 0 if is_no_choice else self.dealer.consult(seat, self._decide)
        if option is not None:
            self.dealer.give(Given(seat, option, by_person=False))

    def _decide(self, ask: Ask, trail: Trail) -> Any:
        self._playout.start, self._playout.trail = self.dealer.start, trail
        return self._playout.answer(ask)
