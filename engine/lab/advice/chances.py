"""Each player's chance of winning through a session, as bots find it by playing on."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from engine.bots.playing import house_rules_ignored
from engine.contract.state import WON
from engine.lab.experiments.practising import practise
from engine.lab.experiments.what_if import Start, play_on_from, start_of
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.replay.step import Logged, Step
from engine.rulesets import game_for
from engine.words import listing
from schema.lab import WinChances
from schema.ruleset import Ruleset

GAMES = 200
MOST_MOMENTS = 80
DECIDED = 0.9

Shares = dict[int, list[float]]


def win_chances(
    workers: Workers, played_under: Ruleset, replay: Replay, seeds: range
) -> tuple[Shares, Shares]:
    """Return each seat's share of wins, once by round and once by the number of rows played."""
    practise(workers, [replay.game.rules], len(replay.players), ())
    steps = [step for step in replay.steps if step.is_play]
    moments = _moments(steps)

    def starts() -> Iterator[tuple[list[Start], range]]:
        walk = Replay(game_for(played_under))
        for number, step in enumerate(steps, 1):
            assert step.logged
            walk.add(Logged(step.logged.row))
            if number in moments:
                yield [start_of(walk.fork())], seeds

    workers.expected, after_rows = len(moments) * len(seeds), {}
    for number, (outcomes,) in zip(moments, workers.map(play_on_from, starts()), strict=True):
        workers.done += len(seeds)
        winners = [seat for outcome in outcomes if outcome.result == WON for seat in outcome.winners]
        after_rows[number] = [winners.count(seat) / len(seeds) for seat in range(len(replay.players))]
    return {steps[number - 1].round: shares for number, shares in after_rows.items()}, after_rows


def _moments(steps: list[Step]) -> list[int]:
    """Pick the rows to play on from: all after the set-up, or in a long game ends of turns or rounds."""
    first = max(1, sum(step.round == 0 for step in steps))
    numbers = range(first, len(steps) + 1)
    turn_ends = [*{steps[number - 1].turn: number for number in numbers}.values()]
    round_ends = [*{steps[number - 1].round: number for number in numbers}.values()]
    for moments in (numbers, sorted({*turn_ends, *round_ends})):
        if len(moments) <= MOST_MOMENTS:
            return list(moments)
    return sorted({*round_ends[:: math.ceil(len(round_ends) / MOST_MOMENTS)], len(steps)})


def chances_by_step(chances: WinChances, replay: Replay) -> list[tuple[int, list[float]]]:
    rows_so_far = list(accumulate(step.is_play for step in replay.steps))
    return [(bisect_right(rows_so_far, number - 1), shares) for number, shares in chances.after_rows.items()]


def chances_in_words(chances: WinChances, replay: Replay) -> str:
    """Say whether the game was decided long before it ended."""
    return (
        f"The session as a whole: {_verdict(chances.shares, replay)} Simulated: bots played on "
        f"{chances.games} times from each point, with unknown tiles and cards sampled to fit the log. "
        f"{house_rules_ignored(replay.game.rules)}"
    ).rstrip()


def _verdict(shares: Shares, replay: Replay) -> str:
    if replay.status in ("drawn", "lost"):
        return "it ended in a draw." if replay.status == "drawn" else "everybody lost."
    last = max(shares)
    seat = max(range(len(replay.players)), key=shares[last].__getitem__)
    share = shares[last][seat]
    # Those who win together have the same chance throughout.
    side = [
        name
        for other, name in enumerate(replay.players)
        if other == seat or (replay.game.shares_wins and all(s[other] == s[seat] for s in shares.values()))
    ]
    names = listing(side)
    if replay.status == "ended":
        return "who won rests on something that nobody saw."
    if not share:
        return "from where the log stops, bots bring it to no winner."
    if share < DECIDED:
        best = "have a chance of" if len(side) > 1 else "has the best chance, at"
        return f"where the log stops it is still open, and {names} {best} {share:.0%}."
    decided = min(n for n in shares if all(s[seat] >= DECIDED for m, s in shares.items() if m >= n))
    if decided == last:
        return "it was open until its last round."
    return (
        f"it was decided after round {decided} of {last}, "
        f"from where {names}'s chance stayed above {DECIDED:.0%}."
    )
