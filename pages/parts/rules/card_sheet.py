"""A spreadsheet that is dropped on the editor: its cards as they were read, and what it changes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import streamlit as st

from engine.language.parts.declarations import PRINTED_FIELDS, as_parts
from engine.rulesets import Catalog, changed, name_of, sheet_named_in
from engine.rulesets.card_changes import card_changes
from engine.rulesets.differences import in_words
from engine.rulesets.sheet_cards import (
    CARDS_FROM,
    CardKeys,
    SheetKeys,
    are_named_parts,
    merged_cards,
    own_keys,
    piles_lacking,
)
from engine.rulesets.toml_text import parse_toml
from engine.rulesets.written_text import rewritten
from engine.words import count, fold, shorten
from logs.design.card_sheets import cards_coming_back, last_sheet
from logs.formats.cards.sheet import CardSheet, open_tables, read_cards, tabs_with_cards
from logs.formats.tables.table import Table, first_few
from pages.figures.tables import Cell, html_table
from pages.parts.address import database
from pages.parts.files.answering import choose_encoding, given_for
from pages.parts.files.uploads import Upload, cards_for, uploads
from pages.parts.forms import Form
from pages.parts.text import plain, show_refusals
from schema.problems import Refused
from schema.ruleset import Ruleset

ROWS_THAT_FIT, SCROLLING_HEIGHT = 6, 410


@dataclass
class DroppedSheet:
    """A sheet, and what it replaces in the version that is being made from `base`."""

    sheet: CardSheet
    base: Ruleset
    replaces: SheetKeys
    coming_back: list[CardKeys]

    @cached_property
    def groundwork(self) -> Ruleset:
        """The base with the piles that the sheet names. If these are its first cards, all can be played."""
        settings, changes = self.base.settings(), dict[str, Any]()
        if piles := piles_lacking(self.sheet.rows, settings["piles"]):
            changes["piles"] = [*settings["piles"], *({"name": pile} for pile in piles)]
        if not settings["cards"]:
            changes["play_any_card"] = True
        try:
            return changed(self.base, changes).model_copy(update={"id": self.base.id})
        except Refused:  # the cards are then refused for the pile, and the designer can declare it
            return self.base

    def kept_of(self, cards: list[CardKeys]) -> list[CardKeys]:
        """Return what the ruleset itself still says of its cards, and of those that come back."""
        names = {fold(str(card["name"])) for card in cards}
        back = [card for card in self.coming_back if fold(card["name"]) not in names]
        return own_keys([*cards, *back], self.sheet.rows, self.replaces)

    def cards(self) -> list[CardKeys]:
        settings = self.groundwork.settings()
        piles = (pile["name"] for pile in settings["piles"])
        return merged_cards(self.sheet.rows, self.kept_of(settings["cards"]), piles)

    def changes_in_words(self) -> str:
        """Say which cards the sheet changes, or nothing if it changes none."""
        try:
            rules = changed(self.groundwork, {"id": "draft", "cards": self.cards()})
        except Refused:  # the sheet's rules need a track or the like, which is yet to be typed
            return f"From {self.sheet.name}."
        changes = card_changes(self.base, rules)
        return f"From {self.sheet.name}. {changes}" if changes else ""

    def named_in(self, text: str) -> str:
        """Return a ruleset's text with the sheet's name in place of all that the sheet gives."""
        old = parse_toml(text)
        if sheet_named_in(old) is not None or not are_named_parts(cards := as_parts(old.get("cards", []))):
            return text
        new = {key: value for key, value in old.items() if key != "cards"} | {CARDS_FROM: self.sheet.name}
        if own := self.kept_of(cards):
            new["cards"] = own
        return rewritten(text, old, new, set())


def ask_for_a_sheet(form: Form, base: Ruleset, catalog: Catalog) -> DroppedSheet | None:
    """Offer to drop a sheet, and show its cards. One that can't be read is refused here."""
    files = uploads(cards_for(base.id), "Cards from a spreadsheet", several=False)
    with st.container():
        if not files:
            return None
        if not (sheet := _read(files[0])):
            return None
        _show(sheet)
        replaces, cards = {**last_sheet(database(), base, catalog)}, base.settings()["cards"]
        known = {*map(fold, replaces), *(fold(row["name"]) for row in sheet.rows)}
        others = [card["name"] for card in cards if fold(card["name"]) not in known]
        if others and form.tick("only-the-sheet", f"Take out what is not in the sheet: {first_few(others)}"):
            replaces |= dict.fromkeys(others, ())
        dropped = DroppedSheet(sheet, base, replaces, cards_coming_back(base, catalog, sheet))
        if cards:
            st.success(plain(dropped.changes_in_words() or f"The cards are as in {name_of(base)}."))
        return dropped


def _read(upload: Upload) -> CardSheet | None:
    file_id = hashlib.sha256(upload.data).hexdigest()[:16]
    choose_encoding(file_id, upload.data)
    try:
        tables = _opened(upload, given_for(file_id).get("encoding"))
        titles = tabs_with_cards(tables)
        if len(tables) > 1:
            every = [table.title for table in tables]
            titles = st.multiselect("The tabs that list cards", every, titles, key=f"tabs-{file_id}")
        return read_cards(tables, upload.name, titles)
    except Refused as refused:
        show_refusals(refused)
        return None


@lru_cache(maxsize=4)
def _opened(upload: Upload, encoding: str | None) -> list[Table]:
    return open_tables(upload.data, upload.name, encoding)


def _heading(written: str, key: str) -> Cell:
    is_evident = key == "copies" or fold(written) == fold(key)
    return Cell(written, "" if is_evident else f"card.{key}")


def _show(sheet: CardSheet) -> None:
    rows = [row for row in sheet.rows if row.get("copies") != 0]
    copies = (row.get("copies", 1) for row in rows)
    in_all = sum(sum(each.values()) if isinstance(each, dict) else each for each in copies)
    st.caption(f"As it was read: {count(in_all, 'card')} of {count(len(rows), 'kind')}")
    rows = [{PRINTED_FIELDS.get(key, key): value for key, value in row.items()} for row in rows]
    headings = {PRINTED_FIELDS.get(key, key): heading for key, heading in sheet.headings.items()}
    keys = [key for key in headings if key not in ("name", "text")]
    header = [_heading(headings[key], key) for key in keys]
    cells: Iterable[list[str | Cell]] = (
        [
            Cell(row["name"], shorten(row.get("text", ""), 300)),
            *(shorten(in_words(row[key]), 120) if key in row else "" for key in keys),
        ]
        for row in rows
    )
    is_long = len(rows) > ROWS_THAT_FIT
    with st.container(height=SCROLLING_HEIGHT if is_long else "content", border=is_long):
        st.html(html_table(["Card", *header], cells))
    if sheet.notices:
        st.info("\n\n".join(map(plain, sheet.notices)))
