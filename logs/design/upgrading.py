"""What an older format's photos and records need beyond a change of tables."""

from logs.db.database import Connection
from logs.design.feedback import QUESTION_LISTS, USUAL, Question
from logs.design.photos import shelve
from logs.design.questions import FATES, version_key_of
from logs.design.records import add_edits, read_edits
from schema.session import Record

_PHOTOS_AT_A_TIME = 50


def upgrade_design(connection: Connection, from_version: int) -> None:
    if from_version >= 5:
        return
    _shelve_the_photos(connection)
    edits = [
        *map(_as_a_change_of_questions, read_edits(connection, QUESTION_LISTS)),
        *(
            edit._replace(body=edit.body | {"version_key": version_key_of(connection, edit.body["version"])})
            for edit in read_edits(connection, FATES)
        ),
    ]
    connection.execute("DELETE FROM design_records WHERE kind IN (?, ?)", [QUESTION_LISTS, FATES])
    add_edits(connection, edits)


def _shelve_the_photos(connection: Connection) -> None:
    ((total,),) = connection.execute("SELECT coalesce(max(rowid) + 1, 0) FROM unshelved_photos").fetchall()
    for start in range(0, total, _PHOTOS_AT_A_TIME):
        query = f"FROM unshelved_photos WHERE rowid >= {start} AND rowid < {start + _PHOTOS_AT_A_TIME}"
        for entry, jpeg in connection.execute(query).fetchall():
            shelve(connection, entry, jpeg)
    connection.execute("DROP TABLE unshelved_photos")


def _as_a_change_of_questions(edit: Record) -> Record:
    """Turn a list of questions from format 4, which kept only the list as it stood, into a change."""
    keys = [Question.of(fields).key for fields in edit.body]
    removed = [question.key for question in USUAL if question.key not in keys]
    return edit._replace(body={"added": edit.body, "removed": removed, "order": keys})
