"""What a person typed is stored, or they are told and it is kept."""

import pytest
from playwright.sync_api import expect

from engine.replay import replay_of
from logs.sessions.catalog import StoredCatalog
from logs.sessions.queries import list_sessions
from logs.sessions.store import change_details, load_session
from scripts.browser import settle
from tests.support.fingers import box, click, fill
from tests.support.tabletop import TABLE, enter_elsewhere, seated, track


@pytest.fixture
def view(server, device):
    def open_view(name, script=TABLE, rules="crystals-1", width=1280):
        session = seated(server.database, rules, script)
        page = device(f"/record?session={session}&view={name}", width)
        page.session, page.stored = session, lambda: replay_of(load_session(server.database, session))
        return page

    return open_view


def says(page, text):
    expect(page.get_by_test_id("stAlert").filter(has_text=text)).to_be_visible()


class TestAfterARestart:
    @pytest.fixture
    def server(self, own_server):
        return own_server

    def test_the_first_press_of_every_form_stores_what_it_holds(self, server, view, device):
        finish, details, tracks = view("finish"), view("finish"), view("fix")
        change, turn = view("fix", f"{TABLE}; 1 Ada move to=A2"), view("forms")
        start, version = device("/record", 1280), device("/rules?rules=market-day&view=new", 1280)
        finish.get_by_text("Type in ratings").click()
        details.get_by_text("Title, date and goal").click()
        box(finish, "Bo: fun", "radiogroup").get_by_text("4").click()
        typed = [
            (finish, "Bo: comment", "textbox", "Too long.", "End the session"),
            (details, "Goal", "textbox", "Is it fun?", "Save the details"),
            (tracks, "Health", "spinbutton", "7", "Set the track"),
            (change, "To tile", "textbox", "B1", "Save the change"),
            (turn, "Reason or note", "textbox", "Hm.", "Save"),
            (start, "Title", "textbox", "Sunday", "Start"),
            (version, "Name", "textbox", "fair-day", "Save this version"),
        ]
        turn.get_by_text("Stay", exact=True).click()
        for page, label, role, text, _ in typed:
            settle(page)
            box(page, label, role).last.fill(text)  # and never left
        server.kill()
        server.start()
        for page, *_, button in typed:
            box(page, button, "button").click()
            settle(page)
        for page in (finish, details, tracks, change, turn):
            says(page, "aved")
        assert (finish.stored().status, finish.stored().ratings) == (
            "unfinished",
            {1: (4, None, "Too long.")},
        )
        assert load_session(server.database, details.session).details.goal == "Is it fun?"
        assert track(tracks.stored(), "health") == [7, 10]
        assert change.stored().rows[-1].cells == {"to": "B1"}
        assert (turn.stored().rows[-1].action, turn.stored().rows[-1].note) == ("stay", "Hm.")
        expect(start.locator(".recorder")).to_be_visible()
        assert len(list_sessions(server.database, search="Sunday")) == 1
        expect(version.get_by_role("heading", name="Winning")).to_be_visible()
        assert StoredCatalog(server.database)["fair-day"].end_at == 15

    def test_a_reload_finds_the_draft_and_a_lost_upload_is_asked_for(self, server, device, file):
        version, files = device("/rules?rules=crystals-1&view=new", 1280), device("/files", 1280)
        fill(version, "Beads for a card", "1", "spinbutton")
        files.locator("input[type=file]").set_input_files(file("round,points\n1,3\n"))
        expect(box(files, "Store this session", "button")).to_be_visible()
        server.kill()
        server.start()
        version.reload()
        expect(box(version, "Beads for a card", "spinbutton")).to_have_value("1")
        says(files, "Drop it again")


def test_a_half_typed_turn_outlasts_tab_a_note_from_elsewhere_and_another_view(server, view):
    page = view("forms")
    box(page, "Roll", "combobox").press_sequentially("4")
    page.keyboard.press("Tab")
    settle(page)
    box(page, "Where they go", "combobox").press_sequentially("a3")
    page.locator('[aria-label="Reason or note"]').click()
    page.keyboard.type("Bold")
    enter_elsewhere(server.database, page.session, "note note=Pizza")
    says(page, 'Another device entered "A note: Pizza"')
    page.keyboard.type(" move.")
    click(page, "Fix", "radio")
    click(page, "Forms", "radio")
    box(page, "Save", "button").press("Enter")
    says(page, "Saved: Ada rolls 4")
    assert (page.stored().rows[-1].cells, page.stored().rows[-1].note) == (
        {"roll": "4", "to": "A3"},
        "Bold move.",
    )
    expect(box(page, "Roll", "combobox")).to_have_value("")
    expect(box(page, "Reason or note")).to_have_value("")
    expect(page.get_by_role("radio", name="Move")).to_be_focused()


