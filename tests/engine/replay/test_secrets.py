"""What an onlooker is shown, told and offered doesn't depend on the cards that lie face down."""

from random import Random

import pytest

from engine.bots.playing import usual_players
from engine.contract.picture import Cards
from engine.contract.state import NOBODY
from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.replay.prompts import grown, outlook, tree_of
from engine.replay.step import Logged
from engine.rulesets import bundled, game_for
from tests.support.own_games import ADDED, SCRIPTED, own, told
from tests.support.random_play import random_game
from tests.support.tabletop import clean, crystals, only_finding


def onlookers_view(replay):
    game, ahead = replay.game, outlook(replay, face_down=True)
    offers = [
        (prompt.heading, offer, offer.grows and tree_of(game, prompt, offer, []))
        for prompt in ahead.prompts
        for offer in prompt.offers
    ]
    steps = [(step.open_text, step.open_shown, step.scene.view(NOBODY)) for step in replay.steps]
    return steps, [in_brief(row, game, face_down=True) for row in replay.rows], ahead.open_news, offers


def passing(script):
    return clean(told("passing", script))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada deal drawn=Oak|Oak", "Ada deal drawn=Elm|Yew"),
        ("Ada deal drawn=Oak|Oak; Ada keep", "Ada deal drawn=Elm|Yew; Ada keep choice=Yew"),
        ("Ada deal drawn=Oak|Elm; Ada give target=Oak", "Ada deal drawn=Elm|Yew; Ada give target=Yew"),
        (
            "Ada deal drawn=Oak|Elm; Ada lay target=Elm; Bo deal drawn=Oak|Oak; Bo steal target=Ada roll=Oak",
            "Ada deal drawn=Yew|Elm; Ada lay target=Elm; Bo deal drawn=Elm|Yew; Bo steal target=Ada roll=Yew",
        ),
    ],
)
def test_logs_that_differ_only_in_secret_cards_look_alike(one, other):
    assert onlookers_view(passing(one)) == onlookers_view(passing(other))
    assert [step.text for step in passing(one).steps] != [step.text for step in passing(other).steps]


def test_where_a_secret_decides_what_is_asked_next_no_tree_tells_it():
    script = "deal drawn=Maid|Sentry|{}; Ada 'take a card' drawn=Sentry"
    one, other = (clean(told("courtiers", script.format(card))) for card in ("Heir", "Herald"))
    assert onlookers_view(one) == onlookers_view(other)


@pytest.mark.parametrize("more", ["", "; Ada stay", "; Ada move roll=5 to=F1"])
@pytest.mark.parametrize("ideas", [[], ["fireball"]])
def test_hands_in_crystals_look_alike(more, ideas):
    script = "Ada adjust energy=3; Bo adjust energy=3; Ada buy card={}; Ada stay; Bo buy card={}; Bo stay"
    one, other = (
        clean(crystals(script.format(*cards) + more, ideas=ideas)) for cards in (("K", "6"), ("Q", "2"))
    )
    assert onlookers_view(one) == onlookers_view(other)
    assert outlook(one).prompts != outlook(other).prompts
    assert all(prompt.is_secret for prompt in outlook(one).prompts)


def test_a_bought_card_is_told_only_to_whoever_looks():
    played = crystals("Ada adjust energy=3; Ada buy card=6")
    step = played.steps[-1]
    assert (step.text, step.open_text, step.has_secret) == ("Ada buys a card: a 6.", "Ada buys a card.", True)
    assert step.scene.secret_seats == (0,) and step.scene.remarks == ("", "")
    assert step.scene.view(0).piles == (Cards("hand", 0, (("6", 1),), 0, False, "owner"),)
    assert step.scene.view(1).piles == (Cards("hand", 0, (), 1, False, "owner"),)
    assert in_brief(played.rows[-1], played.game, face_down=True) == "Ada buys a card"


