"""Which cards are worth more or less than a field of theirs, such as the price, would have them."""

from collections.abc import Sequence
from itertools import combinations
from statistics import median

from engine.lab.statistics.intervals import widening
from engine.lab.worth.judging import CLEAR, by_place
from engine.rulesets.card_fields import card_numbers
from schema.choices import FieldLine, Worth
from schema.ruleset import Ruleset

FEWEST_CARDS = 4
TIMES_THE_SCATTER = 3  # that a card must be off the line; the scatter is the median card's distance from it
ALWAYS_FAR = 0.1  # however the others scatter, which among a few cards is largely the outliers' own doing
_PRICES = ("price", "cost")


def lines_in(worths: Sequence[Worth], rules: Ruleset) -> list[FieldLine]:
    """Return a line for each place and each field that several of its cards have, with any price first."""
    numbers, wider, lines = card_numbers(rules), widening(len(worths)), []
    fields = {field: field.casefold().partition(".")[0] for card in numbers.values() for field in card}
    for items in by_place(worths):
        for field in sorted(fields, key=lambda field: fields[field] not in _PRICES):
            values = {
                item.name: float(numbers[item.name][field])
                for item in items
                if item.worth is not None and field in numbers.get(item.name, ())
            }
            if fields[field] != "copies" and len(values) >= FEWEST_CARDS and len({*values.values()}) > 1:
                lines.append(_line([item for item in items if item.name in values], field, values, wider))
    return lines


def _line(cards: Sequence[Worth], field: str, values: dict[str, float], wider: float) -> FieldLine:
    """Fit the line by medians (Theil and Sen), so that the cards that are far off don't pull it their way."""
    points = [(values[card.name], card.worth or 0) for card in cards]
    slope = median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2) if x1 != x2)
    intercept = median(y - slope * x for x, y in points)
    gaps = {card.name: y - intercept - slope * x for card, (x, y) in zip(cards, points, strict=True)}
    unusual = min(ALWAYS_FAR, TIMES_THE_SCATTER * median(map(abs, gaps.values())))
    off = [card.name for card in cards if abs(gaps[card.name]) > max(unusual, CLEAR + wider * card.margin)]
    return FieldLine(
        how=cards[0].how,
        among=cards[0].among,
        field=field,
        slope=slope,
        intercept=intercept,
        values=values,
        off={name: gaps[name] for name in sorted(off, key=lambda name: -abs(gaps[name]))},
    )
