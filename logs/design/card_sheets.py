"""Which of a version's cards and keys came from a sheet, so that the next sheet replaces only those."""

from engine.rulesets import Catalog, lineage
from engine.rulesets.sheet_cards import CardKeys, SheetKeys
from engine.words import fold
from logs.db.database import Database
from logs.design.records import keep_records, records_of
from logs.formats.cards.sheet import CardSheet
from schema.ruleset import Ruleset

_KIND = "card sheet"


def remember_sheet(database: Database, rules: Ruleset, sheet: CardSheet) -> None:
    keys = {row["name"]: [*row] for row in sheet.rows}
    if records_of(database, _KIND).get(rules.version_key()) != keys:
        keep_records(database, _KIND, {rules.version_key(): keys})


def last_sheet(database: Database, rules: Ruleset, catalog: Catalog) -> SheetKeys:
    """Return what a sheet gave to this version, or else to the last one before it that had a sheet."""
    sheets = records_of(database, _KIND)
    keys = (version.version_key() for version in lineage(rules, catalog))
    return next((sheets[key] for key in keys if key in sheets), {})


def cards_coming_back(rules: Ruleset, catalog: Catalog, sheet: CardSheet) -> list[CardKeys]:
    """Return the sheet's cards that only earlier versions have, as they last were, with their rules."""
    lacking = {fold(row["name"]) for row in sheet.rows if row.get("copies") != 0}
    found = []
    for version in lineage(rules, catalog):
        for card in version.settings().get("cards", []):
            if fold(card["name"]) in lacking and version is not rules:
                found.append(card)
            lacking.discard(fold(card["name"]))
    return found
