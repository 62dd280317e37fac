"""A few quick games of rules that are being written."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine.bots.playing import game_seed, play, table_of
from engine.bots.seating import bots_of
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.contract.playout import RANDOM
from engine.lab.statistics.comparison import Scoreboard
from schema.lab import VersionResult
from schema.problems import Refusal
from schema.row import Row

GAMES = 200
MOST_ROWS = 400
SET_UPS = 100


class FirstLook(NamedTuple):
    result: VersionResult | None
    never_taken: list[str]
    sample: list[Row]  # the start of one game: that in which a rule failed, if one did
    mistake: Refusal | None = None


def first_look(game: AnyGame, players: int, has_time: Callable[[], bool]) -> FirstLook:
    board, taken, seed, mistake = Scoreboard(game, players), set[str](), game_seed(1, 0), None
    for index in range(GAMES):
        try:
            outcomes = [play(game, players, game_seed(1, index), taken=taken, is_instant=True)]
        except BrokenRule as broken:
            seed, mistake = game_seed(1, index), broken.refusals[0]
            break
        board.add(outcomes, outcomes)
        if not has_time():
            break
    sample = _Sample()
    with suppress(BrokenRule, _Enough):
        play(game, players, seed, sample, is_instant=True)
    never_taken = [name for name in bots_of(game).move_names() if name not in taken]
    return FirstLook(board.result() if board.games and not mistake else None, never_taken, [*sample], mistake)


def roles_in(game: AnyGame) -> list[str]:
    """Return the roles that players have after the set-up, as far as a few set-ups by bots show them."""
    roles = set[str]()
    for seed in range(SET_UPS if game.bots else 0):
        _, bots = table_of(game, game.rules.max_players, seed, None, [RANDOM])
        if not game.roles(bots.state):
            break
        with suppress(BrokenRule):
            bots.prepare()
            bots.play_out(0)
        roles.update(game.roles(bots.state))
    return sorted(filter(None, roles))


class _Enough(Exception):
    pass


class _Sample(list[Row]):
    def append(self, row: Row) -> None:
        if len(self) >= MOST_ROWS:
            raise _Enough
        super().append(row)
