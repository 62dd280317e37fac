"""The table as it is drawn on a phone: cards, areas, spaces, and answers that stay hidden."""

import tomllib

import pytest
from playwright.sync_api import expect

from engine.bots.playing import play
from engine.replay import replay_of
from engine.rulesets import bundled, game_for, resolve
from logs.live import start_session
from logs.sessions.store import load_session
from schema.session import Details
from scripts.browser import ROOT, settle
from tests.support.fingers import PAUSE_MS, Fingers, choose, click
from tests.support.own_games import own
from tests.support.tabletop import rows_of

PAIR = "Ada seat; Bo seat"
TRIO = f"{PAIR}; Cy seat"
# The spaces on which something reaches into the name, or out of the space.
CROWDED_SPACES = """spaces => spaces.filter((space) => {
  const [name, edge] = [".name", ".ground"].map((part) => space.querySelector(part).getBoundingClientRect());
  return [...space.querySelectorAll(".thing rect")].map((thing) => thing.getBoundingClientRect()).some(
    ({ top, left, right, bottom }) =>
      top < name.bottom - 1 || left < edge.left || right > edge.right || bottom > edge.bottom);
}).map((space) => space.dataset.place)"""


@pytest.fixture
def sit_down(server, device):
    def at_a_game_of(rules, rows, path="/table?"):
        rows = rows_of(rows) if isinstance(rows, str) else rows
        session = start_session(server.database, rules, rows, Details())
        return device(f"{path}session={session}"), lambda: replay_of(load_session(server.database, session))

    return at_a_game_of


def example(name):
    path = ROOT / f"docs/examples/{name}.toml"
    return bundled().get(name) or resolve(tomllib.loads(path.read_text(encoding="utf-8")), {})


