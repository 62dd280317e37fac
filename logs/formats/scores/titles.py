"""Which game was played: as a column, a tab or the person names it."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.words import listing, quote, suggest
from logs.formats.dates import Calendar
from logs.formats.reading import Reading
from logs.formats.scores.played import Scores
from logs.formats.scores.vocabulary import is_only, person, words_of
from schema.problems import Refused

MOST_TITLES_NAMED = 3


def _names_in(sheets: Iterable[Scores]) -> dict[str, str]:
    """Return each game's first spelling, by what its spellings have in common."""
    names: dict[str, str] = {}
    for game in (game for scores in sheets for game in scores.games if game.game):
        names.setdefault(person(game.game), game.game)
    return names


def _tabs_in(found: Sequence[Reading | Scores]) -> list[Scores]:
    return [each for each in found if isinstance(each, Scores) and each.draft and each.draft.table.is_a_tab]


def pick_game(found: list[Reading | Scores], wanted: str | None) -> list[Reading | Scores]:
    """Keep the game or tab that is named, if there are several. Otherwise the name is for the only one."""
    sheets = [each for each in found if isinstance(each, Scores)]
    if not wanted or not sheets:
        return found
    tabs = [each for each in _tabs_in(sheets) if person(each.title) == person(wanted)]
    if tabs and person(wanted) not in _names_in(sheets):
        found, sheets = [*tabs], tabs
    names = _names_in(sheets)
    if len(names) > 1 and person(wanted) not in names:
        raise Refused(f"The file has no game called {quote(wanted)}. {suggest(wanted, names.values())}")
    for scores in sheets:
        if person(wanted) in names:
            scores.games = [game for game in scores.games if person(game.game) == person(wanted)]
        else:
            scores.games = [replace(game, game=wanted) for game in scores.games]
    return [each for each in found if not isinstance(each, Scores) or each.games or each.refusals]


def take_tab_titles(found: Sequence[Reading | Scores]) -> None:
    """Take a tab's title as its games' day, or where some tabs hold many games, as their name."""
    tabs = _tabs_in(found)
    named = [tab for tab in tabs if _is_a_name(tab.title)]
    for tab in tabs:
        day = _day_in(tab.title)
        for game in tab.games:
            if not (game.date or game.unclear_date):
                game.date = day
    if any(len(tab.games) > 1 for tab in named):
        for tab in named:
            for game in tab.games:
                if not game.game:
                    game.game = tab.title


def _day_in(title: str) -> dt.date | None:
    return None if title.isdigit() else Calendar([title]).read(title)


def _is_a_name(title: str) -> bool:
    words = " ".join(word for word in words_of(title) if not word.isdigit())
    is_plain = is_only(words, "plain_tab", "game", "match", "date", "calendar", "round")
    return bool(words) and not is_plain and not _day_in(title)


def how_it_was_read(scores: Scores) -> str:
    names = _names_in([scores]).values()
    games = "1 game" if len(scores.games) == 1 else f"{len(scores.games):,} games"
    if names:
        games += f" of {listing(names) if len(names) <= MOST_TITLES_NAMED else f'{len(names):,} titles'}"
    return f"Read as {games}: {', '.join(scores.how)}."
