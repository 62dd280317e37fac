"""The table's page, the line, and an evening without a network."""

import time

import pytest
from playwright.sync_api import expect

from engine.replay import replay_of
from logs.live.held import held_in
from logs.sessions.store import load_session
from scripts.browser import Server
from tests.support.fingers import box
from tests.support.firefox import firefox
from tests.support.tabletop import MARKUP, enter_elsewhere, seated

CODE, LINE = "abcd2345", "Type or dictate a turn"
HOUR = 3600_000
# Taps as a script makes them, a second apart, so that none is a double tap and nobody has to wait.
TAP = """(root, controls) => controls.forEach((control) => {
  const click = new MouseEvent("click", { bubbles: true });
  Object.defineProperty(click, "timeStamp", { value: (window.tapped = (window.tapped ?? 0) + 1000) });
  root.querySelector(`[data-control="${control}"], [data-place="${control}"]`).dispatchEvent(click);
})"""


def tap(page, *controls):
    page.locator(".recorder").evaluate(TAP, controls)


def say(page, line):
    box(page, LINE).fill(line)
    page.keyboard.press("Enter")


def shows(page, status):
    expect(page.locator(".status")).to_have_text(status)


def once_it_knows_the_words(page):
    page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('vocabulary'))")


def go_offline(page):
    once_it_knows_the_words(page)
    page.context.set_offline(True)
    shows(page, "Offline")


def test_fifty_entries_outlast_a_closed_tab_a_restart_and_a_new_code(browser, database):
    session, faults = seated(database), []
    server = Server.playtrace(database.path, PLAYTRACE_ACCESS_CODE=CODE)
    with server, browser.new_context(viewport={"width": 390, "height": 740}) as phone:
        phone.on("weberror", lambda error: faults.append(error.error))
        phone.add_init_script(
            f"const real = Date.now; Date.now = () => real() + {5 * HOUR} + (window.jump ?? 0)"
        )
        link, page = f"{server.url}/table?session={session}&code={CODE}", phone.new_page()
        page.goto(link)
        once_it_knows_the_words(page)
        server.kill()
        shows(page, "Offline")
        began = time.time()
        for number in range(1, 17):
            if number == 9:
                page.close()
                page = phone.new_page()
                page.goto(link)
                shows(page, "Offline: 24 entries wait")
                assert page.locator(".token:not(.away), .tracks").count() == 0
            if number == 12:
                page.evaluate(f"window.jump = -{HOUR}")
            tap(page, "roll-0:1", "A2" if number % 2 else "A1")
            say(page, "Bo stays" if number % 2 else "stay")
            say(page, f"# note {number}")
        say(page, "a slip")
        tap(page, "undo")
        say(page, "Ada 1 Z99")
        tap(page, "dragging")
        shows(page, "Offline: 50 entries wait")
        ended = time.time()
        page.get_by_text("Show as text").click()
        text = page.get_by_label("The waiting entries").input_value()
        assert text.splitlines()[:3] == ["Ada move roll=1 to=A2", "Bo stays", "# note 1"]

        enter_elsewhere(database, session, "1 Ada move roll=1 to=A2")
        server.environment["PLAYTRACE_ACCESS_CODE"] = "wxyz6789"
        server.start()
        page.get_by_label("Access code").fill("wxyz6789")
        page.keyboard.press("Enter")
        shows(page, "Saved")
        stored = load_session(database, session)
        replay, times = replay_of(stored), [entry.at.timestamp() for entry in stored.entries[7:]]
        assert (len(times), times) == (50, sorted(times))
        assert began - 2 < times[0] < times[-1] < ended + 2
        assert times[-1] - times[0] > (ended - began) / 2
        assert [(row.round, row.player) for row in replay.rows[6:] if row.player] == [
            (number, name) for number in range(1, 17) for name in ("Ada", "Bo")
        ]
        assert [note.text for note in replay.notes[1:17]] == [f"note {n}" for n in range(1, 17)]
        assert [held.text for held in held_in(replay)] == ["Ada move roll=1 to=A2", "Ada 1 Z99"]

        expect(page.locator(".held")).to_contain_text("Another device got there first")
        page.wait_for_timeout(400)
        page.get_by_role("button", name="Dismiss").click()
        expect(page.locator(".held input")).to_have_value("Ada 1 Z99")
        page.locator(".held input").fill("Ada 1 A2")
        page.keyboard.press("Enter")
        expect(page.locator(".recorder h3")).to_contain_text("Round 17: Bo")
        assert (page.locator(".held").count(), faults) == (0, [])


