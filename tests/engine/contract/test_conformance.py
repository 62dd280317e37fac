"""What every registered game and bundled ruleset must do.

After a deliberate change of rules or wording, run with PLAYTRACE_REWRITE_GOLDEN=1 and read the diff.
"""

import json
import os
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.bots.playing import play, play_on, usual_players
from engine.bots.seating import seat_players
from engine.contract import turns
from engine.contract.asking import CHANCE
from engine.contract.core import next_ask
from engine.contract.state import NOBODY, State, Tally
from engine.games import GAMES
from engine.measures.metrics import measure_replay
from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.rulesets import bundled, game_for, resolve, to_toml
from engine.rulesets.toml_text import parse_toml
from pages.figures.session import session_charts
from schema.row import Row
from tests.rules.tiny_game import Climb
from tests.support.own_games import ADDED, TEST_GAMES
from tests.support.random_play import random_game
from tests.support.tabletop import clean

GOLDEN = Path(__file__).parent / "golden"
CLIMB = Climb(Climb.model(id="climb", game="climb"))
ALL = {name: game_for(rules) for name, rules in {**bundled(), **TEST_GAMES, **ADDED}.items()} | {
    "climb": CLIMB
}
every_game = pytest.mark.parametrize("game", ALL.values(), ids=ALL)
with_bots = pytest.mark.parametrize(
    "game", [game for game in ALL.values() if game.bots], ids=lambda game: game.rules.id
)


def test_every_registered_game_has_a_bundled_ruleset():
    assert {rules.game for rules in bundled().values()} == set(GAMES)


