"""What a browser sends: an entry that was tapped, or a line of text that becomes entries."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt, ValidationError

from engine.replay import Replay
from engine.replay.showing import Showing
from engine.words import fold
from logs.formats.lines import completions, read_line, refuse_face_down
from logs.formats.new_words import Growth, growth_for
from logs.formats.shorthand.entries import NotShorthand
from logs.formats.shorthand.scribe import Awareness, Scribe
from logs.live.entry_checks import check_conflict, with_entries
from logs.live.gestures import as_one_gesture, gesture_of
from logs.live.mending import mended
from logs.live.session import LiveSession
from logs.live.snapshot import Snapshot
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry, new_id, now
from schema.wording import in_one_line

MOST_COMPLETIONS = 8


class SaysNothing(Refused):
    """A line makes no entry, as `round 4` doesn't when that round is due."""


class Parcel(BaseModel):
    # Its id is the parcel's. It is checked later, so that one bad entry can't hold up those behind it.
    entry: dict[str, Any]
    seen: NonNegativeInt | None = None  # how many entries the screen showed; None for a remark
    anyway: bool = False
    line: str | None = None  # to be read, in place of the entry's row
    why: Annotated[str, Field(max_length=500)] = ""  # the table broke a rule with this line
    mends: int | None = None  # the held entry whose place the line takes
    dismisses: list[int] = []  # held entries
    text: str = ""  # a tapped entry as shorthand, in case it must be held
    at: FiniteFloat | None = None  # when it was made, in ms, by the server's clock as the browser knew it
    age: FiniteFloat = 0  # how long ago that was, in ms, by the browser's own
    photo: str = ""  # of a note, as a data URL
    withdrawn: bool = False  # undone after a try at sending it, which may have arrived
    is_in_a_file: bool = False  # which may be imported at any time

    @property
    def id(self) -> str:
        return str(self.entry.setdefault("id", new_id()))

    def owns(self, entry: Entry) -> bool:
        return gesture_of(entry.id) == self.id

    def as_tapped(self) -> Entry:
        with _refusing_what_is_invalid():
            return Entry.model_validate({**self.entry, "id": self.id})

    def entries(self, snapshot: Snapshot, awareness: Awareness = Awareness.FULL) -> list[Entry]:
        with _refusing_what_is_invalid():
            if self.dismisses:
                entries = [Entry(kind="remove", target=key) for key in self.dismisses]
            elif self.line is None:
                entries = [_completed(self.as_tapped(), snapshot.replay, awareness)]
            elif self.mends and self.line.strip():
                entries = mended(snapshot, self.mends, self.line)
            else:
                entries = [Entry(row=row) for row in self._rows_of(self.line, snapshot.replay, awareness)]
        return as_one_gesture(self.id, entries)

    def _rows_of(self, line: str, replay: Replay, awareness: Awareness) -> list[Row]:
        if not (rows := read_line(replay, line, awareness)):
            raise SaysNothing("The line says nothing to store. Write a turn, or # and a note.")
        if self.why:
            rows[-1] = Row.model_validate(
                rows[-1].model_dump() | {"note": f"{rows[-1].note} {self.why}".strip()}
            )
        return rows


@contextmanager
def _refusing_what_is_invalid() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refused(f"Not saved. {in_one_line(error)}") from None


def _completed(entry: Entry, replay: Replay, awareness: Awareness) -> Entry:
    """Give its round and player to a turn that was tapped without the server.

    Such a turn has no round, and a player only if somebody chose one.
    """
    row = entry.row
    if (
        entry.kind != "add"
        or row is None
        or row.round is not None
        or row.action not in replay.game.notation.actions
    ):
        return entry
    scribe = Scribe(
        replay, is_live=True, awareness=Awareness.BLIND if awareness is Awareness.FULL else awareness
    )
    return entry.model_copy(update={"row": scribe.add(row)})


def take(live: LiveSession, parcel: Parcel) -> Snapshot:
    """Store a parcel whose maker awaits the answer, and so can be asked to correct it."""

    def checked(before: Snapshot) -> Snapshot:
        if any(map(parcel.owns, before.session.entries)):
            return before  # a retry
        entries = parcel.entries(before)
        if parcel.seen is not None:
            check_conflict(before, parcel.seen, entries, own=set())
        return with_entries(before, entries, now(), anyway=parcel.anyway)

    return live.extend(checked, parcel.seen)


class Preview(NamedTuple):
    completions: list[str]
    steps: list[tuple[str, str]]  # a sentence, and its finding
    refusal: str = ""
    growth: Growth | None = None


def _spells_out_a_card(entries: Sequence[Entry], line: str, replay: Replay) -> bool:
    """Tell whether a word that is cut short stands for one card, perhaps because of what a hand holds."""
    cards, cells = replay.game.notation.cards, (entry.row.cells for entry in entries if entry.row)
    secret = {cell for action in replay.game.notation.actions.values() for cell in action.secret_cells}
    answers = (text for each in cells for cell, text in each.items() if cell in secret or text in cards)
    return any(fold(text) not in fold(line) for text in answers)


def preview(before: Snapshot, line: str) -> Preview:
    """Show how a line would be read."""
    words = completions(before.replay, line)[:MOST_COMPLETIONS]
    try:
        entries = Parcel(entry={}, line=line).entries(before)
        if _spells_out_a_card(entries, line, before.replay):
            refuse_face_down(before.replay, line)
        after = with_entries(before, entries, now(), anyway=True).replay
    except Refused as refused:
        if growth := growth_for(before.replay, line):
            return Preview(words, [], growth=growth)
        is_half_typed = isinstance(refused, NotShorthand) and words and line.split()[-1:] != words[:1]
        return Preview(words, [], "Go on typing, or tap a word." if is_half_typed else refused.reasons)
    found = {at: finding.message for at, finding in after.flagged.items() if at not in before.replay.flagged}
    steps = [
        (f"{Showing.of(before.replay).sentence(step)} {step.note}".strip(), found.get(at, ""))
        for at, step in enumerate(after.steps)
        if at in found or (step.logged.key > before.seq if step.logged else at >= len(before.replay.steps))
    ]
    return Preview(words, steps)
