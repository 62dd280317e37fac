"""A real server and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import http.client
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CHROMIUM_VARIABLE = "PLAYTRACE_CHROMIUM"
_START_SECONDS = 180
# The shell has no windows to draw, which halves the work of opening a page.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium() -> str | None:
    return os.environ.get(CHROMIUM_VARIABLE) or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, *flags])


def settle(page: Page) -> None:
    """Wait until Streamlit has run the page and drawn it."""
    page.wait_for_selector(
        '[data-testid="stMainBlockContainer"] [data-testid="stElementContainer"]', state="attached"
    )
    for _ in range(2):
        page.wait_for_timeout(150)
        page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]', state="attached")
        page.wait_for_selector('[data-testid="stSkeleton"]', state="detached")


class Server:
    """A server runs `command`, with {port} filled in, on a free loopback port."""

    def __init__(self, command: Sequence[str], cwd: Path = ROOT, **environment: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [word.replace("{port}", str(self.port)) for word in command]
        self._cwd, self.environment = cwd, environment

    @classmethod
    def playtrace(
        cls,
        database: Path,
        program: Sequence[str] = (sys.executable, "-m", "playtrace"),
        cwd: Path = ROOT,
        options: Sequence[str] = (),
        **environment: str,
    ) -> Self:
        return cls(
            [*program, "serve", "--no-browser", "--port", "{port}", "--db", str(database), *options],
            cwd,
            **environment,
        )

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, env=os.environ | self.environment, stdout=subprocess.DEVNULL
        )
        deadline = time.monotonic() + _START_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start: {self._command}")
            time.sleep(0.05)

    def _answers(self) -> bool:
        """Ask over HTTP. A bare connection may reach `serve` as it only tries whether the port is free."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)) as connection:
            try:
                connection.request("HEAD", "/")
                connection.getresponse()
            except OSError:
                return False
        return True

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
