"""Back and reload bring back what was on the screen."""

import pytest
from playwright.sync_api import expect

from logs.sessions.catalog import StoredCatalog
from scripts.browser import settle
from tests.support.fingers import BOTS_MS, box, choose, click, fill


def test_the_labs_result_outlasts_back_and_reload_and_is_saved_once_under_each_name(server, device):
    page = device("/lab?view=change&game=Swords+and+Agiels", 1280)
    fill(page, "Throw needed to start", "0", "spinbutton")
    fill(page, "Games of each", "5", "spinbutton")
    box(page, "Run", "button").click()
    expect(
        page.get_by_text("Games of each: write a whole number from 20 to 1,000,000, not 5.")
    ).to_be_visible()
    fill(page, "Games of each", "40", "spinbutton")
    box(page, "Run", "button").click()
    result = page.get_by_role("columnheader", name="Throw needed to start: 0")
    expect(result).to_be_visible(timeout=BOTS_MS)
    click(page, "Watch this game")
    expect(page.get_by_text("swords-and-agiels-1 + Throw needed to start: 0 ·")).to_be_visible()
    page.go_back()
    expect(result).to_be_visible()
    page.reload()
    expect(result).to_be_visible()
    before = set(StoredCatalog(server.database))
    for name in (None, None, "quick-start", None):
        if name:
            box(page, "Name").fill(name)
        click(page, "Save as a new version")
    assert set(StoredCatalog(server.database)) - before == {"swords-and-agiels-2", "quick-start"}


def test_compares_filters_outlast_back_and_reload(device):
    page = device("/compare?game=Crystals&from=2001-01-01", 1280)
    expect(page.get_by_text("with no date are left out")).to_be_visible()
    click(page, "Include")
    page.get_by_text("Every figure").click()
    choose(page, "Figure", "Longest drought")
    settle(page)
    click(page, "Filters")
    choose(page, "Players", "4")
    settle(page)
    page.keyboard.press("Escape")
    click(page, "Rules", "link")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_text("Only games with 4 players from 2001-01-01.")).to_be_visible()
        expect(page.get_by_text("Longest drought: crystals-1")).to_be_visible()


def scrolled(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollTop")


def test_a_new_screen_opens_at_its_top_and_a_choice_on_it_keeps_the_place(device):
    page = device("/record?rules=crystals-1")
    page.set_viewport_size({"width": 390, "height": 300})
    # Or a page that is short for a moment, between two screens, would bring the top into view by luck.
    page.add_style_tag(content="[data-testid=stMainBlockContainer] { min-height: 3000px }")
    click(page, "Start")
    expect(page.locator(".recorder")).to_be_visible()
    settle(page)
    assert scrolled(page) == 0
    click(page, "Finish", "radio")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 40)")
    click(page, "Same again", "link")
    expect(box(page, "Goal")).to_be_visible()
    settle(page)
    assert scrolled(page) == 0
    fill(page, "Goal", "Is it too long?")
    assert scrolled(page) > 0


class TestWithNoSessionsOfOtherTests:
    @pytest.fixture
    def server(self, own_server):
        return own_server

    @pytest.mark.parametrize("query", ["search=session", "page=1"])
    def test_the_first_releases_links_to_the_list_of_sessions_still_lead_there(self, device, query):
        page = device(f"/?{query}", 1280)
        expect(page.get_by_role("heading", name="Sessions · all games")).to_be_visible()
        expect(page.get_by_text("Session 2")).to_be_visible()