@pytest.mark.parametrize(
    "game", [ALL[name] for name in ALL if name not in {*TEST_GAMES, *ADDED}], ids=lambda game: game.rules.id
)
def test_the_golden_playthrough(game):
    played = random_game(game, usual_players(game), Random(1), 60)
    text = (
        "".join(f"{step.sentence} {list(step.tracks)}\n" for step in played.steps)
        + json.dumps(measure_replay(played).figures)
        + "\n"
    )
    path = GOLDEN / f"{game.rules.id}.txt"
    if os.environ.get("PLAYTRACE_REWRITE_GOLDEN"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_offered_is_accepted_and_replays_alike(game, seed):
    played = clean(random_game(game, usual_players(game), Random(seed), 150))
    again = Replay.of_rows(game, played.rows, scenes=True)
    assert [step[1:] for step in again.steps] == [step[1:] for step in played.steps]
    places = {place.id for place in game.picture.board().places}
    assert all(
        step.text and {*step.scene.tokens, *step.scene.items} <= {*places, None} for step in played.steps
    )


@every_game
def test_looking_ahead_changes_nothing(game):
    played = random_game(game, usual_players(game), Random(0), 30)
    before = repr(played.state)
    outlook(played), measure_replay(played)
    assert repr(played.state) == before


def positions(game, seed):
    """States with no unknowns, each with a turn open, as a recorder's random taps bring them about."""
    found = []
    random_game(
        game, usual_players(game), Random(seed), 80, 0.2, lambda replay: found.append(outlook(replay).state)
    )
    for state in found[::4]:
        if state.seat != NOBODY and not state.over:
            state = state.copy()
            state.story = None
            game.sight.redeal(state, NOBODY, Random(seed))
            yield state


@with_bots
@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_step_offers_is_accepted_by_the_referee(game, seed):
    players, rng, rows = usual_players(game), Random(seed), []
    state = seat_players(game, [f"P{seat + 1}" for seat in range(players)], rng, rows)
    state.written = rows
    game.sight.redeal(state, NOBODY, rng)
    while len(rows) < 200 and turns.next_turn(game, state, 1000):
        if state.over:  # won as the turn began
            rows.append(game.referee.offers(state)[0].row)
        while game.step(state, lambda ask: rng.choice(ask.options)):
            pass
    played = clean(Replay.of_rows(game, rows))
    assert played.tracks() == tuple(game.values(state, seat) for seat in range(players))


@with_bots
def test_next_ask_walks_through_a_step_and_changes_nothing(game):
    rng = Random(0)
    for state in positions(game, 1):
        before, answers, asked = repr(state), [], []
        while ask := next_ask(game, state, answers):
            assert ask.options and (ask.by == CHANCE or 0 <= ask.by < len(state.names))
            answers.append(rng.choice(ask.options))
            asked.append((ask.cell, ask.by))
        assert repr(state) == before
        game.step(state, lambda ask: asked.remove((ask.cell, ask.by)) or answers.pop(0))  # noqa: B023
        assert asked == []


@every_game
def test_a_copy_shares_nothing_that_can_change(game):
    played = random_game(game, usual_players(game), Random(3), 70, 0.2)
    for state in [played.state, *positions(game, 3)]:
        state.story = None
        twin = state.copy()
        assert repr(twin) == repr(state)
        assert not changeable_parts(state).keys() & changeable_parts(twin).keys()


def changeable_parts(value):
    if isinstance(value, State | Tally):
        parts = [getattr(value, slot.name) for slot in fields(value) if slot.name != "past"]
    elif isinstance(value, list | set | dict):
        parts = (
            value.values()
            if isinstance(value, dict)
            else list.copy(value)
            if isinstance(value, list)
            else value
        )
    else:
        return {}
    return {id(value): value} | {key: item for part in parts for key, item in changeable_parts(part).items()}


@with_bots
def test_redeal_keeps_all_that_the_seat_knows(game):
    def known(state, seat):
        scene, ask = game.picture.scene(state), next_ask(game, state, [])
        own_choice = ask and ask.by == seat and sorted(map(str, ask.options))
        tracks = [game.values(state, other) for other in range(len(state.names))]
        return (
            tracks,
            scene.tokens,
            scene.items,
            scene.remarks[seat : seat + 1],
            [(*pile[:2], sorted(pile.cards)) for pile in scene.view(seat).piles],
            own_choice,
            state.out,
            state.seat,
        )

    for number, state in enumerate(positions(game, 4)):
        for seat in range(len(state.names)):
            game.sight.redeal(twin := state.copy(), seat, Random(number))
            assert known(twin, seat) == known(state, seat)


@with_bots
def test_a_seat_is_shown_the_same_table_whichever_way_the_cards_are_hidden(game):
    for state in positions(game, 4):
        for seat in (NOBODY, *range(len(state.names))):
            face_down = game.sight.view(state, seat) or state
            assert game.picture.scene(face_down).view(seat) == game.picture.scene(state).view(seat)


@with_bots
def test_a_bots_game_replays_to_the_same_figures_with_no_finding(game):
    for seed in range(12):
        rows = []
        outcome = play(game, usual_players(game), seed, rows)
        played = clean(Replay.of_rows(game, rows))
        assert play(game, usual_players(game), seed) == outcome
        assert (measure_replay(played).figures, played.state.winner) == (outcome.figures, outcome.winner)
        assert (played.state.outcome, list(played.tracks())) == (outcome.result, outcome.final)


@with_bots
def test_bots_can_play_on_from_any_step_of_a_partial_log(game):
    players = usual_players(game)
    rows = random_game(game, players, Random(5), 60, unseen=0.3).rows
    for cut in range(players, len(rows), 3 if game.rules.id == "crystals-everything" else 1):  # it is slow
        so_far, more = Replay.of_rows(game, rows[:cut]), []
        is_instant = cut % 8 > 0  # `practised` is slower
        outcome = play_on(game, so_far.to_play_on().state, cut, None, more, is_instant=is_instant)
        whole = Replay.of_rows(game, rows[:cut] + more)
        assert (whole.refusals, whole.state.winner) == ([], outcome.winner)
        assert whole.state.round == outcome.figures["rounds"] or not outcome.finished


@every_game
def test_every_chart_has_a_title_and_labelled_axes(game):
    played = random_game(game, usual_players(game), Random(2), 80)
    measures = measure_replay(played)
    for chart in session_charts(played, measures):
        assert all(
            part["title"]["text"]
            for part in (chart["layout"], chart["layout"]["xaxis"], chart["layout"]["yaxis"])
        )


@pytest.mark.parametrize("rules", bundled().values(), ids=bundled())
def test_a_ruleset_has_a_rulebook_and_survives_toml(rules):
    assert resolve(parse_toml(to_toml(rules)), {}) == rules
    assert not any("_" in rule.text for rule in game_for(rules).picture.rulebook())
    assert all(rules.title_of(key) != key for key in rules.settings())


CELLS = st.sampled_from(
    [
        "",
        "1",
        "3",
        "6",
        "7",
        "8",
        "K",
        "?",
        "3+5",
        "A3",
        "A2",
        "B3",
        "$",
        "heal",
        "P1",
        "P2",
        "P3",
        "Penny",
        "Sentry;?",
        "-",
        "skip",
        "swap",
        "back 2",
    ]
)


@cache
def any_row(game):
    actions = Replay(game).actions
    tracks = [track.key for track in (*game.tracks, *game.table_tracks)] or ["x"]
    by_action = {
        name: st.builds(
            Row,
            round=st.none() | st.integers(0, 9),
            player=st.sampled_from(["P1", "P2", "P3"]),
            action=st.just(name),
            cells=st.dictionaries(st.sampled_from([*action.cells, "x"]), CELLS, max_size=4),
            tracks=st.dictionaries(st.sampled_from(tracks), st.integers(-1, 5), max_size=1),
        )
        for name, action in actions.items()
    }
    return st.sampled_from([*game.notation.actions, *actions]).flatmap(by_action.get)


@cache
def first_rows(game):
    return random_game(game, 3, Random(0), 12).rows


@every_game
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_a_session_opens_whatever_is_wrong_in_it(game, data):
    rows = first_rows(game) + [data.draw(any_row(game)) for _ in range(25)]
    played = Replay.of_rows(game, rows, scenes=True)
    assert len(played.rows) == len(rows)
    outlook(played), measure_replay(played), played.round_tracks()
    if game.bots:
        play_on(game, played.state, 0, None)
