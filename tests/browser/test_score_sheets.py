from playwright.sync_api import expect

from logs.sessions.queries import list_sessions
from scripts.browser import settle
from tests.support.fingers import click, fill


def test_the_preview_follows_its_controls(server, device, file):
    page = device("/files")
    page.locator("input[type=file]").set_input_files(file("Kit;Lou\n18;22\n40;11\n7;26\n", "cabin.csv"))
    expect(page.get_by_text("Kit 65, Lou 59")).to_be_visible()
    expect(page.get_by_role("button", name="Store this session")).to_be_disabled()
    click(page, "Whole games", "radio")
    expect(page.get_by_text("Kit 40, Lou 11")).to_be_visible()
    click(page, "The fewest", "radio")
    click(page, "Store these 3 sessions")
    expect(page.get_by_text("Stored 3 of the 3")).to_be_visible()
    click(page, "Store these 3 sessions")
    expect(page.get_by_text("Stored 0 of the 3")).to_be_visible()
    assert sorted(s["winner"] for s in list_sessions(server.database, search="cabin")) == [
        "Kit",
        "Kit",
        "Lou",
    ]


def test_a_result_alone_is_recorded_on_a_phone(server, device):
    page = device("/record?rules=score-pad&players=2")
    for label, text in (("Player 1", "Ines"), ("Player 2", "Otto")):
        fill(page, label, text)
    click(page, "Record only the result")
    for name, number in (("Ines", "41"), ("Otto", "57"), ("Minutes, if known", "35")):
        page.get_by_role("spinbutton", name=name, exact=True).fill(number)
    expect(page.get_by_role("button", name="End the session")).to_be_in_viewport()
    click(page, "End the session")
    expect(page.get_by_role("heading", name="Otto won.")).to_be_visible()
    (stored,) = list_sessions(server.database, search="Otto")
    assert (stored["final"], stored["minutes"], stored["rounds"]) == ({"Ines": 41, "Otto": 57}, 35, None)


def test_a_table_enters_a_rounds_points_and_somebody_joins(table):
    fingers = table("Ada seat; Bo seat; Ada add value=10; Bo add value=4; Ada score; Bo score", "score-pad")
    page = fingers.page
    page.get_by_role("button", name="The round's points").click()
    for points, after in (("5", "Round 3: Bo"), ("7", "Round 4: Ada")):
        page.get_by_role("spinbutton", name="Points in this round").fill(points)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=after)).to_be_visible()
        page.wait_for_timeout(600)  # or the next Enter is taken for a double tap
    click(page, "Somebody joins or leaves", "link")
    fill(page, "Who joins", "Cy")
    click(page, "Join")
    settle(page)
    expect(page.get_by_text("Saved: Cy joins").first).to_be_visible()
    assert fingers.stored().final == {"Ada": 15, "Bo": 11, "Cy": None}
