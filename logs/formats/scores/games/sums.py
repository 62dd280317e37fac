"""Rows that only add up others, though no label says so."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from logs.formats.scores.games.records import Kind, Record
from logs.formats.scores.values import tidy
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person


def mark_sums(steps: Sequence[list[Record]], lead: str, may_be_one: Callable[[int], bool]) -> None:
    """A step is the rows of one round or game. It is a total if it has each player's sum so far."""
    sums: defaultdict[str, float] = defaultdict(float)
    for at, rows in enumerate(steps):
        scores = [(person(p.name), p.numbers[lead]) for row in rows for p in row.parts if lead in p.numbers]
        adds_up = any(score for _, score in scores) and all(tidy(sums[who]) == n for who, n in scores)
        if adds_up and may_be_one(at):
            for row in rows:
                row.kind = Kind.TOTAL
        else:
            for who, score in scores:
                sums[who] += score


def mark_sums_among_names(records: list[Record], lead: str) -> None:
    """Somebody may be called Sum or Best. A row that sums up stands at the foot, or has the others' sum."""
    named = [record for record in records if record.is_play and record.name]
    suspects: defaultdict[str, list[Record]] = defaultdict(list)
    players, total, last_line = 0, 0.0, 0
    for row in named:
        if is_only(row.name, "total", "aggregate", "score", "no_player") and not is_a_first_name(row.name):
            suspects[row.name].append(row)
        else:
            players, total, last_line = players + 1, total + row.parts[0].numbers.get(lead, 0), row.line
    nobodies = set()
    for name, own in suspects.items():
        scores = sum(row.parts[0].numbers.get(lead, 0) for row in own)
        is_the_mean = is_only(name, "aggregate") and abs(scores / len(own) - total / (players or 1)) <= 0.5
        is_the_sum = players > len(own) and tidy(scores) == tidy(total)
        if is_only(name, "no_player") or own[0].line > last_line or is_the_mean or is_the_sum:
            nobodies.add(name)
    for record in records:
        if record.name in nobodies:
            record.kind = Kind.ASIDE
