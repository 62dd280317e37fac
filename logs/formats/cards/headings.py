"""The header of a list of cards, and the key or field that each column gives."""

import keyword
import re
import unicodedata
from statistics import median

from pydantic import ValidationError

from engine.language.parts.declarations import PRINTED_FIELDS, CardPart
from engine.rulesets.sheet_cards import RULE_KEYS, TIMING_KEYS
from engine.words import to_number
from logs.formats.scores.vocabulary import says
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.table import HEADER_WITHIN

PILE = "pile"
LONGEST_FIELD, HEADERS_TRIED = 60, 4
_NAMES = ("name", "card_name", "title", "card_title", "card")  # the surest first
_COPIES = ("copies", "qty", "quantity", "count")
_ALSO_COPIES = re.compile(r"((number|no|num)_(of_)?|of_|card_|deck_)?(copies|qty|quantity|count)(_in_deck)?")
_TEXT = re.compile(r"(card_|rules_)?(text|description|effect|ability)")
_OTHER_KEYS = ("target", "gain", "free", "asks", *TIMING_KEYS)
_OF_A_LOG = ("date", "player", "winner")


def field_name(heading: str) -> str:
    """Return a heading as a rule can write it: `Cost (gold)` is `cost_gold`."""
    if heading == "#":
        return "number"
    letters = unicodedata.normalize("NFKC", heading[:LONGEST_FIELD]).lower()
    name = "_".join("".join(c if f"x{c}".isidentifier() else " " for c in letters).replace("_", " ").split())
    if keyword.iskeyword(name):
        return f"{name}_"
    return name if name.isidentifier() or not name else f"_{name}"


def _is_known(name: str) -> bool:
    return name in (*_NAMES, *RULE_KEYS, PILE) or bool(_ALSO_COPIES.fullmatch(name) or _TEXT.fullmatch(name))


def find_header(rows: list[list[str]]) -> int | None:
    """Return the row of the headings: of the first few wide rows of words, that with the most known ones."""
    filled = {at: [*filter(None, cells)] for at, cells in enumerate(rows[:HEADER_WITHIN]) if any(cells)}
    if not filled:
        return None
    widths = sorted(map(len, filled.values()))
    least = median(widths[len(widths) // 2 :]) / 2
    known: dict[int, int] = {}
    for at, cells in filled.items():
        names = {field_name(cell) for cell in cells}
        has_numbers = any(to_number(cell) is not None for cell in cells)
        if len(set(cells)) <= least:
            continue  # a title, or a heading over several columns
        if not has_numbers or not names.isdisjoint(_NAMES):
            known[at] = sum(_is_known(name) or says(name, "cards", "cards_or_play") for name in names)
        elif known:
            break  # the cards have begun
    return max([*known][:HEADERS_TRIED], key=known.__getitem__, default=None)


def has_names(headings: list[str]) -> bool:
    return not set(map(field_name, headings)).isdisjoint(_NAMES)


def speaks_of_cards(headings: list[str]) -> bool:
    """Tell whether these are clearly the headings of a list of cards, and of no log or summary."""
    names = set(map(field_name, headings))
    if not names.isdisjoint(_OF_A_LOG):
        return False
    others = names.difference(_NAMES)
    sure = sum(_is_known(name) or says(name, "cards") for name in others)
    if has_names(headings):
        return sure > 0 or any(says(name, "cards_or_play") for name in others)
    return sure > 1


def has_a_word_of_cards(headings: list[str]) -> bool:
    """Tell whether a heading is one that no score sheet has, such as Card, Qty or Effect."""
    return any(name in ("card", "card_name") or says(name, "cards") for name in map(field_name, headings))


def keys_of(headings: list[str], rows: list[list[str]]) -> dict[int, str]:
    """Return the key or field of each column that has a heading, and of the names' column in any case."""
    names = [field_name(heading) for heading in headings]
    has_rules = any(name in RULE_KEYS for name in names)
    wanted = {
        "name": [names.index(name) for name in _NAMES if name in names],
        "copies": [names.index(name) for name in _COPIES if name in names]
        or [at for at, name in enumerate(names) if _ALSO_COPIES.fullmatch(name)],
        "text": [at for at, name in enumerate(names) if _TEXT.fullmatch(name)],
        **{key: [names.index(key)] for key in (PILE, "cost", *RULE_KEYS) if key in names},
        **{key: [names.index(key)] for key in _OTHER_KEYS if has_rules and key in names},
    }
    keys = {columns[0]: key for key, columns in wanted.items() if columns}
    if not wanted["name"]:
        free = [at for at in range(len(names)) if at not in keys]
        keys |= dict.fromkeys(_columns_of_names(free, rows)[:1], "name")
    for at, name in enumerate(names):
        if at not in keys and headings[at]:
            keys[at] = _unused(as_a_field(name or f"column_{at + 1}"), [*keys.values()])
    return dict(sorted(keys.items()))


def _columns_of_names(columns: list[int], rows: list[list[str]]) -> list[int]:
    """Return the columns of distinct words, or else those in which only a few come twice by mistake."""
    distinct, nearly = [], []
    for at in columns:
        cells = [cell for row in rows if (cell := cell_at(row, at))]
        words = [cell for cell in cells if to_number(cell) is None]
        if 2 * len(words) > len(rows) and len(set(cells)) == len(cells):
            distinct.append(at)
        elif 2 * len(set(words)) > len(rows):
            nearly.append(at)
    return distinct or nearly


def as_a_field(name: str) -> str:
    """Return a name that a card takes for a field, and neither for one of its keys nor for a misspelt one."""
    if name.capitalize() in PRINTED_FIELDS:
        return name.capitalize()
    try:
        is_a_field = name in (CardPart.model_validate({"name": "any", name: 0}).model_extra or {})
    except ValidationError:
        is_a_field = False
    return name if is_a_field else f"printed_{name}"


def _unused(name: str, taken: list[str]) -> str:
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)
