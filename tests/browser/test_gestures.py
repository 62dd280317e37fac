"""One gesture is one entry, a reload loses nothing, and a hidden card stays hidden."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.replay import replay_of
from logs.design.photos import photo_of
from logs.sessions.store import load_session
from scripts.browser import settle
from tests.browser.test_table import go_offline, say, shows, tap
from tests.logs.live.test_booking import DEAL, TRICKS
from tests.support.fingers import PAUSE_MS, box, click, middle_of
from tests.support.tabletop import TABLE, seated, track

HANDS = f"Kit seat; Lou seat; {DEAL}"


def double_tap(page, name):
    page.wait_for_timeout(PAUSE_MS)
    button = page.get_by_role("button", name=name, exact=True)
    button.scroll_into_view_if_needed()
    spot = middle_of(button)
    for _ in range(2):
        page.mouse.click(*spot)
        page.wait_for_timeout(150)


def test_a_double_tap_on_a_panel_presses_nothing_beneath_it(table):
    fingers = table(page="table")
    page = fingers.page
    page.evaluate(
        "addEventListener('click', ({ target }) => (window.pressed ??= []).push(target.closest('button')))"
    )
    for name in ("Cancel", "Save note"):
        page.keyboard.press("n")
        page.keyboard.type("Slow")
        double_tap(page, name)
    tap(page, "roll-0:1", "A4")
    double_tap(page, "The table did it anyway")
    shows(page, "Saved")
    assert [row.action for row in fingers.stored().rows[6:]] == ["note", "move"]
    assert page.evaluate("pressed.filter(Boolean).length") == 4


def test_the_blind_pad_leaves_the_player_to_the_rules_and_files_takes_what_waits(table, device, tmp_path):
    fingers = table(HANDS, "five-tricks", page="table")
    page = fingers.page
    go_offline(page)
    for card in TRICKS:
        if card != TRICKS[0]:
            tap(page, "offer:lay")
        tap(page, f"target-0:{card}")
    shows(page, "Offline: 4 entries wait")
    with page.expect_download() as started:
        page.get_by_role("button", name="Save as a file").click()
    started.value.save_as(file := tmp_path / started.value.suggested_filename)
    laptop = device("/files", 1280)
    laptop.locator("input[type=file]").set_input_files(file)
    click(laptop, "Add them to the session")
    assert (track(fingers.stored(), "points"), fingers.stored().findings) == ([0, 2], [])
    page.context.set_offline(False)
    shows(page, "Saved")
    assert len(fingers.stored().rows) == 7


def test_the_player_who_just_moved_buys_offline_and_a_held_entry_is_settled_by_a_name(table):
    fingers = table(f"{TABLE}; Ada adjust energy=9; Bo adjust energy=9", page="table")
    page = fingers.page
    go_offline(page)
    tap(page, "offer:stay", "offer:buy", "player-0:Ada", "card-1:K")
    expect(page.locator('[data-control="undo"]')).to_have_text("Undo: Ada buy")
    say(page, "buy")
    tap(page, "offer:stay")
    page.context.set_offline(False)
    shows(page, "Saved")
    page.wait_for_timeout(PAUSE_MS)
    page.locator(".held").get_by_role("button", name="Bo").click()
    expect(page.locator(".recorder h3")).to_contain_text("Round 2: Ada")
    assert [(row.player, row.action) for row in fingers.stored().rows[8:]] == [
        ("Ada", "stay"),
        ("Ada", "buy"),
        ("Bo", "buy"),
        ("Bo", "stay"),
    ]


def test_hands_are_face_down_until_asked_for_and_again_when_the_turn_passes(table):
    fingers = table(HANDS, "five-tricks", page="table")
    page, cards = fingers.page, fingers.page.locator(".pile .card .name")
    assert "Gold 1" not in page.locator(".top, .scores, .recent, .tools").evaluate_all(
        "all => all.map(e => e.textContent).join()"
    )
    expect(page.locator('[data-control^="target-0:"]')).to_have_count(21)
    page.locator('[data-control="show:0"]').click()
    expect(cards).to_have_text(["Red 1", "Blue 1", "Green 1", "Green 2", "Green 3"])
    expect(page.locator('[data-control^="target-0:"]')).to_have_count(6)
    assert 'Green 1",1' not in page.evaluate("JSON.stringify(localStorage)").replace("\\", "")
    tap(page, "target-0:Red 1")
    expect(cards).to_have_text(["Red 1"])
    page.goto(f"/replay?session={fingers.session}&step=2")
    expect(page.locator(".told")).to_contain_text("Deal")
    assert "Gold 1" not in page.locator(".player").inner_text()
    forward = box(page, "Forward (→)", "button").bounding_box()
    page.get_by_role("button", name="Show hidden cards").click()
    expect(page.locator(".told")).to_contain_text("Gold 1")
    page.keyboard.press("Home")
    assert box(page, "Forward (→)", "button").bounding_box() == forward


def test_playtrace_deals_face_down_from_the_true_pile(table):
    fingers = table("Kit seat; Lou seat", "five-tricks", page="table")
    fingers.enter("roll")
    assert (len(set(fingers.stored().rows[-1].cells["drawn"].split(";"))), fingers.stored().findings) == (
        10,
        [],
    )
    expect(fingers.page.locator(".pile .card:not(.back)")).to_have_count(0)


@pytest.mark.parametrize(
    ("view", "label", "role", "text"),
    [("fix", "Health", "spinbutton", "7"), ("finish", "Goal", "textbox", "Is it fun?")],
)
def test_a_reload_keeps_the_field_that_is_being_typed_in(server, device, view, label, role, text):
    page = device(f"/record?session={(session := seated(server.database))}&view={view}", 1280)
    if view == "finish":
        page.get_by_text("Title, date and goal").click()
    box(page, label, role).last.press_sequentially(text)
    page.reload()
    expect(box(page, label, role).last).to_have_value(text)
    settle(page)
    click(page, "Set the track" if view == "fix" else "Save the details")
    stored = load_session(server.database, session)
    assert text in (str(track(replay_of(stored), "health")[0]), stored.details.goal)


def test_a_transparent_picture_becomes_white(server, table, tmp_path):
    fingers = table(page="table")
    Image.new("RGBA", (40, 40), (0, 0, 0, 0)).save(picture := tmp_path / "clear.png")
    fingers.page.keyboard.press("n")
    fingers.page.locator("input[type=file]").set_input_files(picture)
    fingers.page.get_by_role("button", name="Save note").click()
    expect(fingers.root).to_have_attribute("data-seq", "7")
    jpeg = photo_of(server.database, load_session(server.database, fingers.session).entries[-1].id)
    assert min(Image.open(io.BytesIO(jpeg)).getpixel((20, 20))) > 250
