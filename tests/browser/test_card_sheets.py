"""From nothing but a list of cards to Compare, on a phone."""

from playwright.sync_api import expect

from engine.replay import replay_of
from logs.live import LiveSession, start_session
from logs.sessions.catalog import StoredCatalog
from logs.sessions.store import load_session
from schema.row import Row
from schema.session import Details, Entry
from scripts.browser import settle
from tests.support.fingers import Fingers, box, click, fill, fits_the_screen
from tests.support.tabletop import rows_of

SHEET = (
    "Tide Mill,,\n\nCard,Qty,Effect\nMint,3,Gain a point.\nHut,2,<b>Nothing.</b>\nWell,1,Draw.\nTotal,6,\n"
)


def test_a_list_of_cards_is_enough_to_record_and_compare(server, device, file):
    page = device("/files")
    page.locator("input[type=file]").set_input_files(file(SHEET, "deck.csv"))
    click(page, "Make a new game of these cards")
    expect(page.get_by_role("row", name="Hut")).to_contain_text("<b>Nothing.</b>")
    fill(page, "The game's name", "Tide Mill")
    assert fits_the_screen(page)
    click(page, "Save this version")
    page.wait_for_url("**rules=tide-mill-1*")
    rules = StoredCatalog(server.database)["tide-mill-1"]
    session = start_session(server.database, rules, rows_of("Ada seat; Bo seat"), Details())
    fingers = Fingers(device(f"/record?session={session}"))
    for card in ("Mint", "Hut", "Mint"):
        fingers.enter("offer:card", f"card-0:{card}")
    replay = replay_of(load_session(server.database, session))
    assert (replay.findings, "Ada plays Mint. “Gain a point.”" in replay.steps[-1].text) == ([], True)
    LiveSession(server.database, session).submit([Entry(row=Row(action="end"))], None)
    page.goto("/compare?rules=tide-mill-1")
    settle(page)
    expect(page.get_by_text("was used most")).to_contain_text("Mint (play) was used most, 2 times")


def test_a_slip_is_marked_at_its_line_and_can_be_saved(device):
    page = device("/rules?rules=guild-decks&view=new", 1280)
    editor = box(page, "The rules, as text")
    editor.fill(f'{editor.input_value()}\n[[cards]]\nname = "Mill"\ncopys = 4\n')
    expect(page.locator(".line.doubtful")).to_have_text("copys = 4")
    expect(page.locator(".panel.warn")).to_contain_text("Did you mean 'copies'?")
    fill(page, "Name", "with-a-mill")
    click(page, "Save this version")
    page.wait_for_url("**rules=with-a-mill*")
