"""What the seats' routes give and take, tested on the responses themselves."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from engine.rulesets import bundled
from logs.design.games import games_in
from logs.live import start_session
from logs.sessions.catalog import StoredCatalog
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session, set_archived
from pages.server.access import CODE_VARIABLE, COOKIE, Gate
from schema.session import Details
from tests.support.own_games import own
from tests.support.pages import labelled, page, press, run, words
from tests.support.phones import answer_to, fetch, link_of, routes_served
from tests.support.playing import GEMS, HIDDEN_HANDS, move, play_to_the_end, table_of
from tests.support.tabletop import rows_of


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setenv(CODE_VARIABLE, "opensesame")
    with routes_served() as served:
        yield served


@pytest.fixture
def host(port):
    cookie = {"Cookie": f"{COOKIE}={Gate(None).token}"}
    return lambda table, query="", order=None: (
        fetch(port, f"/api/play/{table.id}?{query}", order, cookie).view
    )


@pytest.fixture
def table(database):
    return table_of(database, HIDDEN_HANDS, "Ada@", "Bo@", "Cy@")


def cards_in(view):
    text = json.dumps({**view, "board": None})  # the board has the face of every kind of card
    return {name for name in GEMS if name in text}


def cards_known_to(table, seat):
    state = next((each.state for each in table.dealer.waiting.values()), table.dealer.start)
    piles = table.dealer.game.picture.scene(state).piles
    return {name for pile in piles if pile.seat == seat or pile.label == "shown" for name, _ in pile.cards}


def test_a_seat_gets_its_own_cards_and_nothing_secret_through_a_whole_game(port, table):
    links = [link_of(table, seat) for seat in range(3)]
    for turn in count():
        replies = [fetch(port, f"{link}/view") for link in links]
        for seat, reply in enumerate(replies):
            assert cards_in(reply.view) == cards_known_to(table, seat)
            secrets = [table.play.seed, "987654", *(holder.key for holder in table.holders)]
            assert not [secret for secret in secrets if secret in reply.text]
        if not (asked := [reply.view for reply in replies if reply.view["question"]]):
            break
        (view,) = asked
        after = fetch(port, f"{links[view['seat']]}/view", answer_to(view, turn // 2)).view
        assert cards_in(after) == cards_known_to(table, view["seat"])
    last = replies[0].view
    assert last["is_over"] and turn == 24
    assert sum(len(step["seen"]) for step in last["news"]) == 6  # two dealt, and one drawn in each round


def test_the_others_are_not_woken_by_a_secret_answer_or_a_note(port, table):
    ada, bo = (f"{link_of(table, seat)}/view" for seat in range(2))
    before = fetch(port, bo).view
    fetch(port, ada, answer_to(fetch(port, ada).view))
    fetch(port, ada, {"kind": "note", "seat": 0, "id": "n1", "tag": "dragging", "note": "My cards are dull."})
    assert fetch(port, bo).view == before
    assert [(note.tag, note.text) for note in table.live.current().replay.notes] == [
        ("dragging", "My cards are dull.")
    ]


def test_all_are_asked_at_once_and_no_answer_shows_until_the_last(port, database):
    rule = "for p in players:\n    p.points += choose([7001, 7002], by=p, ask='Your bid')"
    bids = own(actions=[], triggers=[{"name": "bid", "when": "round_start", "together": True, "do": rule}])
    seen_by_the_others = []
    for bid in range(2):
        table = table_of(database, bids.rules, "Ada@", "Bo@", "Cy@")
        links = [f"{link_of(table, seat)}/view" for seat in range(3)]
        views = [fetch(port, link).view for link in links]
        assert [view["question"]["title"] for view in views] == ["Your bid"] * 3
        assert fetch(port, links[1], answer_to(views[1], bid)).view["heading"] == "Waiting for Ada and Cy"
        assert fetch(port, links[2]).view == views[2]
        seen_by_the_others.append(
            fetch(port, links[2], answer_to(views[2])).view | {"session": "", "stamp": ""}
        )
        assert fetch(port, links[0], answer_to(views[0])).view["moment"]["tracks"][1][0] == 7001 + bid
    assert seen_by_the_others[0] == seen_by_the_others[1]


def test_a_card_that_is_shown_to_one_seat_reaches_no_other(port, database):
    settings = HIDDEN_HANDS.settings() | {
        "triggers": [],
        "can_pass": True,
        "actions": [{"name": "peek", "do": "show(top(deck), me)\npoints += choose([1, 2])"}],
    }
    table = table_of(database, own(**settings).rules, "Ada@", "Bo@")
    ada, bo = (f"{link_of(table, seat)}/view" for seat in range(2))
    for _ in range(2):  # in the middle of the rule, and after it
        view = fetch(port, ada, answer_to(fetch(port, ada).view)).view
        assert (len(cards_in(view)), cards_in(fetch(port, bo).view)) == (1, set())


def test_a_held_request_is_answered_by_a_move(port, table, monkeypatch):
    monkeypatch.setattr("pages.server.seats.HOLD_SECONDS", 600)
    bo = f"{link_of(table, 1)}/view"
    with ThreadPoolExecutor() as pool:
        held = pool.submit(fetch, port, f"{bo}?seen={fetch(port, bo).view['stamp']}")
        move(table)
        move(table)
        assert held.result().view["question"]["title"] == "Your turn"


def test_a_link_opens_its_seat_and_nothing_else(port, table, database):
    link, bo = link_of(table, 0), link_of(table, 1)
    ada = fetch(port, f"{link}/view").view
    for order in (
        answer_to(ada),
        {"kind": "hand over", "seat": 0, "bot": "random"},
        {"kind": "take back"},
        {"kind": "move seat", "seat": 1},
        {"kind": "pace"},
    ):
        assert "can't do that" in fetch(port, f"{bo}/view", order).view["refusal"]
    assert fetch(port, f"{link}/view?seat=1&open=yes").view == ada
    key = table.holders[0].key
    for path in (
        f"/api/play/{table.id}",
        f"/api/sessions/{table.id}/table",
        f"{link}/other",
        f"{link}/view/",
    ):
        assert fetch(port, f"{path}?key={key}").status == 401
    other = table_of(database, HIDDEN_HANDS, "Ada", "Bo")
    for wrong in (f"{link}x", f"/seat/{other.id}/{key}", f"/seat/session-1/{key}", f"/seat/none/{key}"):
        assert fetch(port, f"{wrong}/view") == (
            404,
            '{"trouble":"This link opens no seat. Ask the host for a new one."}',
        )
        assert fetch(port, f"{wrong}/feedback").status == 404
    for body in ("{", {"kind": "dance"}, {"kind": "answer", "picks": ["x"]}):
        assert fetch(port, f"{link}/view", body).status == 400


def test_a_link_ends_with_its_seat_or_its_session(port, table, host, database):
    ada, bo = link_of(table, 0), link_of(table, 1)
    host(table, order={"kind": "move seat", "seat": 0})
    links = host(table, order={"kind": "move seat", "seat": 0, "is_on": True})["host"]["links"]
    assert links[0][0] == f"http://127.0.0.1:{port}{link_of(table, 0)}"
    assert [fetch(port, f"{link}/view").status for link in (ada, bo)] == [404, 200]
    set_archived(database, table.id, True)
    assert fetch(port, f"{bo}/view").status == 404


def test_a_seats_feedback_form_answers_under_its_own_name(port, table):
    form = fetch(port, address := f"{link_of(table, 1)}/feedback").text
    field = form.partition('type="radio" name="q')[2].partition('"')[0]
    assert fetch(port, address, f"player=Ada&q{field}=4").status == 303
    assert {seat: each.fun for seat, each in table.live.current().replay.ratings.items()} == {1: 4}


def test_a_shared_device_gets_a_hand_only_once_its_player_asks(database, host):
    table = table_of(database, HIDDEN_HANDS, "Ada", "Bo", "Cy@")
    covered = host(table)
    assert (cards_in(covered), covered["question"], covered["host"]["pass_to"]) == (set(), None, 0)
    assert cards_in(host(table, "seat=0")) == cards_in(host(table, "open=yes")) == cards_known_to(table, 0)
    assert cards_in(host(table, "seat=2")) == set()


def test_a_game_with_only_a_deck_face_down_needs_no_screen_between_turns(database, host):
    view = host(table_of(database, bundled()["mill-valley"], "Ada", "Bo"))
    assert view["question"] and not view["host"]["is_shared"]
    assert not [label for label, *_ in view["moment"]["scene"]["piles"] if "known" in label]


def test_only_the_host_reads_why_a_rule_failed(database, port, host):
    table = table_of(database, own("points = 1 // gold").rules, "Ada@", "Bo")
    ada = f"{link_of(table, 0)}/view"
    assert "host's screen" in fetch(port, ada, answer_to(fetch(port, ada).view)).view["trouble"]
    assert "zero" in host(table)["trouble"]
    assert host(table, order={"kind": "take back"})["trouble"] == ""


def test_with_no_access_code_there_are_no_links_and_no_forwarded_requests(table):
    with routes_served() as port:
        link, own_path = link_of(table, 0), f"/api/play/{table.id}"
        assert [fetch(port, link + end).status for end in ("", "/view", "/feedback")] == [404] * 3
        assert fetch(port, own_path).view["host"]["links"] == [["", ""]] * 3
        for name in (
            "Forwarded",
            "X-Forwarded-For",
            "X-Forwarded-Host",
            "X-Real-IP",
            "Via",
            "CF-Connecting-IP",
        ):
            assert fetch(port, own_path, headers={name: "192.0.2.1"}).status == 403, name
        assert fetch(port, own_path, headers={"Host": "192.0.2.1:8501"}).status == 403


def test_the_form_seats_people_and_bots(database):
    app = page("play", rules="crystals-1", players="3")
    labelled(app.text_input, "Name in seat 1").input("Ada")
    press(run(app), "Start")
    assert "Played with bots" in words(page("replay"))
    assert "Ada, Collector 2, Hunter 3" in words(page("dashboard"))
    assert "With bots" in words(page("sessions"))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"session": "session-1", "step": "12"}, "starts a new session"),
        ({"rules": "score-pad"}, "no actions to play"),
    ],
)
def test_the_page_says_what_can_be_played(query, said):
    assert said in words(page("play", **query))


def test_play_it_starts_a_version_or_the_editors_unsaved_changes(database):
    press(page("rules", rules="crystals-2"), "Play it")
    editor = page("rules", rules="crystals-2", view="new")
    labelled(editor.text_input, "Name").input("cheap-cards")
    next(each for each in editor.number_input if each.key.endswith("card_cost")).set_value(1)
    press(run(editor), "Play it")
    draft, saved = list_sessions(database, game=games_in(database).of_rules(bundled()["crystals-2"]).keys)[:2]
    assert (saved["rules"], draft["rules"], draft["with_bots"]) == ("crystals-2", "cheap-cards", True)
    assert load_session(database, draft["id"]).rules["card_cost"] == 1
    assert "cheap-cards" not in StoredCatalog(database)


def test_a_bot_has_not_answered_the_feedback_form(database):
    table = table_of(database, HIDDEN_HANDS, "Ada", "Bo:random")
    play_to_the_end(table)
    assert "Nobody has answered yet." in words(page("record", session=table.id, view="finish"))


@pytest.mark.parametrize("rule", ["points += roll(6)", "spaces[0].water += roll(6)"])
@pytest.mark.parametrize(("roll", "warns"), [("roll=4", False), ("", True)])
def test_play_on_says_if_it_would_go_on_from_guesses(database, rule, roll, warns):
    tracks = [{"name": "points"}, {"name": "water", "per": "space"}]
    rules = own(rule, tracks=tracks, board={"links": {"Mill": ["Farm"]}}).rules
    session = start_session(database, rules, rows_of(f"Ada seat; Bo seat; 1 Ada go {roll}"), Details())
    said = words(page("play", session=session, step="2"))
    assert ("This starts a new session" in said, "go on from the guesses" in said) == (True, warns)
