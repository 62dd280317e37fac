"""The imports that a database has had, and taking one back."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from engine.words import count, listing
from logs.db.database import Connection, Database
from logs.design.records import read_records, write_records
from logs.sessions.details import edited
from logs.sessions.families import Families
from logs.sessions.revising import Telling, revised
from logs.sessions.store import extend_sessions, read_sessions
from schema.session import now

Change = Literal["new", "updated", "same"]
CHANGES_IN_WORDS: dict[Change, str] = {"new": "new", "updated": "updated", "same": "the same"}
_IMPORT, _TAKEN_BACK = "import", "import taken back"
_TELLINGS = TypeAdapter(dict[str, Telling])


class Import(BaseModel):
    """The record of one stored file. An import that changed nothing leaves none."""

    id: str
    file: str
    at: dt.datetime
    games: list[tuple[str, Change]]  # the sessions' ids, in the order of the file
    named: list[str] = []  # those whose game the file or the person named
    cells: str = ""  # a digest of a score sheet, however it was saved or read
    is_taken_back: bool = False


def in_words(changes: Iterable[Change]) -> str:
    tally = Counter(changes)
    if tally.total() == 1:
        return {
            "new": "1 session is new.",
            "updated": "1 session is updated.",
            "same": "1 session is the same, and was stored already.",
        }[next(iter(tally))]
    parts = [
        f"{tally[change]:,} {'is' if tally[change] == 1 else 'are'} {word}"
        for change, word in CHANGES_IN_WORDS.items()
        if tally[change]
    ]
    ending = ", and were stored already" if tally["same"] == tally.total() else ""
    return f"Of {count(tally.total(), 'session')}, {listing(parts)}{ending}."


def imports_in(database: Database) -> list[Import]:
    with database.reading() as connection:
        return read_imports(connection)


def read_imports(connection: Connection) -> list[Import]:
    """Return the imports, the oldest first. Each session has its id here, which a merge may have changed."""
    taken_back, families = read_records(connection, _TAKEN_BACK), Families(connection)
    imports = [Import(**body) for body in read_records(connection, _IMPORT).values()]
    for each in imports:
        each.is_taken_back = each.id in taken_back
        each.games = [(families.id_here(session_id), change) for session_id, change in each.games]
    return sorted(imports, key=lambda each: (each.at, each.id))


def record_imports(connection: Connection, imports: Sequence[Import]) -> None:
    write_records(connection, _IMPORT, {each.id: each.model_dump(mode="json") for each in imports})


def keep_what_was_replaced(connection: Connection, import_id: str, before: dict[str, Telling]) -> None:
    write_records(connection, _replaced_by(import_id), {"games": _TELLINGS.dump_python(before, mode="json")})


def _replaced_by(import_id: str) -> str:
    """Return the kind of record that keeps what one import replaced. Only taking back needs to read it."""
    return f"replaced by import {import_id}"


def put_away_by(imports: Sequence[Import]) -> set[str]:
    """Return the sessions that were archived by taking their imports back."""
    brought = {id_ for each in imports for id_, change in each.games if change == "new"}
    return brought - {id_ for each in imports if not each.is_taken_back for id_, _ in each.games}


def take_back(database: Database, import_id: str) -> str:
    with database.writing() as connection:
        return undo_import(connection, import_id)


def undo_import(connection: Connection, import_id: str) -> str:
    """Take an import back, and say what was done.

    Each of its games becomes what the imports that still stand have made of it.
    """
    imports = read_imports(connection)
    this = next((each for each in imports if each.id == import_id), None)
    if this is None or this.is_taken_back:
        return "This import was taken back already."
    this.is_taken_back = True
    write_records(connection, _TAKEN_BACK, {import_id: True})
    since = _since_the_last_that_stands(imports)
    mine = {id_: since[id_] for id_, _ in this.games if any(each is this for each in since[id_])}
    earlier, put_away = _before(connection, mine), put_away_by(imports)
    stored = read_sessions(connection, [id_ for id_ in mine if id_ in earlier or id_ in put_away])
    wanted, undone, archived = [], 0, 0
    for id_, session in stored.items():
        after = revised(session, earlier[id_]).session if id_ in earlier else session
        if after != session:
            undone += 1
        if id_ in put_away and not after.details.archived:
            after, archived = edited(after, {"archived": True}, now()), archived + 1
        wanted.append((session, after))
    extend_sessions(connection, wanted)
    kept = sum(change != "same" and id_ not in mine for id_, change in this.games)
    merged = sum(change == "updated" and id_ in mine and id_ not in earlier for id_, change in this.games)
    parts = {
        f"{count(archived, 'session')} archived": archived,
        f"{count(undone, 'update')} undone": undone,
        f"{count(kept, 'session')} left as a later import has {'it' if kept == 1 else 'them'}": kept,
        f"{count(merged, 'session')} left as merged with a JSON export, which can't be parted": merged,
    }
    done = listing(text for text, number in parts.items() if number) or "nothing was left to undo"
    return f"Took back {this.file}: {done}."


def _since_the_last_that_stands(imports: Sequence[Import]) -> Mapping[str, list[Import]]:
    """Return, for each session, the imports that were taken back and that no standing one follows."""
    since = defaultdict[str, list[Import]](list)
    for each in imports:
        for id_, _ in each.games:
            since[id_] = [*since[id_], each] if each.is_taken_back else []
    return since


def _before(connection: Connection, since: Mapping[str, list[Import]]) -> dict[str, Telling]:
    """Return what each session was before the first of those imports changed it."""
    replaced = {
        import_id: _TELLINGS.validate_python(
            read_records(connection, _replaced_by(import_id)).get("games", {})
        )
        for import_id in {each.id for imports in since.values() for each in imports}
    }
    return {
        id_: replaced[each.id][id_]
        for id_, imports in since.items()
        for each in reversed(imports)
        if id_ in replaced[each.id]
    }
