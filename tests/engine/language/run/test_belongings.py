"""Tracks and piles that belong to cards and spaces, named values, cards in play, and hexes."""

import pytest

from engine.bots.playing import house_rules_ignored, play
from engine.language.parts.values import Unsure, UnsurePile
from engine.replay import Replay
from engine.replay.prompts import outlook
from tests.engine.language.probe import failure, holds, refusal
from tests.support.own_games import own, played_both_ways, told
from tests.support.tabletop import clean, only_finding, track

THINGS = {
    "tracks": [
        {"name": "mood", "values": ["calm", "wild"], "start": "calm"},
        {"name": "points"},
        {"name": "damage", "per": "card", "start": 1, "max": 9},
        {"name": "armies", "per": "player and space", "min": 0},
        {"name": "crop", "per": "space", "values": ["wheat", "lake"]},
    ],
    "piles": [{"name": "field", "per": "player"}, {"name": "camp", "per": "space"}, {"name": "pen"}],
    "cards": [{"name": "Wolf", "copies": {"field": 3}}, {"name": "Tent", "copies": {"camp": 2}}],
    "board": {"hexes": [3, 3], "start": ["B2"]},
}


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        ("field[1].damage += 2", "[c.damage for c in field] == [1, 3, 1] and others[0].field[1].damage == 1"),
        ("field[0].damage = 50", "field[0].damage == 9"),
        ("", "field[0] == field[1] and field[0] is not field[1]"),
        (
            "",
            "field[0] is field[0] and field[1] is 'Wolf'",
        ),
        ("c = field[1]; c.damage = 5; move(c, field, pen)", "c.damage == 1 and pen[0] is c"),
        (
            "field[0].damage = 5; field[1].damage = 6; move(field[1], field, pen)",
            "[c.damage for c in field] == [5, 1]",
        ),
        ("field[0].damage = 5; move('Wolf', field, pen)", "[c.damage for c in field] == [1, 1]"),
        ("c = field[0]; c.damage = 5; put_on_top(c, field, field)", "top(field)[0] is c and c.damage == 5"),
        ("field[2].damage = 4", "most(field, 'damage')[0] is field[2]"),
        ("field[2].damage = 4", "sorted(field, by='damage', reverse=True)[0] is field[2]"),
        ("place.armies += 2; place.armies[others[0]] = 5", "[place.armies[p] for p in players] == [2, 5, 0]"),
        ("space('A1').armies[me] -= 3; space('C3').armies = 1", "most(spaces, 'armies') == ['C3']"),
        (
            "choose(spaces).armies[choose(players)] += 1",
            "sum(s.armies[p] for s in spaces for p in players) == 1",
        ),
        ("place.crop = 'lake'", "[s for s in spaces if s.crop] == ['B2'] and space('A1').crop is None"),
        ("others[0].mood = 'wild'; mood = None", "[p.mood for p in players] == [None, 'wild', 'calm']"),
        (
            "draw(place.camp); move('Wolf', field, space('A1').camp)",
            "[len(s.camp) for s in spaces[:5]] == [3, 2, 2, 2, 1]",
        ),
        ("", "within(place, 1) == ['A2', 'A3', 'B1', 'B3', 'C2', 'C3']"),
        (
            "",
            "within('A2', 1) == ['A1', 'A3', 'B1', 'B2']",
        ),
        ("", "distance('A1', 'C3') == 3 and space(2, 3) == 'B3' and place.row == 2"),
        ("", "connected('A1', ['C1', 'B1', 'A1', 'A3']) == ['C1', 'B1', 'A1']"),
        (
            "",
            "connected('A2', ['A1']) == []",
        ),
        ("", "active is me and order == players and reversed([1, 2]) == [2, 1]"),
    ],
)
def test_what_belongs_to_things(before, claim):
    assert holds(claim, before, **THINGS)


def test_connected_works_on_every_kind_of_board():
    assert holds("connected(0, [0, 1, 3, 5]) == [0, 1, 5]", board={"loop": 6})
    assert holds("connected('X', ['X', 'Z']) == ['X']", board={"links": {"Y": ["X", "Z"]}})