@pytest.mark.parametrize("where", ["table", "record"])
def test_the_line_completes_previews_and_sends_once(table, where):
    fingers = table(page=where)
    page, line = fingers.page, box(fingers.page, LINE)
    page.keyboard.type("/Ada st")
    expect(page.locator(".reading")).to_contain_text("Ada stays")
    page.keyboard.press("Tab")
    expect(line).to_have_value("Ada stay ")
    page.keyboard.type("\n\n")
    expect(page.locator(".recorder h3")).to_contain_text("Round 1: Bo")
    page.keyboard.type("zzz\n")
    expect(page.locator(".panel.bad")).to_contain_text("zzz")
    page.reload()
    expect(line).to_have_value("zzz")
    say(page, "Bo 1 F5")
    page.get_by_role("button", name="The table did it anyway").click()
    expect(fingers.root).to_have_attribute("data-seq", "8")
    expect(line).to_have_value("")
    assert len(fingers.stored().findings) == 1


def test_a_score_pad_goes_on_counting_offline_even_with_no_storage(table):
    fingers = table("Ada seat; Bo seat; 1 Ada add value=3", "score-pad", page="table")
    page = fingers.page
    go_offline(page)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    for points in ("4", "5", "6"):
        page.get_by_role("spinbutton").fill(points)
        tap(page, "save")
    expect(page.locator(".recorder h3")).to_contain_text("Round 3: Ada")
    expect(page.locator(".tracks td")).to_have_text(["8", "10"])
    expect(page.locator(".trouble")).to_contain_text("storage is full or switched off")
    page.context.set_offline(False)
    shows(page, "Saved")
    assert (fingers.stored().tracks(), fingers.stored().findings) == (((8,), (10,)), [])


def test_many_tracks_are_stacked_on_a_phone_and_only_there(table):
    tracks = [{"name": f"resource_{letter}"} for letter in "abcdef"]
    page = table("Ada seat; Bo seat", "score-pad", page="table", tracks=tracks).page
    expect(page.locator(".tracks thead")).to_be_hidden()
    assert page.locator(".scores").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(page.locator(".tracks thead")).to_be_visible()


def test_the_record_sheet_downloads_and_prints_on_one_page(device, tmp_path):
    page = device("/rules?rules=crystals-2&view=file", 1280)
    with page.expect_download() as started:
        page.get_by_role("button", name="Record sheet to print").click()
    started.value.save_as(sheet := tmp_path / started.value.suggested_filename)
    page.goto(sheet.as_uri())
    expect(page.get_by_role("img", name="The board")).to_contain_text("F12")
    assert [page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")] == [1, 1]


def test_an_entry_whose_answer_was_lost_can_still_be_undone(table):
    fingers = table(page="table")
    page = fingers.page
    page.route("**/table?seen=*", lambda route: (route.fetch(), route.abort()))
    fingers.tap("offer:stay")
    shows(page, "Offline: 1 entry waits")
    page.locator('[data-control="undo"]').click()
    page.unroute_all(behavior="wait")
    shows(page, "Saved")
    expect(page.locator(".recorder h3")).to_contain_text("Round 1: Ada")
    assert len(fingers.stored().rows) == 6


def test_a_tab_that_slept_goes_on_from_what_another_tab_recorded(table):
    fingers = table(page="table")
    asleep = fingers.page.context.new_page()
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    asleep.goto(fingers.page.url)
    shows(asleep, "Saved")
    asleep.route("**/api/**", lambda route: route.abort())
    shows(asleep, "Offline")
    fingers.enter("offer:stay")
    expect(asleep.locator(".recorder h3")).to_contain_text("Round 1: Bo")


def test_only_the_table_itself_is_cached_and_an_upgrade_replaces_it(server, device):
    session = seated(server.database, "score-pad", f"'{MARKUP}' seat")
    page = device("/table")
    for path, status in (("/table", 200), ("/table?session=<nobody>", 404)):
        response = page.request.get(path)
        assert (response.status, response.headers["cache-control"]) == (status, "no-store")
    assert "no session &#39;&lt;nobody&gt;" in response.text()
    page.get_by_role("link", name=MARKUP).first.click()
    shows(page, "Saved")
    assert session in page.url
    with page.expect_navigation():
        page.evaluate("document.querySelector('main').dataset.build = 'older'")
    shows(page, "Saved")


def test_firefox_takes_a_tap_and_a_line_and_keeps_them_offline(server, tmp_path):
    session = seated(server.database)
    with firefox(tmp_path) as fox:
        fox.open(f"{server.url}/table?session={session}")
        fox.until("document.querySelector('[data-seq]')")
        fox.until("document.querySelector('[data-control=\"offer:stay\"]').click() ?? true")
        fox.until("document.querySelector('[data-seq=\"7\"]')")
        fox.until("(window.online = window.fetch, window.fetch = () => Promise.reject(new Error()))")
        fox.type("/1 f2\ue007# slow\ue007")
        fox.until("document.querySelector('.status').textContent === 'Offline: 2 entries wait'")
        fox.until("window.fetch = window.online")
        fox.until("document.querySelector('[data-seq=\"9\"]')")
    rows = replay_of(load_session(server.database, session)).rows[6:]
    assert [row.action for row in rows] == ["stay", "move", "note"]
