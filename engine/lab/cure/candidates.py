"""The changes that a search for a cure tries."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from engine.bots.seating import bots_of
from engine.lab.cure.aims import Aim
from engine.language.ruleset import turned
from engine.rulesets import changed, game_for
from engine.rulesets.card_fields import CARDS, card_numbers
from engine.rulesets.ideas import IDEAS, shelf
from schema.choices import Worth
from schema.problems import Refused
from schema.ruleset import Ruleset

MOST_OUTLIERS, MOST_FIELDS = 4, 4
MOST_FOLLOWED = 4  # settings whose best single changes are tuned and paired

Changes = dict[str, Any]


class Candidate(NamedTuple):
    changes: Changes
    rules: Ruleset


def variants(baseline: Ruleset, tries: Iterable[Changes], known: Iterable[Candidate] = ()) -> list[Candidate]:
    """Return a candidate for each try that gives playable rules, and other rules than any before it."""
    seen, found = {baseline.fingerprint(), *(other.rules.fingerprint() for other in known)}, []
    for changes in tries:
        with suppress(Refused):  # such as a card that would cost nothing
            if (rules := changed(baseline, changes)).fingerprint() not in seen:
                seen.add(rules.fingerprint())
                found.append(Candidate(changes, rules))
    return found


def first_field(baseline: Ruleset, aim: Aim, worths: Sequence[Worth]) -> list[Candidate]:
    """Return each change that the game suggests or its shelf holds, and those of its outliers' fields.

    Where the changes are few, every pair is tried too. An own game's pairs wait for `followers`.
    """
    bots = bots_of(game_for(baseline))
    changes = [
        *bots.cures(),
        *((IDEAS, key) for key in shelf(baseline.game)),
        *_outliers_turned(baseline, worths),
    ]
    if aim.key == "rounds" and aim.target and getattr(baseline, "end_after_round", 0):
        changes.append(("end_after_round", round(aim.target)))
    tries = [dict([change]) for change in changes]
    if bots.tries_every_pair:
        tries += [dict([one, other]) for one, other in combinations(changes, 2) if one[0] != other[0]]
    return variants(baseline, tries)


def _outliers_turned(baseline: Ruleset, worths: Sequence[Worth]) -> list[tuple[str, Any]]:
    numbers = card_numbers(baseline)
    outliers = [item for item in worths if item.verdict in ("strong", "weak") and item.name in numbers]
    outliers.sort(key=lambda item: -abs(item.worth or 0))
    return [
        (f"{CARDS}{name}.{field}", new)
        for name in [*dict.fromkeys(item.name for item in outliers)][:MOST_OUTLIERS]
        for field in [field for field in numbers[name] if not field.startswith("copies")][:MOST_FIELDS]
        for new in turned(numbers[name][field], notches=2)
    ]


def followers(baseline: Ruleset, ranked: Sequence[Candidate]) -> list[Candidate]:
    """Return what the best single changes suggest: their pairs, and numbers between and beyond the best."""
    values: dict[str, list[Any]] = {}
    for candidate in ranked:
        for key, value in candidate.changes.items():
            values.setdefault(key, []).append(value)
    best = dict([*values.items()][:MOST_FOLLOWED])
    tries = [{one: best[one][0], other: best[other][0]} for one, other in combinations(best, 2)]
    for key, (first, *others) in best.items():
        if others and type(first) in (int, float):
            gap = first - others[0]
            near = [first - gap / 2, first + gap / 2, first + gap, first + 3 * gap]
            tries += [{key: round(new) if type(first) is int else round(new, 6)} for new in near if new >= 0]
    return variants(baseline, tries, ranked)