def most_of_a_game(name, players):
    play(game_for(example(name)), players, 1, rows := [], ("random",))
    return rows[: len(rows) * 2 // 3]


def shown_places(board):
    return {place.get_attribute("data-place") for place in board.locator("[data-place]:visible").all()}


def test_a_card_shows_its_cost_and_tracks_and_on_a_tap_its_text(sit_down):
    game = own(
        actions=[{"name": "go", "target": "den", "do": "target.wounds += 2; eliminate(others[0])"}],
        max_players=3,
        tracks=[{"name": "points"}, {"name": "wounds", "per": "card"}],
        piles=[{"name": "den", "per": "player"}],
        cards=[
            {"name": "Wolf", "copies": {"den": 2}, "cost": 3, "text": "<b>Bites.</b>"},
            {"name": "Owl", "copies": {"den": 1}},
        ],
    )
    page, _ = sit_down(game.rules, f"{TRIO}; 1 Ada go target=Wolf")
    Fingers(page).tap("offer:action-1")
    expect(page.locator('[data-control="target-0:Wolf"]')).to_have_text("Wolf3<b>Bites.</b>")
    cards = page.locator(".area").first.locator(".card")
    expect(cards).to_have_text(["3Wolfwounds 2", "3Wolf", "Owl"])
    expect(page.locator(".area.out th")).to_have_text("BoBoout")
    cards.first.click()
    expect(page.locator(".card-text")).to_have_text("Wolfcost 3wounds 2<b>Bites.</b>")
    cards.last.click()
    expect(page.locator(".card-text")).to_have_text("Owl")


@pytest.mark.parametrize(("name", "players"), [("seven-marches", 3), ("border-clans", 4), ("high-water", 3)])
def test_nothing_on_a_space_covers_its_name(sit_down, name, players):
    page, _ = sit_down(example(name), most_of_a_game(name, players))
    expect(page.locator(".thing rect").first).to_be_visible()
    assert page.locator(".place").evaluate_all(CROWDED_SPACES) == []
    assert page.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_hexes_have_their_land_and_the_players_pieces(sit_down):
    page, _ = sit_down(example("border-clans"), PAIR)
    expect(page.locator("polygon.ground")).to_have_count(12)
    expect(page.locator('[data-place="A3"] .name')).to_have_text("wood")
    expect(page.locator('[data-place="A3"] .ground')).to_have_css("fill", "rgb(47, 117, 69)")
    expect(page.locator('[data-place="C4"] .piece')).to_have_text("Bo3")
    expect(page.locator('[data-place="C4"] .piece rect')).to_have_css("fill", "rgb(230, 159, 0)")


def test_each_has_a_board_that_grows_and_whatever_is_offered_can_be_tapped(sit_down):
    game = own(
        actions=[{"name": "go", "target": "[space('E6'), space('E9')]", "do": "target.land = 'lake'"}],
        tracks=[
            {"name": "points"},
            {"name": "land", "per": "player and space", "values": ["castle", "lake"]},
        ],
        triggers=[{"when": "setup", "do": "for p in players: space('E5').land[p] = 'castle'"}],
        board={"grid": [9, 9], "grows": True},
    )
    page, stored = sit_down(game.rules, PAIR)
    ada, bo = (page.locator(f'[data-board="{seat}"]') for seat in (0, 1))
    expect(ada.locator(".lit")).to_have_count(2)
    assert shown_places(bo) == {f"{row}{column}" for row in "DEF" for column in "456"}
    ada.locator('[data-place="E9"]').click()
    expect(bo.locator(".lit")).to_have_count(2)
    expect(ada.locator(".coloured .name")).to_have_text(["Ca", "La"])
    expect(bo.locator(".coloured .name")).to_have_text(["Ca"])
    assert stored().findings == []


def test_a_replay_draws_each_step_alike_from_either_side(sit_down):
    page, stored = sit_down(example("little-realms"), most_of_a_game("little-realms", 2), "/replay?")
    played = stored()
    scene, forward = played.game.picture.scene(played.state), page.get_by_role("button", name="Forward")
    page.keyboard.press("Home")
    at_first = (page.locator(".table").inner_text(), forward.bounding_box())
    page.keyboard.press("End")
    lands = [mark for _, marks in scene.marks for mark in marks if not mark.text.isdigit()]
    expect(page.locator(".coloured")).to_have_count(len(lands))
    expect(page.locator(".pile .name")).to_have_text([name for pile in scene.piles for name, _ in pile.cards])
    assert forward.bounding_box() == at_first[1]
    page.keyboard.press("Home")
    assert (page.locator(".table").inner_text(), page.locator(".coloured").count()) == (at_first[0], 0)


def test_the_present_phase_shows(sit_down):
    page, _ = sit_down(own("gold += 1", phases=["dig", "sell"]).rules, f"{PAIR}; 1 Ada go")
    expect(page.locator(".phase[aria-current]")).to_have_text(["sell", "sell"])


@pytest.fixture
def bidding():
    trigger = {
        "name": "bid",
        "when": "round_start",
        "together": True,
        "do": "for p in players: p.gold = choose([17, 28], by=p, ask='Your bid')",
    }
    return own(triggers=[trigger]).rules


def test_sealed_answers_show_only_as_chosen(sit_down, bidding):
    page, stored = sit_down(bidding, TRIO)
    fingers = Fingers(page)
    fingers.tap("choice-0:28")
    expect(page.locator(".so-far")).to_have_text("So far: chosen")
    fingers.tap("choice-1:17")
    expect(page.locator(".so-far")).to_have_text("So far: chosen, chosen")
    expect(page.locator(".pad [aria-pressed=true]")).to_have_count(0)
    fingers.enter("choice-2:17")
    assert stored().rows[-1].cells["choice"] == "28;17;17"


def test_the_forms_hide_a_sealed_answer_before_they_ask_the_next(sit_down, bidding):
    page, stored = sit_down(bidding, PAIR, "/record?view=forms&")
    choose(page, "Ada: Your bid", "17")
    click(page, "Hide it and go on")
    click(page, "Change")
    expect(page.get_by_role("combobox", name="Ada: Your bid")).to_have_value("")
    choose(page, "Ada: Your bid", "28")
    settle(page)
    click(page, "Save")
    expect(page.get_by_text("There is more to enter").first).to_be_visible()
    click(page, "Hide it and go on")
    expect(page.get_by_text("Ada: Your bid (chosen)")).to_be_visible()
    expect(page.get_by_role("combobox", name="Ada: Your bid")).to_have_count(0)
    choose(page, "Bo: Your bid", "17")
    settle(page)
    click(page, "Save")
    expect(page.get_by_role("heading", name="Round 1: Ada")).to_be_visible()
    assert stored().rows[-1].cells["choice"] == "28;17"


@pytest.fixture
def gamble():
    """Nobody saw Ada's die or card, and then a rule has to decide on both."""
    call = "for _ in range(others[0].gold): points += 1\nif 'Owl' in others[0].hand: points += 10"
    actions = [{"name": "go", "do": "draw(); gold += roll(6)"}, {"name": "call", "do": call}]
    return own(actions=actions, cards=[{"name": name, "copies": 2} for name in ("Wolf", "Owl", "Hare")]).rules


def test_the_table_is_asked_for_a_number_and_then_about_a_card(sit_down, gamble):
    page, stored = sit_down(gamble, f"{PAIR}; 1 Ada go")
    fingers = Fingers(page)
    fingers.tap("offer:action-2")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    expect(page.get_by_role("button", name="Didn't see it")).to_be_visible()
    page.get_by_role("spinbutton").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".so-far")).to_have_text("So far: 4")
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".recorder h3")).to_contain_text("Round 2")
    assert (stored().tracks()[1][0], stored().findings) == (14, [])


@pytest.mark.parametrize("view", ["/table?", "/record?view=forms&"])
def test_the_table_need_not_have_seen_the_number(sit_down, gamble, view):
    page, stored = sit_down(gamble, f"{PAIR}; 1 Ada go", view)
    page.get_by_text("Call", exact=True).click()
    page.wait_for_timeout(PAUSE_MS)
    page.get_by_role("spinbutton").wait_for()
    page.get_by_text("Didn't see it", exact=True).click()
    if "forms" in view:
        settle(page)
        click(page, "Save")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    assert (stored().rows[-1].action, stored().rows[-1].cells) == ("call", {})
