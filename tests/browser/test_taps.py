"""A tap does what the screen showed, and what waits is never lost."""

import json

import pytest
from playwright.sync_api import expect

from logs.sessions.queries import list_sessions
from scripts.browser import settle
from tests.support.fingers import PAUSE_MS, Fingers, box, click, middle_of
from tests.support.tabletop import TABLE, enter_elsewhere, seated


def cut_off(page):
    page.route("**/api/**", lambda route: route.abort())


def test_an_undo_from_another_device_is_said_and_no_tap_is_booked_until_it_is_seen(server, table):
    fingers = table()
    fingers.enter("offer:stay")
    enter_elsewhere(server.database, fingers.session, "undo")
    expect(fingers.page.get_by_text('Another device entered "Undo: Ada stays"')).to_be_visible()
    fingers.tap("offer:stay")
    expect(fingers.page.locator(".news")).to_contain_text("not taken")
    assert fingers.stored().state.round == 0
    click(fingers.page, "Carry on with Round 1: Ada")
    fingers.enter("offer:stay")


def test_a_second_tap_on_a_slow_link_is_not_the_next_players_turn(table):
    fingers, held = table(), []
    fingers.page.route(
        "**/api/**", lambda route: held.append(route) if route.request.method == "POST" else route.continue_()
    )
    fingers.tap("offer:stay")
    fingers.tap("offer:stay")
    expect(fingers.page.locator(".news")).to_contain_text("not taken")
    held[0].continue_()
    expect(fingers.page.locator(".status")).to_have_text("Saved")
    fingers.page.wait_for_timeout(PAUSE_MS)
    assert ([row.player for row in fingers.stored().rows[6:]], len(held)) == (["Ada"], 1)


def test_two_tabs_offline_keep_both_entries_and_any_page_sends_them(server, table):
    first = table()
    other = first.page.context.new_page()
    other.goto(first.page.url)
    second = Fingers(other)
    for fingers in (first, second):
        cut_off(fingers.page)
        expect(fingers.page.locator(".status")).to_have_text("Offline")
    first.tap("offer:stay")
    first.page.locator('[data-control="dragging"]').click()
    expect(other.locator(".recorder h3")).to_contain_text("Whoever is next")
    second.tap("roll-0:1")
    second.tap("place:F2")
    expect(first.page.locator(".status")).to_have_text("Offline: 3 entries wait")
    other.close()
    first.page.goto("/rules")
    expect(first.page.locator(".unsent")).to_contain_text("3 entries wait")
    first.page.unroute("**/api/**")
    expect(first.page.locator(".unsent")).to_have_count(0)
    assert [(row.player, row.action) for row in first.stored().rows[6:]] == [
        ("Ada", "stay"),
        (None, "note"),
        ("Bo", "move"),
    ]
    assert not [key for key in first.page.evaluate("Object.keys(localStorage)") if "/api/" in key]


def test_an_entry_that_the_first_release_left_waiting_is_sent(table):
    fingers = table()
    waiting = {"entry": {"id": "abc", "row": {"round": 1, "player": "Ada", "action": "stay"}}, "seen": 6}
    key = f"playtrace:/api/sessions/{fingers.session}/table"
    fingers.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(waiting)])
    fingers.page.reload()
    expect(fingers.root).to_have_attribute("data-seq", "7")


def test_a_half_entered_turn_and_a_note_outlast_another_view(table):
    fingers = table()
    fingers.tap("roll-0:2")
    fingers.tap("note")
    box(fingers.page, "Note").fill("Slow start")
    click(fingers.page, "Finish", "radio")
    click(fingers.page, "Board", "radio")
    click(fingers.page, "Save note")
    expect(fingers.root).to_have_attribute("data-seq", "7")
    fingers.enter("place:A3")
    assert [(row.note, row.cells) for row in fingers.stored().rows[6:]] == [
        ("Slow start", {}),
        ("", {"roll": "2", "to": "A3"}),
    ]


def test_a_seen_die_is_kept_and_unseen_damage_is_no_rule_break(table):
    fingers = table(f"{TABLE}; 1 Ada move to=F1")
    fingers.enter("roll-0:5", "target_roll-1:", "loser-0:Bo", "damage-1:")
    assert fingers.stored().rows[-1].cells == {"target": "Bo", "roll": "5", "loser": "Bo"}


def test_enter_on_a_score_pad_goes_to_the_next_number_and_typing_outlasts_a_note(server, table):
    fingers = table("Kit seat", "score-pad", tracks=[{"name": "gold"}, {"name": "points"}])
    box(fingers.page, "Gold", "spinbutton").click()
    fingers.page.keyboard.type("1")
    enter_elsewhere(server.database, fingers.session, "note note=hm")
    expect(fingers.root).to_have_attribute("data-seq", "2")
    fingers.page.keyboard.type("2\n3\n")
    expect(fingers.root).to_have_attribute("data-seq", "3")
    assert fingers.stored().tracks() == ((12, 3),)


@pytest.mark.parametrize("width", [390, 1280])
def test_two_taps_on_archive_archive_one_session_which_can_be_undone(server, device, width):
    title = f"Twice{width}"
    for _ in range(2):
        seated(server.database, "score-pad", f"{title} seat")
    page = device(f"/?search={title}", width)
    spot = middle_of(box(page, "Archive", "button").first)
    for _ in range(2):
        page.mouse.click(*spot)
        settle(page)
    assert len(list_sessions(server.database, search=title, archived=True)) == 1
    click(page, "Undo")
    assert list_sessions(server.database, search=title, archived=True) == []
