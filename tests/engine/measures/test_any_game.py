"""The figures, roles and uses that any game gives, against values worked out by hand."""

import datetime as dt

import pytest

from engine.bots.playing import play
from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.workers import Workers
from engine.measures.course import notes_of, recorded_course
from engine.measures.metrics import figures_of, measure_replay
from engine.measures.results import details_of_players
from engine.measures.synopsis import synopsis
from engine.measures.timing import timed_turns
from engine.measures.tracks import charted_tracks, telling_tracks
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import bundled, changed, game_for
from schema.problems import Refused
from schema.row import Row
from tests.support.own_games import HOUSES, own, told
from tests.support.tabletop import bots_rows, clean

KEYS = ("settled_share", "halfway_leader_won", "comeback", "longest_freeze")
MARKET = {
    "actions_per_turn": 2,
    "can_pass": False,
    "piles": [{"name": "market"}, {"name": "town", "per": "player"}],
    "cards": [
        {"name": name, "copies": {"market": 9}, "price": price}
        for name, price in (("Farm", 1), ("Mill", 2), ("Palace", 99))
    ],
    "actions": [
        {
            "name": "build",
            "only_if": "gold",
            "target": "[c for c in market if c.price <= gold]",
            "do": "gold = 0; points += 1; move(target, market, town)",
        },
        {"name": "earn", "only_if": "not gold", "do": "gold = 2"},
    ],
}


def pad(totals, *more, **settings):
    """`totals` are each round's, as in "3 1 0, 4 5 0"."""
    rounds = [[*map(int, scores.split())] for scores in totals.split(",")]
    names = ["Ada", "Bo", "Cy"][: len(rounds[0])]
    rows = [Row(player=name, action="seat") for name in names]
    for number, scores in enumerate(rounds, 1):
        rows += [
            Row(round=number, player=name, action="score", tracks={"points": score})
            for name, score in zip(names, scores, strict=True)
        ]
    return Replay.of_rows(
        game_for(changed(bundled()["score-pad"], {"id": "pad", **settings})), [*rows, *more]
    )


def four(replay):
    return tuple(map(measure_replay(replay).figures.get, KEYS))


def end(*winners):
    return [Row(action="end", player=name) for name in winners or [None]]


def uses_in(replay):
    course = recorded_course(replay, measure_replay(replay))
    return {(use["name"], use["among"]): (use["taken"], use["offered"]) for use in course["uses"]}


@pytest.mark.parametrize(
    ("totals", "winners", "figures"),
    [
        ("1 4, 2 6, 7 6, 7 6, 7 6, 9 6", ["Ada"], (3 / 6, 1, 4, 2)),
        ("1 0, 2 0, 3 0, 4 0", ["Ada"], (3 / 4, 1, 0, 0)),
        ("0 0, 0 0, 0 0, 1 2, 1 2, 3 2", ["Ada"], (0, None, 1, 1)),  # the opening is no freeze
        ("2 1, 2 2, 3 2, 4 2, 5 2", ["Ada"], (2 / 5, None, 0, 0)),  # level players give no leader
        ("1 5, 2 5", ["Ada"], (0, 0, 4, 0)),  # the table's verdict goes against the score
        ("3 1", ["Ada"], (0, None, 0, 0)),
        ("1 2, 1 2, 1 2", [], (None, None, None, 2)),
        ("1 2 0, 3 3 0", ["Ada", "Bo"], (None, None, None, 0)),
    ],
)
def test_when_a_game_was_settled(totals, winners, figures):
    assert four(pad(totals, *end(*winners))) == figures


def test_where_the_lowest_wins_the_winner_trails_with_more():
    assert four(pad("9 2, 9 4, 9 12, 10 20", *end("Ada"), high_is_good=False)) == (1 / 4, 0, 7, 0)


def test_a_player_who_has_left_no_longer_leads_and_one_who_joins_has_no_past():
    later = [Row(round=3, player="Cy", action="leave"), Row(round=3, player="Di", action="join")]
    later += [Row(round=n, player="Di", action="score", tracks={"points": n + 1}) for n in (3, 4)]
    played = pad("1 0 8, 2 0 9", *later, *end("Di"))
    assert four(played) == (1 / 4, 0, 0, 0)
    assert recorded_course(played, measure_replay(played))["lines"][3]["points"] == [None, None, None, 4, 5]


def test_an_unsure_lead_gives_only_the_figures_that_do_not_rest_on_it():
    script = "1 Ada go roll=?; 1 Bo go roll=1; 2 Ada go roll=1 points=9; 2 Bo go roll=1; "
    script += "3 Ada go roll=1; 3 Bo go roll=1; 4 Ada go roll=1; 4 Bo go roll=1"
    played = told(own("points += roll(6)", end_after_round=4), script)
    assert (played.winner, four(played)) == ("Ada", (None, 1, None, None))
    assert recorded_course(played, measure_replay(played))["gaps"] == [0, None, 7, 7, 7]


def test_each_game_leads_with_its_own_figures_and_drops_those_that_its_rules_fix():
    def keys(game):
        return [*figures_of(game)]

    assert keys(game_for(bundled()["crystals-1"]))[0] == keys(own("milestone()"))[0] == "stale_rounds"
    assert keys(own("points += 1"))[:2] == ["settled_share", "longest_freeze"]
    assert keys(game_for(bundled()["high-water"]))[0] == "longest_freeze"
    assert {"rounds", "late_share"} & {*keys(own("points += 1", end_after_round=9))} == set()
    assert "rounds" in keys(own("end_game()", end_after_round=9))


