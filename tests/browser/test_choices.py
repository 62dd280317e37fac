import pytest
from playwright.sync_api import expect

from logs.live import start_session
from logs.sessions.catalog import save_ruleset
from schema.session import Details
from scripts.browser import settle
from tests.browser.test_replay import at_step
from tests.support.fingers import BOTS_MS
from tests.support.own_games import SCRIPTED
from tests.support.tabletop import rows_of

NOUGHTS = "Ada seat; Bo seat; Ada mark target=A1; Bo mark target=B1; Ada mark target=A2; Bo mark target=C3"


@pytest.fixture
def server(own_server):
    return own_server


def noughts(server):
    save_ruleset(server.database, SCRIPTED["noughts"])
    return start_session(server.database, SCRIPTED["noughts"], rows_of(NOUGHTS), Details())


def test_what_else_follows_the_steps_and_the_strip_leads_to_the_blunder(own_server, device):
    page = device(f"/replay?session={noughts(own_server)}&step=0")
    page.get_by_role("button", name="What else?").click()
    expect(page.locator("[data-rated]")).to_have_count(9, timeout=BOTS_MS)
    at_step(page, 2)  # the first choice
    page.keyboard.press("End")
    expect(page.locator(".option.taken")).to_contain_text("Mark: C3", timeout=BOTS_MS)
    expect(page.locator("[data-rated].taken")).to_have_text("✓0%")
    page.get_by_role("button", name="What else?").click()
    expect(page.locator("[data-rated]")).to_have_count(0)

    page.get_by_role("button", name="Find where the choices mattered").click()
    expect(page.locator('[data-moment="3"]')).to_contain_text("Bo missed a choice", timeout=BOTS_MS)
    page.reload()
    page.locator('[data-moment="3"]').click()
    at_step(page, 3)
    expect(page.locator(".option").first).to_contain_text("Mark: B2", timeout=BOTS_MS)

    own_server.kill()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".advice")).to_contain_text("can't be reached")
    own_server.start()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".option.taken")).to_contain_text("Mark: A2", timeout=BOTS_MS)


def test_an_examination_can_be_cancelled_and_outlasts_a_reload(own_server, device):
    page = device("/lab?view=examine&rules=chutes-and-ladders&seconds=1200")
    page.get_by_role("button", name="Examine this version").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The run was cancelled")).to_be_visible()
    page.goto("/lab?view=examine&rules=chutes-and-ladders&seconds=15")
    settle(page)
    page.get_by_role("button", name="Examine this version").click()
    expect(page.get_by_text("games so far")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Is a seat favoured?")).to_be_visible(timeout=BOTS_MS)
    expect(page.get_by_text("Simulated for 4 players")).to_be_attached()
