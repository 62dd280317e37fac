import pytest
from playwright.sync_api import expect

from scripts.browser import settle
from tests.support.fingers import PAUSE_MS, Fingers, fits_the_screen
from tests.support.tabletop import CRYSTALS, MARKUP, TABLE


def test_turns_survive_a_reload_and_are_in_the_replay(table):
    fingers = table()
    fingers.enter("roll-0:2", "place:A3")
    fingers.enter("offer:stay")
    fingers.page.reload()
    expect(fingers.page.locator(".recorder h3")).to_contain_text("Round 2: Ada")
    fingers.page.goto(f"/replay?session={fingers.session}&step=6")
    expect(fingers.page.locator(".told")).to_contain_text("Round 1: Ada rolls 2 and moves to A3.")


def test_only_tiles_in_reach_are_lit_and_another_needs_the_tables_word(table):
    fingers = table()
    fingers.tap("roll-0:1")
    assert [tile.get_attribute("data-place") for tile in fingers.page.locator(".lit").all()] == [
        "A1",
        "A2",
        "B1",
    ]
    fingers.tap("place:A4")
    fingers.page.get_by_label("Reason").fill("miscounted")
    assert fingers.stored().state.round == 0
    fingers.page.get_by_role("button", name="The table did it anyway").click()
    expect(fingers.root).to_have_attribute("data-seq", "7")
    assert (len(fingers.stored().findings), fingers.stored().notes[0].text) == (1, "miscounted")


def test_income_is_counted_ahead_and_the_last_player_can_still_spend(table):
    fingers = table(f"{TABLE}; Bo adjust energy=2; 1 Ada move to=B3; 2 Ada stay")
    fingers.enter("roll-0:3", "place:E3")
    expect(fingers.page.locator('[data-control="offer:buy"]')).to_be_visible()
    fingers.enter("still:buy", "card-0:")
    assert fingers.stored().steps[-1].sentence == "Round 2: Bo buys a card."


def test_a_winning_claim_is_one_tap(table):
    fingers = table(f"{TABLE}; 1 Ada move to=A3; 3 Bo stay", crystals_to_win=1)
    fingers.enter("offer:win")
    expect(fingers.page.locator(".recorder h3")).to_contain_text("Ada won in round 4")


def test_an_unseen_fight_asks_only_who_lost_and_how_much(table):
    fingers = table()
    fingers.enter("roll-0:", "place:F1")
    fingers.enter("roll-0:", "loser-0:Bo", "damage-1:3")
    fingers.enter("to-0:")
    assert (fingers.stored().tracks()[1][0], fingers.stored().findings) == (7, [])


def test_a_fight_with_two_unseen_hands_fits_the_screen(table):
    fingers = table(f"{TABLE}; 1 Ada move to=F1", starting_cards=2)
    fingers.enter("card-0:2", "target_card-1:3", "roll-2:4", "target_roll-3:1")
    assert "5 against 1" in fingers.stored().steps[-1].text


def test_crystals_by_dice_the_keyboard_undo_and_marks(table):
    fingers = table("Ada seat to=A1; Bo seat to=F1; crystal to=A3; crystal to=C5; crystal to=D9")
    fingers.enter("offer:crystal-dice", "roll-0:6", "roll-1:3", "roll-2:5")
    for keys, seq in (("3b3", 7), ("s", 8), ("u", 9), ("y", 10)):
        fingers.page.keyboard.type(keys)
        expect(fingers.root).to_have_attribute("data-seq", str(seq))
    expect(fingers.page.locator('[data-control="undo"]')).to_have_text("Undo: Bo stays")
    fingers.enter("dragging")
    fingers.enter("late")
    fingers.enter("roll", "place:B3")
    stored = fingers.stored()
    assert (stored.rows[5].cells["roll"], stored.rows[6].cells, stored.late_mark, stored.notes[0].tag) == (
        "6+3+5",
        {"roll": "3", "to": "B3"},
        2,
        "dragging",
    )


def test_a_double_tap_saves_once_and_four_stays_in_a_row_are_real(table):
    fingers = table()
    fingers.page.locator('[data-control="offer:stay"]').dblclick(delay=20)
    fingers.page.wait_for_timeout(500)
    for _ in range(4):
        fingers.enter("offer:stay")
    assert len(fingers.stored().rows) == 6 + 5


def test_an_ordinary_turn_of_a_race_is_one_tap(table):
    fingers = table(
        "A seat; B seat; C seat; D seat", "swords-and-agiels-1", throw_to_start=0, chance_squares=[2]
    )
    for control in ("roll-0:3", "roll-0:2", "card-0:back 2", "roll-0:5"):
        fingers.enter(control)
    assert fingers.stored().tracks() == ((15,), (1,), (5,), (0,))


def test_two_devices_see_each_other_and_the_slower_is_told(table, device):
    first = table()
    second = Fingers(device(f"/record?session={first.session}"))
    first.enter("offer:stay")
    expect(second.page.locator(".recorder h3")).to_contain_text("Round 1: Bo")
    second.page.route(
        "**/api/**",
        lambda route: route.continue_() if route.request.method == "POST" else route.fulfill(status=204),
    )
    # A request that the server was holding already would still bring the news.
    second.page.wait_for_event("response", lambda response: "playtrace-time" not in response.headers)
    first.enter("roll-0:1", "place:F2")
    second.page.wait_for_timeout(PAUSE_MS)
    second.tap("offer:stay")
    expect(
        second.page.get_by_text('another device got there first with "Bo rolls 1 and moves to F2"')
    ).to_be_visible()
    assert len(first.stored().rows) == 8


def test_names_and_notes_stay_text_and_every_page_fits_a_phone(table):
    fingers = table(
        f"'{MARKUP}' seat to=A1; ':smile: www.x.org *b*' seat to=F1; {CRYSTALS}; 1 '{MARKUP}' move "
        f"roll=1 to=A4 note='{MARKUP}'"
    )
    page = fingers.page
    for path in (
        "/record?view=board",
        "/record?view=forms",
        "/record?view=fix",
        "/record?view=finish",
        "/replay?step=6",
        "/dashboard?",
        "/sessions?",
        "/?view=testers",
    ):
        page.goto(f"{path}&session={fingers.session}")
        settle(page)
        if path.endswith("finish"):
            page.get_by_text("Type in ratings").click()
        expect(page.get_by_text(MARKUP).first, path).to_be_visible()
        assert page.locator("[data-testid=stMain] img, a[href^=http][href*='x.org']").count() == 0
        assert "😄" not in page.locator("body").inner_text()
        assert fits_the_screen(page), path


class TestWithTheServerGone:
    @pytest.fixture
    def server(self, own_server):
        return own_server

    def test_it_is_plain_to_see_and_a_tap_is_saved_once_after_a_restart(self, server, table):
        fingers = table()
        fingers.enter("offer:stay")
        fingers.tap("roll-0:1")
        server.kill()
        fingers.page.locator('[data-place="F2"]').dispatch_event("click")
        expect(fingers.page.locator(".status")).to_have_text("Offline: 1 entry waits")
        server.start()
        fingers.page.reload()
        expect(fingers.root).to_have_attribute("data-seq", "8")
        assert [row.action for row in fingers.stored().rows[6:]] == ["stay", "move"]
