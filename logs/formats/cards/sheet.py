"""A file's cards: which of its tabs list them, and all their rows together."""

from collections.abc import Collection
from typing import NamedTuple

from engine.rulesets.sheet_cards import CardKeys
from engine.words import fold, listing, quote
from logs.formats.cards.headings import (
    field_name,
    find_header,
    has_a_word_of_cards,
    has_names,
    speaks_of_cards,
)
from logs.formats.cards.tab import CardTab
from logs.formats.opening import open_data, placed_in, title_of
from logs.formats.reading import first_causes
from logs.formats.tables.delimited import read_delimited
from logs.formats.tables.encoding import READ_AS_WESTERN
from logs.formats.tables.table import Table, first_few
from logs.formats.text_kinds import Written
from schema.problems import Refusal, Refused

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_NO_CARDS = "No cards were found. Give each a row, under a row of headings such as Name, Qty and Text."
_WESTERN = (
    "The sheet is not UTF-8, and was read as Western text. If a name looks wrong, save it as CSV UTF-8."
)


class CardSheet(NamedTuple):
    name: str  # of its file
    rows: list[CardKeys]  # also those with no copies
    headings: dict[str, str]  # by the key or field that each gives
    notices: list[str]


def open_tables(data: bytes, name: str, encoding: str | None = None) -> list[Table]:
    opened = open_data(data, name, encoding)
    with placed_in(name):
        if isinstance(opened, Written):  # a list with long texts looks like notes
            return [read_delimited(data, name, title_of(name), encoding)]
        if not isinstance(opened, list):
            raise Refused("This is no spreadsheet. Save the cards as CSV or .xlsx.")
    return opened


def lists_cards(table: Table) -> bool:
    return speaks_of_cards(_headings_of(table))


def surely_lists_cards(table: Table) -> bool:
    """Tell whether a table lists cards even though it can be read as scores: no name in it comes twice."""
    header = find_header(table.rows)
    if header is None or not (lists_cards(table) and has_a_word_of_cards(table.rows[header])):
        return False
    tab = CardTab(table, header)
    return has_names(tab.headings) and len(tab.cards) > 1 and not _named_twice([tab])


def tabs_with_cards(tables: list[Table]) -> list[str]:
    """Return the titles of the tabs that list cards, and not those of a cover, a summary or a log."""
    sure = [table for table in tables if lists_cards(table)]
    columns = {field_name(heading) for table in sure for heading in _headings_of(table)}

    def is_alike(headings: list[str]) -> bool:
        names = set(map(field_name, headings))
        return has_names(headings) and (not sure or 2 * len(names & columns) > len(names))

    found = [table for table in tables if table in sure or is_alike(_headings_of(table))]
    others = [table for table in tables if _headings_of(table)]
    return [table.title for table in found or sorted(others, key=lambda table: len(table.rows))[-1:]]


def _headings_of(table: Table) -> list[str]:
    header = find_header(table.rows)
    return [] if header is None else table.rows[header]


def read_cards(tables: list[Table], name: str, titles: Collection[str] | None = None) -> CardSheet:
    """Read the cards of the tabs with these titles, by default of all that list cards."""
    titles = tabs_with_cards(tables) if titles is None else titles
    tabs = [
        CardTab(table, header)
        for table in tables
        if table.title in titles and (header := find_header(table.rows)) is not None
    ]
    if refusals := [*(refusal for tab in tabs for refusal in tab.refusals), *_named_twice(tabs)]:
        raise Refused(*first_causes(refusals))
    if not (tabs := [tab for tab in tabs if tab.cards]):
        raise Refused(_NO_CARDS).within(name)
    rows = [card for tab in tabs for card in tab.cards.values()]
    headings = {key: heading for tab in tabs for key, heading in tab.headings_by_key().items()}
    return CardSheet(name, rows, headings, _notices(tables, tabs, rows))


def _named_twice(tabs: list[CardTab]) -> list[Refusal]:
    firsts, refusals = dict[str, tuple[CardTab, int]](), []
    for tab in tabs:
        for line, card in tab.cards.items():
            first_tab, first = firsts.setdefault(fold(card["name"]), (tab, line))
            if first_tab is not tab:
                other = f"row {first} of the tab {quote(first_tab.table.title)}"
                fix = "Rename one, or hide the tab that is not to be read."
            elif first != line:
                other, fix = f"row {first}", "Rename one, or keep one row and give its copies under Qty."
            else:
                continue
            message = f"This card and that in {other} are both called {quote(card['name'])}. {fix}"
            refusals.append(Refusal(source=tab.table.name, row=line, message=message))
    return refusals


def _notices(tables: list[Table], tabs: list[CardTab], rows: list[CardKeys]) -> list[str]:
    notices = [_WESTERN if each == READ_AS_WESTERN else each for table in tables for each in table.notices]
    read = [tab.table.title for tab in tabs]
    if skipped := [quote(table.title) for table in tables if table.rows and table.title not in read]:
        notices.append(
            f"The cards are those of {listing(map(quote, read))}, and not of {first_few(skipped)}."
        )
    for tab in tabs:
        notices += [f"{tab.table.title}: {notice}" for notice in tab.notices] if tabs[1:] else tab.notices
    if left_out := [row["name"] for row in rows if row.get("copies") == 0]:
        notices.append(f"Left out, with no copies: {first_few(left_out)}.")
    return notices
