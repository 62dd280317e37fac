"""A game written in the rule language: at the table, in the editor and in the Lab."""

import pytest
from playwright.sync_api import expect

from engine.replay import replay_of
from logs.live import start_session
from logs.sessions.catalog import StoredCatalog
from logs.sessions.store import load_session
from schema.session import Details
from scripts.browser import settle
from tests.support.fingers import BOTS_MS, Fingers, box, choose, click, fill, fits_the_screen
from tests.support.own_games import SCRIPTED, own
from tests.support.tabletop import rows_of

PAIR = "Ada seat; Bo seat"
KEEP_SOME = "points += sum(choose_some(dice(3, 6), 1, 2))"


@pytest.fixture
def sit_down(server, device):
    def at_a_game_of(rules, view=""):
        session = start_session(server.database, rules, rows_of(PAIR), Details())
        page = device(f"/record?session={session}{view}")
        return page, lambda: replay_of(load_session(server.database, session))

    return at_a_game_of


def test_a_guess_is_stored_only_if_it_is_changed_or_confirmed(sit_down):
    page, stored = sit_down(own("points += roll(6)\ngold += roll(6)").rules)
    fingers = Fingers(page)
    page.get_by_label("Type or dictate a turn").fill("Ada go")
    page.keyboard.press("Enter")
    expect(fingers.root).to_have_attribute("data-seq", "3")
    fingers.tap("offer:count-1")
    page.get_by_role("button", name="Gold +5").click()
    fingers.enter("save")
    assert (stored().rows[-1].tracks, stored().steps[-1].unsure) == ({"gold": 5}, ((0, 0),))
    fingers.enter("offer:count-1", "confirm")
    assert (stored().rows[-1].tracks, stored().steps[-1].unsure) == ({"points": 0}, ())


def test_a_roll_of_pig_is_one_tap_and_so_is_holding(table):
    fingers = table(PAIR, "pig")
    for control in ("roll-0:4", "roll-0:5", "offer:action-2", "roll-0:1"):
        fingers.enter(control)
    assert (fingers.taps, fingers.stored().tracks()[0][0], fingers.stored().findings) == (4, 9, [])
    expect(fingers.page.locator(".recorder h3")).to_contain_text("Round 2: Ada")


def test_only_the_spaces_that_the_rule_allows_are_lit(table):
    fingers = table(PAIR, "skirmish", dials={"stride": 1})
    assert {tile.get_attribute("data-place") for tile in fingers.page.locator(".lit").all()} == {"A2", "B1"}
    fingers.enter("place:B1")
    assert "Ada goes to B1" in fingers.stored().steps[-1].text


def test_a_half_entered_deal_outlasts_a_reload_and_the_rest_may_go_unseen(table):
    fingers = table(PAIR, "five-tricks")
    fingers.tap("drawn-0:Red 2")
    expect(fingers.page.locator(".so-far")).to_have_text("So far: Red 2")
    fingers.page.reload()
    expect(fingers.page.locator(".so-far")).to_have_text("So far: Red 2")
    expect(fingers.page.locator('[data-control="drawn-1:Red 2"]')).to_have_count(0)
    fingers.enter("rest")
    fingers.enter("target-0:Gold 5")
    assert fingers.stored().findings == []
    assert "Gold 5 goes to the trick" in fingers.stored().steps[-1].text


def test_draw_for_me_deals_whole_hands(table):
    fingers = table(PAIR, "five-tricks")
    fingers.enter("roll")
    assert len(set(fingers.stored().rows[-1].cells["drawn"].split(";"))) == 10


def test_some_of_the_dice_are_kept(sit_down):
    page, stored = sit_down(own(KEEP_SOME).rules)
    Fingers(page).enter("roll-0:2", "roll-1:5", "roll-2:5", "choice-3+0:5", "choice-3+1:5", "choice-3=taken")
    assert stored().tracks()[0][0] == 10


def test_the_forms_ask_one_thing_after_another(sit_down):
    page, stored = sit_down(SCRIPTED["village-work"], "&view=forms")
    choose(page, "A space", "Market")
    choose(page, "Ada: Take one of", "points")
    settle(page)
    click(page, "Save")
    expect(page.get_by_role("heading", name="Round 1: Bo")).to_be_visible()
    assert stored().tracks()[0][0] == 1


def editor_of(page):
    expect(page.get_by_text("quick games of")).to_be_visible()
    return box(page, "The rules, as text")


def test_a_mistake_is_shown_at_its_line_and_the_mended_text_is_saved(server, device):
    page = device("/rules?rules=pig&view=new", 1280)
    editor = editor_of(page)
    fill(page, "Name", "sow")
    text = editor.input_value().replace("pot += pips", "pott += pips")
    editor.fill(text)
    expect(page.locator(".line.wrong")).to_have_text("pott += pips")
    expect(page.locator(".panel.bad")).to_contain_text("Did you mean 'pot'")
    page.reload()
    expect(editor).to_have_value(text)
    editor.fill(text.replace("pott += pips", "pot += 2 * pips"))
    page.get_by_role("button", name="Save this version").click()  # before the text has been sent
    page.wait_for_url("**rules=sow*")
    assert "pot += 2 * pips" in StoredCatalog(server.database)["sow"].actions[0].do


def test_names_are_completed_and_an_action_never_taken_is_named(device):
    page = device("/rules?rules=pig&view=new", 390)
    editor = editor_of(page)
    editor.fill(f'{editor.input_value()}\n[[actions]]\nname = "boast"\nonly_if = "')
    page.keyboard.type("poi")
    expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_contain_text("points")
    page.keyboard.press("Tab")
    page.keyboard.type(' < 0"')
    expect(page.get_by_role("row", name="Never taken")).to_contain_text("boast")
    assert fits_the_screen(page)
    click(page, "Discard the changes")
    expect(page.get_by_role("row", name="Never taken")).not_to_contain_text("boast")
    assert "boast" not in editor.input_value()


def test_an_endless_rule_is_stopped_and_pointed_at(device):
    page = device("/rules?rules=pig&view=new", 1280)
    editor = editor_of(page)
    editor.fill(editor.input_value().replace("pot += pips", "while pips > 0:\n    pips += 0"))
    expect(page.locator(".line.wrong")).to_contain_text("pips")
    expect(page.locator(".panel.bad")).to_contain_text("roll")


def test_the_lab_turns_a_dial(device):
    page = device("/lab?rules=pig&view=change", 1280)
    fill(page, "Goal", "30", "spinbutton")
    fill(page, "Games of each", "100", "spinbutton")
    click(page, "Run")
    expect(page.get_by_role("columnheader", name="Goal: 30")).to_be_visible(timeout=BOTS_MS)


@pytest.mark.parametrize(
    ("said", "outcome", "winners"),
    [("Everybody won together", "won", ["Ada", "Bo"]), ("Everybody lost", "lost", [])],
)
def test_a_table_can_finish_together(sit_down, said, outcome, winners):
    page, stored = sit_down(SCRIPTED["high-water"], "&view=finish")
    choose(page, "Result", said)
    settle(page)
    click(page, "End the session")
    expect(page.get_by_role("button", name="Reopen the session")).to_be_visible()
    assert (stored().state.outcome, stored().winners, stored().findings) == (outcome, winners, [])
