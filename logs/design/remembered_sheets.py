"""What a person said of a sheet is kept, and proposed for the next one like it."""

from collections.abc import Iterable
from typing import Any

from logs.db.database import Database
from logs.design.records import keep_records, records_of
from logs.formats.incoming import Found
from logs.formats.scores.played import Scores

_KIND = "sheet-answers"


def remembered_answers(database: Database) -> dict[str, Any]:
    return records_of(database, _KIND)


def remember_answers(database: Database, found: Iterable[Found]) -> None:
    sheets = (each for each in found if isinstance(each, Scores))
    if said := {key: body for scores in sheets for key, body in scores.to_remember.items()}:
        keep_records(database, _KIND, said)
