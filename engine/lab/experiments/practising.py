"""Has `practised` learn the versions of a run before the run begins, with every core at work."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.bots.practised import LEARNERS, PRACTISED
from engine.bots.practised.seats import learned, shelf_name
from engine.bots.practised.shelf import SHELF
from engine.bots.search import has_search
from engine.bots.seating import bots_of
from engine.contract.game import AnyGame
from engine.lab.workers import Workers
from engine.rulesets import game_for, thawed_game
from schema.ruleset import Ruleset


def learners_needed(game: AnyGame, line_up: Sequence[str] | None) -> int:
    """Return how many learners a run seats. A line-up of None stands for a run that tries every bot."""
    bots = bots_of(game)
    if not bots.senses:
        return 0
    if line_up is None or PRACTISED in (line_up or [style for mix in bots.mixes.values() for style in mix]):
        return LEARNERS
    return 1 if has_search(line_up) else 0  # the first one may play out for a search


def practise(
    workers: Workers, versions: Iterable[Ruleset], players: int, line_up: Sequence[str] | None = None
) -> None:
    """Have each learner that a run will seat practise, unless what it learned is on the shelf."""
    tasks = {
        name: (game.rules.model_dump(mode="json"), players, learner)
        for game in map(game_for, versions)
        for learner in range(learners_needed(game, line_up))
        if not SHELF.has(name := shelf_name(game, players, learner))
    }
    try:
        workers.is_practising = bool(tasks)
        for _ in workers.map(_practise, tasks.values()):
            pass
    finally:
        workers.is_practising = False


def _practise(frozen: dict[str, Any], players: int, learner: int) -> None:
    learned(thawed_game(frozen), players, learner)
