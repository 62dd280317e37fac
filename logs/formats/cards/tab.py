"""One table's rows as cards."""

import re
import unicodedata
from typing import Any

from pydantic import ValidationError

from engine.language.parts.declarations import CardPart
from engine.rulesets.sheet_cards import RULE_KEYS, CardKeys
from engine.words import fold, quote, shorten
from logs.formats.cards.headings import PILE, as_a_field, keys_of
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.numbers import Numbers
from logs.formats.tables.table import Table, first_few
from schema.problems import Refusal
from schema.row import Number
from schema.wording import in_one_line

_ALWAYS_TEXT = ("name", "text", PILE, *RULE_KEYS, "target", "then", "asks", "played_to")
_SWITCHES = ("free", "on_any_turn", "together")
_TRUTH = {"true": True, "false": False}
_TICKS = _TRUTH | dict.fromkeys(("yes", "y", "x", "1", "✓"), True) | dict.fromkeys(("no", "n", "0"), False)
_DASHES = ("-", "–", "—")
_TOTAL = re.compile(r"(?i)(grand |sub-? ?)?(totals?|sum|average)\b.{0,30}|.{1,30} (sub)?total:?")
_SEVERAL_NUMBERS = re.compile(r"[0-9][\s_]+(?![0-9]{3}\b)[0-9]")  # such as a die's faces, but not 1 000
_AMOUNTS = re.compile(r"[^:=,]+[:=] *[0-9.]+ *(,[^:=,]+[:=] *[0-9.]+ *)*")