def test_turns_and_waits_leave_out_breaks_batches_and_what_follows_an_unrecorded_turn():
    times = {  # the second at which each turn was entered
        (1, "Ada"): 0, (1, "Bo"): 10, (1, "Cy"): 40,
        (2, "Ada"): 45, (2, "Bo"): 4000, (2, "Cy"): 4020,
        (3, "Ada"): 4027, (3, "Cy"): 4100,
        (4, "Ada"): 4200, (4, "Bo"): 4200,
    }  # fmt: skip
    start = dt.datetime(2026, 1, 1, tzinfo=dt.UTC)
    log = [Logged(Row(player=name, action="seat")) for name in ("Ada", "Bo", "Cy")]
    log += [
        Logged(Row(round=number, player=name, action="go"), at=start + dt.timedelta(seconds=second))
        for (number, name), second in times.items()
    ]
    played = Replay(own("points += 1"), log)
    assert [tuple(turn.values()) for turn in timed_turns(played)] == [
        (1, 1, 10, None),
        (1, 2, 30, None),
        (2, 0, 5, 40),
        (2, 1, None, 35),
        (2, 2, 20, None),
        (3, 0, 7, None),
        (3, 1, None, 27),
        (4, 0, None, 73),
    ]
    figures = measure_replay(played).figures
    assert (figures["turn_seconds"], figures["wait_seconds"]) == (10, 37.5)


def test_targets_count_as_options_and_as_cards_on_offer():
    turns = "Ada earn; Ada build target=Farm; Bo earn; Bo build target=Farm; " * 3
    played = clean(told(own(**MARKET, end_after_round=3), turns))
    measures = measure_replay(played)
    assert measures.figures["late_options"] == 2  # the forced first action is passed over
    assert uses_in(played) == {
        ("earn", ""): (6, 6),
        ("build", ""): (6, 6),
        ("Farm", "build"): (6, 6),
        ("Mill", "build"): (0, 6),
    }
    assert {played.game.figures.activities[at] for at in measures.rounds[0].turns.values()} == {"Build"}


def test_a_hand_is_kept_secret_while_it_is_played_and_its_offers_are_unknown_if_it_was_unseen():
    cards = [{"name": name, "copies": 3, "gain": {"points": 1}} for name in ("Sun", "Moon")]
    game = own("points += 1", cards=cards, triggers=[{"name": "take", "when": "turn_start", "do": "draw()"}])
    assert uses_in(told(game, "Ada take drawn=Sun; Ada go")) == {}
    assert uses_in(told(game, "Ada take drawn=Sun; Ada go; end")) == {
        ("go", ""): (1, 1),
        ("Sun", "play"): (0, 1),
    }
    assert uses_in(told(game, "Ada play card=Sun; end"))["Sun", "play"] == (1, None)


@pytest.mark.parametrize("rules_id", ["crystals-2", "guild-decks", "high-water", "swords-and-agiels-1"])
def test_a_game_of_the_bots_has_the_same_course_as_its_log_and_charting_changes_no_game(rules_id):
    game, rows = game_for(bundled()[rules_id]), []
    outcome = play(game, 4, 3, is_charted=True)
    assert outcome._replace(course=None) == play(game, 4, 3, rows)
    played = Replay.of_rows(game, rows)
    assert recorded_course(played, measure_replay(played)) | {"ends": []} == outcome.course


def test_a_deck_builders_dashboard_has_its_buys_and_not_its_coins():
    played = Replay.of_rows(game := game_for(bundled()["guild-decks"]), bots_rows("guild-decks"))
    assert [charted_tracks(game)[at] for at in telling_tracks(played)] == ["Points"]
    spent = {game.figures.activities[at] for tally in played.state.rounds for at in tally.turns.values()}
    assert "Buy" in spent


def test_a_resource_that_piles_up_is_named():
    actions = [
        {"name": "earn", "gain": {"gold": 2}},
        {"name": "buy", "cost": {"gold": 2}, "gain": {"points": 1}},
    ]
    played = told(own(actions=actions), "Ada earn; Bo earn; Ada earn; Bo buy; " * 3)
    assert "Gold piled up unspent, leaving Ada with 12." in synopsis(played, measure_replay(played))


def test_a_note_after_the_last_round_belongs_to_it():
    played = pad("1 2, 3 4", Row(round=3, action="note", note="Why?"), *end("Bo"))
    assert [note.round for note in notes_of(played)] == [2]


def test_a_role_is_the_first_card_in_its_pile_and_is_told_once_the_game_is_over():
    game = own(**HOUSES)
    rows = [*told(game, "").rows, Row(action="houses", cells={"choice": "Lions;Mice"})]
    assert details_of_players(Replay.of_rows(game, rows)) == [{}, {}]
    ended = Replay.of_rows(game, [*rows, *end()])
    assert details_of_players(ended) == [{"Role": "Lions"}, {"Role": "Mice"}]
    with pytest.raises(Refused, match="no owner to give a role"):
        own(piles=[{"name": "house", "role": True}])


def test_wins_by_role_count_a_tie_as_a_shared_win():
    rules, seeds = own(**HOUSES).rules, seeds_for(1, 60)
    wins = compare(Workers(0), [rules], 2, seeds, line_up=["random"]).results[0].role_wins
    tables = [set(play(game_for(rules), 2, seed, None, ["random"]).roles) for seed in seeds]
    assert (wins["Lions"].games, wins["Lions"].share) == (sum("Lions" in roles for roles in tables), 1)
    assert wins["Mice"].share * wins["Mice"].games == pytest.approx(tables.count({"Mice", "Voles"}) / 2)
    assert wins["Mice"].low < wins["Mice"].share < wins["Mice"].high
