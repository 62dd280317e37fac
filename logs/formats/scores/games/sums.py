"""Rows that only add up others, though no label says so."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from logs.formats.scores.games.records import Kind, Record
from logs.formats.scores.values import tidy
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person


def mark_sums(steps: Sequence[list[Record]], lead: str, may_be_one: Callable[[int], bool]) -> None:
    """Mark as a total each step that has every player's sum so far. A step is one round's or game's rows."""
    sums: defaultdict[str, float] = defaultdict(float)
    for at, rows in enumerate(steps):
        scores = [(person(p.name), p.numbers[lead]) for row in rows for p in row.parts if lead in p.numbers]
        adds_up = any(score for _, score in scores) and all(tidy(sums[who]) == n for who, n in scores)
        if adds_up and may_be_one(at) and {who for who in sums if sums[who]} <= dict(scores).keys():
            for row in rows:
                row.kind = Kind.TOTAL
        else:
            for who, score in scores:
                sums[who] += score


def mark_sums_among_names(records: list[Record], lead: str) -> None:
    """Set aside the names that only sum up.

    Somebody may be called Sum or Best, so such a name is judged by its scores and its place.
    """
    suspects, by_round = defaultdict[str, list[Record]](list), defaultdict[object, list[float]](list)
    named = [record for record in records if record.is_play and record.name]
    for row in named:
        if is_only(row.name, "total", "aggregate", "score", "no_player") and not is_a_first_name(row.name):
            suspects[row.name].append(row)
        elif lead in row.parts[0].numbers:
            by_round[_round_of(row)].append(row.parts[0].numbers[lead])
    nobodies = {name for name in suspects if is_only(name, "no_player")}
    for name, own in suspects.items():
        is_last, is_bare = own[0] is named[-1], not (own[0].label or own[0].fields)
        is_in_no_round = not own[0].label and (_round_of(own[0]) not in by_round or (is_last and is_bare))
        is_a_footer = (is_in_no_round and len(by_round) > 1) or (is_last and is_only(name, "aggregate"))
        fits = sum(_sums_up(row, by_round.get(_round_of(row), []), lead) for row in own)
        if (is_a_footer and len(own) == 1) or fits > len(own) / 2:  # people slip when they add up
            nobodies.add(name)
    for record in records:
        if record.name in nobodies:
            record.kind = Kind.ASIDE


def _round_of(record: Record) -> object:
    return record.label, *record.fields.values()


def _sums_up(row: Record, others: list[float], lead: str) -> bool:
    score = row.parts[0].numbers.get(lead)
    if score is None or len(others) < 2:
        return False
    return score == tidy(sum(others)) or (
        is_only(row.name, "aggregate") and abs(fmean(others) - score) <= 0.5
    )
