"""The rulesets on offer: the bundled ones, and the designer's own."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property

from engine.rulesets import bundled, thaw
from engine.words import fold, quote
from logs.database import Connection, Database, insert
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import now


class StoredCatalog(Mapping[str, Ruleset]):
    """Opens the database only for a name that is not bundled."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def _all(self) -> dict[str, Ruleset]:
        with self._database.reading() as connection:
            return {**bundled(), **own_rulesets(connection)}

    def __getitem__(self, name: str) -> Ruleset:
        return bundled().get(name) or self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def own_rulesets(connection: Connection) -> dict[str, Ruleset]:
    rows = connection.execute("SELECT id, rules FROM rulesets ORDER BY saved_at, id").fetchall()
    return {name: thaw(json.loads(rules)) for name, rules in rows}


def save_ruleset(database: Database, rules: Ruleset) -> None:
    """A saved version never changes: an edit is a new version with a new name."""
    with database.writing() as connection:
        if keep_ruleset(connection, rules) != rules:
            raise Refused(
                f"There is a ruleset called {quote(rules.id)} already, and a saved version never "
                "changes. Choose another name."
            )


def keep_ruleset(connection: Connection, rules: Ruleset) -> Ruleset:
    """Store a ruleset if its name is free, and give the one that has the name."""
    for name, holder in {**bundled(), **own_rulesets(connection)}.items():
        if fold(name) == fold(rules.id):
            return holder
    insert(connection, "rulesets", [{"id": rules.id, "saved_at": now(), "rules": rules.model_dump_json()}])
    return rules


def next_name(rules: Ruleset, catalog: Mapping[str, Ruleset]) -> str:
    """crystals-3 for a version of crystals-2."""
    parts = rules.id.partition("+")[0].split("-")
    numbered = [index for index, part in enumerate(parts) if part.isdigit() and index]
    stem, number = "-".join(parts[: numbered[0]] if numbered else parts), 2
    while f"{stem}-{number}" in catalog:
        number += 1
    return f"{stem}-{number}"
