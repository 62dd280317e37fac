"""A finalist with `search` at the table, since a rule may hold only against the simple bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from random import Random
from typing import Any, NamedTuple

from engine.bots.lookahead import Lookahead
from engine.bots.playing import Outcome, finish, table_of
from engine.bots.search import SEARCH, default_budget
from engine.bots.seating import bots_of, seat_styles
from engine.bots.study import study_of
from engine.contract.asking import ACTION, Ask, BrokenRule, is_about_moves
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.contract.state import State
from engine.lab.cure.bounds import LEAST_FURTHER_OPTIONS, NO_MORE_TO_DECIDE, broken_bounds
from engine.lab.statistics.comparison import Scoreboard
from engine.lab.workers import Workers
from engine.rulesets import game_for, thawed_game
from engine.words import listing
from schema.lab import Bounds, LabRun, VersionResult, WithSearch
from schema.ruleset import Ruleset

GAMES = 24
QUICK_GAMES = 6  # beside each of those, to see how often each kind of option is open
FEWEST_PLAYOUTS = 16
FEWEST_OFFERS, NEARLY_ALWAYS, HARDLY_EVER = 20, 0.9, 0.02


class _Seen(NamedTuple):
    outcomes: list[Outcome]
    offered: Counter[str]  # to `search`
    taken: Counter[str]
    open_late: Counter[str]  # in the quick games, and under "" the late turns themselves


class Confirmation:
    def __init__(
        self, workers: Workers, baseline: Ruleset, run: LabRun, bounds: Bounds, first_seed: int
    ) -> None:
        self.workers, self.baseline, self.run = workers, baseline, run
        self.seeds = range(first_seed, first_seed + GAMES)
        self.bounds = bounds.model_copy(update={"most_seat_gap": 1})  # too few games to tell

    @cached_property
    def playouts(self) -> int:
        study = study_of(game_for(self.baseline), self.run.players)
        return max(FEWEST_PLAYOUTS, default_budget(Lookahead(study)) // 4)

    @cached_property
    def _base(self) -> tuple[_Seen, VersionResult]:
        seen = self._play(self.baseline)
        result = self._score(self.baseline, seen.outcomes, seen.outcomes)
        quick = self.run.results[0]
        quick.with_search = self._summary(result, seen)
        # A search may drag out the baseline, which is no reason to ask more length of a cure.
        result.metrics["rounds"] = min(
            result.metrics["rounds"], quick.metrics["rounds"], key=lambda r: r.mean or 0
        )
        return seen, result

    def test(self, rules: Ruleset, result: VersionResult) -> None:
        """Play the rules with `search`, and add to the result what was found and any broken bound."""
        base_seen, base = self._base
        try:
            seen = self._play(rules)
        except BrokenRule as broken:
            result.broken_bounds.append(f"with search at the table, a rule fails: {broken.reasons}")
            return
        mine = self._score(rules, seen.outcomes, base_seen.outcomes)
        result.with_search = found = self._summary(mine, seen)
        broken_now = broken_bounds(mine, base, self.bounds, margin=2)
        stale, before = found.stale_rounds.mean or 0, base.metrics["stale_rounds"].mean or 0
        if stale >= before:
            broken_now.append(f"{stale:.1f} stale rounds, against {before:.1f}")
        result.broken_bounds += [f"with search at the table, {reason}" for reason in broken_now]
        further = result.differences["late_options"].mean
        if further is not None and bots_of(game_for(rules)).cure_must_add_options:
            gains = {name: _open_share(seen, name) - _open_share(base_seen, name) for name in found.obvious}
            idle = {name: gain for name, gain in gains.items() if gain > 0}
            found.real_options = further - sum(idle.values())
            if found.real_options < LEAST_FURTHER_OPTIONS:
                names = listing(f"“{name}”" for name in sorted(idle, key=lambda name: -idle[name])[:4])
                result.broken_bounds.append(
                    f"{NO_MORE_TO_DECIDE}: it adds only {names}, which search takes nearly always or never"
                )

    def _play(self, rules: Ruleset) -> _Seen:
        frozen, total = rules.model_dump(mode="json"), _Seen([], Counter(), Counter(), Counter())
        tasks = ((frozen, self.run.players, seed, self.run.line_up, self.playouts) for seed in self.seeds)
        left = self.workers.expected - self.workers.done
        for seen in self.workers.map(_play_one, tasks):
            self.workers.done += 1 + QUICK_GAMES
            left = max(1, left - left // (2 * GAMES))
            self.workers.expected = self.workers.done + left
            total.outcomes.extend(seen.outcomes)
            for counter, more in zip(total[1:], seen[1:], strict=True):
                counter.update(more)
        return total

    def _score(self, rules: Ruleset, outcomes: list[Outcome], baseline: list[Outcome]) -> VersionResult:
        (board := Scoreboard(game_for(rules), self.run.players)).add(outcomes, baseline)
        return board.result()

    def _summary(self, result: VersionResult, seen: _Seen) -> WithSearch:
        return WithSearch(
            games=result.games,
            playouts=self.playouts,
            stale_rounds=result.metrics["stale_rounds"],
            rounds=result.metrics["rounds"],
            obvious=sorted(
                name
                for name, offered in seen.offered.items()
                if offered >= FEWEST_OFFERS
                and name
                and seen.open_late[name]
                and not HARDLY_EVER < seen.taken[name] / offered < NEARLY_ALWAYS
            ),
        )


def _open_share(seen: _Seen, name: str) -> float:
    return seen.open_late[name] / max(1, seen.open_late[""])


def _play_one(
    frozen: dict[str, Any], players: int, seed: int, line_up: Sequence[str], playouts: int
) -> _Seen:
    game, seen, seat = thawed_game(frozen), _Seen([], Counter(), Counter(), Counter()), seed % players
    styles = seat_styles(game, players, seed, Random(seed), line_up)[1]
    styles[seat] = f"{SEARCH}:{playouts}"

    def count_offers(_: Playout[Any], ask: Ask, chosen: Any) -> None:
        if ask.by == seat and is_about_moves(ask) and len(ask.options) > 1:
            seen.offered.update(ask.options)
            seen.taken[chosen] += 1

    seen.outcomes.append(_watched(game, players, seed, styles, count_offers)[0])
    for number in range(QUICK_GAMES):
        seen.open_late.update(_open_late(game, players, seed * QUICK_GAMES + number, line_up))
    return seen


def _open_late(game: AnyGame, players: int, seed: int, line_up: Sequence[str]) -> list[str]:
    turns: dict[tuple[int, int], list[str]] = {}

    def note_turn(bots: Playout[Any], ask: Ask, _: Any) -> None:
        if ask.about == ACTION and bots.start and (turn := (bots.start.round, ask.by)) not in turns:
            turns[turn] = bots_of(game).kinds_open(bots.start)

    late = game.figures.late_round(_watched(game, players, seed, line_up, note_turn)[1])
    return [kind for (number, _), kinds in turns.items() if late and number >= late for kind in ("", *kinds)]


def _watched(
    game: AnyGame,
    players: int,
    seed: int,
    styles: Sequence[str],
    watcher: Callable[[Playout[Any], Ask, Any], None],
) -> tuple[Outcome, State]:
    mix, bots = table_of(game, players, seed, None, styles)
    bots.is_watched, bots.watcher = True, partial(watcher, bots)
    return finish(game, bots, seed, mix, None), bots.state
