"""Makes the pictures in docs/images again: python -m scripts.screenshots [NAME...]

The tutorial's pictures come from following the tutorial in a browser, and so does the tutorial's test.
"""

import argparse
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from playwright.sync_api import Browser, FilePayload, FloatRect, Locator, Page, expect

from engine.bots.playing import play
from engine.lab.workers import Workers
from engine.rulesets import bundled, game_for
from logs.db.database import Database
from logs.lab.jobs import run_comparison, run_examination
from logs.lab.results import open_game
from logs.live import start_session
from logs.play.starting import one_person_and_bots, start_play
from logs.sessions.catalog import StoredCatalog
from logs.transfer.opening import open_database
from schema.row import Row
from schema.session import Details
from scripts.browser import ROOT, Server, chromium, settle

IMAGES, TUTORIAL = ROOT / "docs" / "images", ROOT / "docs" / "tutorial.md"
WIDE, PHONE = (1280, 800), (390, 760)
TUTORIAL_WIDTH, MARGIN = 960, 12
PLAYERS = ("Kit", "Lou", "Mo")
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


class Picture(NamedTuple):
    """A picture shows the part of the page that holds these elements."""

    name: str
    elements: list[Locator]


class Reader:
    """A reader of the tutorial, who presses, types and sees only what the tutorial says."""

    def __init__(self, page: Page) -> None:
        self.page, self.text = page, TUTORIAL.read_text("utf-8")
        self.controls_met: set[str] = set()

    def find(self, name: str, role: Literal["button", "link", "radio", "textbox", "combobox"]) -> Locator:
        self.controls_met.add(name)
        control = self.page.get_by_role(role, name=name, exact=True).first
        expect(control).to_be_visible()
        return control

    def press(self, name: str, role: Literal["button", "link", "radio"] = "button") -> None:
        self.find(name, role).click()
        settle(self.page)

    def fill(self, label: str, words: str) -> None:
        self.find(label, "textbox").fill(self._quoted(words))

    def see(self, words: str) -> Locator:
        shown = self.page.get_by_text(self._quoted(words)).first
        expect(shown).to_be_visible()
        return shown

    def type_rounds(self, rounds: list[str]) -> None:
        self.controls_met.add("Or type a turn")
        line = self.page.get_by_placeholder("Or type a turn")
        board = self.page.locator(".playtrace[data-seq]")
        for scores in rounds:
            saved = int(board.get_attribute("data-seq") or 0)
            line.fill(scores)
            line.press("Enter")
            expect(board).to_have_attribute("data-seq", str(saved + len(PLAYERS)))

    def _quoted(self, words: str) -> str:
        assert words in " ".join(self.text.split()), f"The tutorial doesn't say: {words}"
        return words


