"""Wakes the requests that wait for a session to change. It hears only of this process's writes."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.Lock()
_LISTENERS: dict[asyncio.Event, tuple[str, asyncio.AbstractEventLoop]] = {}


def announce(session_id: str) -> None:
    """Wake those who listen to a session. Any thread may call this, once its write is committed."""
    with _LOCK:
        for event, (wanted, loop) in _LISTENERS.items():
            if wanted == session_id:
                loop.call_soon_threadsafe(event.set)


@contextmanager
def listening_to(session_id: str) -> Iterator[asyncio.Event]:
    """Yield an event that each write sets. Clear it before you read the session, and no write is missed."""
    event = asyncio.Event()
    with _LOCK:
        _LISTENERS[event] = session_id, asyncio.get_running_loop()
    try:
        yield event
    finally:
        with _LOCK:
            del _LISTENERS[event]
