"""When a rule must decide on what the log leaves open, the table is asked, and play goes on exactly."""

import re

import pytest

from engine.bots.playing import play
from engine.lab.advice.moments import Before, rows_with_states
from engine.replay import Replay
from engine.replay.prompts import grown, outlook
from engine.replay.step import Logged
from engine.rulesets import game_for
from schema.row import Row
from tests.support.own_games import MECHANISMS, own, told
from tests.support.tabletop import clean, only_finding, rows_of, track

RANKS = [{"name": name, "rank": rank, "copies": 2} for rank, name in enumerate(("Guard", "Baron", "King"), 1)]


def dealt(do, cards=1, **settings):
    """Each player is dealt so many cards, which nobody records."""
    deal = {"when": "setup", "do": f"for p in players:\n    for _ in range({cards}): draw(deck, p.hand)"}
    return own(do, **{"cards": RANKS, "triggers": [deal], "piles": [{"name": "row"}]} | settings)


def asked(game, script, *answers, face_down=True):
    """The labels of the first offer's questions, given these answers."""
    prompt = outlook(told(game, script), face_down=face_down).prompts[0]
    return [question.label for question in grown(game, prompt, prompt.offers[0], answers).questions]


def points(game, script):
    played = clean(told(game, script))
    assert played.steps[-1].unsure == ()
    return track(played, "points")


@pytest.mark.parametrize(
    ("test", "cards", "question"),
    [
        ("'Baron' in others[0].hand", 1, "Was Bo's card the Baron?"),
        ("'Baron' in others[0].hand", 2, "Was there any Baron in Bo's hand?"),
        ("others[0].hand[0] == 'Baron'", 1, "Was Bo's card the Baron?"),
        ("hand[0].rank > 1", 1, "Was the rank of Ada's card more than 1?"),
        (
            "hand[0].rank < others[0].hand[0].rank",
            1,
            "Was the rank of Ada's card less than the rank of Bo's card?",
        ),
        ("top(deck)[0].rank >= 2", 1, "Was the rank of the top card of the deck at least 2?"),
    ],
)
def test_the_table_is_asked_only_what_the_rule_needs(test, cards, question):
    game = dealt(f"if {test}: points += 1", cards)
    draws = [""] if "top" in test else []
    for face_down in (True, False):
        assert asked(game, "setup", *draws, face_down=face_down)[-1] == question
    assert points(game, "1 Ada go table_says=yes") == [1, 0]
    assert points(game, "1 Ada go table_says=no") == [0, 0]
    assert told(game, "1 Ada go").steps[-1].unsure == ((0, 0),)


def test_the_sentence_has_the_question_and_its_answer():
    played = told(dealt("if 'King' not in hand: points += 1"), "1 Ada go table_says=no")
    assert played.steps[-1].text == "Ada: go. Was Ada's card the King? No. Ada's points: 0 → 1."


def test_a_card_that_an_answer_gives_away_is_known_from_then_on():
    game = dealt("if hand[0].rank > 2: points += 1")
    assert points(game, "1 Ada go table_says=yes; 1 Bo pass; 2 Ada go") == [2, 0]


@pytest.mark.parametrize(
    "test", ["hand[0].rank > 0", "'Queen' not in hand", "max(c.rank for c in hand) == hand[0].rank"]
)
def test_nothing_is_asked_where_the_card_makes_no_difference(test):
    game = dealt(f"if {test}: points += 1")
    assert (asked(game, "setup"), points(game, "1 Ada go")) == ([], [1, 0])


def test_nothing_is_asked_that_the_log_knows_though_the_cards_lie_face_down():
    assert asked(dealt("if 'King' in hand: points += 1"), 'setup drawn="King|Guard"') == []


@pytest.mark.parametrize(
    ("test", "question"),
    [
        (
            "hand[0].rank < others[0].hand[0].rank",
            "Was the rank of Bo's card more than the rank of Ada's card?",
        ),
        ("hand[0] in others[0].hand", "Was any card in Bo's hand the same as Ada's card?"),
        ("hand[0].rank + 1 == others[0].hand[0].rank", "Which was Bo's card?"),
    ],
)
def test_a_question_names_no_secret_that_the_log_knows(test, question):
    game = dealt(f"if {test}: points += 1")
    assert asked(game, "setup drawn=Guard|?") == asked(game, "setup drawn=Baron|?") == [question]


def test_a_whole_hand_is_asked_for_if_the_rule_goes_through_it():
    game = dealt("points += 10 * hand[0].rank if hand[1].rank > hand[0].rank else 0", cards=2)
    assert asked(game, "setup", "King") == [f"Which was card {n} of 2 in Ada's hand?" for n in (1, 2)]
    assert points(game, '1 Ada go table_says="King|Baron"') == [20, 0]


