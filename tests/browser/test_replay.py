import re

import pytest
from playwright.sync_api import expect

from logs.live import LiveSession
from logs.sessions.catalog import StoredCatalog
from schema.session import Entry
from scripts.browser import settle
from tests.support.fingers import BOTS_MS, middle_of
from tests.support.tabletop import rows_of, seated


def at_step(page, step):
    expect(page.locator(".playtrace")).to_have_attribute("data-step", str(step))


def test_stepping_needs_no_click_first_and_no_server(device):
    page = device("/replay?session=session-1&step=20", 1280)
    at_step(page, 20)
    page.context.set_offline(True)
    for key, step in (
        ("ArrowRight", 21),
        ("ArrowLeft", 20),
        ("End", 47),
        ("Home", 0),
        ("ArrowDown", 7),
        ("ArrowDown", 11),
        ("Shift+ArrowRight", 12),
    ):
        page.keyboard.press(key)
        at_step(page, step)
    expect(page).to_have_url(re.compile("step=12$"))


def test_jumps_the_log_the_timeline_the_scrubber_and_autoplay(device):
    page = device("/replay?session=session-1", 1280)
    page.locator('[data-jump="finding"]').click()
    expect(page.locator(".told .finding")).to_contain_text("from 10 to 6, but the table had 4")
    expect(page.locator(".told .die")).to_have_count(2)
    expect(page.locator(".log [aria-current]")).to_be_in_viewport()
    page.locator(".log").get_by_text("P2 retreats to an unrecorded tile").click()
    expect(page.locator(".unplaced")).to_contain_text("P2")
    page.locator(".plot").click(position={"x": 1, "y": 50})
    at_step(page, 0)
    page.get_by_label("Step", exact=True).fill("40")
    page.get_by_label("Speed").select_option("8")
    page.get_by_label("Play or pause").click()
    at_step(page, 47)


def test_it_follows_a_game_in_progress_and_takes_a_note_afterwards(server, device):
    live = LiveSession(server.database, seated(server.database))
    page = device(f"/replay?session={live.id}", 1280)
    live.submit([Entry(row=row) for row in rows_of("1 Ada stay; 1 Bo stay")], None)
    at_step(page, 7)
    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Add a note here").click()
    page.get_by_label("Note", exact=True).fill("Why stay?")
    page.get_by_role("button", name="Rule question").click()
    expect(page.locator(".told .note")).to_have_text("Why stay?")
    assert live.current(force=True).replay.notes == [(7, 1, "question", "Why stay?")]


@pytest.mark.parametrize("width", [390, 1280])
def test_a_point_on_a_chart_leads_to_that_moment(device, width):
    page = device("/dashboard?session=session-1", width)
    expect(page.get_by_text("More charts")).to_be_attached()
    settle(page)
    (health := page.locator(".js-plotly-plot").nth(1)).scroll_into_view_if_needed()
    spot = middle_of(health.locator(".scatterlayer .trace").nth(1).locator(".point").nth(6))
    if width < 500:
        page.touchscreen.tap(*spot)
    else:
        page.mouse.move(*spot)
        expect(page.get_by_text("P2, round 6: 4")).to_be_visible()
        page.mouse.click(*spot)
    expect(page.locator(".told")).to_contain_text("Round 6")


class TestWithOnlyTheSampleSessions:
    @pytest.fixture
    def server(self, own_server):
        return own_server

    def test_a_point_on_compare_leads_to_that_moment_and_back_keeps_the_track(self, device):
        page = device("/compare?game=Crystals&track=health", 1280)
        expect(page.get_by_text("Every figure")).to_be_attached()
        settle(page)
        spot = middle_of(page.locator(".js-plotly-plot").first.locator(".scatterlayer .point").nth(8))
        page.mouse.move(*spot)
        expect(page.locator(".hovertext")).to_contain_text("round 7: P2 has 5")
        page.mouse.click(*spot)
        expect(page.locator(".told")).to_contain_text("Round 7")
        for come_back in (page.go_back, page.reload):
            come_back()
            expect(page.get_by_text("Health after each round: crystals-1")).to_be_visible()


def test_a_jump_is_placed_by_tapping_the_board(server, device):
    page = device("/rules?rules=chutes-and-ladders&view=new", 1280)
    for square in ("2", "30", "98"):
        page.locator(f'[data-place="{square}"]').click()
    expect(page.get_by_role("textbox", name="Jumps")).to_have_value(re.compile("95 to 75, 2 to 30$"))
    settle(page)
    page.get_by_role("button", name="Save this version").click()
    expect(page).to_have_url(re.compile("chutes-and-ladders-2"))
    jumps = StoredCatalog(server.database)["chutes-and-ladders-2"].jumps
    assert (jumps[2], 98 in jumps) == (30, False)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_middle_of_each_marker_leads_to_its_own_step(device, width):
    page = device("/dashboard?session=session-1", width)
    for trace, point, step in ((4, 0, 18), (5, 1, 42), (6, 0, 44)):
        expect(page.get_by_text("More charts")).to_be_attached()
        settle(page)
        (health := page.locator(".js-plotly-plot").nth(1)).scroll_into_view_if_needed()
        traces = health.locator(".scatterlayer").locator(".trace").filter(has=page.locator(".point"))
        spot = middle_of(traces.nth(trace).locator(".point").nth(point))
        page.mouse.move(*spot)
        expect(page.locator(".hovertext")).to_be_visible()
        page.mouse.click(*spot)
        at_step(page, step)
        page.go_back()


def test_the_chance_of_winning_is_read_at_the_step(device):
    page = device("/replay?session=session-1&step=43", 1280)
    page.get_by_role("button", name="Work out each player's chance").click()
    expect(page.locator(".chances")).to_contain_text(re.compile(r"at this step.*P4 [1-9]"), timeout=BOTS_MS)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"at this step.*P4 0%"))