@pytest.mark.parametrize(
    ("row", "open_text"),
    [
        ("lay target=Elm", "Ada: lay Elm. Ada's points: 0 → 2. Elm goes to the discard."),
        ("take target=Oak", "Ada: take Oak. Oak goes to Ada's hand."),
    ],
)
def test_a_card_that_moves_face_up_is_no_secret(row, open_text):
    *_, deal, step = passing(f"Ada deal drawn=Oak|Elm; Ada {row}").steps
    assert (deal.open_text, deal.has_secret) == ("Deal, for Ada, draws 2 cards.", True)
    assert (step.open_text, step.has_secret) == (open_text, False)


def test_a_card_that_is_played_face_down_stays_secret():
    cards = [{"name": name, "copies": {"hand": 1}, "do": "pass"} for name in ("Rock", "Paper")]
    piles = [{"name": "bid", "per": "player", "seen_by": "owner"}]
    game = own(cards=cards, piles=piles, played_to="bid")
    rock, paper = (clean(told(game, f"Ada play card={card}")) for card in ("Rock", "Paper"))
    assert onlookers_view(rock) == onlookers_view(paper)
    assert rock.steps[-1].open_text == "Ada plays a card."


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("Ada deal drawn=Oak|Elm; Ada give target=Yew", "What the row names could not be chosen here."),
        ("Ada deal drawn=Oak|Elm|Yew", "The rule asks for nothing more, but the row has another card"),
    ],
)
def test_a_finding_does_not_tell_what_a_hand_holds(script, message):
    finding = only_finding(told("passing", script))
    assert (
        finding.message.startswith(message) and "Oak" not in finding.message and "Elm" not in finding.message
    )


def test_a_choice_among_cards_that_are_all_alike_is_asked_face_down_and_accepted():
    played = passing("Ada deal drawn=Oak|Oak")
    (prompt,) = outlook(played, face_down=True).prompts
    keep = next(offer for offer in prompt.offers if offer.label == "Keep")
    assert [option.value for option in keep.questions[0].options] == ["Oak", "Elm", "Yew"]
    played.add(Logged(keep.answered(["Oak"])))
    assert clean(played).steps[-1].text.startswith("Ada: keep, chooses Oak.")


@pytest.mark.parametrize(("held", "asked"), [("Yew", [["Oak", "Yew"]]), ("Oak", [])])
def test_what_a_rule_asks_because_of_a_secret_is_still_asked(held, asked):
    cards = [{"name": "Oak", "copies": 2}, {"name": "Yew"}]
    game = own(
        "if 'Yew' in hand:\n    draw()", cards=cards, triggers=[{"when": "turn_start", "do": "draw()"}]
    )
    offer = outlook(told(game, f"Ada turn_start drawn={held}"), face_down=True).prompts[0].offers[0]
    assert [[option.value for option in question.options] for question in offer.questions] == asked


def entered_face_down(replay, row):
    """The row that the face-down offers make of the same answers, or None if they don't take them."""
    for prompt in outlook(replay, face_down=True).prompts:
        for offer in prompt.offers:
            fixed = offer.row
            fits = (fixed.action, fixed.player) == (row.action, row.player)
            if fits and (made := answered_like(replay.game, prompt, offer, row)):
                return made
    return None


def answered_like(game, prompt, offer, row):
    left, answers = {}, []
    while len((offer := grown(game, prompt, offer, answers)).questions) > len(answers):
        question = offer.questions[len(answers)]
        parts = left.setdefault(question.cell, row.cells.get(question.cell, "").split(question.joiner))
        answer = parts.pop(0) if parts else ""
        if answer and question.options and answer not in [option.value for option in question.options]:
            return None
        answers.append(answer)
    made = offer.answered(answers)
    return made if made.cells == row.cells else None


CARD_GAMES = {name: SCRIPTED[name] for name in ("five-tricks", "guild-decks", "courtiers", "passing")}
CARD_GAMES |= {"crystals": bundled()["crystals-2"], "added": ADDED["crystals-everything"]}


@pytest.mark.parametrize("rules", CARD_GAMES.values(), ids=CARD_GAMES)
def test_every_turn_can_be_entered_face_down(rules):
    game = game_for(rules)
    players = usual_players(game)
    rows = random_game(game, players, Random(2), 70).rows
    replay = Replay.of_rows(game, rows[:players])
    for row in rows[players:]:
        assert entered_face_down(replay, row) == row
        replay.add(Logged(row))
