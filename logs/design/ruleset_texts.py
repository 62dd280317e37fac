"""The text in which a designer wrote a version. Versions that are made from it inherit its comments."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from engine.rulesets import (
    Catalog,
    bundled,
    lineage,
    resolve,
    settings_as_text,
    short_settings,
    to_toml,
    with_text,
)
from engine.rulesets.additions import REMOVALS
from engine.rulesets.sheet_cards import CARDS_FROM
from engine.rulesets.toml_text import parse_toml
from engine.rulesets.written_text import rewritten
from logs.db.database import Database
from logs.design.card_sheets import remember_sheet
from logs.design.records import keep_records, records_of
from logs.formats.cards.sheet import CardSheet
from logs.sessions.catalog import save_ruleset
from schema.problems import Refused
from schema.ruleset import DESCRIPTIVE_KEYS, Ruleset

_KIND = "ruleset text"
_NOT_IN_THE_EDITOR = ({*DESCRIPTIVE_KEYS} - {"synonyms"}) | {"game", "ideas", CARDS_FROM, *REMOVALS}


def save_with_its_text(database: Database, rules: Ruleset, text: str, sheet: CardSheet | None = None) -> None:
    """Save a version, with the text that it was written in and the sheet of its cards, if it has them."""
    save_ruleset(database, rules)
    if text and records_of(database, _KIND).get(_key(rules)) != text:
        keep_records(database, _KIND, {_key(rules): text})
    if sheet:
        remember_sheet(database, rules, sheet)


def text_to_edit(database: Database, rules: Ruleset, catalog: Catalog) -> str:
    """Return the editor's text: the settings not at their defaults, but for those with their own input."""
    if written := _nearest_text(database, rules, catalog):
        return text_changed(*written, rules)
    return settings_as_text(rules)


def text_changed(text: str, old: Ruleset, new: Ruleset) -> str:
    """Return the editor's text for `new`, made from one that stands for `old`."""

    def is_right(made: str) -> bool:
        return (
            with_text(new, made, {"id": new.id, "house_rules": new.house_rules}).settings() == new.settings()
        )

    return _checked(text, old, short_settings(new), _NOT_IN_THE_EDITOR, is_right) or settings_as_text(new)


def text_of_its_file(database: Database, rules: Ruleset, catalog: Catalog) -> str:
    """Return the text of a version's file, which has every setting, so that it opens anywhere."""
    whole, short = parse_toml(to_toml(rules)), short_settings(rules)

    def is_right(made: str) -> bool:
        return resolve(parse_toml(made), bundled()) == rules

    if not (written := _nearest_text(database, rules, catalog)):
        return to_toml(rules)
    wanted = {key: short.get(key, value) for key, value in whole.items()}
    return _checked(*written, wanted, _NOT_IN_THE_EDITOR - wanted.keys(), is_right) or to_toml(rules)


def _checked(
    text: str, source: Ruleset, wanted: Mapping[str, Any], drops: set[str], is_right: Callable[[str], bool]
) -> str | None:
    """Rewrite a text, or return None if it would read as other rules, which is worse than no comments."""
    with suppress(Refused):
        old = source.model_dump(mode="json", include=set(wanted)) | short_settings(source)
        # A merge may have given the version another name or reason than its text has.
        old |= {key: value for key, value in parse_toml(text).items() if key in _NOT_IN_THE_EDITOR}
        made = rewritten(text, old, wanted, drops)
        return made if is_right(made) else None
    return None


def _nearest_text(database: Database, rules: Ruleset, catalog: Catalog) -> tuple[str, Ruleset] | None:
    """Return a version's own text, or else that of the last before it that has one.

    A merge may have renamed the version.
    """
    texts = records_of(database, _KIND)
    alike = {key.partition(" ")[0]: text for key, text in texts.items()}
    found = ((texts.get(_key(each), alike.get(each.version_key())), each) for each in lineage(rules, catalog))
    return next(((text, version) for text, version in found if text is not None), None)


def _key(rules: Ruleset) -> str:
    return f"{rules.version_key()} {rules.id}"
