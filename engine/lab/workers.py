"""Worker processes for tasks. Results come back in order, so no sum depends on the number of workers."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, Self, TypeVar

import loky
import psutil

from engine.bots.practised.shelf import SHELF, Shelf

T = TypeVar("T")
MOST_WORKERS = 60  # Windows can wait on no more
PATIENCE = 0.2  # seconds between looks at whether the run was cancelled


class Cancelled(Exception):
    """The user stopped the run."""


class OutOfTime(Exception):
    """A task was given up, since the run had to end."""


class Workers:
    """A pool of worker processes. With a count of 0, the work is done in this process."""

    def __init__(self, count: int | None = None, idle_seconds: float | None = None) -> None:
        self._idle_seconds = idle_seconds
        self.count = min(int(loky.cpu_count()), MOST_WORKERS) if count is None else count
        self.done, self.unit = 0, "games"
        self.expected = 0
        self.cancelled = self.is_practising = False
        self._has_given_up = False
        self._pool: loky.ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        if self.count:
            # Unlike the standard pool, loky neither forks a server that has threads nor runs its
            # main script again, which under Streamlit is whichever page ran last.
            self._pool = loky.ProcessPoolExecutor(
                self.count,
                timeout=self._idle_seconds,
                initializer=_start_worker,
                initargs=(os.getpid(), SHELF),
                env={"OPENBLAS_NUM_THREADS": "1"},  # every core has a worker already
            )
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._pool:
            # A designer's game may take minutes, and after a failure nobody wants its result.
            self._pool.shutdown(kill_workers=failure is not None or self._has_given_up)

    def map(
        self,
        function: Callable[..., T],
        tasks: Iterable[tuple[Any, ...]],
        is_too_late: Callable[[], bool] = lambda: False,
    ) -> Iterator[T]:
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
                yield self._result_of(pending.popleft(), is_too_late)
        while pending:
            yield self._result_of(pending.popleft(), is_too_late)

    def _result_of(self, task: Future[T], is_too_late: Callable[[], bool]) -> T:
        while not self.cancelled:
            if wait([task], PATIENCE).done:
                return task.result()
            if is_too_late():
                self._has_given_up = True
                raise OutOfTime
        raise Cancelled


def _start_worker(parent: int, shelf: Shelf) -> None:
    SHELF.folder, SHELF.effort = shelf.folder, shelf.effort
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    with suppress(psutil.AccessDenied):  # a recording table goes first
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # only Windows has classes
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """Wait for the parent process to end, and then exit, so that a killed server leaves no workers behind."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)
