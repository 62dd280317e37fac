"""Whom a write-up calls "he" and whom "she". Names are never taken as a sign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from logs.formats.text.prose.grammar.clauses import Clause, seats_in

HE, SHE, WRITER = "@he", "@she", "@i"
SURE, LIKELY = 3, 1  # what a sign counts
_JOINTS = ("", ",", ";", "(", "and", "but", "so", "because", "while", "where", "when", "before", "that")
_OF_OWN_THINGS = ("gain", "get", "claim", "spend", "play", "stay", "buy", "heal", "win")


def genders_in(passages: Iterable[list[list[Clause]]]) -> dict[int, str]:
    """By seat. A passage is the clauses of each of its sentences."""
    votes, unlike = Counter[tuple[int, str]](), Counter[tuple[int, int]]()
    for sentences in passages:
        for seat, gender, weight in _signs(sentences):
            votes[seat, gender] += weight
        unlike.update(_unlike_fighters(sentences))
    leads = {seat: votes[seat, HE] - votes[seat, SHE] for seat, _ in votes}
    for _ in range(2):
        before = dict(leads)
        for pair in unlike:
            for one, other in (pair, pair[::-1]):
                if abs(before.get(other, 0)) > abs(before.get(one, 0)):
                    leads[one] = leads.get(one, 0) - before[other]
    return {seat: HE if lead > 0 else SHE for seat, lead in leads.items() if lead}


def _signs(sentences: list[list[Clause]]) -> Iterator[tuple[int, str, int]]:
    earlier: list[int] = []
    for clauses in sentences:
        named: list[int] = []  # so far in this sentence
        signs, is_crowded = set[tuple[int, str, int]](), False
        for clause in clauses:
            doers = seats_in(clause.subject)
            named = [*dict.fromkeys([*named[-3:], *clause.named_before, *doers])]
            others = [seat for seat in named if seat not in doers]
            if (
                clause.gender
                and clause.joint in _JOINTS
                and not is_crowded
                and len(alone := named or earlier) == 1
            ):
                signs.add((alone[0], clause.gender, SURE if named else LIKELY))
            if clause.object_gender and doers and len(others) == 1 and not is_crowded:
                signs.add((others[0], clause.object_gender, LIKELY))
            if clause.owner_gender and len(doers) == 1 and not is_crowded:
                if clause.find(r"#\d+ against @his"):
                    signs |= {(seat, clause.owner_gender, LIKELY) for seat in others[-1:]}
                elif not others or (clause.verb in _OF_OWN_THINGS and not clause.find("of @his")):
                    is_sure = clause.verb in _OF_OWN_THINGS and len(named) == 1 and not seats_in(clause.rest)
                    signs.add((doers[0], clause.owner_gender, SURE if is_sure else LIKELY))
            # Somebody who is not named is in the sentence from here on.
            is_crowded |= bool(clause.gender and not named) or (
                clause.verb == "fight" and not seats_in(clause.rest)
            )
            is_crowded |= clause.verb in ("kill", "die") or bool(clause.find("out"))
            named = [*dict.fromkeys([*named, *seats_in(clause.rest)])]
        earlier = [] if is_crowded else named
        yield from signs


def _unlike_fighters(sentences: list[list[Clause]]) -> Iterator[tuple[int, int]]:
    """As in "Ada attacks Bo. She rolls a 2 and he a 5"."""
    fighters: list[int] = []
    for clauses in sentences:
        pronouns = set[str]()
        for clause in clauses:
            doers, others = seats_in(clause.subject), seats_in(clause.rest)
            if clause.verb == "fight" and len(doers) == 1 and others:
                fighters, pronouns = [doers[0], others[0]], set()
            elif not {*doers} <= {*fighters}:
                fighters = []
            pronouns |= {clause.gender, clause.object_gender, clause.owner_gender}
        if fighters and pronouns >= {HE, SHE}:
            yield fighters[0], fighters[1]


def repeats_pronouns(sentences: Iterable[list[Clause]]) -> bool:
    """Whether this writer has "Ada moves and she heals", where most would leave "she" out."""
    return any(
        clause.gender and clause.joint == "and" and before.is_named and not before.find(r"@\d+")
        for clauses in sentences
        for before, clause in pairwise(clauses)
    )
