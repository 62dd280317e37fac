"""Benchmarks that need Chromium."""

import sys
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser, Page

from engine.replay import replay_of
from engine.rulesets import bundled
from logs.db.database import Database
from logs.live import start_session
from logs.sessions.store import load_session
from schema.row import Row
from schema.session import Details
from scripts.benchmark.bench import RULES, Bench, game_rows, report, seconds
from scripts.browser import Server, chromium, settle

TAPS = 24
FRAME_MS = 1000 / 60

# From the click until the frame that shows its result has been painted.
_TAP = """async (button, result) => {
  const root = button.getRootNode(), shown = () => root.querySelector(result);
  const read = () => shown().dataset.seq ?? shown().textContent;
  const before = read(), start = performance.now();
  button.click();
  while (read() === before) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done));
  return performance.now() - start;
}"""
_STEP = """async (root) => {
  const times = [];
  for (let step = 0; step < 300; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await new Promise((done) => setTimeout(done));
    times.push(performance.now() - start);
  }
  return times;
}"""


def _open(browser: Browser, url: str, width: int = 1280) -> Page:
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(url)
    settle(page)
    return page


def _tap_time(page: Page, button: str, result: str) -> float:
    times = []
    for _ in range(TAPS):
        page.wait_for_timeout(450)  # or it would count as a double tap
        times.append(float(page.locator(button).evaluate(_TAP, result)))
    page.close()
    return median(times)


def _after_rounds(database: Database, rounds: int) -> str:
    setup = game_rows(0)[:8]
    stays = [
        Row(round=number + 1, player=seat.player, action="stay")
        for number in range(rounds)
        for seat in setup[:4]
    ]
    return start_session(database, RULES, setup + stays, Details())


def _tap_in_an_own_game(browser: Browser, server: Server, database: Database) -> float:
    seats = [Row(player=row.player, action="seat") for row in game_rows(0)[:4]]
    session = start_session(database, bundled()["pig"], seats, Details())
    page = _open(browser, f"{server.url}/record?session={session}", 390)
    return _tap_time(page, '[data-control="roll-0:1"]', ".playtrace[data-seq]")


def taps(bench: Bench) -> None:
    database = bench.database("taps")
    # Only the settings that keep it off the network differ from the defaults.
    quiet = ["--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    bare_page = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(Path(__file__).with_name("bare_page.py")),
        "--server.port={port}",
        *quiet,
    ]
    with chromium() as browser:
        with Server(bare_page, bench.folder) as server:
            bare = _tap_time(
                _open(browser, server.url, 390), "[data-testid=stButton] button", "[data-testid=stText]"
            )
        with Server.playtrace(database.path) as server:

            def measure(what: str, rounds: int, most: float) -> float:
                page = _open(browser, f"{server.url}/record?session={_after_rounds(database, rounds)}", 390)
                took = _tap_time(page, '[data-control="offer:stay"]', ".playtrace[data-seq]")
                report(
                    f"Tap to saved and painted, {what}",
                    "ms",
                    took,
                    (bare, "a bare page"),
                    f"at most {most}×",
                    took <= most * bare,
                )
                return took

            took = measure("from round 1", 0, 1)
            own = _tap_in_an_own_game(browser, server, database)
            report("A tap in Pig", "ms", own, (took, "Crystals"), "at most 1.1×", own <= 1.1 * took)
            measure("from round 200", 199, 1)
            lab = _open(browser, f"{server.url}/lab?view=examine&rules={RULES.id}&seconds=1200")
            lab.get_by_role("button", name="Examine this version").click()
            lab.get_by_text("games so far").wait_for()
            replay = _open(browser, f"{server.url}/replay?session=session-2")
            replay.get_by_role("button", name="What else?").click()
            replay.close()
            measure("during an examination", 0, 2.5)
            lab.get_by_role("button", name="Cancel").click()
            lab.get_by_text("The run was cancelled").wait_for()
            lab.goto(f"{server.url}/lab?view=change")
            lab.get_by_role("spinbutton", name="Games of each").fill("1000000")
            lab.get_by_role("button", name="Run", exact=True).click()
            lab.get_by_text("00 games so far").wait_for()
            measure("while the lab runs", 0, 2.5)


