"""Any text at all either plays within the limits or gets a message. PLAYTRACE_FUZZ multiplies the tries."""

import os
import re
from collections import Counter
from random import Random

import pytest

from engine.bots.playing import play, usual_players
from engine.bots.seating import seat_players
from engine.contract.asking import BrokenRule
from engine.replay import Replay
from engine.rulesets import game_for, resolve, to_toml
from engine.rulesets.toml_text import parse_toml
from schema.problems import Refused
from tests.engine.language.invented import Inventor, LaterInventor
from tests.support.own_games import MECHANISMS, SCRIPTED, erased
from tests.support.tabletop import clean

TIMES = int(os.environ.get("PLAYTRACE_FUZZ", 1))
TOKEN = re.compile(r"\w+|\s+|.")
ODD = [
    *("None", "True", "true", "-1", "0", "0.5", "1e308", "nan", "inf", "99999999999999", "1979-05-27"),
    *("me", "hand", "deck", "players", "target", "card", "lambda", "while", "return", "def", "__class__"),
    *("[]", "{}", "''", '""', "'" * 3, '"?"', '"a;b"', '"+"', "\n    ", *"()[].,:=#\\\n\t\r\x0c\x00é²"),
]


def mutated(text, rng):
    tokens = TOKEN.findall(text)
    words = [at for at, token in enumerate(tokens) if token.isalnum()]
    for _ in range(rng.choice([1, 1, 2])):
        at = rng.choice(words) if rng.random() < 0.7 else rng.randrange(len(tokens))
        tokens[at] = rng.choice([rng.choice(ODD), tokens[rng.choice(words)], tokens[at] * 2, ""])
    return "".join(tokens)


def rows_or_mistake(game, players, seed, styles, rows):
    try:
        return play(game, players, seed, rows, styles)
    except BrokenRule as broken:
        assert re.match(r"(The |helpers).*, line \d+: \S", str(broken), re.DOTALL)
        return str(broken)


def fate_of(document, seed):
    """Checks all that holds for any ruleset, and says how far this one got."""
    try:
        game = game_for(resolve(document, {}))
    except Refused as refused:
        assert str(refused)
        return "refused"
    rows, styles = [], [*game.rules.strategies][: seed % 2] or ["random"]
    outcome = rows_or_mistake(game, 3, seed, styles, rows)
    assert rows_or_mistake(game, 3, seed, styles, None) == outcome
    if isinstance(outcome, str):
        assert Replay.of_rows(game, rows[:60]).steps
        return "broken"
    clean(Replay.of_rows(game, rows[:60]))
    partial = clean(Replay.of_rows(game, erased(game, rows[:60], Random(seed), [0.05, 0.3, 1][seed % 3])))
    assert partial.state.outcome in ("", outcome.result)
    assert partial.state.winners in ((), outcome.winners)
    return "played"


def fate_of_text(text, seed):
    try:
        game = game_for(resolve(parse_toml(text), {}))
        assert game.picture.rulebook()
        if game.bots is None:
            return "refused"
        rng, styles = Random(seed), [[*game.rules.strategies, "random"][0]] * usual_players(game)
        state = seat_players(game, [f"P{at}" for at in range(len(styles))], rng, None)
        game.bots.seated(state, styles, rng, [] if seed % 2 else None).play_out(6)
    except Refused as refused:
        assert str(refused)
        return "refused"
    return "played"


def test_a_mangled_example_plays_or_is_refused():
    texts = [*map(to_toml, (SCRIPTED | MECHANISMS).values())]
    fates = Counter(
        fate_of_text(mutated(texts[seed % len(texts)], Random(seed)), seed) for seed in range(400 * TIMES)
    )
    assert fates["played"] > 20 * TIMES < fates["refused"]


@pytest.mark.parametrize("inventor", [Inventor, LaterInventor])
def test_invented_rules_play_alike_both_ways_and_bear_gaps(inventor):
    fates = Counter(fate_of(inventor(Random(seed), 0).ruleset(), seed) for seed in range(60 * TIMES))
    assert fates["played"] > 45 * TIMES


@pytest.mark.parametrize("inventor", [Inventor, LaterInventor])
def test_nonsense_is_refused_or_stops_with_its_rule_and_line(inventor):
    fates = Counter(fate_of(inventor(Random(seed), 0.04).ruleset(), seed) for seed in range(120 * TIMES))
    assert min(fates[fate] for fate in ("refused", "broken", "played")) > 5 * TIMES
