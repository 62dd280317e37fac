"""A stored session: frozen rules, details that may change, and an append-only log."""

import datetime as dt
import secrets
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from schema.limits import MAX_COLUMNS, MAX_TEXT
from schema.row import Row, Text

JSON_FORMAT = 2
MAX_MINUTES = 100_000
GAME_FACT = "Game"  # names the game of a sheet whose rules don't
_EARLIEST, _LATEST = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (2, 9999))

Identifier = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
EntryKind = Literal["add", "insert", "amend", "remove", "undo", "redo"]


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def _within_the_calendar(time: dt.datetime) -> dt.datetime:
    """In the calendar's first and last year, a change of time zone can leave it."""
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
    """Cut to what `Details` holds."""
    return {name[:MAX_TEXT]: text[:MAX_TEXT] for name, text in [*facts.items()][:MAX_COLUMNS]}


class Session(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Identifier = Field(default_factory=new_id)
    details: Details = Details()
    simulated: bool = False
    changed_at: Time = Field(default_factory=now)  # when the details last changed
    rules: dict[str, Any]  # every setting, so that no later edit changes the replay
    entries: list[Entry] = Field(default_factory=list)


class SessionFile(BaseModel):
    """The lossless JSON export."""

    playtrace_format: int = JSON_FORMAT
    session: Session
