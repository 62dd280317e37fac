"""Notes or a write-up that are typed or pasted, and then previewed as a file of theirs would be."""

from logs.sessions.catalog import StoredCatalog
from pages.parts.files.import_preview import preview
from pages.parts.files.uploads import Upload
from pages.parts.forms import Form
from schema.ruleset import Ruleset

LONGEST_PASTE = 500_000
_EXAMPLE = """Date: 2026-04-17
Players: Ada, Bo
- The middle of the game dragged.
- May a player pass twice?

Or turn by turn:
Round 1: Ada scored 5 points, and Bo got 7."""


def pasted_text() -> str:
    return Form("paste").text(
        "text",
        "Your notes or write-up",
        lines=True,
        height=220,
        placeholder=_EXAMPLE,
        max_chars=LONGEST_PASTE,
    )


def read_the_paste(text: str, catalog: StoredCatalog, rules: Ruleset | None) -> None:
    if text:
        preview(Upload("Evening", text.encode(errors="replace")), catalog, rules)
