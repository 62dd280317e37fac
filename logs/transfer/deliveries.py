"""The entries that a browser sends, or that it saved in a file because it could not send them."""

import re
from itertools import groupby
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from logs.db.database import Database
from logs.design.photos import keep_photo
from logs.disk import StorageError
from logs.live import LiveSession, live_session
from logs.live.catching_up import caught_up, run_of
from logs.live.held import held_in
from logs.live.parcels import Parcel, take
from logs.live.snapshot import Snapshot
from logs.sessions.store import UnknownSession
from schema.limits import MAX_FILE_BYTES
from schema.problems import Refused
from schema.wording import in_one_line

MOST_PARCELS = 1000
_WAITING_FILE = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"playtrace_waiting"')


class Delivery(BaseModel):
    """One entry whose maker awaits the answer, or all those of a run that waited."""

    parcels: Annotated[list[Parcel], Field(min_length=1, max_length=MOST_PARCELS)]
    waited: bool = False


def deliver(live: LiveSession, delivery: Delivery) -> Snapshot:
    if delivery.waited or len(delivery.parcels) > 1:
        _keep_their_photos(live, delivery.parcels)
        return live.extend(lambda before: caught_up(before, delivery.parcels))
    (parcel,) = delivery.parcels
    if parcel.photo:
        keep_photo(live.database, parcel.id[:64], parcel.photo)
    return take(live, parcel)


def _keep_their_photos(live: LiveSession, parcels: list[Parcel]) -> None:
    for parcel in parcels:
        try:
            if parcel.photo:
                keep_photo(live.database, parcel.id[:64], parcel.photo)
        except StorageError:
            raise
        except Refused:
            continue  # a bad photo must not hold up the entries behind it


class WaitingFile(BaseModel):
    playtrace_waiting: Literal[1]
    session: str
    parcels: list[Parcel]


class WaitingEntries(NamedTuple):
    """A file of waiting entries, and the session as it is before and after them."""

    live: LiveSession
    file: WaitingFile
    before: Snapshot
    after: Snapshot

    @property
    def is_new(self) -> bool:
        return self.after.seq > self.before.seq

    def in_words(self) -> str:
        title = self.before.session.details.title or self.live.id
        waited = sum(not parcel.withdrawn for parcel in self.file.parcels)
        opening = f'This holds {waited} of the entries of the session "{title}", which waited in a browser.'
        if not self.is_new:
            return f"{opening} It has them all already."
        if held := len(held_in(self.after.replay)):
            return f"{opening} Record will ask you about {held} that can't be applied as they stand."
        return opening


def is_a_waiting_file(data: bytes) -> bool:
    return bool(_WAITING_FILE.match(data))


def read_waiting_file(database: Database, data: bytes, name: str) -> WaitingEntries:
    """Read a file of waiting entries, and work out what they would do. Nothing is stored."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Refused(f"The file is larger than {MAX_FILE_BYTES // 2**20} MB, which no browser saves.")
        file = WaitingFile.model_validate_json(data.decode("utf-8-sig", errors="replace"))
        before = (live := live_session(database, file.session)).current()
        return WaitingEntries(live, file, before, _with_every_run(before, file.parcels))
    except ValidationError as error:
        problem = f"These waiting entries are damaged. Save them again. {in_one_line(error)}"
        raise Refused(problem).within(name) from None
    except UnknownSession:
        raise Refused(
            "These entries belong to a session that this database lacks. "
            "Import them on the computer that served the table, or restore its backup here first."
        ).within(name) from None


def store_waiting(waiting: WaitingEntries) -> Snapshot:
    _keep_their_photos(waiting.live, waiting.file.parcels)
    return waiting.live.extend(lambda before: _with_every_run(before, waiting.file.parcels))


def _with_every_run(snapshot: Snapshot, parcels: list[Parcel]) -> Snapshot:
    for _, run in groupby(parcels, lambda parcel: run_of(parcel.id)):
        snapshot = caught_up(snapshot, [*run])
    return snapshot