@pytest.mark.parametrize(
    ("do", "message"),
    [
        ("mood = 'clam'", "can never be 'clam'. Did you mean 'calm'?"),
        ("if place.crop in ['wheat', 'sea']: points = 1", "can never be 'sea'"),
        ("mood = 3", "can never be '3'"),
        ("mood += 1", "needs a number"),
        ("damage = 1", "Say whose, as in card.damage"),
        ("draw(camp)", "Say whose, as in place.camp"),
        ("place.armies[2] = 1", "needs a player"),
    ],
)
def test_mistakes_that_show_at_once(do, message):
    assert message in refusal(do, **THINGS)


def test_mistakes_in_what_is_declared():
    mood, *_ = THINGS["tracks"]
    assert "There is no track 'mood'" in refusal(**THINGS, lead_track="mood")
    assert "There is no track 'mood'" in refusal(**THINGS, actions=[{"name": "go", "gain": {"mood": 1}}])
    assert "not among its values" in refusal(tracks=[mood | {"start": "sad"}])
    assert "no owner to see it" in refusal(piles=[{"name": "camp", "per": "space", "seen_by": "owner"}])
    assert "Say whose" in refusal(**THINGS, triggers=[{"when": "setup", "do": "spaces[0].armies = 1"}])
    piles = [{"name": f"p{n}", "per": "space"} for n in range(3)]
    assert "2,000 piles at most" in refusal(piles=piles, board={"line": 999})


def test_mistakes_that_show_in_play():
    assert "only while it lies in a pile that all see" in failure("draw(field).damage = 2", **THINGS)
    assert "can't hold the card 'Wolf'" in failure("mood = field[0]", **THINGS)


BITE = {"name": "bite", "target": "field + others[0].field", "do": "target.damage += 1"}


def damage(played):
    names, state = played.game.names, played.state
    return [
        names.card_values(state.on_cards, card)[0] for pile in state.piles for card in pile if card == "Wolf"
    ]


def test_copies_are_one_option_for_as_long_as_they_are_alike():
    game = own(**THINGS, actions=[BITE], actions_per_turn=0)

    def options(script):
        return [
            option.value for option in outlook(told(game, script)).prompts[0].offers[0].questions[0].options
        ]

    assert options("") == ["Wolf", "Wolf #2"]
    assert options("1 Ada bite target=Wolf") == ["Wolf", "Wolf #2", "Wolf #3"]
    played = clean(told(game, '1 Ada bite target=Wolf; 1 Ada bite target=Wolf; 1 Ada bite target="wolf #2"'))
    assert damage(played) == [3, 2, 1, 1, 1, 1]
    labels = [option.label for option in outlook(played).prompts[0].offers[0].questions[0].options]
    assert labels[::3] == ["Wolf (Ada's field, damage 3)", "Wolf #4 (Bo's field, damage 1)"]
    assert played.steps[-1].text == "Ada: bite Wolf #2. Ada's Wolf: damage 1 → 2."


@pytest.mark.parametrize(
    ("strategy", "result"),
    [
        ("prefer(least(field, 'damage')[0])", [3, 2, 2]),
        ("prefer('Wolf')", [5, 1, 1]),
        (
            "prefer([c for c in options if c == 'Wolf' and c.damage == 1 and any(c is x for x in field)])",
            [2, 2, 2],
        ),
    ],
)
def test_prefer_means_that_very_copy(strategy, result):
    settings = {"actions_per_turn": sum(result) - 3, "end_after_round": 1, "can_pass": False}
    game = own(**THINGS, actions=[BITE], strategies={"mine": strategy}, **settings)
    _, rows = played_both_ways(game, styles=["mine"])
    assert damage(clean(Replay.of_rows(game, rows)))[:3] == result


def test_search_tells_copies_apart():
    wound = {"when": "setup", "do": "players[0].field[2].damage = 5"}
    game = own(**THINGS, actions=[BITE | {"do": "if target.damage == 5: win(me)\nlose()"}], triggers=[wound])
    assert all(play(game, 2, seed, None, ["search:30"]).winner == 0 for seed in range(5))


