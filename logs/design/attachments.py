"""What goes out and comes back with a session's JSON export, besides the session itself."""

from logs.db.database import Connection, Database
from logs.design.feedback_links import add_key_digests, key_digests
from logs.design.photos import fit_to_keep, notes_of, pictures_of, shelve
from logs.design.questions import FATES, fate_edits
from logs.design.records import add_edits
from logs.sessions.families import Families
from schema.problems import Refused
from schema.session import Attachments, Record, Session, Settled


def attachments_of(database: Database, session: Session) -> Attachments:
    photos = pictures_of(database, notes_of(session))
    with database.reading() as connection:
        return Attachments(
            photos=dict(sorted(photos.items())),
            settled=_settled_in(connection, session.id),
            feedback_links=key_digests(connection, session.id),
        )


def checked(attachments: Attachments, session: Session) -> Attachments:
    """Return a file's attachments, with their photos held to the limits of the app's own."""
    photos, notes = {}, set(notes_of(session))
    for entry, picture in attachments.photos.items():
        if entry not in notes:
            raise Refused(f"The photo {entry} belongs to no note of this session. Export the session again.")
        try:
            photos[entry] = fit_to_keep(picture)
        except Refused:
            raise Refused(f"The photo {entry} can't be read. Export the session again.") from None
    return attachments.model_copy(update={"photos": photos})


def attach(connection: Connection, session_id: str, attachments: Attachments) -> None:
    for entry, jpeg in attachments.photos.items():
        shelve(connection, entry, jpeg)
    add_key_digests(connection, session_id, attachments.feedback_links)
    family, known = Families(connection).family(session_id), _settled_in(connection, session_id)
    add_edits(
        connection,
        (
            Record(FATES, f"{family}/{each.entry}", each.at, each.model_dump(exclude={"entry", "at"}))
            for each in attachments.settled
            if each not in known
        ),
    )


def _settled_in(connection: Connection, session_id: str) -> list[Settled]:
    prefix = f"{Families(connection).family(session_id)}/"
    return [
        Settled(entry=edit.id.removeprefix(prefix), at=edit.changed_at, **edit.body)
        for edit in fate_edits(connection)
        if edit.id.startswith(prefix)
    ]
