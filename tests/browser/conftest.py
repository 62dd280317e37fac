import os
import sys

import pytest
from playwright.sync_api import expect

from engine.replay import replay_of
from logs.sessions.store import load_session
from logs.transfer.opening import open_database
from scripts.browser import CHROMIUM_VARIABLE, ROOT, Server, chromium, find_chromium, settle
from tests.support.fingers import Fingers
from tests.support.processes import HASTY_APP
from tests.support.tabletop import TABLE, seated

PATIENCE_MS = 60_000  # only a failure should reach it, even on a busy machine
expect.set_options(timeout=PATIENCE_MS)

# A test's page lives for seconds, which is too short for optimising its code or tidying its heap to pay.
THRIFTY = (
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --min-semi-space-size=64 --single-threaded-gc",
)
# With no graphics card, each of Streamlit's spinners and fades takes much of a core while it moves.
HOLD_STILL = """{
  const still = new CSSStyleSheet();
  still.replaceSync(`*, ::before, ::after {
    animation-duration: 0s !important; animation-iteration-count: 1 !important;
    transition-duration: 0s !important
  }`);
  document.adoptedStyleSheets = [still];
}"""


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Chromium was not found. Put it on PATH, or name it in {CHROMIUM_VARIABLE}.")
    with chromium(*THRIFTY) as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("server") / "playtrace.duckdb"
    with Server.playtrace(path, [sys.executable, HASTY_APP], PYTHONPATH=str(ROOT)) as server:
        server.database = open_database(path)
        yield server


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def device(browser, server):
    """Opens a page on a new device. Any script error, or request to another host, fails the test."""
    contexts, faults = [], []

    def watch(request):
        if not request.url.startswith((server.url, "data:", "blob:", "file:")) or "a.png" in request.url:
            faults.append(request.url)

    def open_page(path, width=390):
        contexts.append(
            browser.new_context(
                viewport={"width": width, "height": 740}, base_url=server.url, has_touch=width < 500
            )
        )
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].add_init_script(HOLD_STILL)
        page = contexts[-1].new_page()
        page.on("request", watch)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path)
        if not path.startswith(("file:", "/table", "/seat/")):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def own_server(browser, database):
    """For a test that stops it."""
    with Server.playtrace(database.path) as own:
        own.database = database
        yield own


@pytest.fixture
def table(server, device):
    def sit_down(script=TABLE, rules="crystals-1", page="record", **settings):
        session = seated(server.database, rules, script, **settings)
        fingers = Fingers(device(f"/{page}?session={session}"))
        fingers.session, fingers.stored = session, lambda: replay_of(load_session(server.database, session))
        return fingers

    return sit_down
