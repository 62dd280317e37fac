"""Worths in sentences."""

from collections.abc import Sequence

from engine.lab.statistics.intervals import FEWEST_GAMES
from engine.lab.worth.judging import by_place, is_a_turns_choice
from engine.words import listing, shorten
from schema.choices import Examination, FieldLine, Worth

MOST_NAMED, MOST_OFF, MOST_PLACES = 3, 4, 2
LONGER = "A longer examination will tell more."
AGAIN = "Examine this version again to find out."


def named(name: str) -> str:
    return f"“{shorten(name, 60)}”"


def signed_points(share: float) -> str:
    return f"{share * 100:+z.0f}".replace("-", "−")


def place_name(item: Worth) -> str:
    if item.how == "drawn":
        return f"Drawn from {named(item.among)}"
    return "Picked on a turn" if is_a_turns_choice(item) else f"Picked for {named(item.among)}"


def field_name(field: str) -> str:
    """Return a field as a designer says it: `cost.mana` is "cost in mana"."""
    return field.replace(".", " in ").replace("_", " ")


def headline(found: Examination) -> str:
    """Name the outliers of the most telling places."""
    if found.worth is None:
        return f"This examination is from before worths were measured. {AGAIN}"
    if found.worth_games < FEWEST_GAMES:
        return f"Too few games were played to tell. {LONGER}"
    if not found.worth:
        return "There are no cards, actions or named options to compare."
    # That passing is weak is no news, so the actions are named here only if there is nothing else.
    things = [item for item in found.worth if item.is_card or not is_a_turns_choice(item)] or found.worth
    places = [items for items in by_place(things) if _outliers(items)]
    places = [p for p in places if not is_a_turns_choice(p[0]) and any(i.is_card for i in p)] or places[:1]
    if places:
        return f"Yes. {' '.join(f'{place_name(p[0])}: {_outliers(p)}.' for p in places[:MOST_PLACES])}"
    if found.is_one_sided:
        return "The bots can't tell, since nearly all their games had the same result."
    actions = "" if len(things) == len(found.worth) else " The actions are judged apart, below."
    return _no_outliers(things) + actions


def place_sentence(items: Sequence[Worth]) -> str:
    outliers = _outliers(items)
    return f"{outliers}." if outliers else _no_outliers(items)


def line_sentence(line: FieldLine) -> str:
    cards = [
        f"{named(name)} is {abs(gap) * 100:.0f} points {'above' if gap > 0 else 'below'}"
        for name, gap in [*line.off.items()][:MOST_OFF]
    ]
    if not cards:
        return f"Beside their {field_name(line.field)}, these games show no card to be clearly off the line."
    cards[0] += " the line"
    more = f" In all, {len(line.off)} cards are off it." if len(line.off) > MOST_OFF else ""
    return f"Beside their {field_name(line.field)}, {listing(cards)}.{more}"


def change_sentence(card: str, worths: Sequence[Worth], before: Sequence[Worth]) -> str:
    """Say how a card stands now that it has been changed, in the place that tells most of it."""
    item = next((item for item in worths if item.name == card and item.worth is not None), None)
    if item is None or item.worth is None or item.low is None or item.high is None:
        return f"{named(card)} came too seldom to tell what it is worth now."
    place = item.name, item.how, item.among
    old = next((old.worth for old in before if (old.name, old.how, old.among) == place), None)
    was = "" if old is None else f" was worth {signed_points(old)} points, and"
    now = f"{signed_points(item.worth)} ({signed_points(item.low)} to {signed_points(item.high)})"
    if item.verdict == "unclear":
        return f"{named(card)}{was} is now worth {now}, which doesn't yet show it to be level. {LONGER}"
    return f"{named(card)}{was} is now worth {now}, which is {item.verdict}."


def _outliers(items: Sequence[Worth]) -> str:
    """Name the strongest and the weakest of the items that are clearly so, if any is."""
    clauses = []
    for verdict in ("strong", "weak"):
        if clear := sorted((i for i in items if i.verdict == verdict), key=lambda i: -abs(i.worth or 0)):
            first, *others = clear[:MOST_NAMED]
            shown = [f"{named(first.name)} ({signed_points(first.worth or 0)} points)"]
            shown += [f"{named(item.name)} ({signed_points(item.worth or 0)})" for item in others]
            if len(clear) > MOST_NAMED:
                shown.append(f"{len(clear) - MOST_NAMED} more")
            clauses.append(f"{listing(shown)} {'is' if len(clear) == 1 else 'are'} {verdict}")
    return ", and ".join(clauses)


def _no_outliers(items: Sequence[Worth]) -> str:
    unclear = sum(item.verdict == "unclear" for item in items)
    if not unclear:
        return "All are level, to within five points of the chance of winning."
    if unclear == len(items):
        return f"The evidence is too thin to tell. {LONGER}"
    return f"None is clearly strong or weak, but for {unclear} of the {len(items)} the evidence is too thin."
