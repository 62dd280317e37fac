"""Four users, each on a wheel that is installed and run outside the checkout."""

import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from engine.bots.playing import play
from engine.replay import Replay, replay_of
from engine.rulesets import bundled, game_for
from logs.sessions.catalog import StoredCatalog
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from scripts.browser import ROOT, Server, settle
from tests.support.fingers import BOTS_MS, Fingers, choose, click, fill
from tests.support.processes import HASTY_APP
from tests.support.sheets import REAL


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"playtrace"}
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def server(browser, installed, database, tmp_path, request):
    program = [sys.executable, *getattr(request, "param", ["-m", "playtrace"])]
    with Server.playtrace(database.path, program, cwd=tmp_path, PYTHONPATH=str(installed)) as own:
        yield own


def start_as_the_bots_did(page, rules, players, wanted):
    """Seats the players of the first bots' game that suits, and gives its other rows."""
    for seed in range(2000):
        play(game_for(rules), players, seed, rows := [])
        if wanted(rows):
            break
    choose(page, "Players", str(players))
    settle(page)
    for seat, row in enumerate(rows[:players]):
        page.get_by_role("textbox", name=f"Player {seat + 1}").fill(row.player)
        page.get_by_role("combobox", name="Corner").nth(seat).click()
        page.get_by_role("option", name=row.cells["to"], exact=True).click()
    click(page, "Start")
    return rows


def test_a_playtester_records_a_whole_game_on_a_phone(device, database):
    def short_with_cards(rows):
        return len(rows) < 75 and any(row.action == "fight" and "card" in row.cells for row in rows)

    page, rules = device("/sessions"), bundled()["crystals-1"]
    click(page, "Record a new session")
    rows = start_as_the_bots_did(page, rules, 3, short_with_cards)
    fingers, taps = Fingers(page), {}
    first, second = [
        index for index, row in enumerate(rows) if row.action == "move" and row.cells["roll"] != "6"
    ][:2]
    for index, row in enumerate(rows[3:], 3):
        if index == first:  # misses a die
            fingers.enter("roll-0:", f"place:{row.cells['to']}")
        elif index == second:  # taps the wrong die
            fingers.enter("roll-0:6", f"place:{row.cells['to']}")
        else:
            shape = row.action + " with a card" * bool(
                {"card", "target_card"} & set(row.cells) or "+" in row.cells.get("roll", "")
            )
            taps.setdefault(shape, set()).add(fingers.copy(row))
        if index == second + 3:  # and puts it right three turns later
            click(page, "Fix", "radio")
            choose(page, "Entry", f"{second}. Round {rows[second].round}")
            settle(page)
            page.get_by_role("textbox", name="Roll", exact=True).fill(rows[second].cells["roll"])
            click(page, "Save the change")
            expect(page.get_by_test_id("stToast")).to_contain_text("(amended)")
            click(page, "Board", "radio")
            expect(fingers.root).to_have_attribute("data-seq", str(index + 2))
            page.get_by_test_id("stToast").wait_for(state="detached")
    # A move with a card-less fight and its retreat is 2 + 2 + 1, and no tap ends a turn.
    assert [taps[shape] for shape in ("stay", "move", "fight", "retreat")] == [{1}, {2}, {2}, {1}]
    expect(page.locator(".recorder h3")).to_contain_text("won in round")
    stored, played = (
        replay_of(load_session(database, list_sessions(database)[0]["id"])),
        Replay.of_rows(game_for(rules), rows),
    )
    assert (stored.round_tracks(), stored.winner, stored.findings) == (
        played.round_tracks(),
        played.winner,
        [],
    )
    assert ("roll" in stored.rows[first].cells, stored.rows[second].cells) == (False, rows[second].cells)


@pytest.mark.parametrize("server", [[HASTY_APP]], indirect=True, ids=["hasty"])
def test_the_designer_goes_from_session_1_to_a_report_on_version_3(device, database, tmp_path):
    page = device("/", 1280)
    click(page, "Open the example")
    page.locator('a[href$="replay?session=session-1"]').click()
    for slip in ("the table had 4", "rests on an assumption"):
        page.locator('[data-jump="finding"]').click()
        expect(page.locator(".told .finding")).to_contain_text(slip)
    page.locator('a[href*="dashboard?session=session-1"]').click()
    click(page, "Let bots play on")
    expect(page.get_by_text("Bare fights")).to_be_visible(timeout=BOTS_MS)
    click(page, "Find a cure", "radio")
    fill(page, "Least length, % of the baseline", "25", "spinbutton")
    fill(page, "Most seat advantage, points", "15", "spinbutton")
    click(page, "Find a cure")
    expect(page.get_by_text("The best of")).to_be_visible(timeout=BOTS_MS)
    settle(page)
    click(page, "Save as a new version")
    click(page, "Record a game under it", "link")
    rows = start_as_the_bots_did(page, StoredCatalog(database)["crystals-3"], 2, lambda rows: len(rows) < 30)
    fingers = Fingers(page)
    for row in rows[2:]:
        fingers.copy(row)
    page.locator(".pad").get_by_role("link", name="Dashboard").click()
    click(page, "Download")
    with page.expect_download() as started:
        page.get_by_role("button", name="Report").click()
    started.value.save_as(tmp_path / "report.html")

    report = device((tmp_path / "report.html").as_uri(), 1280)
    expect(report.get_by_text("crystals-3 ·")).to_be_visible()
    expect(report.get_by_text("Health after each round")).to_be_visible()
    report.keyboard.press("End")
    expect(report.locator(".told")).to_contain_text("wins by")


