"""A game's versions as one chart: a row for each, and a scale for each figure that runs down them all.

It is HTML, so that its words wrap on a phone and a report needs no script.
"""

from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from engine.bots.seating import can_search
from engine.lab.examination.words import FEWEST_WEIGHED, points
from engine.measures.metrics import amount
from engine.rulesets import game_for
from engine.words import count, shorten
from logs.design.versions import FUN, MINUTES, ROUNDS, STALE, History, Played, Version
from pages.figures.frame import stacked

MOST_DOTS = 40
_DOTS_ACROSS, _DOT_PIXELS, _MOST_PIXELS_STACKED = 14, 10, 50
_TITLES = {ROUNDS: "Length in rounds", MINUTES: "Length in minutes", STALE: "Stale rounds", FUN: "Fun, of 5"}


class Column(NamedTuple):
    title: str
    draw: Callable[[Version], str]


def history_chart(history: History, *, has_links: bool) -> str:
    versions = history.versions
    columns = [_evenings(versions)]
    columns += [
        _figure(versions, figure, has_links=has_links)
        for figure in (history.length, STALE, FUN)
        if figure != STALE or history.length == ROUNDS
    ]
    if any(
        version.examination or (has_links and can_search(game_for(version.rules))) for version in versions
    ):
        columns.append(_examined(versions, has_links=has_links))
    head = "".join(f"<div>{column.title}</div>" for column in columns)
    rows = "".join(
        f'<div class="version">{_about(version, has_links=has_links)}'
        + "".join(
            f'<div class="figure"><small class="title">{title}</small>{draw(version)}</div>'
            for title, draw in columns
        )
        + "</div>"
        for version in versions
    )
    top = f'<div class="version head"><div>Version</div>{head}</div>'
    return f'<div class="history" style="--columns:{len(columns)}">{top}{rows}</div>{_legend(history)}'


def _link(page: str, text: str, **query: str) -> str:
    return f'<a href="/{page}?{escape(urlencode(query))}" target="_self">{escape(text)}</a>'


def _about(version: Version, *, has_links: bool) -> str:
    rules = version.rules
    name = (
        _link("rules", version.name, rules=rules.id)
        if has_links and not rules.is_variant
        else escape(version.name)
    )
    change = f"From {version.base.name}: {shorten(version.change, 300)}" if version.base else ""
    lines = "".join(
        f"<small>{escape(line)}</small>"
        for line in (
            shorten(rules.why, 400),
            change,
            *(f"Closes: {shorten(text, 120)}" for text in version.closes[:5]),
        )
        if line
    )
    return f'<div class="about"><b>{name}</b>{lines}</div>'


def _at(value: float, top: float) -> str:
    return f"{100 * min(1, max(0, value) / top):.1f}%"


def _cell(marks: str, words: str, small: str = "", more_pixels: float = 0) -> str:
    parts = (
        f'<div class="scale" style="height:{14 + more_pixels:.0f}px">{marks}</div>',
        f"<span>{words}</span>",
        f"<small>{small}</small>",
    )
    return "".join(part for part, content in zip(parts, (marks, words, small), strict=True) if content)


def _dot(played: Played, top: float, pixels_down: float, *, has_links: bool) -> str:
    address = escape(urlencode({"session": played.session}))
    link = f'href="/dashboard?{address}" target="_self" tabindex="-1"' * has_links
    place = f"left:{_at(played.value, top)};margin-top:{pixels_down:.0f}px"
    look = f'class="dot{"" if played.is_whole else " open"}" style="{place}"'
    return f'<a {look} {link} title="{amount(played.value)}"></a>'


def _evenings(versions: list[Version]) -> Column:
    top = max(version.evenings for version in versions) or 1

    def draw(version: Version) -> str:
        if not version.evenings:
            return _cell("", "", "Not played")
        games = count(version.sessions, "game") if version.sessions else "Notes only"
        if version.unfinished:
            games += f", {version.unfinished:,} unfinished"
        return _cell(
            f'<i class="bar" style="width:{_at(version.evenings, top)}"></i>', f"{version.evenings:,}", games
        )

    return Column("Evenings", draw)


def _figure(versions: list[Version], figure: str, *, has_links: bool) -> Column:
    def by_bots(version: Version) -> float | None:
        return version.by_bots[figure].mean if figure in version.by_bots else None

    seen = [each.value for version in versions for each in version.played.get(figure, ())]
    top = 5 if figure == FUN else max([*seen, *(by_bots(version) or 0 for version in versions), 1])

    def draw(version: Version) -> str:
        played, mean, bots = version.played.get(figure, []), version.mean(figure), by_bots(version)
        marks = "" if mean is None else f'<i class="bar" style="width:{_at(mean, top)}"></i>'
        dots = played[-MOST_DOTS:]
        levels = stacked((each.value for each in dots), top / _DOTS_ACROSS)
        highest = max(levels, default=0)
        step = min(_DOT_PIXELS, _MOST_PIXELS_STACKED / max(1, highest))
        for each, level in zip(dots, levels, strict=True):
            marks += _dot(each, top, level * step, has_links=has_links)
        marks += "" if bots is None else f'<i class="bots" style="left:{_at(bots, top)}"></i>'
        absent = (
            "No finished game"
            if played
            else ("Not rated" if figure == FUN else "Not recorded") * bool(version.sessions)
        )
        small = [absent if mean is None else "", "" if bots is None else f"<em>{amount(bots)} simulated</em>"]
        return _cell(
            marks, "" if mean is None else amount(mean), " · ".join(filter(None, small)), highest * step
        )

    return Column(_TITLES[figure], draw)


def _examined(versions: list[Version], *, has_links: bool) -> Column:
    late = {id(version): version.examination.stakes["late"] for version in versions if version.examination}
    top = max([*(stakes.mean or 0 for stakes in late.values()), 0.01])

    def draw(version: Version) -> str:
        stakes, rules = late.get(id(version)), version.rules
        can_link = has_links and not rules.is_variant and can_search(game_for(rules))
        link = (
            _link("lab", "See the examination" if stakes else "Examine", view="examine", rules=rules.id)
            * can_link
        )
        if stakes is None:
            return _cell("", "", link or "Not examined")
        if stakes.count < FEWEST_WEIGHED:
            return _cell("", "", f"Too few late choices. {link}")
        return _cell(
            f'<i class="bar simulated" style="width:{_at(stakes.mean or 0, top)}"></i>',
            f"<em>{points(stakes.mean)}</em>",
            link,
        )

    return Column("A late choice's worth, simulated", draw)


def _legend(history: History) -> str:
    versions = history.versions
    parts = [
        "A dot is a game, and a bar their mean." * any(version.sessions for version in versions),
        "A hollow dot is an unfinished game, which counts only for its fun."
        * any(v.unfinished for v in versions),
        f"A violet line is the bots' mean, with {count(history.players, 'player')}."
        * any(v.bot_games for v in versions),
        "A choice's worth is what the best option adds to the chance to win."
        * any(v.examination for v in versions),
    ]
    return f'<p class="history-legend">{" ".join(filter(None, parts))}</p>'
