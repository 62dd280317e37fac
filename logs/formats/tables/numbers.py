"""Numbers as a column writes them: 1,200.5 or 1.200,5."""

import re
from collections.abc import Iterable

from engine.words import fold, quote, to_number
from schema.row import Number

_GROUPED = {
    ".": re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[,'][0-9]{3})+(?:\.[0-9]+)?"),
    ",": re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[.'][0-9]{3})+(?:,[0-9]+)?"),
}
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL = re.compile(r"[+-]?[0-9]+(?:[.,][0-9]{3})*([.,])(?:[0-9]{1,2}|[0-9]{4,})")


def unmistakable(value: object) -> str:
    """Write a number so that no reader takes it for a thousand: 1.1250, not 1.125."""
    return f"{value}0" if isinstance(value, float) and _EITHER.fullmatch(str(value)) else str(value)


class Numbers:
    def __init__(self, cells: Iterable[str], usual_mark: str) -> None:
        """Find the decimal mark in a column's numbers. Failing that, `usual_mark` is assumed."""
        texts = [text for text in cells if "," in text or "." in text]
        marks = {match[1] for text in texts if (match := _DECIMAL.fullmatch(text))}
        self.mark = next(iter(marks)) if len(marks) == 1 else usual_mark
        unclear = next(filter(_EITHER.fullmatch, texts), None) if len(marks) != 1 else None
        self.doubt = ""
        if unclear:
            self.doubt = (
                f"{quote(unclear)} could be read two ways, and was read as {self.read(unclear)}. "
                "If that is wrong, write the numbers without a separator for thousands."
            )

    def read(self, text: str) -> Number | None:
        if len(text) > 4 and _GROUPED[self.mark].fullmatch(plain := fold(text)):
            text = re.sub(rf"[^0-9{self.mark}+-]", "", plain)
        return to_number(text.replace(self.mark, "."))
