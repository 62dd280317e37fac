"""Speaks to the seats' routes over HTTP, as a phone's script does."""

import http.client
import json
import socket
import threading
from contextlib import contextmanager
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware

from pages.server.access import Gate
from pages.server.api import ROUTES
from pages.server.seats import SEAT_ROUTES


class Reply(NamedTuple):
    status: int
    text: str

    @property
    def view(self):
        assert self.status == 200, self
        return json.loads(self.text)


def fetch(port, path, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        sent = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, sent, headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.read().decode())
    finally:
        connection.close()


@contextmanager
def routes_served():
    """Serves the gate and the routes from this process, and yields the port."""
    app = Starlette(routes=[*ROUTES, *SEAT_ROUTES], middleware=[Middleware(Gate)])
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def link_of(table, seat):
    return f"/seat/{table.id}/{table.holders[seat].key}"


def answer_to(view, pick=0):
    question = view["question"]
    picks = [pick % len(question["options"])]
    return {"kind": "answer", "seat": view["seat"], "token": question["token"], "picks": picks}
