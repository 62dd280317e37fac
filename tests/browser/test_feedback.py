"""A player's phone, on a server that is shared."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from logs.design.feedback import Question, add_question, remove_question
from scripts.browser import Server, settle
from tests.support.tables import evening, game_of

CODE = "abcd2345"


def test_the_link_on_finish_opens_one_form_and_nothing_else(browser, database):
    live, gone = evening(database, "Ada,Bo,Cy", title="Friday <b>"), Question("text", "Soon gone?")
    for question in (Question("choice", "Again?", ("Yes", "No")), gone):
        add_question(database, game_of(database), question)
    shared = {"PLAYTRACE_ACCESS_CODE": CODE, "PLAYTRACE_SHARE_LINK": f"http://127.0.0.1/?code={CODE}"}
    with (
        Server.playtrace(database.path, **shared) as server,
        browser.new_context(base_url=server.url) as desk,
        browser.new_context(base_url=server.url, java_script_enabled=False) as guest,
    ):
        host, phone = desk.new_page(), guest.new_page()
        host.goto(f"/record?session={live.id}&view=finish&code={CODE}")
        settle(host)
        link = urlsplit(host.get_by_role("link", name="the form").get_attribute("href"))
        assert CODE not in link.geturl()
        phone.goto(address := f"{link.path}?{link.query}")
        expect(phone.get_by_role("heading")).to_have_text("Friday <b>")
        for label in ("Bo", "No"):
            phone.get_by_label(label, exact=True).check()
        phone.get_by_role("group", name="Fun").get_by_label("4").check()
        phone.get_by_label("Comment").fill("Too\nlong")
        phone.get_by_label(gone.text).fill("Yes")
        remove_question(database, game_of(database), gone)
        phone.get_by_role("button", name="Send").click()
        expect(phone.get_by_role("alert")).to_contain_text("The questions have just been changed")
        phone.get_by_role("button", name="Send").click()
        expect(phone.get_by_role("status")).to_contain_text("Thank you, Bo.")
        phone.reload()
        expect(phone.get_by_role("status")).to_contain_text("Thank you, Bo.")
        replay = live.current(force=True).replay
        assert (replay.ratings, replay.feedback) == (
            {1: (4, None, "Too\nlong")},
            {(1, "choice", "Again?"): "No"},
        )
        assert len(replay.rows) == 6

        for closed in ("/", f"/table?session={live.id}", f"/api/sessions/{live.id}/replay"):
            assert guest.request.get(closed).status == 401
        for wrong in (address[:-1], address.replace(live.id, "session-1"), "/feedback"):
            answer = guest.request.get(wrong)
            assert (answer.status, "This link opens no form" in answer.text()) == (404, True)
        assert "Too" not in guest.request.get(address).text()

        expect(host.get_by_text("Answered: Bo. Still to answer: Ada and Cy.")).to_be_visible()
        host.get_by_role("link", name="Pass this device round").click()
        for name, others in (("Ada", "Still to answer: Cy."), ("Cy", "Everybody has answered.")):
            expect(host.get_by_label(name, exact=True)).not_to_be_checked()
            expect(host.get_by_label("Yes")).not_to_be_checked()
            for label in (name, "Yes"):
                host.get_by_label(label, exact=True).check()
            host.get_by_role("button", name="Send").click()
            expect(host.get_by_role("status")).to_contain_text(others)
        host.get_by_role("link", name="Back to the session").click()
        expect(host.get_by_role("link", name="Same again")).to_be_visible()
