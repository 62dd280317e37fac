"""A rule idea, from the shelf to the table."""

from playwright.sync_api import expect

from logs.sessions.catalog import StoredCatalog
from scripts.browser import settle
from tests.support.fingers import BOTS_MS, click, fill, fits_the_screen
from tests.support.tabletop import CRYSTALS


def test_an_idea_is_picked_turned_tried_and_saved(server, device):
    page = device("/rules?rules=crystals-2&view=ideas")
    page.get_by_text("A round limit").click()
    settle(page)
    fill(page, "Last round", "9", "spinbutton")
    expect(page.get_by_text("After round 9 the most crystals win")).to_be_visible()
    assert fits_the_screen(page)
    click(page, "Try it in the Lab")
    expect(page.get_by_text("A round limit: last round 9").first).to_be_attached(timeout=BOTS_MS)
    expect(page.get_by_role("combobox", name="An idea to add")).to_have_value("A round limit")
    expect(page.get_by_role("spinbutton", name="Last round")).to_have_value("9")
    page.go_back()
    fill(page, "Name", "crystals-short")
    click(page, "Save as a new version")
    expect(page.get_by_role("heading", name="Added rules")).to_be_visible()
    assert StoredCatalog(server.database)["crystals-short"].dials == {"last_round": 9}


def test_a_new_card_is_played_by_taps_among_walls(table):
    fingers = table(
        f"Ada seat to=A1; Bo seat to=F1; Cy seat to=F12; {CRYSTALS}; Cy suppose to=F2; 1 Ada move roll=2 "
        "to=C1",
        ideas=["fireball", "walls"],
        starting_cards=1,
    )
    expect(fingers.page.locator(".place.wall")).to_have_count(7)
    fingers.tap("offer:play")
    expect(fingers.page.locator('[data-control="card-0:Fireball"]')).to_contain_text("loses 3 health")
    fingers.enter("card-0:Fireball", "target-1:Ada")
    assert (fingers.stored().tracks()[0][0], fingers.stored().findings) == (7, [])