def test_an_amendment_stays_in_hand_while_the_table_plays_on(server, view):
    page = view("fix", f"{TABLE}; 1 Ada move to=A2")
    box(page, "To tile").fill("B")
    enter_elsewhere(server.database, page.session, "1 Bo stay")
    says(page, "Bo stays")
    page.keyboard.type("1")
    click(page, "Save the change")
    says(page, "Saved: Ada moves to B1 (amended)")


def test_a_new_version_outlasts_a_look_at_the_rulebook_and_saves_only_what_it_shows(server, device):
    stored_before = set(StoredCatalog(server.database))  # other tests save versions on this server too
    page = device("/rules?rules=market-day&view=new", 1280)
    fill(page, "The game ends when the lead track reaches", "", "spinbutton")
    fill(page, "Actions in a turn", "99", "spinbutton")
    fill(page, "Action 5: name", "rest")
    box(page, "Name").fill("endless")
    click(page, "Rulebook", "radio")
    click(page, "New version", "radio")
    click(page, "Save this version")
    says(page, "Actions in a turn: write 20 or less, not '99'")
    assert "endless" not in StoredCatalog(server.database)
    fill(page, "Actions in a turn", "2", "spinbutton")
    box(page, "Save this version", "button").dblclick(delay=60)
    expect(page.get_by_role("heading", name="Winning")).to_be_visible()
    catalog = StoredCatalog(server.database)
    saved = catalog["endless"]
    assert (saved.end_at, saved.actions_per_turn, saved.actions[-1].name) == (None, 2, "rest")
    assert set(catalog) - stored_before == {"endless"}


def test_details_from_two_devices_merge_and_a_clash_is_told(server, view):
    page = view("finish")
    page.get_by_text("Title, date and goal").click()
    stored = lambda: load_session(server.database, page.session).details  # noqa: E731
    fill(page, "Goal", "Mine")
    change_details(
        server.database,
        page.session,
        stored(),
        stored().model_copy(update={"goal": "Theirs", "title": "New"}),
    )
    expect(box(page, "Title")).to_have_value("New")
    click(page, "Save the details")
    says(page, "another device has changed the goal to 'Theirs'")
    assert stored().goal == "Theirs"
    click(page, "Save the details")
    says(page, "The details are saved")
    assert (stored().goal, stored().title) == ("Mine", "New")


def test_enter_neither_ends_a_game_nor_starts_one_and_same_again_seats_the_same_table(server, view):
    scores = "Kit seat; Lou seat; Max seat; 1 Kit observe; 1 Lou score"
    page = view("finish", scores, "score-pad", 390)
    page.get_by_text("Type in ratings").click()
    box(page, "Kit: comment").fill("Fine.")
    page.keyboard.press("Enter")
    settle(page)
    assert page.stored().status == "in progress"
    click(page, "End the session")
    toast, tabs = page.get_by_test_id("stToast"), box(page, "View", "radiogroup")
    tabs.scroll_into_view_if_needed()
    assert toast.bounding_box()["y"] > tabs.bounding_box()["y"] + tabs.bounding_box()["height"]
    sessions = len(list_sessions(server.database))
    click(page, "Same again", "link")
    box(page, "Player 1").press("Enter")
    settle(page)
    assert len(list_sessions(server.database)) == sessions
    box(page, "Start", "button").dblclick(delay=100)
    expect(page.locator(".recorder h3")).to_contain_text("Round 1: Kit")
    newest, *others = list_sessions(server.database)
    assert (newest["rules"], newest["players"], len(others)) == ("score-pad", ["Kit", "Lou", "Max"], sessions)


def test_an_upload_outlasts_a_change_of_view_and_a_backup_is_sent_to_backup(cli, device, file, tmp_path):
    page = device("/files", 1280)
    page.locator("input[type=file]").set_input_files(file("round,points\n1,3\n", "solo.csv"))
    expect(box(page, "Store this session", "button")).to_be_visible()
    click(page, "Tables", "radio")
    click(page, "Import", "radio")
    expect(page.get_by_role("heading", name="solo.csv")).to_be_visible()
    cli("backup", tmp_path / "old.backup")
    page.locator("input[type=file]").set_input_files(tmp_path / "old.backup")
    click(page, "Go to Backup", "link")
    click(page, "Restore")
    says(page, "3 here already")
