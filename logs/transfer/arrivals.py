"""The sessions of a file, made and checked, before they are compared with those that are stored."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from logs.design.attachments import checked
from logs.formats.collector import without_garbage_collection
from logs.formats.incoming import Found, Progress, no_progress, one_by_one
from logs.formats.notes.evenings import Evening
from logs.formats.reading import Origin, Reading, raise_refusals
from logs.formats.scores.played import Scores
from logs.sessions.summary import Prepared, prepare
from logs.sessions.twins import play_of, sheet_id
from schema.problems import Refused
from schema.ruleset import Ruleset


class Arrival(NamedTuple):
    prepared: Prepared
    origin: Origin | None  # None for a log, an evening's notes or a JSON export
    is_notes: bool
    told: list[str]  # how its file was read

    @property
    def name(self) -> str:
        """The name of the game, which is blank if neither the file nor the person named it."""
        return self.origin.game if self.origin else str(self.prepared.summary["game_name"])


class ArrivedFile(NamedTuple):
    name: str
    games: list[Arrival]
    rules: Ruleset | None  # that the person chose
    cells: str  # a digest of its score sheets, which no flag and no way of saving changes
    is_whole: bool  # a JSON export has its own id and history, and is merged as a backup is


@without_garbage_collection()
def arrived(
    found: Sequence[Found],
    name: str,
    rules: Ruleset | None,
    notices: list[str],
    progress: Progress = no_progress,
) -> ArrivedFile:
    """Make and check a file's sessions.

    Its `notices` are added even if it is refused, as they may say why.
    """
    by_table: dict[str, Reading] = {}
    told: dict[str, list[str]] = {}
    games, refused = list[Arrival](), list[Reading]()
    for reading in one_by_one(found, name, rules, progress):
        by_table[reading.name] = reading
        sentences = told.setdefault(reading.name, [])
        if reading.refusals:
            refused.append(reading)
        elif not refused:
            is_notes = isinstance(reading, Evening)
            games.append(Arrival(accepted(reading), reading.origin, is_notes, sentences))
    for table, each in by_table.items():  # a table's notices are whole only now
        told[table] += [*filter(None, [each.how]), *each.notices]
        needs_a_word = each.origin or isinstance(each, Evening)  # a log has one reading only
        notices += [f"{table}: {sentence}" for sentence in (told[table] if needs_a_word else each.notices)]
    raise_refusals(refused)
    return ArrivedFile(name, games, rules, _digest_of(found), any(map(_is_whole, by_table.values())))


def _is_whole(reading: Reading) -> bool:
    return reading.draft is None and reading.origin is None


def accepted(reading: Reading) -> Prepared:
    session, replay = reading.whole()
    if _is_whole(reading):
        try:
            attachments = reading.attachments and checked(reading.attachments, session)
        except Refused as refused:
            raise refused.within(reading.name) from None
        return prepare(session, replay)._replace(attachments=attachments)
    prepared = prepare(session, replay)
    if reading.origin is None:
        session.id = sheet_id(play_of(prepared.summary), session.details.date)
    return prepared


def _digest_of(found: Sequence[Found]) -> str:
    tables = [each.draft.table.rows for each in found if isinstance(each, Scores) and each.draft]
    return hashlib.sha256(ascii(tables).encode()).hexdigest()[:24] if tables else ""