def test_several_copies_can_be_chosen():
    do = "field[0].damage = 2\nfor c in choose_some(field, 2, 2): c.damage += 3"
    played = clean(told(own(do, **THINGS), '1 Ada go choice="Wolf #2+Wolf #2"'))
    assert damage(played)[:3] == [2, 4, 4]


def test_the_table_can_state_each_kind_of_value():
    do = "n = roll(2); mood = 'wild'; place.crop = 'lake'; place.armies = n; field[0].damage = n"
    do += "; draw(place.camp)"
    game = own(do, **THINGS)
    stated = (
        'Ada observe mood=Wild; observe for_each="B2|A1" crop="lake|none"; Ada observe for_each=B2 armies=2;'
        'Ada observe for_each="Wolf|Wolf #2" damage="2|1"; observe for_each=B2 camp=1'
    )
    assert clean(told(game, f"1 Ada go; {stated}")).state.pieces[0][0][4] == 2
    clean(told(game, f"1 Ada go roll=2 drawn=Tent; {stated}"))
    assert [finding.message for finding in told(game, f"1 Ada go roll=1 drawn=Tent; {stated}").findings] == [
        "The table had Ada's armies on B2 at 2, but the rules give 1.",
        "The table had the damage of Ada's Wolf at 2, but the rules give 1.",
    ]


def test_a_gap_leaves_only_the_space_unsure_that_the_rule_has_in_hand():
    do = "if roll(2) == 1: target.crop = 'lake'; target.armies += 1; draw(deck, target.camp)"
    state = clean(
        told(own(**THINGS, actions=[{"name": "go", "target": "spaces", "do": do}]), "1 Ada go target=A2")
    ).state
    unsure = [
        [type(value) is Unsure for value in values] for values in (state.on_spaces[0], state.pieces[0][0])
    ]
    assert unsure == [[False, True, *[False] * 7]] * 2
    assert [pile.at for pile in state.piles if type(pile) is UnsurePile] == [0, 1, 4]


def test_pieces_are_told_as_a_player_would():
    played = clean(
        told(
            "seven-marches",
            '1 Ada pass; 1 Bo march target=East choice="Crown|2"; 1 Bo muster target=Crown',
            "Ada Bo Cy",
        )
    )
    assert played.steps[-2].text == "Bo marches 2 from East to Crown."
    assert played.steps[-1].text.endswith("Bo places 2 armies on Crown.")


def test_a_working_pile_is_left_out_of_sentences():
    game = own(
        "move('Wolf', field, pen)",
        **THINGS | {"piles": [*THINGS["piles"][:2], {"name": "pen", "chart": False}]},
    )
    assert told(game, "1 Ada go").steps[-1].text == "Ada: go."


# Cards that stay in play.


def in_town(name, copies=1, pile="town", **keys):
    return {"name": name, "copies": {pile: copies}, "while_in": pile, "then": "say(me, card)", **keys}


def town(*cards, **settings):
    piles = [{"name": "town", "per": "player"}, {"name": "square"}]
    return own(**{"cards": [*cards], "piles": piles, "can_pass": False} | settings)


def said(game, script):
    text = " ".join(step.text for step in clean(told(game, script, "Ada Bo Cy")).steps[3:])
    return [
        part
        for part in text.removesuffix(".").split(". ")
        if len(part.split()) == 2 and part[-1].isupper() and "'" not in part
    ]


def test_cards_run_after_the_triggers_by_seat_from_the_active_player_and_the_tables_last():
    game = town(
        in_town("T", pile="square", after="go"),
        in_town("A", 2, after="go"),
        in_town("B", after="go", on_any_turn=True),
        triggers=[{"after": "go", "do": "say(me, 'X')"}],
    )
    assert said(game, "1 Ada go; 1 Bo go")[7:] == ["Bo X", "Bo A", "Bo A", "Bo B", "Cy B", "Ada B", "Bo T"]


def test_at_a_moment_of_a_round_every_players_cards_run_from_the_first_player():
    game = town(
        in_town("A", when="round_start", then="say(me, 'N' if active is None else 'Y')"),
        triggers=[{"when": "setup", "do": "set_order([players[1]])"}],
    )
    assert said(game, "1 Bo go") == ["Bo N", "Cy N", "Ada N"]


