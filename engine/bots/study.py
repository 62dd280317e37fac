"""What a search needs to know of a game, found by letting the quick bots play it."""

import json
from collections import Counter
from functools import cached_property, lru_cache, partial
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

from engine.bots.practised.seats import seat_bots
from engine.bots.seating import bots_of, seat_players, share_of
from engine.bots.value import Sighting, Value, learn
from engine.contract.asking import CHANCE, Ask
from engine.contract.game import AnyGame
from engine.contract.playout import RANDOM, Playout
from engine.contract.state import WON, State
from engine.games import GAMES
from engine.rulesets import game_for, thaw

GLANCES = 4  # games that are watched row by row
LONGEST = 300  # rounds of a game that is studied
MOST_GAMES, FEWEST_GAMES, EFFORT_TO_SPEND = 240, 40, 90_000
# Effort is counted in dice and choices, not in seconds, so that a seed's game is the same on every machine.
STEPS_IN_AN_ASK, ASKS_IN_A_TRIAL = 25, 30
LONG_GAME = 200  # dice and choices


class Findings(NamedTuple):
    best_quick: str
    value: Value | None
    lead_decides: bool  # whether the best standing is what wins


class Study:
    def __init__(self, game: AnyGame, players: int) -> None:
        self.game, self.players = game, players
        self.quick = [style for style in bots_of(game).styles() if style != RANDOM]
        self.usual = [*dict.fromkeys(style for mix in bots_of(game).mixes.values() for style in mix)]
        self.has_luck, asks, rounds, extra, choices = False, [], [], [], 0
        for number in range(GLANCES):
            bots, seen = self.table(number, self.usual), list[Ask]()
            bots.is_watched, bots.watcher = True, partial(self._note, bots.state, seen)
            bots.play_out(LONGEST)
            asks.append(len(seen))
            choices += sum(ask.by != CHANCE and len(ask.options) > 1 for ask in seen)
            rounds.append(bots.state.round)
            extra.append(getattr(bots.state, "steps", 0) / STEPS_IN_AN_ASK + bots.trials * ASKS_IN_A_TRIAL)
        self.rounds, self.effort = max(1.0, median(rounds)), 1 + fmean(asks) + fmean(extra)
        self.choices = choices / GLANCES / players  # of one player in a game
        self.is_long = fmean(asks) > LONG_GAME

    def _note(self, state: State, seen: list[Ask], ask: Ask, _: Any) -> None:
        seen.append(ask)
        is_secret = ask.seen_by is not None and len(ask.seen_by) < self.players
        self.has_luck |= is_secret or (ask.by == CHANCE and state.round > 0)

    def table(self, number: int, pool: list[str]) -> Playout[Any]:
        rng = Random(f"study {number}")
        state = seat_players(self.game, [f"P{seat + 1}" for seat in range(self.players)], rng, None)
        bots = seat_bots(self.game, state, rng.choices(pool, k=self.players), rng)
        bots.is_hasty = True
        bots.prepare()
        return bots

    @cached_property
    def findings(self) -> Findings:
        game, pool = self.game, [*dict.fromkeys([*self.usual, *self.quick])]
        seats, shares, sightings = Counter[str](), dict.fromkeys(pool, 0.0), list[Sighting]()
        games, decided, led = min(MOST_GAMES, max(FEWEST_GAMES, int(EFFORT_TO_SPEND / self.effort))), 0, 0
        in_standing = set(range(len(game.tracks)))
        everybody, stride = range(self.players), max(1, int(self.rounds / 8))
        for number in range(games):
            bots, seen = self.table(number, pool), []
            state = bots.state
            for last_round in range(stride, LONGEST, stride) if self.is_long else [LONGEST]:
                bots.play_out(last_round)
                if state.over:
                    break
                seen.append(([game.values(state, seat) for seat in everybody], state.out.copy()))
            for seat, style in enumerate(bots.styles):
                seats[style] += 1
                shares[style] += share_of(state, seat)
            if state.outcome == WON and len(winners := state.winners) == 1:
                standings = [game.standing(state, seat) for seat in everybody]
                for seat, standing in enumerate(standings):
                    values, parts = game.values(state, seat), {abs(part) for part in standing}
                    in_standing = {track for track in in_standing if abs(values[track]) in parts}
                decided += 1
                if standings[winners[0]] == max(standings):
                    led += 1
                sightings += [
                    Sighting(number, tracks, out, winners[0])
                    for tracks, out in seen[:16]
                    if not out[winners[0]]
                ]
        is_contest, lead_decides = decided > 0.7 * games and self.players > 1, led >= 0.9 * decided
        decisive = in_standing if lead_decides else ()
        return Findings(
            max(pool, key=lambda style: shares[style] / max(1, seats[style])),
            learn(sightings, decisive) if is_contest and sightings and game.tracks else None,
            lead_decides,
        )


@lru_cache(maxsize=32)
def _study(frozen: str, players: int) -> Study:
    return Study(game_for(thaw(json.loads(frozen))), players)


def study_of(game: AnyGame, players: int) -> Study:
    if game.key not in GAMES:
        return Study(game, players)
    return _study(game.rules.model_dump_json(), players)
