from playwright.sync_api import expect

from engine.rulesets import bundled
from logs.sessions.catalog import StoredCatalog
from tests.support.fingers import PAUSE_MS, Fingers
from tests.support.playing import table_of


def turn_a_dial(page, label, value):
    page.get_by_role("button", name="A rule changes here").click()
    page.get_by_label("A dial or a version").select_option(label=label)
    page.get_by_label("New value").fill(value)
    page.get_by_role("button", name="Change from here").click()


def test_a_dial_is_turned_at_the_table_and_saved_as_the_next_version(server, table, device):
    phone = table("Ada seat; Bo seat; 1 Ada pick", "market-day", page="table")
    other = Fingers(device(f"/table?session={phone.session}"))
    turn_a_dial(phone.page, "Apples that pick gains", "2")
    expect(phone.page.get_by_text("has that value already")).to_be_visible()
    phone.page.get_by_label("New value").fill("4")
    phone.page.get_by_role("button", name="Change from here").click()
    expect(other.page.get_by_role("button", name="Pick (gain 4 apples)")).to_be_visible()
    phone.page.wait_for_timeout(PAUSE_MS)  # or the same button again is taken for a double tap
    phone.page.get_by_role("button", name="A rule changes here").click()
    phone.page.get_by_label("What changes").fill("No feasts")
    phone.page.keyboard.press("Enter")
    expect(other.root).to_have_attribute("data-seq", "5")

    page = device(f"/dashboard?session={phone.session}", width=1280)
    page.get_by_text("Save its rules as the next version").click()
    name = page.get_by_label("Name", exact=True).input_value()
    page.get_by_role("button", name="Save this version").click()
    page.wait_for_url("**/rules?*")
    saved = StoredCatalog(server.database)[name]
    assert (saved.actions[0].gain, saved.house_rules) == ({"apples": 4}, "No feasts")


def test_a_score_pad_grows_from_what_is_typed(table):
    phone = table("Ada seat; Bo seat", "score-pad")
    line = phone.page.get_by_label("Type or dictate a turn")
    line.fill("Ada builds")
    expect(phone.page.get_by_role("button", name="Add the action 'build'")).to_be_visible()
    line.press("Enter")
    phone.page.keyboard.press("Enter")
    expect(phone.root).to_have_attribute("data-seq", "4")
    line.fill("Ada gold 3")
    phone.page.get_by_role("button", name="Add the track 'gold'").click()
    expect(phone.root).to_have_attribute("data-seq", "6")
    assert (phone.stored().tracks(), phone.stored().findings) == (((0, 3), (0, 0)), [])


def test_the_host_of_a_played_game_turns_a_dial(server, device):
    played = table_of(server.database, bundled()["pig"], "Ada", "Bo")
    turn_a_dial(page := device(f"/play?session={played.id}"), "Goal", "50")
    expect(page.get_by_text("A rule changes here. Goal: 50.")).to_be_visible()
    assert played.live.current().replay.game.rules.dials == {"goal": 50}
