"""The rulesets on offer: the bundled ones, and the designer's own."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from engine.rulesets import bundled, thaw, to_toml
from engine.rulesets.toml_text import check_length
from engine.words import fold, quote
from logs.db.database import Connection, Database, insert
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import Session, now

# Any other bundled name came later, when a designer may have saved rules under it already.
ALWAYS_BUNDLED = frozenset(
    {
        "crystals-1",
        "crystals-2",
        "crystals-2-passive",
        "chutes-and-ladders",
        "swords-and-agiels-1",
        "market-day",
        "score-pad",
    }
)


class StoredCatalog(Mapping[str, Ruleset]):
    """A catalog that opens the database only for a name that may be the designer's.

    The designer's rules go before an example.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def _all(self) -> dict[str, Ruleset]:
        with self._database.reading() as connection:
            return {**bundled(), **own_rulesets(connection)}

    def __getitem__(self, name: str) -> Ruleset:
        return bundled()[name] if name in ALWAYS_BUNDLED else self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def own_rulesets(connection: Connection) -> dict[str, Ruleset]:
    rows = connection.execute("SELECT id, rules FROM rulesets ORDER BY saved_at, id").fetchall()
    return {name: thaw(json.loads(rules)) for name, rules in rows}


def save_ruleset(database: Database, rules: Ruleset) -> None:
    """Save a version. A saved one never changes: an edit is a new version with a new name."""
    check_length(to_toml(rules))  # or its own file would not read back
    with database.writing() as connection:
        if _keep(connection, _by_folded_name(connection), rules) != rules:
            raise Refused(
                f"There is a ruleset called {quote(rules.id)} already, and a saved version never "
                "changes. Choose another name."
            )


def adopt_rulesets(connection: Connection, arriving: Iterable[Ruleset]) -> dict[str, str]:
    """Store rulesets from elsewhere, the oldest first, and return the name that each has here."""
    known, names = _by_folded_name(connection), dict[str, str]()
    for rules in arriving:
        # A version stays with the game that it came from, whatever that is called here.
        rules = rules.model_copy(update={"based_on": names.get(rules.based_on, rules.based_on)})
        suffix, key = _suffix(rules), rules.version_key()
        holder = known.get(fold(rules.id.removesuffix(suffix)))  # it may be coming home from a clash
        if not holder or holder.version_key() != key:
            holder = _keep(connection, known, rules)
        if holder.version_key() != key:
            holder = _keep(connection, known, rules.model_copy(update={"id": rules.id[:180] + suffix}))
        names[rules.id] = holder.id
    return names


def _suffix(rules: Ruleset) -> str:
    words = hashlib.sha256(rules.house_rules.encode()).hexdigest()[:4] if rules.house_rules else ""
    return f"-{rules.fingerprint()[:6]}{words}"


def new_names_told(names: Mapping[str, str]) -> list[str]:
    return [
        f"The rules called {name} differ from the stored {name}, so here they are called {here}."
        for name, here in names.items()
        if not fold(name).startswith(fold(here))
    ]


def merge_rulesets(connection: Connection, source: str) -> list[str]:
    """Add an attached backup's rulesets, each in its place among the versions, and tell of new names."""
    query = f"SELECT rules, epoch_us(saved_at) FROM {source}.rulesets ORDER BY saved_at, id"
    arriving = [(thaw(json.loads(rules)), at) for rules, at in connection.execute(query).fetchall()]
    names = adopt_rulesets(connection, (rules for rules, _ in arriving))
    own = own_rulesets(connection)
    for rules, saved_at in arriving:
        if here := own.get(names[rules.id]):
            both = here.model_copy(update={"why": _both_reasons(here.why, rules.why)})
            connection.execute(
                "UPDATE rulesets SET saved_at = least(saved_at, make_timestamptz(?)), rules = ? WHERE id = ?",
                [saved_at, both.model_dump_json(), here.id],
            )
    return new_names_told(names)


def _both_reasons(one: str, other: str) -> str:
    """Join the reasons that two laptops may have saved, each in its own words, with the same version."""
    if one in other or other in one:
        return max(one, other, key=len)
    return "\n".join(sorted([one, other]))[:MAX_TEXT].strip()


def name_here(name: str, version_key: str, catalog: Mapping[str, Ruleset]) -> str:
    """Return what this database calls the version that had this name and key in any."""
    if not version_key or (name in catalog and catalog[name].version_key() == version_key):
        return name
    alike = (
        rules.id
        for rules in catalog.values()
        if fold(rules.id.removesuffix(_suffix(rules))) == fold(name.removesuffix(_suffix(rules))[:180])
        and rules.version_key() == version_key
    )
    return next(alike, f"{name} (of another database)")


def renamed_versions(connection: Connection) -> dict[tuple[str, str], Ruleset]:
    """Return the versions that arrived under a name which was taken, by that name and their key."""
    query = "SELECT rules FROM rulesets WHERE regexp_matches(id, '-[0-9a-f]{6}([0-9a-f]{4})?$')"
    versions = (thaw(json.loads(rules)) for (rules,) in connection.execute(query).fetchall())
    return {(rules.id.removesuffix(_suffix(rules)), rules.version_key()): rules for rules in versions}


def as_named_here(database: Database, session: Session) -> Session:
    """Give a session's rules their name here. The name that they were played under may mean others."""
    rules = thaw(session.rules)
    with database.reading() as connection:
        here = renamed_versions(connection).get((rules.id, rules.version_key()), rules)
    return session.model_copy(update={"rules": session.rules | {"id": here.id}})


def _by_folded_name(connection: Connection) -> dict[str, Ruleset]:
    return {fold(name): rules for name, rules in {**bundled(), **own_rulesets(connection)}.items()}


def _keep(connection: Connection, known: dict[str, Ruleset], rules: Ruleset) -> Ruleset:
    """Store a ruleset if its name is free, and give the one that has the name."""
    if fold(rules.id) not in known:
        known[fold(rules.id)] = rules
        insert(
            connection, "rulesets", [{"id": rules.id, "saved_at": now(), "rules": rules.model_dump_json()}]
        )
    return known[fold(rules.id)]


def saved_as(rules: Ruleset, catalog: Mapping[str, Ruleset]) -> Ruleset | None:
    """Return the saved version that has these settings, under the same name if there is one."""
    key = rules.version_key()
    alike = [other for other in catalog.values() if other.game == rules.game and other.version_key() == key]
    return min(
        alike, key=lambda other: (other.id != rules.id, not other.id.startswith(rules.id)), default=None
    )


def next_name(rules: Ruleset, catalog: Mapping[str, Ruleset]) -> str:
    """Return a free name for a new version, such as crystals-3 for one of crystals-2."""
    parts = rules.id.partition("+")[0].split("-")
    numbered = [index for index, part in enumerate(parts) if part.isdigit() and index]
    stem, number = "-".join(parts[: numbered[0]] if numbered else parts), 2
    taken = set(map(fold, catalog))
    while fold(f"{stem}-{number}") in taken:
        number += 1
    return f"{stem}-{number}"
