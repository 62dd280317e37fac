"""Each item's worth and verdict, and from those whether an action or a card is dominant or dead."""

from collections.abc import Sequence
from itertools import groupby

from engine.bots.seating import bots_of
from engine.contract.asking import ACTION
from engine.contract.game import AnyGame
from engine.lab.statistics.intervals import FEWEST_GAMES, STANDARD_ERRORS, share_estimate, widening
from engine.lab.worth.sums import Place, Sums, Where
from engine.rulesets.card_fields import card_numbers
from schema.choices import OptionUse, Strength, Verdict, Worth
from schema.lab import Estimate

FEWEST_GOT = 10  # times that an item must have come, and have not come, before it has a worth
CLEAR, LEVEL = 0.02, 0.05  # of the chance of winning
MOSTLY, SELDOM = 0.5, 0.25  # of the times that it could be taken


def worths_in(sums: Sums, game: AnyGame) -> list[Worth]:
    """Return the items place by place, each place's best first, and the most telling place first."""
    cards = card_names(game)
    places = [
        [_measured(where, place, name, cards) for name in sorted({*place.tosses, *place.offered})]
        for where, place in sorted(sums.places.items())
    ]
    wider = widening(sum(map(len, places)))
    for items in places:
        items.sort(key=lambda item: (item.worth is None, -(item.worth or 0)))
        for item in items:
            item.verdict = _strength(item, wider)
    return [item for items in sorted(places, key=_dullness) for item in items]


def card_names(game: AnyGame) -> set[str]:
    return {*game.notation.cards, *card_numbers(game.rules)}


def by_place(worths: Sequence[Worth]) -> list[list[Worth]]:
    return [[*items] for _, items in groupby(worths, lambda item: (item.how, item.among))]


def is_a_turns_choice(item: Worth) -> bool:
    return item.how == "picked" and item.among == ACTION


def _measured(where: Where, place: Place, name: str, cards: set[str]) -> Worth:
    item = Worth(
        name=str(name),
        how=where.how,
        among=str(where.among),
        count=place.tosses[name],
        taken=place.taken[name] / place.offered[name] if place.offered[name] else None,
        is_card=where.how == "drawn" or name in cards,
    )
    if (moments := place.moments[name]).weight >= FEWEST_GOT:
        worth, margin = max(-1, min(1, moments.worth)), STANDARD_ERRORS * moments.error
        item.worth, item.low, item.high = worth, worth - margin, worth + margin
    return item


def _strength(item: Worth, wider: float) -> Strength:
    if item.worth is None:
        return "unclear"
    margin = wider * item.margin
    if abs(item.worth) - margin > CLEAR:
        return "strong" if item.worth > 0 else "weak"
    return "level" if abs(item.worth) + margin < LEVEL else "unclear"


def _dullness(items: Sequence[Worth]) -> tuple[bool, bool, float]:
    """Rank a place. A turn's own choice is last, since it says more of timing than of strength."""
    return (
        is_a_turns_choice(items[0]),
        not any(item.is_card for item in items),
        -max(abs(item.worth or 0) - item.margin for item in items),
    )


def uses_in(sums: Sums, game: AnyGame, worths: Sequence[Worth]) -> list[OptionUse]:
    """Judge each action and card by its worth in the place where it is most often played."""
    places = {where.among: place for where, place in sums.places.items() if place.is_for_moves}
    played = [item for item in worths if item.how == "picked" and item.among in places]
    by_name = {item.name: item for item in sorted(played, key=lambda item: item.count)}
    return [
        _use(item, places[item.among]) if (item := by_name.get(name)) else _without_rival(name, sums)
        for name in bots_of(game).move_names()
    ]


def _use(item: Worth, place: Place) -> OptionUse:
    taken = share_estimate(place.taken[item.name], place.offered[item.name])
    verdict: Verdict = "unclear" if item.verdict == "unclear" else "fine"
    if item.verdict == "strong" and taken.mean is not None and taken.mean > MOSTLY:
        verdict = "dominant"
    elif item.verdict == "weak" and taken.mean is not None and taken.mean < SELDOM:
        verdict = "dead"
    return OptionUse(
        name=item.name,
        offered=taken.count,
        taken=taken.mean,
        low=taken.low,
        high=taken.high,
        verdict=verdict,
        edge=Estimate(mean=item.worth, low=item.low, high=item.high, count=item.count),
    )


def _without_rival(name: str, sums: Sums) -> OptionUse:
    """Judge a move that was never offered beside another, and so is neither better nor worse than any."""
    verdict: Verdict = "unclear"
    if sums.games >= FEWEST_GAMES:
        verdict = "fine" if name in sums.forced_moves else "dead"
    return OptionUse(
        name=name, offered=0, taken=None, verdict=verdict, edge=Estimate(), never_offered=verdict == "dead"
    )
