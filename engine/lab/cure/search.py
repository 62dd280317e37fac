"""The search for a cure: many changes on few games, then few changes on many."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from engine.bots.seating import bots_of
from engine.contract.asking import BrokenRule
from engine.lab.cure.bounds import NO_MORE_TO_DECIDE, broken_bounds, lack_of_choice
from engine.lab.cure.confirmation import Confirmation
from engine.lab.experiments.versions import Keep, compare, seeds_for
from engine.lab.statistics.comparison import direction, share_in_words
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES
from engine.rulesets import changed, game_for, name_of, thaw
from engine.rulesets.differences import describe_change, differences
from engine.rulesets.ideas import IDEAS, shelf
from schema.lab import Bounds, LabRun, VersionResult
from schema.problems import Refused
from schema.ruleset import Ruleset

# (games for each candidate, candidates that go on). After the last, `search` sits down with the best.
HEATS = ((40, 24), (200, 8), (500, 3), (1500, 3))

Ranked = tuple[Ruleset, VersionResult]


def candidates(baseline: Ruleset) -> list[Ruleset]:
    """Return a variant for each change that the game suggests or its shelf holds, and for each pair."""
    changes = [*bots_of(game_for(baseline)).cures(), *((IDEAS, key) for key in shelf(baseline.game))]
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
    heats: Sequence[tuple[int, int]] = (),
    line_up: Sequence[str] = (),
) -> LabRun:
    field, heats = candidates(baseline), heats or HEATS
    if not field:
        raise Refused(f"{baseline.id} has nothing for the search to turn. Give its rules some dials.")
    began_with, used = len(field), 0
    sizes = [began_with, *(min(began_with, places + 3) for _, places in heats)]
    workers.expected = sum(games * (size + 1) for (games, _), size in zip(heats, sizes, strict=False))
    workers.expected += workers.expected // 3  # for the games with `search`, which are few and slow
    for number, (games, places) in enumerate(heats, 1):
        final = number == len(heats)
        # Every heat has fresh seeds, so the luck that got a change through doesn't count again.
        seeds = seeds_for(seed, games, used)
        run, field = _heat(workers, baseline, field, players, seeds, keep if final else None, line_up)
        used += games
        for result in run.results[1:]:
            result.broken_bounds = broken_bounds(result, run.results[0], bounds, margin=0 if final else 2)
            result.broken_bounds += lack_of_choice(result, run.results[0], is_final=final)
        ranked = sorted(
            zip(field, run.results[1:], strict=True),
            key=lambda pair: (len(pair[1].broken_bounds), pair[1].metrics["stale_rounds"].mean),
        )
        field = _survivors(baseline, ranked, places)
    if game_for(baseline).bots:
        confirmation = Confirmation(workers, baseline, run, bounds, seeds_for(seed, 1, used)[0])
        for rules, result in ranked:
            if _is_promising(result):
                confirmation.test(rules, result)
        ranked.sort(key=lambda pair: bool(pair[1].broken_bounds))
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
    """Compare the candidates with the baseline. One drops out if its dial is turned to where a rule fails."""
    while True:
        try:
            return compare(workers, [baseline, *field], players, seeds, keep, line_up), field
        except BrokenRule as broken:
            failed = broken.rules and thaw(broken.rules).fingerprint()  # long ids are cut to the same text
            sound = [rules for rules in field if rules.fingerprint() != failed]
            if len(sound) == len(field):
                raise
            field = sound


def _survivors(baseline: Ruleset, ranked: list[Ranked], places: int) -> list[Ruleset]:
    """Return the best candidates, and three more that a designer will ask for.

    Those are the best single change, since it is easier to teach; the best that does without it, in case they
    dislike it; and the single change that only seems a cure.
    """
    touched = [{title for title, _ in differences(baseline, rules)} for rules, _ in ranked]
    singles = [index for index, titles in enumerate(touched) if len(titles) == 1]
    unrelated = [
        index for index, titles in enumerate(touched) if singles and not titles & touched[singles[0]]
    ]
    seeming = [index for index in singles if _only_lacks_choice(ranked[index][1])]
    asked_for = singles[:1] + unrelated[:1] + seeming[:1]
    return [rules for index, (rules, _) in enumerate(ranked) if index < places or index in asked_for]


def _only_lacks_choice(result: VersionResult) -> bool:
    return [reason.startswith(NO_MORE_TO_DECIDE) for reason in result.broken_bounds] == [True]


def _is_promising(result: VersionResult) -> bool:
    return not result.broken_bounds and direction(result.differences["stale_rounds"]) < 0


def cures_in(run: LabRun) -> list[int]:
    """Return the versions that keep within the bounds and clearly leave fewer stale rounds, best first."""
    return [index for index, result in enumerate(run.results) if index and _is_promising(result)]


def passed_over(run: LabRun) -> list[str]:
    """Say why the changes that look best by their stale rounds are no cures."""
    cures, stale = cures_in(run), [result.metrics["stale_rounds"].mean or 0 for result in run.results]
    seeming = [
        index
        for index, result in enumerate(run.results)
        if result.broken_bounds
        and direction(result.differences["stale_rounds"]) < 0
        and (not cures or result.with_search or _only_lacks_choice(result))
    ]
    return [
        f'"{describe_change(thaw(run.versions[0]), thaw(run.versions[index]))}" has '
        f"{FIGURES['stale_rounds'].format(stale[index])} stale rounds, and was passed over: "
        f"{'; '.join(run.results[index].broken_bounds)}."
        for index in sorted(seeming, key=stale.__getitem__)[:2]
    ]


def recommendation(run: LabRun) -> str:
    baseline, cures = thaw(run.versions[0]), cures_in(run)
    if not cures:
        return (
            f"None of the {run.candidates} changes clearly cures {name_of(baseline)} within the bounds. "
            "Loosen them, or try a change of your own that gives the players something to choose."
        )

    def effect(index: int) -> str:
        stale, rounds, options = (
            " to ".join(FIGURES[key].format(run.results[version].metrics[key].mean) for version in (0, index))
            for key in ("stale_rounds", "rounds", "late_options")
        )
        change = describe_change(baseline, thaw(run.versions[index]))
        pair = run.results[0], run.results[index]
        draws = " to ".join(share_in_words(result.draws, result.games) for result in pair)
        drawn = f" Drawn games go from {draws}." if any(result.draws for result in pair) else ""
        choice = (
            f" the options in a late turn from {options},"
            if run.results[index].metrics["late_options"].count
            else ""
        )
        figures = f"Stale rounds go from {stale} a game,{choice} and its length from {rounds} rounds."
        return f'"{change}". {figures}{drawn}'

    single = next(
        (index for index in cures if len(differences(baseline, thaw(run.versions[index]))) == 1), cures[0]
    )
    simpler = f" The best single change is {effect(single)}" if single != cures[0] else ""
    return f"The best of {run.candidates} changes is {effect(cures[0])}{simpler}"