def replay_step(bench: Bench) -> None:
    database = bench.database("replay")
    with chromium() as browser, Server.playtrace(database.path) as server:
        page = _open(browser, f"{server.url}/replay?session={_after_rounds(database, 1250)}&step=2500")
        page.wait_for_timeout(1000)
        took = quantiles(page.locator(".playtrace[data-step]").evaluate(_STEP), n=20)[-1]
    report(
        "A replay step among 5,000, 95th percentile",
        "ms",
        took,
        (FRAME_MS, "a frame"),
        "at most 1×",
        took <= FRAME_MS,
    )


_LISTS = {
    "sessions": ("/sessions", "text=Older"),
    "search": ("/sessions?search=kings+retreat&result=won", "text=Older"),
    "game": ("/", "text=The last change"),
}


_END_OF_COMPARE = "text=Do the choices matter?"  # the last heading, which every version has


def at_scale(bench: Bench) -> None:
    times: dict[tuple[str, int], float] = {}
    memory: dict[int, float] = {}
    with chromium() as browser:
        for stored in (0, 100, 10_000):
            database = bench.database(f"scale-{stored}", stored)
            unopened = [start_session(database, RULES, game_rows(0), Details()) for _ in range(10)]
            times["read", stored] = seconds(lambda: replay_of(load_session(database, unopened[0])), 21)  # noqa: B023
            with Server.playtrace(database.path) as server:
                page = _open(browser, server.url)
                times["compare", stored] = median(
                    [_load(page, f"{server.url}/compare", _END_OF_COMPARE) for _ in range(6)][1:]
                )
                times["open", stored] = median(
                    _load(page, f"{server.url}/replay?session={session}", ".told p") for session in unopened
                )
                _load(page, f"{server.url}/dashboard?session={unopened[0]}", "text=Health after each round")
                names = {0: [], 100: ["game"], 10_000: [*_LISTS]}[stored]  # 100 have one page of hits
                loads = [
                    {name: _load(page, server.url + _LISTS[name][0], _LISTS[name][1]) for name in names}
                    for _ in range(6)
                ]
                times |= {(name, stored): median(each[name] for each in loads[1:]) for name in names}
                memory[stored] = psutil.Process(server.process.pid).memory_info().rss / 2**20
                page.close()
    many, few = times["compare", 10_000], times["compare", 100]
    report(
        "The Compare page, 10,000 sessions",
        "s",
        many,
        (few, "with 100"),
        "at most 2×, under 2 s",
        many <= 2 * few and many < 2,
    )
    search, plain = times["search", 10_000] * 1000, times["sessions", 10_000] * 1000
    report(
        "A search of 10,000 sessions",
        "ms",
        search,
        (plain, "opening Sessions"),
        "at most 1.2×",
        search <= 1.2 * plain,
    )
    many, few = times["game", 10_000] * 1000, times["game", 100] * 1000
    report("The game's page, 10,000 sessions", "ms", many, (few, "with 100"), "at most 2×", many <= 2 * few)
    for what, key in (
        ("Opening a replay, 10,000 others stored", "open"),
        ("The same without the browser", "read"),
    ):
        many, none = times[key, 10_000] * 1000, times[key, 0] * 1000
        report(what, "ms", many, (none, "with none"), "at most 1.5×", many <= 1.5 * none)
    report(
        "The app's memory, 10,000 sessions",
        "MB",
        memory[10_000],
        (memory[0], "with none"),
        "under 500 MB",
        memory[10_000] < 500,
    )


def _load(page: Page, url: str, last_to_appear: str) -> float:
    def load() -> None:
        page.goto(url, wait_until="commit")
        # A locator's own wait backs off to half a second, which would blur the time.
        for _ in range(4000):
            if page.locator(last_to_appear).count():
                return
            page.wait_for_timeout(15)
        raise TimeoutError(f"{url} did not show {last_to_appear}.")

    page.goto("about:blank")
    return seconds(load)