class CardTab:
    """The cards of a table whose headings are in the row `header`, which counts from 0."""

    def __init__(self, table: Table, header: int) -> None:
        self.table, self.header, self.headings = table, header, table.rows[header]
        self.cards: dict[int, CardKeys] = {}  # by the number of the row
        self.notices: list[str] = []
        self.refusals: list[Refusal] = []
        below = enumerate(table.rows[header + 1 :], header + 2)
        lines = {line: cells for line, cells in below if cells and cells != self.headings}
        self.keys = keys_of(
            self.headings, [cells for cells in lines.values() if len(cells) > 1] or [*lines.values()]
        )
        self._columns = {key: at for at, key in self.keys.items()}
        self._has_rules = any(key in self._columns for key in RULE_KEYS)
        self._numbers = {
            at: Numbers((cell_at(cells, at) for cells in lines.values()), table.decimal_mark)
            for at in self.keys
        }
        if "name" in self._columns:
            lines = self._of_cards(lines)
            for line, cells in lines.items():
                self._read(line, cells)
            self._remark_on_columns([*lines.values()])

    def headings_by_key(self) -> dict[str, str]:
        """Return the heading of each key and field. A cost that is text has a field of its own."""
        given = {key for card in self.cards.values() for key in card}
        return {
            name: self.headings[at]
            for at, key in self.keys.items()
            for name in ("copies" if key == PILE else key, as_a_field(key))
            if name in given
        }

    def _of_cards(self, lines: dict[int, list[str]]) -> dict[int, list[str]]:
        """Return the rows that are cards, and tell of the totals and headings that look like one."""
        named = {line: cells for line, cells in lines.items() if cell_at(cells, self._columns["name"])}
        alone = [line for line, cells in named.items() if len(set(cells) - {""}) == 1 and len(self.keys) > 1]
        headings = [line for line in alone if self._stands_apart(line)]
        if headings and self.header + 2 in alone:  # the first section needs no gap above it
            headings.append(self.header + 2)
        skipped = sorted({*headings, *(line for line, cells in named.items() if self._is_a_total(cells))})
        if skipped:
            rows = [f"{quote(named[line][self._columns['name']])} (row {line})" for line in skipped]
            self.notices.append(f"Taken for a heading or a total, and not for a card: {first_few(rows)}.")
        return {line: cells for line, cells in named.items() if line not in skipped}

    def _stands_apart(self, line: int) -> bool:
        """Tell whether a row with only a name comes after a gap, or is written as no card's name would be."""
        name = self.table.rows[line - 1][self._columns["name"]]
        is_decorated = name.endswith(":") or name.startswith((*_DASHES, "#", "*", "=", "[", "`"))
        return (
            is_decorated
            or not self.table.rows[line - 2]
            or len(self.table.rows[line - 1]) > len(self.keys) > 2
        )

    def _is_a_total(self, cells: list[str]) -> bool:
        """Tell a row of totals from a card such as Total War, which has more words than its name."""
        name = cells[self._columns["name"]]
        words = {cell for at, cell in enumerate(cells) if at in self.keys and self._number(at, cell) is None}
        if not _TOTAL.fullmatch(name) or words - {name, "", *_DASHES}:
            return False
        if len(name.split()) == 1 or name.endswith(":"):
            return True
        return bool(re.search(r"(?i)total$|s$|\b(cost|deck|count|qty|quantity)$", name))

    def _read(self, line: int, cells: list[str]) -> None:
        width = self.table.widths.get(self.header + 1, len(self.headings))
        if self.table.delimiter and len(cells) > width:
            self._refuse(
                line,
                f"The row has {len(cells)} cells, and the header {width}. Put quotation marks round any "
                f"cell that has a '{self.table.delimiter}' in it, or give the last column a heading.",
            )
            return
        name = unicodedata.normalize("NFC", cells[self._columns["name"]])
        card: CardKeys = {"name": " ".join(name.split())}
        for at, key in self.keys.items():
            if (text := cell_at(cells, at)) and text not in _DASHES and key not in ("name", "copies", PILE):
                card |= self._value(at, key, text)
        card |= self._copies(line, cells)
        try:
            CardPart.model_validate(card)
        except ValidationError as error:
            self._refuse(line, in_one_line(error))
        self.cards[line] = card

    def _value(self, at: int, key: str, text: str) -> dict[str, Any]:
        if key in _ALWAYS_TEXT:
            return {key: text}
        if key in _SWITCHES and self._has_rules:
            return {key: _TICKS.get(fold(text), text)}
        if key in ("phase", "after") and self._has_rules and "," in text:
            return {key: [name.strip() for name in text.split(",")]}
        number = self._number(at, text)
        if key in ("cost", "gain"):
            if self._has_rules and _AMOUNTS.fullmatch(text):
                return {key: text}
            if key == "gain" or number is None:
                key = as_a_field(key)
        return {key: _TRUTH.get(fold(text), text) if number is None else number}

    def _number(self, at: int, text: str) -> Number | None:
        return None if _SEVERAL_NUMBERS.search(text) else self._numbers[at].read(text)

    def _copies(self, line: int, cells: list[str]) -> dict[str, Any]:
        pile, at = cell_at(cells, self._columns.get(PILE)), self._columns.get("copies")
        copies: Number | None = 1
        if at is not None and (text := cell_at(cells, at)):
            copies = 0 if text in _DASHES else self._number(at, text.strip("xX× "))
            if not isinstance(copies, int):
                self._refuse(line, f"{quote(text)} is no number of copies. Write a whole number.", at)
                return {}
        if copies and pile and pile not in _DASHES:
            return {"copies": {pile: copies}}
        return {} if at is None else {"copies": copies}

    def _refuse(self, line: int, message: str, at: int | None = None) -> None:
        cell = None if at is None else self.headings[at]
        self.refusals.append(Refusal(source=self.table.name, row=line, cell=cell, message=message))

    def _remark_on_columns(self, rows: list[list[str]]) -> None:
        names = [cells[self._columns["name"]] for cells in rows]
        for at in range(max(map(len, rows), default=0)):
            cells, heading = [cell_at(row, at) for row in rows], cell_at(self.headings, at)
            if at not in self.keys:
                if any(cells):
                    self.notices.append(f"Column {at + 1} has no heading, and is left out.")
            elif self.keys[at] == "copies":
                if blank := [name for name, cell in zip(names, cells, strict=True) if not cell]:
                    self.notices.append(f"{quote(heading)} is blank, and taken as 1, for {first_few(blank)}.")
            elif self.keys[at] not in _ALWAYS_TEXT:
                self._remark_on_numbers(at, dict(zip(names, cells, strict=True)))

    def _remark_on_numbers(self, at: int, cells: dict[str, str]) -> None:
        heading, key = self.headings[at], self.keys[at]
        filled = {name: cell for name, cell in cells.items() if cell and cell not in _DASHES}
        texts = {name: cell for name, cell in filled.items() if self._number(at, cell) is None}
        words = [
            f"{name} ({shorten(cell, 20)})" for name, cell in texts.items() if not _AMOUNTS.fullmatch(cell)
        ]
        if words and (key.startswith(("cost", "price")) or len(texts) < len(filled)):
            self.notices.append(
                f"{quote(heading)} is text, which a rule can't count with, for {first_few(words)}."
            )
        if heading == "#" and "copies" not in self._columns and len(set(filled.values())) < len(filled):
            self.notices.append("'#' is read as the field number. If it counts the copies, head it Qty.")
        self.notices += filter(None, [self._numbers[at].doubt])
