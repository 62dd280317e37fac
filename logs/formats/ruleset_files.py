"""Rulesets in TOML files, as people save them."""

import re
from pathlib import Path

from engine.rulesets import Catalog, look_up, resolve
from engine.rulesets.toml_text import parse_toml
from logs.formats.opening import read_bytes
from logs.formats.tables.encoding import decode
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset


def read_ruleset(data: bytes, name: str, catalog: Catalog) -> tuple[Ruleset, str]:
    """Return a file's rules, and their text."""
    text = ""
    try:
        text = decode(data)[0].replace("\u00a0", " ")
        try:
            document = parse_toml(text)
        except Refused:
            document = parse_toml(text := _as_meant(text))
        return resolve({"id": Path(name).stem, **document}, catalog), text
    except Refused as refused:
        raise Refused(*(_with_its_line(refusal, text) for refusal in refused.refusals)).within(name) from None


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
    return find_written_rules(name, catalog)[0]


def find_written_rules(name: str, catalog: Catalog) -> tuple[Ruleset, str | None]:
    """Return a ruleset by its id, or by its file together with the file's text."""
    path = Path(name)
    if name.lower().endswith(".toml") or (len(name) < 200 and name not in catalog and path.is_file()):
        return read_ruleset(read_bytes(path), path.name, catalog)
    return look_up(name, catalog), None
