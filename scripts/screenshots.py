"""Makes the pictures in docs/images again: python -m scripts.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import FilePayload, Page

from engine.lab.workers import Workers
from engine.rulesets import bundled
from logs.lab.jobs import run_comparison, run_examination
from logs.lab.results import open_game
from logs.live import start_session
from logs.transfer.opening import open_database
from schema.row import Row
from schema.session import Details
from scripts.browser import ROOT, Server, chromium, settle

WIDE, PHONE = (1280, 800), (390, 760)
NIGHTS = """Date,Game,Player,Score,Colour
2026-03-01,Harbour,Kit,51,red
,,Lou,48,blue
,,Mo,12+30,white
2026-03-08,Mills,Kit,12,red
,,Mo,12,white
2026-03-15,Harbour,Lou,60,blue
,,Kit,44,red
"""
WRITE_UP = """An invented evening. The crystals lie on B4, C9, E6 and D2.
Turn 1: Players 1 and 2 threw a three and a five, respectively, and landed on B4 and C9.
Turn 2: Player 2 attacks Player 1 and loses four health (Total: 6). Somebody fetched tea.
Turn 3: Player 1 stays, and gives Player 2 a bead. Player 5 limps to a healing station."""


def _weigh_a_move(page: Page) -> None:
    page.get_by_role("button", name="Find where the choices mattered").click()
    page.locator("[data-moment]").first.wait_for(timeout=200_000)
    page.get_by_role("button", name="What else?").click()
    while True:
        page.locator(".option").first.wait_for()
        if page.locator("[data-rated]").count():
            return
        page.get_by_role("button", name="Next choice").click()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(Path(folder) / "pictures.duckdb")
        with Workers() as workers:
            run = run_comparison(
                workers, database, [bundled()["crystals-1"], bundled()["crystals-2"]], 4, 1000, 1
            )
            run_examination(workers, database, bundled()["crystals-2"], 4, 60)
        seats = [
            Row(player=f"P{seat}", action="seat", cells={"to": corner})
            for seat, corner in enumerate(("A1", "F1", "F12", "A12"), 1)
        ]
        crystals = [Row(action="crystal", cells={"to": tile}) for tile in ("A3", "C5", "D9", "F4")]
        table = start_session(database, bundled()["crystals-1"], seats + crystals, Details(title="Example"))
        pictures = {
            "replay": ("/replay?session=session-1&step=36", WIDE),
            "game": ("/?game=Crystals", (1280, 640)),
            "write-up": ("/files?view=paste&under=crystals-1", (1280, 1400)),
            "record": (f"/record?session={table}", PHONE),
            "dashboard": (f"/dashboard?session={open_game(database, run, 0, 4)}", WIDE),
            "compare": ("/compare?game=Crystals", WIDE),
            "score-sheet": ("/files", (1280, 1340)),
            "what-else": (f"/replay?session={open_game(database, run, 1, 4)}&step=12", (1280, 1100)),
            "examination": ("/lab?view=examine&rules=crystals-2", (1280, 1420)),
        }
        with Server.playtrace(database.path) as server, chromium() as browser:
            for name, (path, (width, height)) in pictures.items():
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(server.url + path)
                settle(page)
                if name == "record":
                    page.locator('[data-control="roll-0:4"]').click()
                if name == "score-sheet":
                    upload: FilePayload = {
                        "name": "game-nights.csv",
                        "mimeType": "text/csv",
                        "buffer": NIGHTS.encode(),
                    }
                    page.locator("input[type=file]").set_input_files(upload)
                if name == "write-up":
                    page.get_by_label("Your notes or write-up").fill(WRITE_UP)
                    page.get_by_role("button", name="Read it").click()
                    page.get_by_text("Your text").wait_for()
                if name == "what-else":
                    _weigh_a_move(page)
                page.wait_for_timeout(1500)  # for the charts
                page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
