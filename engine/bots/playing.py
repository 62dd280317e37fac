"""One game played by bots, from the start or from any state."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from engine.bots.practised.seats import seat_bots
from engine.bots.search import SEARCH, budget_in, seat_searchers
from engine.bots.seating import ROUND_CAP, bots_of, seat_players, seat_styles
from engine.contract import turns
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.contract.state import State
from engine.measures.course import Course, course_of
from engine.measures.metrics import Figures, measure
from engine.measures.results import NO_RESULT, ResultFigures, result_of
from engine.rulesets import name_of
from engine.words import count, fold, listing, quote, shorten, suggest
from schema.problems import Refused
from schema.row import Number, Row
from schema.ruleset import Ruleset

MOST_CARDS_NAMED = 40
GAMES_PER_SEED = 2**32
CAVEAT = "The figures depend on how the bots play, and on whatever the rulebook marks as assumed."


class Outcome(NamedTuple):
    seed: int
    mix: str
    finished: bool
    winner: int  # if there is exactly one
    won_by: str
    figures: Figures
    cards: dict[str, int]
    result: str
    winners: tuple[int, ...]
    final: list[tuple[Number, ...]]  # each seat's tracks
    scores: ResultFigures = NO_RESULT
    roles: tuple[str, ...] = ()  # by seat, if the game has any
    course: Course | None = None  # only if the game was charted
    learner: int | None = None  # which one `practised` was, if it had a seat


def house_rules_ignored(rules: Ruleset) -> str:
    """Return what every simulated result of these rules must say, which is nothing for most."""
    caveats, name = [], name_of(rules)
    if words := shorten(" ".join(" / ".join(rules.unfollowed()).split()), 200):
        caveats.append(f"The bots can't follow the house rules of {name}, and play without them: “{words}”")
    if cards := rules.unfollowed_cards():
        more = [f"{len(cards) - MOST_CARDS_NAMED} more"] if len(cards) > MOST_CARDS_NAMED else []
        named = listing([*cards[:MOST_CARDS_NAMED], *more])
        caveats.append(
            f"In {name}, the bots can't follow the cards with no rule, and play them to no effect: {named}."
        )
    return " ".join(caveats)


def game_seed(run_seed: int, index: int) -> int:
    return run_seed * GAMES_PER_SEED + index


def usual_players(game: AnyGame) -> int:
    return int(min(max(4, game.rules.min_players), game.rules.max_players))


def check_players(game: AnyGame, players: int) -> None:
    least, most = game.rules.min_players, game.rules.max_players
    if not least <= players <= most:
        raise Refused(
            f"{game.rules.id} is for {least} to {count(most, 'player')}, not {players}. "
            "Choose a number in that range."
        )


def check_line_up(game: AnyGame, line_up: Sequence[str]) -> tuple[str, ...]:
    """Return the bots in their clean spelling."""
    bots_of(game)
    known, clean = {fold(style): style for style in [*bots_of(game).styles(), SEARCH]}, []
    for style in line_up:
        if (budget := budget_in(style)) is not None:
            clean.append(f"{SEARCH}:{budget}" if budget else SEARCH)
        elif fold(style) in known:
            clean.append(known[fold(style)])
        else:
            raise Refused(f"{game.rules.id} has no bot {quote(style)}. {suggest(style, known.values())}")
    return tuple(clean)


def table_of(
    game: AnyGame,
    players: int,
    seed: int,
    rows: list[Row] | None,
    styles: Sequence[str],
    *,
    is_instant: bool = False,
    practised_at: AnyGame | None = None,
    practised_for: int = 0,
) -> tuple[str, Playout[Any]]:
    """Return the name of the mix, and its bots in their seats."""
    rng = Random(seed)
    mix, seated = seat_styles(game, players, seed, rng, styles, is_instant=is_instant)
    state = seat_players(game, _names(tuple(seated)), rng, rows)
    bots = seat_bots(game, state, seated, rng, rows, seed, practised_at, practised_for)
    if styles:
        seat_searchers(game, bots, seed)
    return mix, bots


def play(
    game: AnyGame,
    players: int,
    seed: int,
    rows: list[Row] | None = None,
    styles: Sequence[str] = (),
    taken: set[str] | None = None,
    *,
    is_charted: bool = False,
    is_instant: bool = False,
    practised_at: AnyGame | None = None,
) -> Outcome:
    """Play a whole game, and write it into `rows` if they are given. `styles` are repeated if too few.

    With none, the game's own bots play, or if `is_instant` those of them that need no practice.
    """
    mix, bots = table_of(game, players, seed, rows, styles, is_instant=is_instant, practised_at=practised_at)
    bots.taken, bots.state.is_charted = taken, is_charted
    with blamed_on(game, players, seed, styles):
        return finish(game, bots, seed, mix, None)


@contextmanager
def blamed_on(game: AnyGame, players: int, seed: int, styles: Sequence[str]) -> Iterator[None]:
    """Have a rule that fails say which game it failed in."""
    try:
        yield
    except BrokenRule as broken:
        broken.rules, broken.game = game.rules.model_dump(mode="json"), (players, seed, tuple(styles))
        raise


@lru_cache(maxsize=256)
def _names(styles: tuple[str, ...]) -> list[str]:
    return [f"{style[:70].capitalize()} {seat}" for seat, style in enumerate(styles, 1)]


def play_on(
    game: AnyGame,
    start: State,
    seed: int,
    late_mark: int | None,
    rows: list[Row] | None = None,
    *,
    is_instant: bool = False,
) -> Outcome:
    """Play the rest of a game, with whatever is unseen dealt at random."""
    rng, state = Random(seed), start.copy()
    state.story = None
    mix, styles = seat_styles(game, len(state.names), seed, rng, is_instant=is_instant)
    try:
        return finish(game, seat_bots(game, state, styles, rng, rows, seed), seed, mix, late_mark)
    except BrokenRule as broken:
        if not (game.agenda and game.agenda.rests_on_guesses(start)):
            raise
        raise Refused(
            "Too much is unsure at this step for the bots to play on: with it taken as it stands, "
            f"a rule fails. Choose an earlier step, or enter what the table had. {broken}"
        ) from None


def finish(game: AnyGame, bots: Playout[Any], seed: int, mix: str, late_mark: int | None) -> Outcome:
    state: State = bots.state
    if not state.over:
        bots.prepare()
        bots.play_out(max(ROUND_CAP, state.round))
    turns.close_game(game, state)
    measures = measure(game, state, late_mark)
    final = [game.values(state, seat) for seat in range(len(state.names))]
    has_scores, score = game.tracks and not game.figures.table_lead, game.score_track
    return Outcome(
        seed,
        mix,
        state.over,
        state.winner,
        state.won_by,
        measures.figures,
        measures.card_use,
        state.outcome,
        state.winners,
        final,
        result_of(game, state, {seat: values[score] for seat, values in enumerate(final) if has_scores}),
        game.roles(state),
        course_of(game, state, measures) if state.is_charted else None,
        bots.learner,
    )