def test_a_hand_is_asked_for_whole_and_in_any_order_though_the_log_knows_some_of_it():
    game = dealt("points = sum(c.rank for c in hand if c.rank > 1)", cards=2)
    deal = "setup drawn=King|?|?|?"
    assert asked(game, deal, "King") == [f"Which was card {n} of 2 in Ada's hand?" for n in (1, 2)]
    for answers in ("King|Guard", "Guard|King"):
        assert points(game, f"{deal}; 1 Ada go table_says={answers}") == [3, 0]
    assert points(game, f"{deal}; 1 Ada go table_says=King|King") == [6, 0]
    assert "doesn't fit" in only_finding(told(game, f"{deal}; 1 Ada go table_says=Guard|Baron")).message


def test_more_answers_than_questions_are_a_finding_and_none_is_used():
    played = told(dealt("if 'Baron' in others[0].hand: points += 1"), "1 Ada go table_says=yes|no")
    assert "more or fewer than the rule's questions" in only_finding(played).message
    assert played.steps[-1].unsure == ((0, 0),)


def test_answers_go_to_nobody_else_when_an_amended_row_leaves_more_to_ask():
    game = dealt("for p in players:\n    if 'King' in p.hand: p.points += 1")
    assert points(game, "setup drawn=Guard|?; 1 Ada go table_says=yes") == [0, 1]
    amended = told(game, "1 Ada go table_says=yes")
    assert "more or fewer" in only_finding(amended).message
    assert (track(amended, "points"), len(amended.steps[-1].unsure)) == ([0, 0], 2)
    assert track(clean(told(game, "1 Ada go table_says=yes|?")), "points") == [1, 0]


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize(
    ("test", "kinds", "if_yes"),
    [
        ("any(c.rank > 1 for c in others[0].hand)", "Baron or King", 1),
        ("all(c.rank > 1 for c in others[0].hand)", "Guard", 0),
        ("all(not c.rank > 1 for c in others[0].hand)", "Baron or King", 0),
    ],
)
def test_any_and_all_ask_one_question_of_a_whole_hand(test, kinds, if_yes, cards):
    game = dealt(f"if {test}: points += 1", cards)
    assert asked(game, "setup", "yes") == [f"Was there any {kinds} in Bo's hand?"]
    assert points(game, "1 Ada go table_says=yes") == [if_yes, 0]
    assert points(game, "1 Ada go table_says=no") == [1 - if_yes, 0]


def test_any_asks_nothing_that_a_known_card_settles_and_names_no_secret():
    game = dealt("if any(c.rank > 1 for c in others[0].hand): points += 1", cards=2)
    assert points(game, "setup drawn=Guard|Guard|King|?; 1 Ada go") == [1, 0]
    game = dealt("if any(c.rank > hand[0].rank for c in others[0].hand): points += 1")
    assert asked(game, "setup drawn=Guard|?") == asked(game, "setup drawn=Baron|?")


def test_a_card_of_an_unseen_hand_is_aimed_at_though_copies_have_tracks():
    launch = {
        "name": "go",
        "target": "[c for c in hand if c.rank > 1]",
        "do": "move(target, hand, row); target.damage += 1; points += 1",
    }
    tracks = [{"name": "points"}, {"name": "damage", "per": "card"}]
    game = dealt("", cards=2, actions=[launch], tracks=tracks)
    played = clean(told(game, "1 Ada go target=King; 1 Bo go target=King"))
    assert (track(played, "points"), played.steps[-1].unsure) == ([1, 1], ())
    assert [*played.state.on_cards.values()] == [[1], [1]]


def test_a_card_that_is_laid_face_up_is_asked_for_but_need_not_be_told():
    game = dealt("c = choose(hand); move(c, hand, row); points += c.rank")
    assert points(game, "1 Ada go table_says=King") == [3, 0]
    assert "stops" not in clean(told(game, "1 Ada go")).steps[-1].text


def test_an_unsure_number_is_asked_for_and_is_sure_afterwards():
    actions = [
        {"name": "spend", "do": "if gold * 2 > 5: gold -= 3; points += 1"},
        {"name": "dig", "do": "gold += roll(6)"},
    ]
    game, script = own(actions=actions, actions_per_turn=2), "1 Ada dig"
    assert asked(game, script) == ["What was Ada's gold at that point?"]
    played = clean(told(game, f"{script}; 1 Ada spend table_says=4"))
    assert (played.tracks()[0], played.steps[-1].unsure) == ((1, 1), ())
    assert "Ada's gold: 4 → 1." in played.steps[-1].text


def test_an_unsure_place_is_asked_for():
    actions = [
        {"name": "look", "do": "if ahead(place, 1) == 4: points += 1"},
        {"name": "run", "do": "place += roll(6)"},
    ]
    game = own(actions=actions, actions_per_turn=2, board={"line": 9})
    assert asked(game, "1 Ada run") == ["Where was Ada?"]
    assert points(game, "1 Ada run; 1 Ada look table_says=3") == [1, 0]
    assert points(game, "1 Ada run; 1 Ada look table_says=4") == [0, 0]


