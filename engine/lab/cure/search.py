"""The search for a cure: many changes on few games, then few changes on many."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.bots.seating import bots_of
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.lab.cure.aims import ROLES, STALE, Aim, aims_of, read_aim
from engine.lab.cure.bounds import broken_bounds, lack_of_choice, only_lacks_choice
from engine.lab.cure.candidates import Candidate, first_field, followers
from engine.lab.cure.confirmation import Confirmation
from engine.lab.cure.roles import with_roles
from engine.lab.cure.verdicts import is_a_cure
from engine.lab.experiments.versions import MAX_GAMES, Keep, compare, seeds_for
from engine.lab.workers import Workers
from engine.lab.worth.measuring import measure_worth
from engine.rulesets import game_for, thaw
from engine.rulesets.card_fields import card_numbers
from engine.rulesets.differences import differences
from engine.words import listing
from schema.lab import Bounds, LabRun, VersionResult
from schema.problems import Refused
from schema.ruleset import Ruleset

# The games for each candidate, and the candidates that go on. The first are for a game whose every pair of
# changes is tried. The others are for an own game, whose games take longer and whose finalists are practised.
HEATS = ((40, 24), (200, 8), (500, 3), (1500, 3))
OWN_HEATS = ((80, 6), (200, 2), (1000, 2))
GAMES_FOR_WORTH = 1500

Ranked = tuple[Candidate, VersionResult]


def find_cure(
    workers: Workers,
    baseline: Ruleset,
    players: int,
    bounds: Bounds,
    seed: int = 1,
    keep: Keep | None = None,
    heats: Sequence[tuple[int, int]] = (),
    line_up: Sequence[str] = (),
    aim_as_typed: str = "",
) -> LabRun:
    game = game_for(baseline)
    aim, is_wide = read_aim(aim_as_typed, game), bots_of(game).tries_every_pair
    if aim.key == ROLES:
        baseline = with_roles(baseline) or baseline
    heats = heats or (HEATS if is_wide else OWN_HEATS)
    worths = []
    if any(card_numbers(baseline).values()):
        worths = measure_worth(
            workers, baseline, players, seeds_for(seed, GAMES_FOR_WORTH, MAX_GAMES), line_up
        )
    if not (field := first_field(baseline, aim, worths)):
        raise Refused(f"{baseline.id} has nothing for the search to turn. Give its rules some dials.")
    tried, used = len(field), 0
    sizes = [tried, *(min(tried, places + 3) for _, places in heats)]
    workers.expected = workers.done + sum(
        games * (size + 1) for (games, _), size in zip(heats, sizes, strict=False)
    )
    workers.expected += workers.expected // 3  # for the games with `search`, which are few and slow
    for number, (games, places) in enumerate(heats, 1):
        is_final = number == len(heats)
        # Every heat has fresh seeds, so the luck that got a change through doesn't count again.
        seeds, used = seeds_for(seed, games, used), used + games
        # Only the finalists are worth a practice of their own.
        play = partial(
            compare,
            workers,
            players=players,
            seeds=seeds,
            line_up=line_up,
            keep=keep if is_final else None,
            has_one_practice=not is_final,
        )
        run, field = _heat(play, baseline, field)
        ranked = _ranked(run, field, game, aim, bounds, is_final=is_final)
        field = _survivors(baseline, ranked, places)
        if number == 1 and not (is_wide or is_final):
            field += (more := followers(baseline, [candidate for candidate, _ in ranked]))
            tried += len(more)
    if aim.key == STALE:
        confirmation = Confirmation(workers, baseline, run, bounds, seeds_for(seed, 1, used)[0])
        for candidate, result in ranked:
            if is_a_cure(result, run.results[0], aim):
                confirmation.test(candidate.rules, result)
        ranked.sort(key=lambda pair: bool(pair[1].broken_bounds))
    ranked = _simplest_first(baseline, ranked, run.results[0], aim)
    return run.model_copy(
        update={
            "kind": "cure",
            "aim": str(aim),
            "bounds": bounds,
            "candidates": tried,
            "versions": [run.versions[0], *(each.rules.model_dump(mode="json") for each, _ in ranked)],
            "results": [run.results[0], *(result for _, result in ranked)],
        }
    )


def _heat(
    play: Callable[[list[Ruleset]], LabRun], baseline: Ruleset, field: list[Candidate]
) -> tuple[LabRun, list[Candidate]]:
    """Play one heat. A candidate drops out if its dial is turned to where a rule fails."""
    while True:
        try:
            return play([baseline, *(candidate.rules for candidate in field)]), field
        except BrokenRule as broken:
            failed = broken.rules and thaw(broken.rules).fingerprint()  # long ids are cut to the same text
            sound = [candidate for candidate in field if candidate.rules.fingerprint() != failed]
            if len(sound) == len(field):
                raise
            field = sound


def _ranked(
    run: LabRun, field: list[Candidate], game: AnyGame, aim: Aim, bounds: Bounds, *, is_final: bool
) -> list[Ranked]:
    """Note the bounds that each result breaks, and rank the candidates by those and then by the aim."""
    base, *results = run.results
    if math.isinf(aim.miss(base)):
        others = [key for key in aims_of(game) if math.isfinite(Aim(key).miss(base))]
        raise Refused(
            f"None of {base.games} games by the bots gave anything for {aim.key}. Aim at something else, "
            f"such as {listing(others[:3], 'or')}."
        )
    if aim.key == "rounds":  # the designer has said what the length should be
        bounds = bounds.model_copy(update={"least_length": 0 if aim.target else bounds.least_length})
    for result in results:
        result.broken_bounds = broken_bounds(result, base, bounds, margin=0 if is_final else 2)
        if aim.key == STALE and bots_of(game).cure_must_add_options:
            result.broken_bounds += lack_of_choice(result, base, is_final=is_final)
    pairs = zip(field, results, strict=True)
    return sorted(pairs, key=lambda pair: (len(pair[1].broken_bounds), aim.miss(pair[1])))


def _simplest_first(baseline: Ruleset, ranked: list[Ranked], base: VersionResult, aim: Aim) -> list[Ranked]:
    """Move the best cure that is a single change ahead of each pair that isn't clearly better."""
    for at, (candidate, result) in enumerate(ranked):
        if len(differences(baseline, candidate.rules)) == 1 and is_a_cure(result, base, aim):
            better = [pair for pair in ranked[:at] if aim.is_clearly_better(pair[1], result)]
            no_better = [pair for pair in ranked[:at] if not aim.is_clearly_better(pair[1], result)]
            return [*better, ranked[at], *no_better, *ranked[at + 1 :]]
    return ranked


def _survivors(baseline: Ruleset, ranked: list[Ranked], places: int) -> list[Candidate]:
    """Return the best candidates, and three that a designer will ask for.

    Those are the best single change, since it is easier to teach; the best that does without it, in case
    they dislike it; and the single change that only seems a cure.
    """
    touched = [{title for title, _ in differences(baseline, candidate.rules)} for candidate, _ in ranked]
    singles = [index for index, titles in enumerate(touched) if len(titles) == 1]
    unrelated = [
        index for index, titles in enumerate(touched) if singles and not titles & touched[singles[0]]
    ]
    seeming = [index for index in singles if only_lacks_choice(ranked[index][1])]
    asked_for = singles[:1] + unrelated[:1] + seeming[:1]
    return [candidate for index, (candidate, _) in enumerate(ranked) if index < places or index in asked_for]
