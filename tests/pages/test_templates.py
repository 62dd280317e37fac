"""In every page that Python writes, users' text is shown as it was typed."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest
from jinja2 import UndefinedError
from starlette.requests import Request

from engine.rulesets import bundled, changed
from logs.design import feedback
from logs.design.feedback_form import store_answers
from logs.design.games import games_in
from logs.live import LiveSession, start_session
from logs.sessions.catalog import save_ruleset
from logs.sessions.store import load_session
from pages.export import export
from pages.export.game_report import game_report
from pages.export.paper import record_sheet
from pages.server.feedback import form_address, respond
from pages.server.table import TABLE_ROUTE
from pages.templates import render
from schema.row import Row
from schema.session import Details
from tests.support.evenings import evening

TYPED = """"'></script><q>&lt;{{ 1 }}"""


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html.decode())

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_markup_in_any_text_is_escaped_once(database):
    rules = changed(
        bundled()["score-pad"], {"id": "mine", "title": TYPED, "why": TYPED, "house_rules": TYPED}
    )
    save_ruleset(database, rules)
    game, players = games_in(database).of_rules(rules), (TYPED, "Bo")
    session = evening(database, rules, 3, players=players, notes=[("idea", TYPED)], title=TYPED, goal=TYPED)
    asked = {
        feedback.Question("choice", TYPED, (TYPED, "No")): TYPED,
        feedback.Question("text", "And?"): TYPED,
    }
    for question in asked:
        feedback.add_question(database, game, question)
    store_answers(live := LiveSession(database, session), TYPED, asked)
    start_session(
        database, rules, [Row(player=name, action="seat") for name in players], Details(title=TYPED)
    )
    link = dict(parse_qsl(urlsplit(form_address(live)).query))
    pages = {
        "session": export(database, load_session(database, session), ".html"),
        "game": game_report(database, game),
        "paper": record_sheet(changed(rules, {"actions": [{"name": TYPED}]})),
        "form": respond(link, None, None).body,
        "thanks": respond(link | {"thanks": TYPED}, None, None).body,
        "tables": TABLE_ROUTE.endpoint(Request({"type": "http", "query_string": b""})).body,
    }
    for name, html in pages.items():
        shown = Parsed(html)
        assert (TYPED in shown.text, "q" in shown.tags, "&lt;q&gt;" in shown.text) == (True, False, False), (
            name
        )


def test_a_value_that_a_template_lacks_is_an_error():
    with pytest.raises(UndefinedError, match="address"):
        render("parts/photo")