def test_the_copies_that_run_lay_there_as_the_moment_came_and_still_do():
    first = in_town("A", when="turn_start", then="move('B', town, deck); move('C', deck, town)")
    cards = [first, in_town("B", 2, when="turn_start"), in_town("C", when="turn_start") | {"copies": 3}]
    assert said(town(*cards), "1 Ada go") == ["Ada B"]


def test_a_card_is_played_to_its_own_pile_and_its_then_has_a_row():
    farm = in_town("Farm", when="turn_end", then="points += roll(6)", played_to="town") | {
        "copies": {"hand": 1}
    }
    game = town(farm, actions=[], end_after_round=2)
    assert [(row.action, row.player) for row in played_both_ways(game, 1)[1][1:]] == [
        ("play", "Random 1"),
        ("Farm", "Random 1"),
        ("Farm", "Random 1"),
    ]
    played = clean(told(game, "1 Ada play card=Farm; 1 Ada Farm roll=4"))
    assert track(played, "points") == [4, 0]


def test_a_cards_work_is_one_sentence():
    played = told(town(in_town("Farm", after="go", then="gold += 1")), "1 Ada go")
    assert played.steps[-1].text == "Ada: go. Ada's Farm: gold 0 → 1."


def test_an_unseen_card_that_may_be_in_play_leaves_its_effects_unsure():
    game = town(
        in_town("A", when="turn_end", then="points += 1") | {"copies": 1},
        {"name": "B"},
        do="draw(deck, town)",
    )
    assert clean(told(game, "1 Ada go; 1 Bo go")).steps[-1].unsure == ((0, 0), (1, 0))


def test_the_new_keys_are_fields_where_an_older_ruleset_may_have_meant_that():
    fields = {
        "when": 1,
        "then": 2,
        "after": 4,
        "on_any_turn": 8,
        "together": 16,
        "played_to": 32,
        "wile_in": 64,
        "fame": 128,
    }
    total = " + ".join(f"deck[0].{name}" for name in fields)
    assert track(told(own(f"points = {total}", cards=[{"name": "A", **fields}]), "1 Ada go"), "points") == [
        255,
        0,
    ]


def test_there_is_a_limit_to_the_cards_in_play():
    assert "1,000 cards at most" in refusal(cards=[in_town("A", 1001, "deck", when="turn_end")])


# Cards with no rule.

ENGLISH = {
    "cards": [{"name": "Gift", "text": "Gain 3 points.", "copies": {"hand": 1}}],
    "play_any_card": True,
}


def test_a_card_with_no_rule_can_be_played_and_the_table_says_what_it_did():
    game = own(**ENGLISH)
    played = clean(told(game, "1 Ada play card=Gift"))
    assert played.steps[-1].text == "Ada plays Gift. “Gain 3 points.”"
    assert [offer.label for offer in game.referee.counting_offers(outlook(played).state)] == ["Ada", "Bo"]
    assert track(clean(told(game, "1 Ada play card=Gift points=3; Bo observe gold=1")), "points") == [3, 0]
    assert (
        "rules give 3"
        in only_finding(told(game, "1 Ada play card=Gift points=3; 1 Bo go; 2 Ada go points=4")).message
    )
    assert house_rules_ignored(game.rules).endswith("play them to no effect: Gift.")


def test_without_a_deal_any_card_of_the_list_can_be_recorded():
    game = own("points += 1", **ENGLISH | {"cards": [{"name": "Gift"}]})
    assert "Play a card" in [offer.label for offer in outlook(told(game, "")).prompts[0].offers]
    assert clean(told(game, "1 Ada play card=Gift points=3")).state.tally.cards == ["Gift"]


def test_one_card_with_a_rule_needs_no_deal_either():
    game = own(**ENGLISH | {"cards": [{"name": "Gift"}, {"name": "Coin", "do": "gold += 1"}]})
    assert {"Play Gift", "Play Coin"} <= {offer.label for offer in outlook(told(game, "")).prompts[0].offers}
    assert track(clean(told(game, "1 Ada play card=Coin; 1 Bo play card=Gift")), "gold") == [1, 0]
