"""The search for a cure: many changes on few games, then few changes on many."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from engine.asking import BrokenRule
from engine.lab.experiment import Keep, compare, seeds_for
from engine.lab.statistics import direction, seat_gap, share_in_words
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES
from engine.rulesets import changed, game_for, name_of, thaw
from engine.rulesets.differences import describe_change, differences
from engine.rulesets.ideas import IDEAS, shelf
from schema.lab import Bounds, LabRun, VersionResult
from schema.problems import Refused
from schema.ruleset import Ruleset

# (games for each candidate, candidates that go on). The last heat is the confirmation.
HEATS = ((100, 20), (400, 8), (1000, 4), (2000, 4))


def candidates(baseline: Ruleset) -> list[Ruleset]:
    """Each single change that the game suggests or its shelf holds, and each pair of them."""
    changes = [*game_for(baseline).cures(), *((IDEAS, key) for key in shelf(baseline.game))]
    tries = [[change] for change in changes] + [
        [one, other] for one, other in combinations(changes, 2) if one[0] != other[0]
    ]
    found = {baseline.fingerprint(): baseline}
    for settings in tries:
        with suppress(Refused):  # such as a card that would cost nothing
            variant = changed(baseline, dict(settings))
            found.setdefault(variant.fingerprint(), variant)
    return list(found.values())[1:]


def find_cure(
    workers: Workers,
    baseline: Ruleset,
    players: int,
    bounds: Bounds,
    seed: int = 1,
    keep: Keep | None = None,
    heats: tuple[tuple[int, int], ...] = HEATS,
    line_up: Sequence[str] = (),
) -> LabRun:
    field = candidates(baseline)
    if not field:
        raise Refused(f"{baseline.id} has nothing for the search to turn. Give its rules some dials.")
    began_with, used = len(field), 0
    sizes = [began_with, *(min(began_with, places + 2) for _, places in heats)]
    workers.expected = sum(games * (size + 1) for (games, _), size in zip(heats, sizes, strict=False))
    for number, (games, places) in enumerate(heats, 1):
        final = number == len(heats)
        # Every heat has fresh seeds, so the luck that got a change through doesn't count again.
        seeds = seeds_for(seed, games, used)
        run, field = _heat(workers, baseline, field, players, seeds, keep if final else None, line_up)
        used += games
        for result in run.results[1:]:
            result.broken_bounds = broken_bounds(result, run.results[0], bounds, doubt=0 if final else 2)
        ranked = sorted(
            zip(field, run.results[1:], strict=True),
            key=lambda pair: (len(pair[1].broken_bounds), pair[1].metrics["stale_rounds"].mean),
        )
        field = _survivors(baseline, [rules for rules, _ in ranked], places)
    return run.model_copy(
        update={
            "kind": "cure",
            "bounds": bounds,
            "candidates": began_with,
            "versions": [run.versions[0], *(rules.model_dump(mode="json") for rules, _ in ranked)],
            "results": [run.results[0], *(result for _, result in ranked)],
        }
    )


def _heat(
    workers: Workers,
    baseline: Ruleset,
    field: list[Ruleset],
    players: int,
    seeds: range,
    keep: Keep | None,
    line_up: Sequence[str],
) -> tuple[LabRun, list[Ruleset]]:
    """A dial may be turned to where a rule fails. That candidate drops out."""
    while True:
        try:
            return compare(workers, [baseline, *field], players, seeds, keep, line_up), field
        except BrokenRule as broken:
            failed = broken.rules and thaw(broken.rules).fingerprint()  # long ids are cut to the same text
            sound = [rules for rules in field if rules.fingerprint() != failed]
            if len(sound) == len(field):
                raise
            field = sound


def _survivors(baseline: Ruleset, ranked: list[Ruleset], places: int) -> list[Ruleset]:
    """The best, and two that a designer will ask for: the best single change, since it is easier
    to teach, and the best that does without it, in case the designer dislikes it."""
    touched = [{title for title, _ in differences(baseline, rules)} for rules in ranked]
    single = [index for index, titles in enumerate(touched) if len(titles) == 1][:1]
    unrelated = [index for index, titles in enumerate(touched) if single and not titles & touched[single[0]]]
    return [rules for index, rules in enumerate(ranked) if index < places or index in single + unrelated[:1]]


def broken_bounds(
    result: VersionResult, baseline: VersionResult, bounds: Bounds, doubt: float = 0
) -> list[str]:
    """`doubt` is how many standard errors a result may miss a bound by, while games are few."""

    def slack(share: float, games: int = result.games, errors: float = doubt) -> float:
        return errors * math.sqrt(share * (1 - share) / max(1, games))

    rounds = result.metrics["rounds"]
    length = ((doubt and rounds.high) or rounds.mean or 0) / (baseline.metrics["rounds"].mean or 1)
    broken = []
    if length < bounds.least_length:
        broken.append(f"only {length:.0%} of the baseline's length")
    if result.late_games + slack(bounds.least_late_games) < bounds.least_late_games:
        broken.append(f"a late game in only {result.late_games:.0%} of games")
    # Where most games are drawn, the few wins would make any seat look unfair.
    luck = slack(1 / len(result.seat_wins), result.won, doubt if result.won > result.games / 2 else 2)
    if seat_gap(result) > bounds.most_seat_gap + luck:
        broken.append(f"a seat is {seat_gap(result) * 100:.1f} points from a fair share")
    if (more_lost := (result.lost - baseline.lost) / result.games) > 2 * bounds.most_more_draws + slack(0.5):
        broken.append(f"everybody loses {more_lost * 100:.0f} points more often")
    if (result.draws - baseline.draws) / result.games > bounds.most_more_draws + slack(0.5):
        broken.append(f"{share_in_words(result.draws, result.games)} of games drawn")
    # A game that never ends may have no stale round, and be no cure for all that.
    if (result.unfinished - baseline.unfinished) / result.games > bounds.most_more_draws + slack(0.5):
        broken.append(f"{share_in_words(result.unfinished, result.games)} of games never end")
    return broken


def cures_in(run: LabRun) -> list[int]:
    """The versions that keep within the bounds and clearly leave fewer stale rounds, best first."""
    return [
        index
        for index, result in enumerate(run.results)
        if index and not result.broken_bounds and direction(result.differences["stale_rounds"]) < 0
    ]


def recommendation(run: LabRun) -> str:
    baseline, cures = thaw(run.versions[0]), cures_in(run)
    if not cures:
        return (
            f"None of the {run.candidates} changes clearly cures {name_of(baseline)} within the bounds. "
            "Loosen them, or try a change of your own."
        )

    def effect(index: int) -> str:
        stale, rounds = (
            " to ".join(FIGURES[key].format(run.results[version].metrics[key].mean) for version in (0, index))
            for key in ("stale_rounds", "rounds")
        )
        change = describe_change(baseline, thaw(run.versions[index]))
        pair = run.results[0], run.results[index]
        draws = " to ".join(share_in_words(result.draws, result.games) for result in pair)
        drawn = f" Drawn games go from {draws}." if any(result.draws for result in pair) else ""
        return f'"{change}". Stale rounds go from {stale} a game, and its length from {rounds} rounds.{drawn}'

    single = next(
        (index for index in cures if len(differences(baseline, thaw(run.versions[index]))) == 1), cures[0]
    )
    simpler = f" The best single change is {effect(single)}" if single != cures[0] else ""
    return f"The best of {run.candidates} changes is {effect(cures[0])}{simpler}"