def test_another_designer_imports_a_score_sheet_then_defines_the_game_and_records_it(device, database, file):
    page = device("/files", 1280)
    page.locator("input[type=file]").set_input_files(file(REAL, "harbour.csv"))
    expect(page.get_by_text("Ada 4, Bo 2.5")).to_be_visible()
    click(page, "Store this session")
    click(page, "Open its dashboard", "link")
    expect(page.get_by_text("VP after each round")).to_be_visible()

    click(page, "Rules", "link")
    choose(page, "Version", "tally-gold-vp-cards")
    settle(page)
    click(page, "New version", "radio")
    fill(page, "Name", "harbour-1")
    fill(page, "Track 1: min", "0")
    for number, action in enumerate((("fish", "", "gold: 3"), ("build", "gold: 3", "VP: 2")), 1):
        for column, text in zip(("name", "cost", "gain"), action, strict=True):
            fill(page, f"Action {number}: {column}", text)
    page.get_by_role("spinbutton", name="The game ends when").fill("2")
    page.keyboard.press("Enter")
    settle(page)
    click(page, "Save this version")
    expect(page.get_by_text("The most VP wins")).to_be_visible()
    click(page, "Record a game", "link")
    choose(page, "Players", "2")
    settle(page)
    click(page, "Start")
    fingers = Fingers(page)
    for action in (1, 3, 2):
        fingers.enter(f"offer:action-{action}")
    expect(page.locator(".recorder h3")).to_contain_text(re.compile("won in round 2"))
    assert list_sessions(database)[0]["rules"] == "harbour-1"


def tables_that_scroll_sideways(page):
    sizes = "node => node.offsetParent && node.scrollWidth > node.clientWidth + 1"
    return [
        table.inner_text()[:40]
        for table in page.locator(".sheet, .scores, .history").all()
        if table.evaluate(sizes)
    ]


def play_a_round(page, *scores):
    for score in scores:
        seq = int(Fingers(page).root.get_attribute("data-seq"))
        page.locator(".typing input").fill(score)
        page.keyboard.press("Enter")
        expect(Fingers(page).root).to_have_attribute("data-seq", str(seq + 1))


def test_a_question_leads_to_a_version_and_that_to_its_answer(device, database, tmp_path):
    page = device("/")
    fill(page, "The game's name", "Kelp")
    fill(page, "The players, in turn order", "Ada, Bo")
    click(page, "Start recording")
    play_a_round(page, "Ada 3", "Bo 5", "Ada 9", "Bo 6")
    page.locator('[data-control="note"]').click()
    page.get_by_role("textbox", name="Note").fill("Did Ada win by going first?")
    page.locator("input[type=file]").set_input_files(ROOT / "docs" / "images" / "replay.png")
    click(page, "Rule question")
    expect(page.locator(".status")).to_have_text("Saved")

    page.goto("/?view=questions")
    expect(page.get_by_alt_text("The note's photo")).to_have_js_property("naturalWidth", 1280)
    click(page, "Make it the next goal")
    expect(page.get_by_text("The next goal", exact=True)).to_be_visible()
    page.get_by_role("link", name="Playtest of Kelp, round 3").click()
    expect(page.locator(".told")).to_contain_text("going first?")
    expect(page.locator(".told img")).to_be_visible()

    page.goto("/")
    click(page, "Make a new version", "link")
    fill(page, "Why this version", "To see whether the first seat matters")
    fill(page, "House rules that no setting covers", "Bo starts with a point.")
    click(page, "Save this version")
    click(page, "Record a game", "link")
    expect(page.get_by_role("textbox", name="Goal")).to_have_value("Did Ada win by going first?")
    choose(page, "Players", "2")
    settle(page)
    click(page, "Start")
    play_a_round(page, "Ada 4", "Bo 7")
    click(page, "Finish", "radio")
    fill(page, "What did it show?", "No: Bo won from the second seat.")
    click(page, "Save the answer")
    expect(page.get_by_text("Answered: No: Bo won")).to_be_visible()
    click(page, "End the session")
    expect(page.get_by_text("Reopen the session")).to_be_visible()

    page.goto("/")
    expect(page.get_by_text("too few games to tell")).to_be_visible()
    click(page, "Report")
    click(page, "Tick what it may show", "link")
    for text in (r"^Did Tester \d win by going first", r"^No: Tester \d won"):
        page.get_by_text(re.compile(text)).click()
        settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download it").click()
    started.value.save_as(tmp_path / "kelp.html")
    report = device((tmp_path / "kelp.html").as_uri())
    expect(report.get_by_text(re.compile(r"Answered: No: Tester \d won"))).to_be_visible()
    assert not re.search(r"\b(Ada|Bo)\b", report.content())
    assert tables_that_scroll_sideways(report) == []
    page.goto("/compare")
    expect(page.get_by_text("Every figure")).to_be_visible()
    assert tables_that_scroll_sideways(page) == []
