"""Tables of phones that speak to a server as the tap board does, for the benchmarks and the tests."""

import gzip
import http.client
import json
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import Any

from logs.db.database import Database
from logs.live import start_session
from logs.sessions.store import load_session
from schema.row import Row
from schema.session import Details, new_id
from scripts.benchmark.bench import RULES
from scripts.browser import Server

PHONES = 4
PAUSE_SECONDS = 0.05  # between an answer and the next request for news, as in link.js
_SEATS = {"Ada": "A1", "Bo": "A12", "Cy": "F12", "Di": "F1"}
_CRYSTALS = ("A3", "C5", "D9", "F4")


class Table:
    """A game of Crystals in which one phone enters stays without a pause, and the others watch."""

    def __init__(self, database: Database) -> None:
        rows = [Row(player=name, action="seat", cells={"to": tile}) for name, tile in _SEATS.items()]
        rows += [Row(action="crystal", cells={"to": tile}) for tile in _CRYSTALS]
        self.id = start_session(database, RULES, rows, Details(title="Benchmark"))
        self.url = f"/api/sessions/{self.id}/table"
        self.acknowledged: list[str] = []  # the entries' ids
        self.unanswered: dict[str, Any] | None = None  # the parcel that is to be sent again
        self.sent_at: dict[int, float] = {}  # by sequence number
        self.seconds_to_save: list[float] = []
        self.seconds_to_show: list[float] = []  # from the sending, for each entry on each other phone

    def post(self, line: http.client.HTTPConnection, stop: threading.Event) -> None:
        view = _ask(line, self.url)["view"]
        while not stop.is_set():
            stay = next(offer for offer in view["prompts"][0]["offers"] if offer["id"] == "stay")
            parcel = self.unanswered or {"entry": {"id": new_id(), "row": stay["row"]}, "seen": view["seq"]}
            self.unanswered = parcel
            start = self.sent_at[parcel["seen"] + 1] = time.perf_counter()
            answer = _ask(line, self.url, json.dumps({"parcels": [parcel]}).encode())
            if [*answer] != ["view"]:
                raise RuntimeError(f"An entry was not saved: {answer.get('message') or answer}")
            self.seconds_to_save.append(time.perf_counter() - start)
            self.acknowledged.append(parcel["entry"]["id"])
            view, self.unanswered = answer["view"], None

    def watch(self, line: http.client.HTTPConnection, stop: threading.Event) -> None:
        seen = _ask(line, self.url)["view"]["seq"]
        while not stop.wait(PAUSE_SECONDS):
            if view := _ask(line, f"{self.url}?seen={seen}&wait").get("view"):
                now = time.perf_counter()
                self.seconds_to_show += [now - self.sent_at[seq] for seq in range(seen + 1, view["seq"] + 1)]
                seen = view["seq"]


def _ask(line: http.client.HTTPConnection, url: str, body: bytes | None = None) -> dict[str, Any]:
    line.request("POST" if body else "GET", url, body, {"Accept-Encoding": "gzip"})
    response = line.getresponse()
    data = response.read()
    if response.getheader("Content-Encoding") == "gzip":
        data = gzip.decompress(data)
    return dict(json.loads(data or "{}"))


@contextmanager
def playing(tables: Sequence[Table], port: int) -> Iterator[None]:
    """Let the tables play while the block runs. A phone stops if it loses the server."""
    stop = threading.Event()

    def run(phone: Callable[[http.client.HTTPConnection, threading.Event], None]) -> None:
        line = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        with closing(line), suppress(OSError, http.client.HTTPException):
            phone(line, stop)

    phones = [phone for table in tables for phone in (table.post, *[table.watch] * (PHONES - 1))]
    with ThreadPoolExecutor(len(phones)) as pool:
        running = [pool.submit(run, phone) for phone in phones]
        try:
            yield
        finally:
            stop.set()
    for phone in running:
        phone.result()


def play_until_killed(tables: Sequence[Table], server: Server, seconds: float) -> None:
    """Start the server, and kill it so long after every table has had another entry saved."""
    before = [len(table.acknowledged) for table in tables]
    with server, playing(tables, server.port):
        deadline = time.monotonic() + 60
        while any(len(table.acknowledged) == saved for table, saved in zip(tables, before, strict=True)):
            if time.monotonic() > deadline:
                raise RuntimeError("A table has had no entry saved in a minute.")
            time.sleep(0.01)
        time.sleep(seconds)
        server.kill()


def is_whole(table: Table, database: Database) -> bool:
    """Tell whether the log has each acknowledged entry once and in order, and at most the one in flight."""
    stored = [entry.id for entry in load_session(database, table.id).entries[len(_SEATS) + len(_CRYSTALS) :]]
    in_flight = [table.unanswered["entry"]["id"]] if table.unanswered else []
    return stored in (table.acknowledged, table.acknowledged + in_flight)
