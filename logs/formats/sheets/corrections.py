"""Changes made in the import preview. The uploaded file itself is never touched."""

from dataclasses import dataclass, field, replace

from engine.words import fold
from logs.formats.sheets.draft import Draft, cell_at
from logs.formats.tables.table import Table


@dataclass
class Corrections:
    columns: dict[int, str] = field(default_factory=dict)  # index: what it really is
    cells: dict[tuple[int, int], str] = field(default_factory=dict)  # (row, column index): text
    left_out: set[int] = field(default_factory=set)  # rows
    seat_everybody: bool = False  # in the order in which they first appear

    def applied_to(self, table: Table) -> Table:
        if not (self.cells or self.left_out):
            return table
        rows = [[] if line in self.left_out else cells for line, cells in enumerate(table.rows, 1)]
        for (line, index), text in self.cells.items():
            if line not in self.left_out:
                cells = rows[line - 1] = rows[line - 1] + [""] * (index + 1 - len(rows[line - 1]))
                cells[index] = text
        return replace(table, rows=rows)

    def correct(self, draft: Draft, line: int, cell: str, text: str) -> None:
        """Change one cell of a row. If the sheet has no column for the cell, it gets one."""
        index = column_of(draft, cell)
        if index is None:
            added = [
                i for (row, i), name in self.cells.items() if row == draft.header_index + 1 and name == cell
            ]
            index = added[0] if added else max([*map(len, draft.table.rows), *(i + 1 for _, i in self.cells)])
            self.cells[draft.header_index + 1, index] = cell
        self.cells[line, index] = text.strip()


def column_of(draft: Draft, cell: str) -> int | None:
    uses = (index for index, use in draft.uses.items() if fold(use) in (fold(cell), fold(f"track: {cell}")))
    return next(uses, draft.keys.index(fold(cell)) if fold(cell) in draft.keys else None)


def text_in(draft: Draft, line: int, cell: str) -> str:
    return cell_at(draft.table.rows[line - 1], column_of(draft, cell))
