"""A game's versions as one chart: a row for each, and a scale for each figure that runs down them all.

It is HTML, so that its words wrap on a phone and a report needs no script.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from engine.lab.examination.words import FEWEST_WEIGHED, points
from engine.measures.metrics import amount
from engine.rulesets import game_for
from engine.words import count
from logs.design.versions import FUN, MINUTES, ROUNDS, SETTLED, STALE, History, Played, Version
from pages.figures.frame import stacked
from pages.templates import Link, render

MOST_DOTS = 40
_DOTS_ACROSS, _DOT_PIXELS, _MOST_PIXELS_STACKED = 14, 10, 50
_TITLES = {
    ROUNDS: "Length in rounds",
    MINUTES: "Length in minutes",
    STALE: "Stale rounds",
    SETTLED: "Settled share, %",
    FUN: "Fun, of 5",
}


class _Dot(NamedTuple):
    played: Played
    title: str
    left: str
    pixels_down: float


class _BotsMean(NamedTuple):
    number: str
    left: str


class _Reading(NamedTuple):
    """A reading is what one column shows of one version. Places on its scale are CSS percentages."""

    number: str = ""
    bar: str = ""
    is_simulated: bool = False
    dots: Sequence[_Dot] = ()
    pixels_stacked: float = 0
    bots: _BotsMean | None = None
    note: str = ""
    link: Link | None = None


class _Column(NamedTuple):
    title: str
    read: Callable[[Version], _Reading]


def history_chart(history: History, *, has_links: bool) -> Markup:
    versions = history.versions
    columns = [_evenings(versions), *(_figure(versions, figure) for figure in history.figures)]
    if any(version.examination or (has_links and game_for(version.rules).bots) for version in versions):
        columns.append(_examined(versions, has_links=has_links))
    return render(
        "figures/history", versions=versions, columns=columns, legend=_legend(history), has_links=has_links
    )


def _legend(history: History) -> Iterator[str]:
    if any(version.sessions for version in history.versions):
        yield "A dot is a game, and a bar their mean."
    if any(version.unfinished for version in history.versions):
        yield "A hollow dot is an unfinished game, which counts only for its fun."
    if any(version.changed for version in history.versions):
        yield "A game is left out if its rules changed, or if it was played on from a replay."
    if any(version.bots for version in history.versions):
        yield f"A violet line is the bots' mean, with {count(history.players, 'player')}."
    if any(version.examination for version in history.versions):
        yield "A choice's stake is the percentage points that its best option adds to the chance to win."


def _at(value: float, top: float) -> str:
    return f"{100 * min(1, max(0, value) / top):.1f}%"


def _evenings(versions: list[Version]) -> _Column:
    top = max(version.evenings for version in versions) or 1

    def read(version: Version) -> _Reading:
        if not version.evenings:
            return _Reading(note="Only with bots" if version.with_bots else "Not played")
        games = [count(version.sessions, "game")] if version.sessions else []
        if version.unfinished:
            games.append(f"{version.unfinished:,} unfinished")
        if version.changed:
            games.append(f"{version.changed:,} left out")
        note = ", ".join(games) or "Notes only"
        return _Reading(f"{version.evenings:,}", _at(version.evenings, top), note=note)

    return _Column("Evenings", read)


def _figure(versions: list[Version], figure: str) -> _Column:
    seen = [each.value for version in versions for each in version.played.get(figure, ())]
    top = 5 if figure == FUN else max([*seen, *(version.bots_mean(figure) or 0 for version in versions), 1])

    def read(version: Version) -> _Reading:
        shown = version.played.get(figure, [])[-MOST_DOTS:]
        levels = stacked((each.value for each in shown), top / _DOTS_ACROSS)
        highest = max(levels, default=0)
        step = min(_DOT_PIXELS, _MOST_PIXELS_STACKED / max(1, highest))
        mean, bots = version.mean(figure), version.bots_mean(figure)
        reading = _Reading(
            dots=[
                _Dot(each, amount(each.value), _at(each.value, top), level * step)
                for each, level in zip(shown, levels, strict=True)
            ],
            pixels_stacked=highest * step,
            bots=None if bots is None else _BotsMean(amount(bots), _at(bots, top)),
        )
        if mean is None:
            return reading._replace(note=_why_no_mean(version, figure))
        return reading._replace(number=amount(mean), bar=_at(mean, top))

    return _Column(_TITLES[figure], read)


def _why_no_mean(version: Version, figure: str) -> str:
    if version.played.get(figure):
        return "No finished game"
    if not version.sessions:
        return ""
    return "Not rated" if figure == FUN else "Not recorded"


def _examined(versions: list[Version], *, has_links: bool) -> _Column:
    late = {id(version): version.examination.stakes["late"] for version in versions if version.examination}
    top = max([*(stakes.mean or 0 for stakes in late.values()), 0.01])

    def read(version: Version) -> _Reading:
        stakes, rules = late.get(id(version)), version.rules
        link = None
        if has_links and not rules.is_variant and game_for(rules).bots:
            address = f"/lab?{urlencode({'view': 'examine', 'rules': rules.id})}"
            link = Link("See the examination" if stakes else "Examine", address)
        if stakes is None:
            return _Reading(link=link) if link else _Reading(note="Not examined")
        if stakes.count < FEWEST_WEIGHED:
            return _Reading(note="Too few late choices.", link=link)
        return _Reading(points(stakes.mean), _at(stakes.mean or 0, top), is_simulated=True, link=link)

    return _Column("Win chance at stake in a late choice, simulated", read)
