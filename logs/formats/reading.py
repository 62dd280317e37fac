"""Files in: each is read and checked in full before anything is stored."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.replay import Replay, replay_of
from engine.rulesets import Catalog, game_for
from logs.disk import is_database
from logs.formats.collector import without_garbage_collection
from logs.formats.session_files import parse_session
from logs.formats.sheets.corrections import Corrections
from logs.formats.sheets.draft import Draft
from logs.formats.sheets.play_sheet import read_play_sheet
from logs.formats.sheets.tally_sheet import read_tally_sheet
from logs.formats.tables.delimited import read_delimited
from logs.formats.tables.encoding import decode
from logs.formats.tables.table import Table
from schema.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES, MAX_ROWS
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Details, Entry, Session
from schema.sizes import check_size

MOST_REFUSALS = 200
# How the JSON and CSV exports begin. A workbook has a limit of its own, once unpacked.
_OWN_EXPORT = re.compile(
    rb'\{\s*"playtrace_format"|(\xef\xbb\xbf)?round,player,action,[^\n]*\r\n,,rules,|PK\x03\x04'
)


class IsABackup(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is a backup. Restore it with 'playtrace restore', or on Files under Backup."
        )


@dataclass
class Reading:
    """One session of a file, or why there is none."""

    name: str
    session: Session | None = None
    replay: Replay | None = None
    draft: Draft | None = None  # None for JSON
    refusals: list[Refusal] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    blank: bool = False  # a tab with no play on it

    def whole(self) -> tuple[Session, Replay]:
        if self.refusals or self.session is None or self.replay is None:
            raise Refused(*self.refusals).within(self.name)
        return self.session, self.replay


def _limit_for(data: bytes) -> int:
    return MAX_EXPORT_BYTES if _OWN_EXPORT.match(data) else MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
            return data + file.read(_limit_for(data) + 1 - len(data))
    except OSError as error:
        raise Refused(f"{path} can't be read: {error.strerror}. Check the path.") from None


def read_file(path: Path, catalog: Catalog, rules: Ruleset | None = None) -> list[Reading]:
    return read_data(read_bytes(path), path.name, catalog, rules)


def read_data(
    data: bytes,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    corrections: Mapping[str, Corrections] | None = None,
) -> list[Reading]:
    """`corrections` are by the name of the reading that they belong to."""
    corrections = corrections or {}
    if is_database(data):
        raise IsABackup(name)
    try:
        opened = open_data(data, name)
        if isinstance(opened, Session):
            return [reading_of(opened, name, rules)]
        return without_blanks(
            [read_table(table, catalog, rules, corrections.get(table.name)) for table in opened]
        )
    except Refused as refused:
        raise refused.within(name) from None


def open_data(data: bytes, name: str) -> Session | list[Table]:
    """The content decides what kind of file it is, since names often lie."""
    title = Path(name).stem.encode(errors="replace").decode()
    if len(data) > (limit := _limit_for(data)):
        raise Refused(f"The file is larger than {limit // 2**20} MB. Split it into a file for each session.")
    if name.lower().endswith(".toml"):
        raise Refused("This is a ruleset. Add it on Rules under File, or with 'playtrace rules --save'.")
    if data.startswith(b"PK\x03\x04"):
        from logs.formats.tables.workbook import read_workbook  # openpyxl is slow to import

        return read_workbook(data, name, title)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(
            "This is an old or password-protected Excel file. Save it as .xlsx with no password, or as CSV."
        )
    if re.match(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*"', data[:1000]) or name.lower().endswith(".json"):
        return parse_session(decode(data)[0])
    return [read_delimited(data, name, title)]


def reading_of(session: Session, name: str, rules: Ruleset | None) -> Reading:
    """Under its own rules a session always opens. Other rules may refuse its rows."""
    if rules:
        session = session.model_copy(update={"rules": rules.model_dump(mode="json")})
    replay = replay_of(session)
    return Reading(name, session, replay, refusals=replay.refusals[:MOST_REFUSALS] if rules else [])


@without_garbage_collection()
def read_table(
    table: Table, catalog: Catalog, rules: Ruleset | None = None, corrections: Corrections | None = None
) -> Reading:
    corrections = corrections or Corrections()
    draft = Draft(corrections.applied_to(table), corrections.columns)
    if "action" in draft.keys:
        read_play_sheet(draft, catalog, rules)
    elif "round" in draft.keys:
        read_tally_sheet(draft, rules)
    else:
        draft.refuse(
            None,
            None,
            "No header row was found. A sheet needs a column called 'action', or for a tally one "
            "called 'round'.",
        )
    if corrections.seat_everybody:
        draft.rows[:0], draft.unseated = [Row(player=name, action="seat") for name in draft.unseated], []
    if len(draft.rows) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")
    reading = Reading(table.name, draft=draft, notices=draft.notices)
    refusals = draft.refusals
    if draft.rules:
        replay = reading.replay = Replay.of_rows(game_for(draft.rules), draft.rows)
        if replay.players or (not draft.unseated and (refusals or replay.refusals)):
            refusals = sorted(refusals + replay.refusals, key=lambda refusal: refusal.row or 0)
        else:  # said once, rather than on every row
            refusals = [
                Refusal(message="Nobody is seated. Add a 'seat' row for each player, in turn order."),
                *refusals,
            ]
        reading.session = Session(
            details=Details(title=draft.title[:300], date=draft.date, goal=draft.goal),
            simulated=draft.simulated,
            rules=draft.rules.model_dump(mode="json"),
            entries=[Entry(id=f"r{seq}", row=row) for seq, row in enumerate(replay.rows, 1)],
        )
        check_size(reading.session.entries)
    reading.blank = (
        not draft.rows
        and ("action" not in draft.keys or next(draft.lines(), None) is None)
        and not draft.uses
    )
    more = [Refusal(message=f"There are {len(refusals) - MOST_REFUSALS} more refusals after these.")]
    reading.refusals = refusals if len(refusals) <= MOST_REFUSALS else refusals[:MOST_REFUSALS] + more
    return reading


def without_blanks(readings: list[Reading]) -> list[Reading]:
    """A workbook's cover, legend or unused tab is no reason to refuse its sessions."""
    played = [reading for reading in readings if not reading.blank]
    if not readings:
        raise Refused("The workbook has no tabs. Add one with a session on it.")
    for reading in readings:
        if played and reading.blank:
            played[0].notices.append(f"Skipped {reading.name}, which holds no session.")
    return played or readings[:1]


def raise_refusals(readings: Sequence[Reading]) -> None:
    """A file stands or falls as a whole, and all of its refusals are reported together."""
    refusals = [r for reading in readings for r in Refused(*reading.refusals).within(reading.name).refusals]
    if refusals:
        raise Refused(*refusals)