def follow_the_tutorial(reader: Reader, database: Database) -> Iterator[Picture]:
    """Take each step from the first screen on, and pause wherever the tutorial has a picture."""
    page = reader.page
    first, second = (block.splitlines() for block in re.findall(r"```text\n(.*?)```", reader.text, re.DOTALL))
    question = "Why does nobody score once the docks are full?"

    reader.fill("The game's name", "Harbour")
    reader.fill("The players, in turn order", ", ".join(PLAYERS))
    expect(reader.find("What each player counts", "textbox")).to_have_value("points")
    page.get_by_role("heading", name="Record my game").click()  # which takes the cursor out of the picture
    yield Picture("tutorial-start", [_card_with(page, "Record my game")])
    reader.press("Start recording")

    reader.find("The round's points", "button")
    reader.find("Save", "button")
    reader.find("Undo", "button")
    reader.type_rounds(first)
    yield Picture("tutorial-record", [page.get_by_role("radiogroup"), page.locator(".playtrace[data-seq]")])
    reader.press("Note")
    reader.fill("Note", question)
    reader.press("Rule question")
    reader.press("Finish", "radio")
    reader.find("Result", "combobox")
    reader.find("Pass this device round", "link")
    reader.press("End the session")
    reader.see("Kit won in round 9")

    reader.press("Replay", "link")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".told")).to_contain_text(question)
    yield Picture("tutorial-replay", [page.locator(".playtrace")])
    reader.press("Dashboard", "link")
    reader.see("Kit took the lead for good in round 3 of 9")
    chart = page.locator(".js-plotly-plot").first
    yield Picture("tutorial-dashboard", [page.get_by_role("heading", level=1), chart])

    reader.press("Harbour", "link")
    reader.press("Questions", "radio")
    reader.press("Make it the next goal")
    yield Picture("tutorial-question", [page.get_by_role("heading", level=1), _card_with(page, question)])

    reader.press("Versions", "radio")
    reader.press("Make a new version", "link")
    expect(reader.find("Name", "textbox")).to_have_value("harbour-2")
    reader.fill("Why this version", "Scoring stops once the docks are full")
    reader.fill("House rules that no setting covers", "The oldest ship leaves after each round.")
    reader.press("Save this version")
    reader.press("Record a game", "link")
    expect(reader.find("Goal", "textbox")).to_have_value(question)
    expect(page.get_by_role("textbox", name="Player 3")).to_have_value("Mo")
    expect(page.get_by_role("textbox", name="Player 4")).to_have_count(0)
    reader.press("Start")
    reader.type_rounds(second)
    reader.press("Finish", "radio")
    reader.fill("What did it show?", "Ships had nowhere to go. With free docks, everybody keeps scoring.")
    reader.press("Save the answer")
    reader.press("End the session")

    reader.press("Harbour", "link")
    reader.see("There are too few games to tell")
    _add_three_sessions_of_each_version(database)
    page.reload()
    verdict = reader.see("At the table it was less stale")
    reader.find("Compare in detail", "link")
    reader.find("Report", "button")
    yield Picture("tutorial-versions", [verdict, page.locator("[data-testid=stHtml]:has(.history)")])


def _card_with(page: Page, words: str) -> Locator:
    return page.locator("[data-testid=stLayoutWrapper]:has(button)").filter(has_text=words).last


def _add_three_sessions_of_each_version(database: Database) -> None:
    """In the first version the scoring stops after round 4, and in the second it goes on."""
    sessions = [("harbour-1", rounds, 4) for rounds in (9, 10, 11)]
    sessions += [("harbour-2", rounds, rounds) for rounds in (8, 9, 10)]
    for version, rounds, last_scoring_round in sessions:
        rows = [Row(player=player, action="seat") for player in PLAYERS]
        rows += [
            Row(player=player, action="score", tracks={"points": seat * min(number, last_scoring_round)})
            for number in range(1, rounds + 1)
            for seat, player in enumerate(PLAYERS, 1)
        ]
        rows.append(Row(player=PLAYERS[-1], action="end"))
        start_session(database, StoredCatalog(database)[version], rows, Details())


def _area_around(elements: list[Locator]) -> FloatRect:
    boxes = [box for element in elements if (box := element.bounding_box())]
    left, top = (min(box[side] for box in boxes) - MARGIN for side in ("x", "y"))
    right = max(box["x"] + box["width"] for box in boxes) + MARGIN
    bottom = max(box["y"] + box["height"] for box in boxes) + MARGIN
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


def _picture_the_tutorial(browser: Browser, database: Database, names: set[str]) -> None:
    with Server.playtrace(database.path) as server:
        page = browser.new_page(viewport={"width": TUTORIAL_WIDTH, "height": 1000})
        page.goto(server.url)
        settle(page)
        for name, elements in follow_the_tutorial(Reader(page), database):
            if name in names:
                page.mouse.move(0, 0)
                page.get_by_test_id("stToast").wait_for(state="detached")
                page.wait_for_timeout(1500)  # for the charts
                page.screenshot(path=IMAGES / f"{name}.png", clip=_area_around(elements))


def _tap_a_four(page: Page) -> None:
    page.locator('[data-control="roll-0:4"]').click()


def _upload_a_score_sheet(page: Page) -> None:
    upload: FilePayload = {"name": "game-nights.csv", "mimeType": "text/csv", "buffer": NIGHTS.encode()}
    page.locator("input[type=file]").set_input_files(upload)


def _paste_a_write_up(page: Page) -> None:
    page.get_by_label("Your notes or write-up").fill(WRITE_UP)
    page.get_by_role("button", name="Read it").click()
    page.get_by_text("Your text").wait_for()


