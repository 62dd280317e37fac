import re

import pytest
from playwright.sync_api import expect

from engine.replay import replay_of
from engine.rulesets import bundled
from logs.play.starting import one_person_and_bots, start_play
from logs.sessions.store import load_session
from scripts.browser import Server
from tests.support.own_games import own
from tests.support.phones import link_of
from tests.support.playing import HIDDEN_HANDS, table_of
from tests.support.tabletop import MARKUP

CODE = "opensesame"
GEM = re.compile("Gem.x")


@pytest.fixture
def server(browser, database):
    with Server.playtrace(database.path, PLAYTRACE_ACCESS_CODE=CODE) as guarded:
        yield guarded


def press(page, name):
    """By key, since a second tap on one spot within a moment is taken for a double tap."""
    page.locator(".seat").get_by_role("button", name=name).first.press("Enter")


def test_one_tap_starts_crystals_and_a_restart_gives_no_new_roll(server, device, database):
    page = device(f"/?game=Crystals&code={CODE}")
    page.get_by_role("button", name="Play it").click()
    expect(page.locator(".seat h3")).to_have_text("Player 1's turn")
    # That game's seed is the server's secret, and chance could bring a fight into the first round.
    rules = bundled()["crystals-2"]
    page.goto(f"/play?session={start_play(database, rules, one_person_and_bots(rules, 4))}")
    press(page, "Move")
    die = page.locator(".asking .die").get_attribute("aria-label")
    server.kill()
    expect(page.locator(".playtrace [role=alert]")).to_contain_text("No connection")
    server.start()
    page.reload()
    expect(page.locator(".asking .die")).to_have_attribute("aria-label", die)
    page.locator(".place.lit").last.click()
    expect(page.locator(".seat > .bar")).to_contain_text("Round 2")
    expect(page.locator(".story")).to_contain_text(f"Player 1 rolls {die} and moves")
    expect(page.locator(".story")).to_contain_text("Farmer 4")
    press(page, "Take back")
    expect(page.locator(".story .notice")).to_contain_text("takes back the last move")
    press(page, "Move")
    expect(page.locator(".asking .die")).to_have_attribute("aria-label", die)


def test_a_shared_device_hides_the_hands_and_a_phone_follows(device, database):
    table = table_of(database, HIDDEN_HANDS, "Ada", "Bo", f"{MARKUP}@")
    host, phone = device(f"/play?session={table.id}&code={CODE}", 1280), device(link_of(table, 2))
    for name in ("Ada", "Bo"):
        expect(host.locator(".asking")).to_contain_text(f"Pass the device to {name}")
        expect(host.locator(".seat")).not_to_contain_text(GEM)
        press(host, f"I am {name}")
        press(host, "Bury")
        host.locator(".answers").get_by_role("button", name=GEM).first.press("Enter")
        expect(host.locator(".story p").last).to_contain_text(f"{name}: bury")
        expect(host.locator(".story p").last.locator(".private")).to_contain_text(GEM)
        if name == "Ada":
            press(host, "Hide my cards")
    expect(phone.locator(".seat h3")).to_have_text(f"{MARKUP}'s turn")
    press(phone, "This is dragging")
    expect(phone.locator(".said[role=status]")).to_contain_text("Noted")
    phone.get_by_text("Seats").click()
    phone.get_by_label("Who plays").select_option("random")
    expect(host.locator(".asking")).to_contain_text("Hide my cards, and pass to Ada")
    press(phone, "Take my seat back")
    expect(host.locator(".story .notice").last).to_contain_text("A person plays")
    stored = replay_of(load_session(database, table.id))
    assert (stored.has_bots, stored.notes[0].tag, stored.findings) == (True, "dragging", [])


def test_a_slow_second_tap_opens_no_hand(device, database):
    table = table_of(database, HIDDEN_HANDS, "Ada", "Bo")
    page = device(f"/play?session={table.id}&code={CODE}")
    press(page, "I am Ada")
    press(page, "Bury")
    page.locator(".answers").get_by_role("button", name=GEM).first.press("Enter")
    expect(page.get_by_role("button", name="Hide my cards")).to_be_visible()
    # The taps carry their own times, so that a busy machine changes nothing.
    is_taken = page.evaluate(
        """async (seat) => {
          const tap = (at) => {
            const how = { bubbles: true, composed: true, cancelable: true, detail: 1 };
            const event = Object.defineProperty(new MouseEvent("click", how), "timeStamp", { value: at });
            return seat.querySelector(".pass").dispatchEvent(event);
          };
          tap(0);
          while (!seat.innerText.includes("I am Bo")) await new Promise(requestAnimationFrame);
          return [tap(600), tap(2000)];
        }""",
        page.locator(".seat").element_handle(),
    )
    assert is_taken == [False, True]


def test_several_things_and_a_large_number_are_chosen_and_the_end_leads_on(device, database):
    rule = "points = sum(choose_some([1, 2, 4], 1, 2)) + choose(range(100, 1000))"
    table = table_of(database, own(rule, can_pass=False, end_after_round=1, min_players=1).rules, "Ada@")
    page = device(link_of(table, 0))
    for name in ("1", "4", "Take 2"):
        press(page, name)
    page.get_by_role("spinbutton").fill("300")
    page.keyboard.press("Enter")
    expect(page.locator(".seat h3")).to_have_text("Ada wins")
    expect(page.get_by_role("link", name="How was it?")).to_be_visible()
    assert replay_of(load_session(database, table.id)).final == {"Ada": 305}


def test_a_double_tap_throws_once(device, database):
    table = table_of(database, bundled()["chutes-and-ladders"], "Ada", "Bo")
    page = device(f"/play?session={table.id}&code={CODE}", 1280)
    page.get_by_role("button", name="Roll").dblclick(delay=60)
    expect(page.locator(".seat h3")).to_have_text("Bo's turn")
    assert len(replay_of(load_session(database, table.id)).rows) == 3
