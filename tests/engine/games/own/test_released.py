"""Own games from before the rule language. Every value here is what the first release gave."""

from engine.bots.playing import play
from engine.measures.metrics import measure_replay
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import bundled, game_for, resolve
from logs.formats.incoming import read_data
from logs.formats.ruleset_files import read_ruleset
from schema.row import Row
from tests.support.tabletop import rows_of

# Each name is also a word of the language, of Python or of a sheet.
WORDY = {
    "id": "wordy",
    "game": "custom",
    "actions_per_turn": 2,
    "end_after_round": 2,
    "lead_track": "if",
    "tracks": [
        {"name": "deck", "start": 3, "min": 0},
        {"name": "place", "max": 4},
        {"name": "if"},
        {"name": "round", "start": 0.5},
        {"name": "Énergie vitale", "start": 1, "min": -1},
    ],
    "actions": [
        {"name": "play", "cost": {"DECK": 2}, "gain": {"place": 3, "if": 1}},
        {"name": "suppose", "cost": {"énergie vitale": 1.5}, "gain": {"round": 0.1}},
        {"name": "end turn", "gain": {"deck": 1, "if": 2}},
    ],
}
PAD = {
    "id": "pad",
    "game": "custom",
    "high_is_good": False,
    "end_at": 10,
    "tracks": [{"name": "me", "max": 3}, {"name": "players"}, {"name": "hand"}],
}
SHEET = """round,player,action,deck,place,if,track: round,Énergie vitale
,Ada,seat
,Bo,seat
1,Ada,play,1,3
1,Ada,play
1,Bo,suppose,,,,0.6
1,Bo,end turn
2,Ada,pass
2,Ada,observe,,2
2,Bo,suppose
2,Bo,play,,,3
"""
EXPORTED = """id = "pig-2"
game = "custom"
based_on = "pig"
min_players = 1
max_players = 12
high_is_good = true
actions_per_turn = 1
end_after_round = 5
tracks = [{ name = "truffles", start = 0 }]
actions = [{ name = "dig", cost = {}, gain = { truffles = 1 } }]
"""


def findings(replay):
    return [(finding.row, finding.message) for finding in replay.findings]


def test_fingerprints_are_as_they_were():
    rulesets = [resolve(WORDY, {}), resolve(PAD, {}), bundled()["market-day"], bundled()["score-pad"]]
    assert [rules.fingerprint() for rules in rulesets] == [
        "291c1b2d01e96e42",
        "9d7a5254cfb9262a",
        "d5e87db18311499a",
        "2e92fe5c5966efbc",
    ]


def test_a_sheet_whose_names_are_words_of_the_language_reads_as_it_did():
    (reading,) = read_data(SHEET.encode(), "wordy.csv", {}, resolve(WORDY, {}))
    _, replay = reading.whole()
    assert [[[*tracks.values()] for tracks in each.values()] for each in replay.round_tracks()] == [
        [[0, 4, 2, 0.5, 1], [4, 0, 2, 0.6, -0.5]],
        [[0, 2, 2, 0.5, 1], [2, 3, 3, 0.7, -1]],
    ]
    assert findings(replay) == [
        (5, "To play costs 2 deck, but Ada has 1."),
        (9, "The table had Ada's place at 2, but the rules give 4."),
        (10, "To suppose costs 1.5 Énergie vitale, but Bo has -0.5."),
    ]
    assert (replay.winner, measure_replay(replay).figures["lead_changes"]) == ("Bo", 0)


def test_a_score_pad_keeps_its_tracks_and_ends_with_the_round():
    rows = [Row(player=name, action="seat") for name in ("Ada", "Bo")]
    scores = [("Ada", {"hand": 4}), ("Bo", {"hand": 2, "me": 5}), ("Ada", {"hand": 10, "players": -1})]
    rows += [Row(player=name, action="score", tracks=tracks) for name, tracks in scores]
    replay = Replay.of_rows(game_for(resolve(PAD, {})), rows)
    assert replay.round_tracks()[-1] == {
        "Ada": {"me": 0, "players": -1, "hand": 10},
        "Bo": {"me": 5, "players": 0, "hand": 2},
    }
    assert replay.status == "in progress"
    replay.add(Logged(Row(player="Bo", action="score", tracks={"hand": 3, "me": 3})))
    assert (replay.winner, findings(replay)) == ("Bo", [(None, "Me can't exceed 3, but the table had 5.")])


def test_a_seed_gives_the_game_that_it_gave():
    game = game_for(bundled()["market-day"])
    outcomes = [play(game, 3, seed, is_instant=True) for seed in range(4)]
    assert [(outcome.winner, outcome.figures["rounds"]) for outcome in outcomes] == [
        (1, 19),
        (1, 16),
        (0, 17),
        (1, 16),
    ]


def test_an_exported_file_takes_nothing_from_an_example_with_the_name_of_its_base():
    assert read_ruleset(EXPORTED.encode(), "pig-2.toml", bundled())[0].fingerprint() == "23f8bdcd3d1dbfe3"


def plain_turns(players, turns, **settings):
    rules = resolve(
        {"id": "plain", "game": "custom", "tracks": [{"name": "points", "min": 0}]} | settings, {}
    )
    seats = "".join(f"{name} seat;" for name in players.split())
    replay = Replay.of_rows(game_for(rules), rows_of(seats + turns))
    return replay.state.round, replay.state.over, replay.winner, len(replay.findings)


def test_a_pass_that_nobody_can_pay_for_does_not_run_the_game_out():
    dear = [{"name": "pass", "cost": {"points": 1}}]
    assert plain_turns("Ada Bo", "Ada pass", end_after_round=5, actions=dear) == (1, False, None, 1)


def test_the_last_round_ends_with_the_last_seat_even_out_of_order():
    settings = {
        "end_after_round": 1,
        "actions_per_turn": 2,
        "actions": [{"name": "work", "gain": {"points": 1}}],
    }
    assert plain_turns("Ada Bo Cy", "Ada pass; Ada pass; Cy pass; Bo work", **settings) == (1, True, None, 2)
