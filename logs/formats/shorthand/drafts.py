"""A text on its way to being a session. As a table of one column, it is corrected as sheets are."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.rulesets import Catalog, look_up, resolve
from engine.rulesets.toml_text import parse_toml
from logs.formats.sheets.corrections import Corrections
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table
from schema.problems import Refused
from schema.ruleset import Ruleset

TEXT = "text"  # the one column


class Line(NamedTuple):
    number: int
    text: str


class TextDraft(Draft):
    def __init__(self, table: Table) -> None:
        super().__init__(table, {}, header=-1)
        self.written = self.headings = self.keys = [TEXT]

    def take_rules(self, named: Line | None, toml: str, catalog: Catalog, override: Ruleset | None) -> None:
        try:
            if override or toml:
                self.rules = override or resolve(parse_toml(toml), {})
            elif named:
                self.rules = look_up(named.text, catalog)
            else:
                raise Refused(
                    "The text doesn't say which rules were played. Begin it with a line such as "
                    "'rules crystals-2', or choose the rules as you import it."
                )
        except Refused as refused:
            self.refuse(named.number if named else None, None, refused.reasons)


def table_of(text: str, name: str, title: str, corrections: Mapping[str, Corrections]) -> Table:
    table = Table(name, title, [[line] for line in text.split("\n")])
    for made in corrections.values():
        table = made.applied_to(table)
    return table


def lines_of(table: Table) -> Iterable[Line]:
    return (Line(number, cells[0]) for number, cells in enumerate(table.rows, 1) if cells)
