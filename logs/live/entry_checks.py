"""What an entry must pass before it is stored."""

import datetime as dt
from collections.abc import Sequence

from logs.live.gestures import as_one_gesture
from logs.live.snapshot import Snapshot, extended
from schema.problems import Refused
from schema.session import Entry
from schema.sizes import check_size


class Conflict(Refused):
    """The entry was made on a screen that no longer shows the table."""


class RuleBreak(Refused):
    """The entry would raise a finding. It is stored once the recorder says that it happened."""


def check_conflict(now: Snapshot, seen: int, batch: Sequence[Entry], own: set[str]) -> None:
    """Raise Conflict if an entry since `seen`, whose id is not among `own`, bears on the batch."""
    if seen > now.seq:
        raise Conflict(
            "Not saved: the database has gone back to a backup. Check the table and enter it again."
        )
    for seq, theirs in enumerate(now.session.entries[seen:], seen + 1):
        if theirs.id not in own and (mine := next((e for e in batch if _bears_on(e, theirs, now)), None)):
            raise Conflict(
                f'"{now.in_words(mine)}" was not saved: another device got there first with '
                f'"{now.describe(seq)}". Check the table and enter it again if it still applies.'
            )


def _bears_on(mine: Entry, theirs: Entry, now: Snapshot) -> bool:
    if mine.kind == "add" and now.is_remark(mine):
        return False
    if {mine.kind, theirs.kind} & {"undo", "redo"}:
        return True
    if mine.target:
        return mine.target == theirs.target
    return not now.is_remark(theirs)


def with_entries(before: Snapshot, entries: Sequence[Entry], at: dt.datetime, *, anyway: bool) -> Snapshot:
    """Return the session as it would be with these entries, if they pass. Nothing is stored."""
    stamped = [entry.model_copy(update={"at": at}) for entry in entries]
    check_targets(before, stamped)
    if len(stamped) == 1 and stamped[0].kind in ("undo", "redo"):
        moved = before.to_undo if stamped[0].kind == "undo" else before.to_redo
        stamped = as_one_gesture(stamped[0].id, stamped * len(moved))
    after = extended(before, before.session, stamped)
    check_rules(before, after, anyway=anyway)
    return after


def check_targets(before: Snapshot, entries: Sequence[Entry]) -> None:
    check_size([*before.session.entries, *entries])
    for entry in entries:
        if entry.kind == "undo" and not before.to_undo:
            raise Refused("There is nothing to undo.")
        if entry.kind == "redo" and not before.to_redo:
            raise Refused("There is nothing to redo.")
        if entry.target is not None and before.step_of(entry.target) is None:
            raise Refused("That entry is no longer in the log. Choose another.")


def check_rules(before: Snapshot, after: Snapshot, *, anyway: bool) -> None:
    for seq, entry in enumerate(after.session.entries[before.seq :], before.seq + 1):
        step = after.step_of(entry.target if entry.kind == "amend" else seq) if entry.row else None
        if step and step.refusals:
            raise Refused(*(refusal.model_copy(update={"row": None}) for refusal in step.refusals))
        if (
            entry.row
            and entry.row.action == "seat"
            and len(after.replay.players) < len(before.replay.players)
        ):
            raise Refused(
                f"{entry.row.player} has a seat already. "
                "To swap two names, give one player a third name first."
            )
        if entry.kind == "add" and not anyway:
            fresh = [
                finding.message
                for index, finding in after.replay.flagged.items()
                if index not in before.replay.flagged and not finding.gap
            ]
            if fresh:
                raise RuleBreak(*fresh)