def test_an_answer_that_does_not_fit_is_a_finding_and_leaves_the_rest_unsure():
    played = told(dealt("if 'King' in hand: points += 1"), "1 Ada go table_says=perhaps")
    assert "doesn't fit the question: Was Ada's card the King?" in only_finding(played).message
    assert played.steps[-1].unsure == ((0, 0),)


BONUS = {"name": "bonus", "when": "turn_end", "do": "if gold > 3: gold += 1"}


def test_a_trigger_that_asks_only_the_table_gets_a_row():
    game = own("gold += roll(6)", triggers=[BONUS])
    assert asked(game, "1 Ada go") == ["What was Ada's gold at that point?"]
    played = clean(told(game, "1 Ada go; note; 1 Ada bonus table_says=4"))
    assert (track(played, "gold"), played.steps[-1].unsure) == ([5, 0], ())


@pytest.mark.parametrize(
    "rest", ["Ada observe gold=5; 1 Bo go roll=1", "note; Ada observe gold=5", "1 Bo pass; end"]
)
def test_with_no_such_row_the_trigger_runs_before_the_next_row_as_it_always_did(rest):
    game = own("gold += roll(6)", triggers=[BONUS])
    whole, grown_row_by_row = clean(told(game, f"1 Ada go; {rest}")), told(game, "1 Ada go")
    for row in rows_of(rest, ["gold"]):
        grown_row_by_row.add(Logged(row))
    assert [step.text for step in grown_row_by_row.steps] == [step.text for step in whole.steps]
    assert len(grown_row_by_row.notes) == len(whole.notes)
    assert track(whole, "gold")[0] == (5 if "observe" in rest else 0)


def test_the_final_count_can_still_be_asked_about():
    count = {"name": "count", "when": "game_end", "do": "for p in players:\n    if p.gold > 3: p.points += 1"}
    game, script = own("gold += roll(6)", triggers=[count], end_after_round=1), "1 Ada go; 1 Bo go roll=1"
    assert told(game, script).status == "ended"
    assert [offer.label for prompt in outlook(told(game, script)).prompts for offer in prompt.offers] == [
        "Count"
    ]
    assert clean(told(game, f"{script}; count table_says=6")).winner == "Ada"


def test_the_final_count_asks_for_the_hidden_cards_that_it_adds_up():
    count = {
        "name": "count",
        "when": "game_end",
        "do": "for p in players: p.points += sum(c.rank for c in p.hand)",
    }
    game = dealt("", end_after_round=1)
    game = dealt("", end_after_round=1, triggers=[*game.rules.settings()["triggers"], count])
    assert points(game, "1 Ada go; 1 Bo go; count table_says=Guard|King") == [1, 3]


def true_answer(game, before, question):
    """What somebody who sees all the hands would say."""

    def card_of(name):
        seat = before.state.names.index(name)
        hand = [*before.state.piles[game.names.pile_at(game.names.piles["hand"], seat)]]
        if name == before.row.player and "card" in before.row.cells:
            hand.remove(before.row.cells["card"])
        return hand[0]

    cards = [card_of(name) for name in re.findall(r"(Random \d)'s card", question)]
    if question.startswith("Which"):
        return str(cards[0])
    if named := re.search(r"card the (\w+)\?", question):
        return "yes" if cards[0] == named[1] else "no"
    one, other = cards[0].f_rank, cards[1].f_rank if cards[1:] else int(re.findall(r"(\d)\?", question)[0])
    return "yes" if (one > other if "more than" in question else one == other) else "no"


def recorded_at_the_table(game, rows):
    """Enter a game from the tap board's offers, with no card seen until it is played."""
    replay = Replay.of_rows(game, [row for row in rows if row.action == "seat"])
    last_count = Before(0, game, Replay.of_rows(game, rows).state, Row(action="end of a hand"))
    for before in [*rows_with_states(game, rows, lambda step: True), last_count]:
        if replay.state.over:
            break
        row, prompt = before.row, outlook(replay, face_down=True).prompts[0]
        (offer,) = [
            o
            for o in prompt.offers
            if (o.row.action, o.row.cells.get("card")) == (row.action, row.cells.get("card"))
        ]
        choices, answers = iter(row.cells.get("choice", "").split(";")), []
        while len((offer := grown(game, prompt, offer, answers)).questions) > len(answers):
            question = offer.questions[-1]
            if question.cell == "table_says":
                answers.append(true_answer(game, before, question.label))
            else:
                answers.append("" if question.kind == "draw" else next(choices))
        replay.add(Logged(offer.answered(answers)))
    return replay


@pytest.mark.parametrize("seed", range(5))
def test_court_whispers_with_no_deal_entered_is_recorded_to_its_true_winner(seed):
    game, rows = game_for(MECHANISMS["court-whispers"]), []
    outcome = play(game, 4, seed, rows, ["random"])
    replay = clean(recorded_at_the_table(game, rows))
    assert (replay.state.winners, [*replay.tracks()]) == (outcome.winners, outcome.final)
    assert not any("drawn" in row.cells for row in replay.rows)
    assert clean(Replay.of_rows(game, replay.rows)).winner == replay.winner
