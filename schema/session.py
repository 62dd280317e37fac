"""A stored session: frozen rules, details that may change, and an append-only log."""

import datetime as dt
import secrets
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from schema.limits import MAX_COLUMNS, MAX_TEXT
from schema.row import Row, Text

JSON_FORMAT = 3
MAX_MINUTES = 100_000
GAME_FACT = "Game"  # names the game of a sheet whose rules don't
ROLE_FACT = "Role"  # a detail of a player, such as their faction
# Details of a seat in a game that is played in Playtrace: the bot whose seat it is, or that stood in.
BOT_FACT, STAND_IN_FACT = "Playtrace bot", "Playtrace stand-in"
PLAYED_ON_FACT = "Played on from"  # such a session repeats the early rounds of another
TURN_ORDER_FACT, NOT_KNOWN = "Turn order", "not known"  # such a session counts in no seat's figure
_EARLIEST, _LATEST = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (2, 9999))

Identifier = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
EntryKind = Literal["add", "insert", "amend", "remove", "undo", "redo"]
Editor = Literal["start", "file", "merge", "designer"]  # each overrules those before it


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def just_after(earlier: dt.datetime, time: dt.datetime) -> dt.datetime:
    """Return a time after `earlier`, so that an edit counts even if another machine's clock was ahead."""
    return max(time, earlier + dt.timedelta(microseconds=1))


def _within_the_calendar(time: dt.datetime) -> dt.datetime:
    """Refuse a time in the calendar's first or last year, which a time zone could push out of it."""
    if not _EARLIEST <= time < _LATEST:
        raise ValueError(f"The year {time.year} is not a time of play. Correct it.")
    return time


Time = Annotated[AwareDatetime, AfterValidator(_within_the_calendar)]


class Entry(BaseModel):
    """One change to a log. Its position in the log, from 1, is its sequence number."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Identifier = Field(default_factory=new_id)  # makes a retry harmless
    at: Time | None = None  # None for a row that came from a sheet
    kind: EntryKind = "add"
    # The sequence number of the entry whose row is amended, removed or inserted before.
    target: int | None = Field(default=None, ge=1, le=2**31 - 1)
    row: Row | None = None

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if (self.row is None) == (self.kind in ("add", "insert", "amend")):
            raise ValueError("only add, insert and amend carry a row, and they must")
        if (self.target is None) == (self.kind in ("insert", "amend", "remove")):
            raise ValueError("only insert, amend and remove name a target, and they must")
        return self


class Details(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: Annotated[str, Field(max_length=300)] = ""
    date: dt.date | None = None
    goal: Text = ""
    archived: bool = False
    minutes: int | None = Field(default=None, ge=1, le=MAX_MINUTES)
    facts: Annotated[
        dict[Text, Text], Field(max_length=MAX_COLUMNS)
    ] = {}  # named details, from a score sheet


def kept_facts(facts: dict[str, str]) -> dict[str, str]:
    """Cut the facts to what `Details` holds."""
    return {name[:MAX_TEXT]: text[:MAX_TEXT] for name, text in [*facts.items()][:MAX_COLUMNS]}


class Edit(BaseModel):
    """A value that one of a session's details has had."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    field: str
    value: Any = None  # as in JSON
    at: Time
    by: Editor

    @model_validator(mode="after")
    def _fits_its_field(self) -> Self:
        Details.model_validate({self.field: self.value})
        return self


class Record(NamedTuple):
    """One edit of something that a designer keeps beside the sessions."""

    kind: str
    id: str
    changed_at: dt.datetime
    body: Any  # as in JSON; None takes the record back


class Session(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Identifier = Field(default_factory=new_id)
    details: Details = Details()
    simulated: bool = False
    changed_at: Time = Field(default_factory=now)  # when the details or the log's order last changed
    rules: dict[str, Any]  # every setting, so that no later edit changes the replay
    entries: list[Entry] = Field(default_factory=list)
    edits: list[Edit] = Field(default_factory=list)  # empty until the details are first changed
    version_of: Identifier | None = None  # the session whose play went another way after a shared start
    other_ids: list[Identifier] = Field(default_factory=list)  # that it has had in other databases
    rules_changed_at: Time | None = None  # when its file, read anew, last gave it other rules

    @property
    def family(self) -> str:
        """The id that all versions of one evening's game have in common."""
        return self.version_of or self.id


class Settled(BaseModel):
    """What became of a question or an idea that was noted in a session."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    entry: Identifier
    at: Time
    state: Literal["open", "answered", "dropped", "closed"]
    answer: Text = ""
    version: Text = ""
    session: Text = ""
    version_key: Text = ""


class Attachments(BaseModel):
    """What belongs to a session and is kept beside its log."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")

    photos: dict[Identifier, bytes] = {}  # by the id of the note's entry
    settled: list[Settled] = []
    # The SHA-256 of each feedback link's key, which recognises a link and can't make one.
    feedback_links: list[Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]] = []


class SessionFile(BaseModel):
    """The lossless JSON export."""

    playtrace_format: int = JSON_FORMAT
    session: Session
    attachments: Attachments = Attachments()
