"""When a game was settled, and how long nothing moved: the figures that any log with a lead track gives."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from engine.contract.state import NOBODY, Tally


class UnsureRounds(NamedTuple):
    """The rounds after which something that nobody saw leaves a lead track, or who leads, unsure."""

    leads: Collection[int] = ()
    leaders: Collection[int] = ()  # these include the former


# In each function, `tallies` begin with that of the set-up, so a round's number is its place.


def settled_share(tallies: Sequence[Tally], winner: int, unsure_rounds: UnsureRounds) -> float | None:
    rounds = since = len(tallies) - 1
    while since and since not in unsure_rounds.leaders and tallies[since].leader == winner:
        since -= 1
    return None if since in unsure_rounds.leaders else max(0, rounds - since - 1) / rounds


def halfway_leader_won(tallies: Sequence[Tally], winner: int, unsure_rounds: UnsureRounds) -> int | None:
    halfway = (len(tallies) - 1) // 2
    if not halfway or halfway in unsure_rounds.leaders or tallies[halfway].leader == NOBODY:
        return None
    return int(tallies[halfway].leader == winner)


def comeback(tallies: Sequence[Tally], winner: int, lead: int) -> float:
    """Return the most that the winner trailed by. `lead` is where a standing has the lead track."""
    most: float = 0
    for tally in tallies[1:]:
        if tally.leader != winner and winner < len(standings := tally.standings):  # some join late
            behind = max(standings)[lead] - standings[winner][lead]
            if behind > most:
                most = behind
    return round(most, 9)


def longest_freeze(tallies: Sequence[Tally], lead: int) -> int:
    longest = frozen = 0
    has_moved, before = False, tallies[0].standings
    for tally in tallies[1:]:
        for old, new in zip_longest(before, tally.standings):
            if old is None or old[lead] != new[lead]:  # one who joins brings a new track
                has_moved, frozen = True, 0
                break
        else:
            if has_moved and (frozen := frozen + 1) > longest:
                longest = frozen
        before = tally.standings
    return longest
