"""How soon a slow phone on a slow network can take its first tap."""

from statistics import median

from playwright.sync_api import Browser

from logs.live import start_session
from schema.session import Details
from scripts.benchmark.bench import RULES, Bench, game_rows, report
from scripts.browser import Server, chromium

LOADS = 5
CPU_SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 5e6 / 8}

# From navigation until the frame that shows the dice. A selector would not look into a component.
_READY = """async () => {
  const has = (root) => root.querySelector('[data-control="roll-0:1"]')
    || [...root.querySelectorAll("*")].some((node) => node.shadowRoot && has(node.shadowRoot));
  while (!has(document)) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done));
  return performance.now();
}"""


def _ready_ms(browser: Browser, url: str) -> float:
    with browser.new_context(viewport={"width": 390, "height": 740}, has_touch=True) as phone:
        page = phone.new_page()
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url, wait_until="commit")
        return float(page.evaluate(_READY))


def first_tap(bench: Bench) -> None:
    database = bench.database("first-tap")
    session = start_session(database, RULES, game_rows(0)[:8], Details())
    with chromium() as browser, Server.playtrace(database.path) as server:
        urls = [f"{server.url}/{page}?session={session}" for page in ("table", "record")]
        _, *loads = ([_ready_ms(browser, url) for url in urls] for _ in range(LOADS + 1))
    table, record = map(median, zip(*loads, strict=True))
    what = "`/table` ready for the first tap, on a throttled phone"
    report(what, "ms", table, (record, "`/record`"), "at most 0.25×", table <= record / 4)
