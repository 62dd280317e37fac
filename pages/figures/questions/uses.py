"""What gets used: how often each action and card was on offer, and how often it was taken."""

from collections.abc import Iterable, Sequence

from engine.contract.state import PLAYED, SOME_CARD, Pick
from engine.lab.experiments.first_look import roles_in
from engine.measures.metrics import amount
from engine.measures.overview import Overview, UseTotal
from engine.words import count, listing
from logs.sessions.queries import RECORDED
from pages.figures.plots import Bar, Bars, BarSeries, bars_on_one_scale
from pages.figures.questions.answers import (
    Answer,
    Panel,
    charted_in_words,
    colour_of,
    said_of_each,
)

MOST_ROWS = 40
MOST_NAMED = 12
# What is taken at under this share of so many offers or more is hardly ever taken.
HARDLY_EVER, FEWEST_OFFERS = 0.02, 100


def what_gets_used(panels: Sequence[Panel]) -> Answer:
    panels = [panel for panel in panels if any(len(_seen(overview)) > 1 for overview in panel.overviews)]
    totals: dict[Pick, UseTotal] = {}
    for overview in (overview for panel in panels for overview in panel.overviews):
        for pick, use in _seen(overview).items():
            if pick not in totals or not totals[pick].offered:  # the sessions' order goes before the bots'
                totals[pick] = use
    has_offers = any(use.offered for use in totals.values())
    ranked = sorted(totals, key=lambda pick: (-_rate(totals[pick]), -totals[pick].taken, pick))
    notes = []
    if len(ranked) > MOST_ROWS:
        notes.append(f"Of {len(ranked):,}, the chart has those that were taken most and least.")
        ranked = ranked[: MOST_ROWS // 2] + ranked[-MOST_ROWS // 2 :]
    if has_offers:
        notes.append("“3 of 12” is taken 3 times, at 12 decisions at which a player could take it.")
    every_use = (use for panel in panels for each in panel.overviews for use in each.uses.values())
    if has_offers and not all(use.offered for use in every_use):
        notes.append("“3 times” has no bar, since the logs don't show how often it was on offer.")
    ranked.sort(key=lambda pick: pick[1])  # the actions, and then the cards by what they are chosen for
    return Answer(
        "What gets used?",
        said_of_each(panels, _least_taken),
        bars_on_one_scale([_plot(panel, ranked, has_offers=has_offers) for panel in panels]),
        " ".join(notes),
    )


def _seen(overview: Overview) -> dict[Pick, UseTotal]:
    """Return the uses of all that is known to have been taken or on offer."""
    return {pick: use for pick, use in overview.uses.items() if pick[0] != SOME_CARD and any(use)}


def _rate(use: UseTotal) -> float:
    return use.taken_of_offered / use.offered if use.offered else 0


def _name(panel: Panel, pick: Pick) -> str:
    name, among = pick
    if not among:
        return panel.shown(name, "Action")
    return f"{panel.shown(name, 'Card')} ({among if among == PLAYED else panel.shown(among, 'Action')})"


def _some(names: list[str], last: str = "and") -> str:
    more = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return listing(names[:MOST_NAMED] + more, last)


def _least_taken(panel: Panel, overview: Overview) -> str:
    if not (uses := _seen(overview)):
        return ""
    where = "in this game" if panel.is_one_session else f"in {charted_in_words(overview)}"
    if not (panel.game.figures.actions or any(use.offered for use in uses.values())):  # cards are only drawn
        most = max(uses, key=lambda pick: uses[pick].taken)
        return f"{where}, {_name(panel, most)} was used most, {count(uses[most].taken, 'time')}"
    roles = roles_in(panel.game)  # some of them have to be left over
    uses = {pick: use for pick, use in uses.items() if pick[0] not in roles}
    untaken = [_name(panel, pick) for pick, use in uses.items() if not use.taken]
    rare = [
        f"{_name(panel, pick)} at {use.taken_of_offered:,} of {use.offered:,} offers"
        for pick, use in uses.items()
        if use.taken and use.offered >= FEWEST_OFFERS and _rate(use) < HARDLY_EVER
    ]
    absent = _absent(panel, overview, roles)
    knows_offers = all(use.offered and use.taken == use.taken_of_offered for use in overview.uses.values())
    said = []
    if untaken and overview.source == RECORDED:  # a log may have gaps, or stop before the game did
        said.append(f"nobody took {_some(untaken, 'or')} in the turns that were written down")
    elif untaken:
        said.append(f"nobody took {_some(untaken, 'or')}")
    if rare:
        were = "was" if len(rare) == 1 else "were"
        said.append(f"{count(len(rare), 'option')} {were} hardly ever taken: {_some(rare)}")
    if not said:
        said.append(f"everything {'' if knows_offers else 'known to be '}on offer was taken at some point")
    if absent and knows_offers:
        said.append(f"{absent} never came on offer")
    elif absent:
        said.append(f"{absent} had no recorded use, but may never have been on offer")
    return f"{where}, {'; '.join(said)}"


def _absent(panel: Panel, overview: Overview, roles: Sequence[str]) -> str:
    """Name the actions and cards that are not known to have been taken or on offer."""
    game, named = panel.game, {*roles, *(name for name, _ in _seen(overview))}
    kinds: dict[str, Iterable[str]] = {"Action": game.figures.actions}
    if any(among for _, among in overview.uses):  # otherwise no card of this game is ever chosen
        kinds["Card"] = game.figures.cards or game.notation.cards
    said = []
    for kind, names in kinds.items():
        if absent := [panel.shown(name, kind) for name in names if name not in named]:
            said.append(f"the {kind.lower()}{'s' if absent[1:] else ''} {_some(absent)}")
    return " and ".join(said)


def _plot(panel: Panel, picks: Sequence[Pick], *, has_offers: bool) -> Bars:
    def bar(overview: Overview, use: UseTotal) -> Bar:
        if not has_offers:
            return Bar(use.taken / overview.charted, amount(use.taken / overview.charted))
        if not use.offered:
            return Bar(None, count(use.taken, "time"))
        more = f", and {use.taken - use.taken_of_offered:,} more" if use.taken > use.taken_of_offered else ""
        return Bar(_rate(use), f"{use.taken_of_offered:,} of {use.offered:,}{more}")

    series = [
        BarSeries(
            charted_in_words(overview),
            colour_of(overview),
            {
                _name(panel, pick): bar(overview, overview.uses[pick])
                for pick in picks
                if pick in overview.uses
            },
        )
        for overview in panel.overviews
    ]
    subject = "Taken when on offer" if has_offers else "Times used in a game"
    rows = [_name(panel, pick) for pick in picks if any(pick in each.uses for each in panel.overviews)]
    return Bars(panel.title(subject), rows, series, has_shares=has_offers)
