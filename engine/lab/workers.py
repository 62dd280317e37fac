"""Spreads tasks over processes. Results come back in order, so no sum depends on their number."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from typing import Any, Self, TypeVar

import loky
import psutil

T = TypeVar("T")
MOST_WORKERS = 60  # Windows can wait on no more


class Cancelled(Exception):
    """The user stopped the run."""


class Workers:
    """With a count of 0 the work is done in this process."""

    def __init__(self, count: int | None = None) -> None:
        self.count = min(int(loky.cpu_count()), MOST_WORKERS) if count is None else count
        self.done = 0  # games played
        self.expected = 0
        self.cancelled = False
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        if self.count:
            # Unlike the standard pool, loky neither forks a server that has threads nor runs its
            # main script again, which under Streamlit is whichever page ran last.
            self._pool = loky.ProcessPoolExecutor(
                self.count, initializer=_start_worker, initargs=(os.getpid(),)
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown()

    def map(self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        # Only a few tasks are in flight, so that memory does not grow with the run.
        pending: deque[Future[T]] = deque()
        for task in tasks:
            if self.cancelled:
                raise Cancelled
            if self._pool is None:
                yield function(*task)
                continue
            pending.append(self._pool.submit(function, *task))
            if len(pending) > 4 * self.count:
                yield pending.popleft().result()
        while pending:
            if self.cancelled:
                raise Cancelled
            yield pending.popleft().result()


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    with suppress(psutil.AccessDenied):  # a recording table goes first
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # only Windows has classes
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A server that is killed must leave no workers behind."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)
