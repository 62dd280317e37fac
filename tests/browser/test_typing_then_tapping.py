"""What was typed reaches the server just after the tap that left the input. Neither may be lost."""

from playwright.sync_api import expect

from scripts.browser import settle
from tests.support.fingers import box

# The click and the leaving of the input, as close together as a touch screen sends them.
TAP = "link => { link.click(); document.activeElement.blur() }"


def test_the_first_tap_on_an_example_counts_after_a_name_was_typed(device):
    page = device("/rules?rules=score-pad&view=new")
    box(page, "The game's name").click()
    page.keyboard.type("Moon")
    page.get_by_role("link", name="Deck-building").evaluate(TAP)
    settle(page)
    expect(page.get_by_role("heading", name="Rules · Guild Decks")).to_be_visible()
    expect(box(page, "The game's name")).to_have_value("Moon")
