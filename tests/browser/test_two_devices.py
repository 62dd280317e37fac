"""A seeded model of two phones that tap, undo, amend, go offline and meet a restart in any order."""

import random

import pytest
from playwright.sync_api import expect

from logs.live import LiveSession
from logs.live.gestures import gesture_of
from logs.live.revisions import latest_revisions
from pages.web.table_view import table_view
from schema.session import Entry
from tests.browser.test_table import once_it_knows_the_words, say, shows, tap
from tests.support.tabletop import TABLE, enter_elsewhere, seated

STEPS = 45


class Phone:
    def __init__(self, page):
        self.page, self.link = page, "up"
        self.sent, self.refused, self.told = {}, set(), []
        once_it_knows_the_words(page)
        page.route("**/api/sessions/*/table?*", self._carry)

    def _carry(self, route):
        parcels = (route.request.post_data_json or {}).get("parcels", [])
        self.sent |= {parcel["entry"]["id"]: parcel for parcel in parcels}
        try:
            response = None if self.link == "down" else route.fetch()
        except Exception:  # the server is restarting
            response = None
        if not response or (parcels and self.link == "loses answers"):
            return route.abort()
        if parcels and response.json().get("problem"):
            self.refused.add(parcels[0]["entry"]["id"])
        return route.fulfill(response=response)

    def wake(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def press(self, control):
        if self.page.locator(f'[data-control="{control}"]:enabled').count():
            tap(self.page, control)

    def carry_on(self):
        self.told += self.page.evaluate(
            """() => {
              const words = [...document.querySelectorAll(".changes p")].map((line) => line.textContent);
              document.querySelector(".changes button")?.click();
              return words;
            }"""
        )


def amend_a_turn(live, rng):
    turns = [item for item in live.current(force=True).history.log if item.row.action == "stay"]
    if turns and (item := rng.choice(turns)):
        live.submit(
            [Entry(kind="amend", target=item.key, row=item.row.model_copy(update={"note": "hm"}))], None
        )


class TestWithARestart:
    @pytest.fixture
    def server(self, own_server):
        return own_server

    @pytest.mark.parametrize("seed", [1, 2])
    def test_nothing_is_lost_or_doubled_and_each_phone_is_told_of_each_change(self, server, device, seed):
        play_an_evening(server, device, seed)


def play_an_evening(server, device, seed):
    rng, live = random.Random(seed), LiveSession(server.database, seated(server.database))
    phones = [Phone(device(f"/table?session={live.id}")) for _ in range(2)]
    restart, notes = rng.randrange(10, STEPS - 5), []
    for step in range(STEPS):
        phone = rng.choice(phones)
        deed = rng.choice(
            [
                "stay",
                "stay",
                "stay",
                "note",
                "undo",
                "undo",
                "redo",
                "amend",
                "link",
                "link",
                "look",
                "reload",
            ]
        )
        if step == restart:
            server.kill()
            phone.press("offer:stay")
            server.start()
        elif deed == "link":
            phone.link = rng.choice(["up", "up", "down", "loses answers"])
        elif deed == "note":
            say(phone.page, f"# note {step}")
            notes.append(f"note {step}")
        elif deed == "amend":
            amend_a_turn(live, rng)
        elif deed == "reload":
            phone.page.once("dialog", lambda dialog: dialog.accept())
            phone.page.reload()
            expect(phone.page.locator(".status")).to_be_visible()
        else:
            if deed == "look" or rng.random() < 0.7:
                phone.carry_on()
            phone.press("offer:stay" if deed == "stay" else deed)
        for each in phones:
            each.wake()
        phone.page.wait_for_timeout(rng.choice([0, 60, 380]))

    for phone in phones:
        phone.link = "up"
        shows(phone.page, "Saved")
    stored = live.current(force=True)
    ids, gestures = (
        [entry.id for entry in stored.session.entries],
        {gesture_of(e.id) for e in stored.session.entries},
    )
    assert (len(set(ids)), stored.replay.refusals) == (len(ids), [])
    revisions = latest_revisions(stored)
    assert 3 <= len(revisions) < 20
    for phone in phones:
        expect(phone.page.locator("[data-seq]")).to_have_attribute("data-seq", str(stored.seq))
        expect(phone.page.locator(".recorder h3")).to_contain_text(table_view(stored)["heading"])
        phone.carry_on()
        assert phone.told == [
            f'Another device entered "{revision.words}".'
            for revision in revisions
            if revision.gesture not in phone.sent
        ]
        wanted = {id_ for id_, parcel in phone.sent.items() if not parcel.get("withdrawn")} - phone.refused
        assert wanted <= gestures
    written = [entry.row.note for entry in stored.session.entries if entry.row and entry.row.note in notes]
    assert len(written) == len(set(written))


def test_a_change_is_told_past_waiting_entries_a_reload_and_another_view(server, device):
    session = seated(server.database, script=f"{TABLE}; 1 Ada stay; note note=hm")
    phone = Phone(device(f"/table?session={session}"))
    phone.link = "down"
    shows(phone.page, "Offline")
    phone.press("offer:stay")
    enter_elsewhere(server.database, session, "undo")
    phone.link = "up"
    shows(phone.page, "Saved")
    for path in (f"/table?session={session}", f"/record?session={session}&view=fix"):
        expect(phone.page.locator(".changes")).to_contain_text('Another device entered "Undo: A note: hm"')
        phone.page.goto(path)
    phone.page.get_by_role("button", name="Carry on").click()
    phone.page.get_by_role("button", name="Undo: Bo stays").click()
    expect(phone.page.get_by_role("button", name="Redo: Bo stays")).to_be_visible()
    phone.page.get_by_role("radio", name="Board").click()
    expect(phone.page.locator(".recorder h3")).to_contain_text("Round 1: Bo")
    assert phone.page.locator(".changes").count() == 0
