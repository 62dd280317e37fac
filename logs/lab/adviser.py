"""The adviser answers "What else?" in a process of its own, so that a table's taps never wait for it."""

import threading
from collections import OrderedDict

from loky import BrokenProcessPool

from engine.lab.advice.options import what_else
from engine.lab.workers import Workers
from engine.replay import Replay
from logs.sessions.summary import fingerprint
from schema.choices import Advice
from schema.problems import Refused
from schema.session import Session

MOST_KEPT = 200
IDLE_SECONDS = 600  # after which the process ends, until it is needed again

Answer = tuple[int, list[Advice]]


class Adviser:
    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._kept: OrderedDict[tuple[str, int, bool], Answer] = OrderedDict()
        self._lock = threading.Lock()

    def ask(self, session: Session, replay: Replay, step: int, *, onward: bool) -> Answer:
        rows = replay.rows
        key = fingerprint(repr(session.rules), rows), step, onward
        if kept := self._kept.get(key):
            return kept
        with self._lock:
            workers = self._workers = self._workers or Workers(1, idle_seconds=IDLE_SECONDS).__enter__()
        try:
            (answer,) = workers.map(what_else, [(session.rules, rows, step, onward)])
        except BrokenProcessPool:
            self._workers = None
            raise Refused("The bots were stopped. Try again.") from None
        with self._lock:
            self._kept[key] = self._kept[key[0], answer[0], False] = answer
            while len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
        return answer


ADVISER = Adviser()
