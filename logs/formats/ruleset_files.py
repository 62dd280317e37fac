"""Rulesets in TOML files, as people save them."""

import re
from pathlib import Path

from engine.rulesets import Catalog, look_up, resolve
from engine.rulesets.toml_text import parse_toml
from logs.formats.reading import read_bytes
from logs.formats.tables.encoding import decode
from schema.problems import Refused
from schema.ruleset import Ruleset


def read_ruleset(data: bytes, name: str, catalog: Catalog) -> Ruleset:
    try:
        text = decode(data)[0].replace("\u00a0", " ")
        try:
            document = parse_toml(text)
        except Refused:
            document = parse_toml(_as_meant(text))
        return resolve({"id": Path(name).stem, **document}, catalog)
    except Refused as refused:
        raise refused.within(name) from None


def _as_meant(text: str) -> str:
    """What word processors and habit do to TOML: curly quotes, True, and spaces in keys."""
    text = text.translate(str.maketrans("“”„‘’", '"""\'\''))
    text = re.sub(r"(?im)=[ \t]*(true|false)[ \t]*(?=#|$)", lambda match: match[0].lower(), text)
    return re.sub(r"(?m)^[ \t]{0,20}([A-Za-z]\w{0,40}(?: \w{1,40}){1,9})[ \t]{0,20}=", r'"\1" =', text)


def find_rules(name: str, catalog: Catalog) -> Ruleset:
    """A ruleset by its id or its file."""
    path = Path(name)
    if name.lower().endswith(".toml") or (len(name) < 200 and name not in catalog and path.is_file()):
        return read_ruleset(read_bytes(path), path.name, catalog)
    return look_up(name, catalog)
