import pytest

from engine.measures.metrics import measure_replay
from engine.measures.synopsis import synopsis
from engine.replay import Replay
from engine.replay.step import Change
from engine.rulesets import bundled, changed, game_for, to_toml
from engine.rulesets.mid_game import dials_of, switched, turning
from schema.problems import Refused
from schema.row import Row
from tests.support.tabletop import clean, replay, rows_of, track

TWO = "Ada seat; Bo seat"


def switching(rules, before, text, after, note=""):
    switch = Row(action="switch", cells={"value": text} if text else {}, note=note)
    rows = [*rows_of(before, ("points", "gold")), switch, *rows_of(after, ("points", "gold", "fame"))]
    return Replay.of_rows(game_for(bundled()[rules]), rows)


def test_a_turned_dial_holds_from_its_place_on():
    text = turning(bundled()["market-day"], "pick.gain.apples", 4)
    played = clean(switching("market-day", f"{TWO}; 1 Ada pick", text, "1 Bo pick", "Too slow"))
    assert track(played, "apples") == [3, 5]
    assert played.changes == [Change(3, 1, "")]
    assert played.steps[3].text == "A rule changes here. Actions: pick (gain apples: 4). “Too slow”"


def test_a_change_in_words_is_marked_in_the_round_of_the_next_turn_and_alters_no_number():
    played = clean(switching("market-day", f"{TWO}; 1 Ada pick; 1 Bo pick", "", "2 Ada pick", "No feasts"))
    assert (played.changes, track(played, "apples")) == ([Change(4, 2, "No feasts")], [5, 3])
    told = synopsis(played, measure_replay(played))
    assert "The rules changed in round 2, so this session counts for no version's means." in told


@pytest.mark.parametrize("rules", bundled().values(), ids=bundled())
def test_every_dial_that_is_offered_makes_a_row_that_turns_it_or_says_why_not(rules):
    turned = 0
    for dial in dials_of(rules):
        if dial.options:
            value = next(option for option in dial.options if option != dial.value)
        elif isinstance(dial.value, bool | str):
            value = not dial.value if isinstance(dial.value, bool) else f"{dial.value}x"
        else:
            value = (dial.value or 0) + 1
        try:
            after = switched(rules, turning(rules, dial.key, value))
        except Refused:
            continue
        assert {each.key: each.value for each in dials_of(after)}[dial.key] == value
        turned += 1
    assert turned > len(dials_of(rules)) / 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "doesn't say what changes"),
        ("speed = 2", "There is no setting 'speed'"),
        (to_toml(bundled()["crystals-1"]), "These are rules for Crystals"),
        (to_toml(bundled()["pig"]), "keeps its tracks"),
        (to_toml(bundled()["score-pad"]), "can't become a score pad"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_and_is_no_change(text, words):
    played = switching("market-day", f"{TWO}; 1 Ada pick", text, "1 Bo pick")
    assert (words in played.refusals[0].message, played.changes) == (True, [])


def test_another_version_may_bring_a_track_in_any_place():
    base = bundled()["market-day"]
    tracks = [{"name": "fame", "start": 7}, *base.model_dump()["tracks"][::-1]]
    text = to_toml(changed(base, {"id": "fair", "tracks": tracks}))
    played = clean(switching("market-day", f"{TWO}; 1 Ada pick", text, "1 Bo pick"))
    assert played.tracks() == ((7, 0, 2, 3), (7, 0, 2, 3))
    assert played.steps[2].tracks == ((7, 0, 2, 3), (7, 0, 2, 1))


def test_another_version_says_that_it_turns_a_dial_back():
    rules = bundled()["pig"]
    texts = [turning(rules, "dials.goal", 50), to_toml(rules)]
    rows = [*rows_of(TWO), *(Row(action="switch", cells={"value": text}) for text in texts)]
    played = clean(Replay.of_rows(game_for(rules), rows))
    assert played.steps[-1].text == "From here the rules are pig. Goal: 100."


@pytest.mark.parametrize(("copies", "findings"), [(1, 1), (0, 0)])
def test_a_written_change_to_the_number_of_cards_is_a_finding(copies, findings):
    text = f'add_cards = [{{ name = "Shark", copies = {copies} }}]'
    played = switching("night-market", "Ada seat; Bo seat; Cy seat", text, "")
    assert (played.refusals, len(played.changes)) == ([], 1)
    assert ["another number of 'Shark'" in each.message for each in played.findings] == [True] * findings


def test_a_score_pad_grows_tracks_and_actions_and_keeps_its_scores_and_its_lead():
    script = """Ada seat; Bo seat; 1 Ada score gold=4; new_track value=wood; 1 Bo observe wood=9
        new_action value=build; 1 Bo build; 1 Bo build; 2 Ada build; 2 Ada observe gold=6"""
    game = game_for(changed(bundled()["score-pad"], {"tracks": [{"name": "gold"}]}))
    played = clean(Replay.of_rows(game, rows_of(script, ("gold", "wood"))))
    assert (played.tracks(), played.final) == (((6, 0), (0, 9)), {"Ada": 6, "Bo": 0})
    assert (played.state.round, played.changes) == (2, [])


def test_turns_keep_what_they_were_spent_on_when_the_actions_are_renumbered():
    played = clean(replay("market-day", f"{TWO}; 1 Ada pick; 1 Bo pick; 2 Ada sell; new_action value=beg"))
    names = played.game.figures.activities
    spent = [[names[at] for at in tally.turns.values()] for tally in played.state.rounds]
    assert spent[0] == ["Pick", "Pick"]
    assert spent[1][0] == "Sell"


@pytest.mark.parametrize(
    ("rules", "row", "words"),
    [
        ("pig", "new_action value=beg", "no rule text"),
        ("crystals-1", "new_track value=gold", "no rule text"),
        ("market-day", "new_action value=Pick", "has 'Pick' already"),
        ("market-day", "new_track value=sell", "has 'sell' already"),
        ("market-day", "new_track", "needs the track's name"),
        ("pig", "Cy join", "no rule text"),
    ],
)
def test_what_a_game_cannot_grow(rules, row, words):
    assert words in replay(rules, f"{TWO}; {row}").refusals[0].message


def test_players_join_and_leave_a_game_with_actions():
    script = f"{TWO}; 1 Ada pick; Cy join; 1 Bo pick; 1 Cy pick; Ada leave; 2 Bo sell; 2 Cy sell"
    played = clean(replay("market-day", f"{script}; 3 Ada join; 3 Ada sell"))
    assert track(played, "gold") == [5, 5, 5]
    assert not any("not recorded" in step.text for step in played.steps)


def test_a_player_who_has_left_cannot_win_by_leading():
    script = "Ada seat; Bo seat; Cy seat; 1 Ada pick; 1 Ada adjust points=9; 1 Bo adjust points=1; Ada leave"
    played = clean(replay("market-day", f"{script}; 1 Bo pick; 1 Cy pick", end_after_round=1))
    assert played.winners == ["Bo"]
