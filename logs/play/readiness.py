"""Gets `practised` and `search` ready in the background, since no table should wait seconds for them."""

import threading
from contextlib import suppress

from engine.bots.playing import table_of
from engine.bots.search import SEARCH
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.contract.playout import PRACTISED
from engine.lab.experiments.practising import practise
from engine.lab.workers import Workers

_LOCK = threading.Lock()
_READY: dict[tuple[str, int, str], threading.Event] = {}  # by the rules, the players and the bot
MOMENT = 0.2  # seconds, which is enough to read what was learned before


def is_ready(game: AnyGame, players: int, bot: str) -> bool:
    """Tell whether a bot can answer at once. If it can't, it begins to get ready."""
    if bot not in (PRACTISED, SEARCH):
        return True
    with _LOCK:
        if (key := (game.rules.fingerprint(), players, bot)) not in _READY:
            _READY[key] = threading.Event()
            threading.Thread(target=_get_ready, args=(game, players, bot, _READY[key]), daemon=True).start()
            _READY[key].wait(MOMENT)
    return _READY[key].is_set()


def _get_ready(game: AnyGame, players: int, bot: str, ready: threading.Event) -> None:
    with suppress(BrokenRule):  # a bot that can't study these rules leaves its seat to the stand-in
        with Workers(1) as workers:
            practise(workers, [game.rules], players, [SEARCH])  # both need only the first learner
        table_of(game, players, 0, None, [bot])
        ready.set()
