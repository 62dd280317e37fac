"""Rulesets in TOML files, as people save them."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.rulesets import Catalog, look_up, resolve, sheet_named_in, to_toml
from engine.rulesets.sheet_cards import CARDS_FROM
from engine.rulesets.slips import slips_in
from engine.rulesets.toml_text import check_length, parse_toml
from engine.words import did_you_mean, fold, listing, quote
from logs.formats.cards.sheet import SUFFIXES, CardSheet, open_tables, read_cards
from logs.formats.opening import read_bytes
from logs.formats.tables.encoding import decode
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset


class WrittenRules(NamedTuple):
    rules: Ruleset
    text: str = ""  # blank for rules that were named by their id
    sheet: CardSheet | None = None

    def warnings(self) -> list[str]:
        """Return what the author should know of how these rules were read."""
        slips = [_with_its_line(slip, self.text).message for slip in slips_in(self.rules)]
        if not self.sheet:
            return slips
        notices = [f"{self.sheet.name}: {notice}" for notice in self.sheet.notices]
        return [*notices, *(stray.message for stray in strays_beside(self.sheet, self.rules)), *slips]


def strays_beside(sheet: CardSheet, rules: Ruleset) -> list[Refusal]:
    """Warn of the ruleset's own cards that were probably meant to add their keys to a row of the sheet."""
    names = {fold(row["name"]): row["name"] for row in sheet.rows}
    own = (card["name"] for card in rules.settings()["cards"] if fold(card["name"]) not in names)
    return [
        Refusal(message=f"The card {quote(name)} is not in the sheet, so it is a card of its own. {hint}")
        for name in own
        if (hint := did_you_mean(name, names.values()))
    ]


def read_ruleset(
    data: bytes, name: str, catalog: Catalog, find_sheet: Callable[[str], CardSheet | None] = lambda _: None
) -> WrittenRules:
    """Read a ruleset's file. `find_sheet` is given the file name that it has for `cards_from`."""
    text = ""
    try:
        text = decode(data)[0].replace("\u00a0", " ")
        try:
            document = parse_toml(text)
        except Refused:
            document = parse_toml(text := _as_meant(text))
        wanted = sheet_named_in(document)
        sheet = None if wanted is None else find_sheet(_bare_file_name(wanted))
        rules = resolve({"id": Path(name).stem, **document}, catalog, sheet.rows if sheet else None)
        if sheet:
            check_length(to_toml(rules))  # or a session's export would not read back
        return WrittenRules(rules, text, sheet)
    except Refused as refused:
        raise Refused(*(_with_its_line(refusal, text) for refusal in refused.refusals)).within(name) from None


def _bare_file_name(wanted: object) -> str:
    """Refuse anything but a spreadsheet's own name, so that a stranger's ruleset can't reach other files."""
    name = str(wanted)
    if re.fullmatch(r"[^/\\:\x00-\x1f]{1,200}", name) and Path(name).suffix.lower() in SUFFIXES:
        return name
    message = (
        f"{quote(name)} is not the bare name of a spreadsheet. Put the sheet beside the ruleset's file, and "
        f"write its name with no folder, ending in {listing(SUFFIXES, 'or')}."
    )
    raise Refused(Refusal(setting=CARDS_FROM, message=message))


def _sheet_in(folder: Path, name: str) -> CardSheet:
    path = folder / name
    if not os.path.isfile(path) or path.resolve().parent != folder.resolve():  # a link may lead anywhere
        message = f"There is no file {quote(name)} beside the ruleset. Put the sheet itself in that folder."
        raise Refused(Refusal(setting=CARDS_FROM, message=message))
    return read_cards(open_tables(read_bytes(path), name), name)


def _with_its_line(refusal: Refusal, text: str) -> Refusal:
    from engine.rulesets.mistake_lines import line_of  # tomlkit is slow to import

    if not (refusal.code and (line := line_of(text, refusal))):
        return refusal
    return refusal.model_copy(update={"message": f"{refusal.message} (Line {line} of the file.)"})


def _as_meant(text: str) -> str:
    """Undo what word processors and habit do to TOML: curly quotes, True, and spaces in keys."""
    text = text.translate(str.maketrans("“”„‘’", '"""\'\''))
    text = re.sub(r"(?im)=[ \t]*(true|false)[ \t]*(?=#|$)", lambda match: match[0].lower(), text)
    return re.sub(r"(?m)^[ \t]{0,20}([A-Za-z]\w{0,40}(?: \w{1,40}){1,9})[ \t]{0,20}=", r'"\1" =', text)


def find_rules(name: str, catalog: Catalog) -> Ruleset:
    return find_written_rules(name, catalog).rules


def find_written_rules(name: str, catalog: Catalog) -> WrittenRules:
    """Return a ruleset by its id, or by its file together with the file's text."""
    path = Path(name)
    if name.lower().endswith(".toml") or (len(name) < 200 and name not in catalog and path.is_file()):
        return read_ruleset(read_bytes(path), path.name, catalog, partial(_sheet_in, path.parent))
    return WrittenRules(look_up(name, catalog))