def _weigh_a_move(page: Page) -> None:
    page.get_by_role("button", name="Find where the choices mattered").click()
    page.locator("[data-moment]").first.wait_for(timeout=200_000)
    page.get_by_role("button", name="What else?").click()
    while True:
        page.locator(".option").first.wait_for()
        if page.locator("[data-rated]").count():
            return
        page.get_by_role("button", name="Next choice").click()


class Screen(NamedTuple):
    """In the address, {table} and {played} have just begun, and the other sessions are bots' games."""

    address: str
    size: tuple[int, int]
    prepare: Callable[[Page], None] = settle


SCREENS = {
    "replay": Screen("/replay?session=session-1&step=36", WIDE),
    "game": Screen("/?game=Crystals", (1280, 640)),
    "write-up": Screen("/files?view=paste&under=crystals-1", (1280, 1400), _paste_a_write_up),
    "record": Screen("/record?session={table}", PHONE, _tap_a_four),
    "dashboard": Screen("/dashboard?session={first}", WIDE),
    "compare": Screen("/compare?rules=village-work&games=simulated,opened", (1280, 1400)),
    "own-game": Screen("/replay?session={clans}&step=30", WIDE),
    "play": Screen("/play?session={played}", (390, 900)),
    "score-sheet": Screen("/files", (1280, 1340), _upload_a_score_sheet),
    "what-else": Screen("/replay?session={second}&step=12", (1280, 1100), _weigh_a_move),
    "examination": Screen("/lab?view=examine&rules=crystals-2", (1280, 1420)),
}


def _store_sessions(database: Database) -> dict[str, str]:
    """Store what the screens show, and return the sessions that their addresses name."""
    versions = [bundled()["crystals-1"], bundled()["crystals-2"]]
    with Workers() as workers:
        run = run_comparison(workers, database, versions, 4, 1000, 1)
        run_examination(workers, database, bundled()["crystals-2"], 4, 60)
        village = run_comparison(workers, database, [bundled()["village-work"]], 3, 1000, 1)
    for number in range(1, 7):
        open_game(database, village, 0, number)
    rows = [
        Row(player=f"P{seat}", action="seat", cells={"to": corner})
        for seat, corner in enumerate(("A1", "F1", "F12", "A12"), 1)
    ]
    rows += [Row(action="crystal", cells={"to": tile}) for tile in ("A3", "C5", "D9", "F4")]
    market, clans = bundled()["night-market"], list[Row]()
    play(game_for(bundled()["border-clans"]), 4, 3, clans)
    return {
        "played": start_play(database, market, one_person_and_bots(market, 3)),
        "clans": start_session(database, bundled()["border-clans"], clans, Details(title="Bots' game")),
        "table": start_session(database, bundled()["crystals-1"], rows, Details(title="Example")),
        "first": open_game(database, run, 0, 4),
        "second": open_game(database, run, 1, 4),
    }


def _picture_the_screens(browser: Browser, database: Database, names: set[str]) -> None:
    sessions = _store_sessions(database)
    with Server.playtrace(database.path) as server:
        for name, (address, (width, height), prepare) in SCREENS.items():
            if name in names:
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(server.url + address.format(**sessions))
                settle(page)
                prepare(page)
                page.wait_for_timeout(1500)  # for the charts
                page.screenshot(path=IMAGES / f"{name}.png")


def main() -> None:
    of_the_tutorial = set(re.findall(r"images/([\w-]+)\.png", TUTORIAL.read_text("utf-8")))
    every_name = of_the_tutorial | SCREENS.keys()
    parser = argparse.ArgumentParser(description="Make the pictures in docs/images again.")
    parser.add_argument("names", nargs="*", help=f"all by default: {', '.join(sorted(every_name))}")
    names = set(parser.parse_args().names) or every_name
    if unknown := names - every_name:
        parser.error(f"no picture is called {', '.join(sorted(unknown))}; --help lists the names")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        if names & of_the_tutorial:
            _picture_the_tutorial(browser, open_database(Path(folder) / "tutorial.duckdb"), names)
        if names & SCREENS.keys():
            _picture_the_screens(browser, open_database(Path(folder) / "screens.duckdb"), names)


if __name__ == "__main__":
    main()
