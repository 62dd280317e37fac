"""A session's title, date and other details, with every value that each has had.

Two databases pool those values field by field, so the result is the same whichever is merged into which.
"""

import datetime as dt
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from schema.session import Details, Edit, Editor, Session, just_after


class Clash(NamedTuple):
    """A field that two databases filled in differently, neither knowing of the other."""

    field: str
    kept: Any
    set_aside: Any


def edited(session: Session, changes: Mapping[str, Any], at: dt.datetime, by: Editor = "designer") -> Session:
    edits = _edits_of(session)
    at = just_after(max(edit.at for edit in edits), at)
    values = Details.model_validate(dict(session.details) | dict(changes)).model_dump(mode="json")
    edits += [Edit(field=field, value=values[field], at=at, by=by) for field in changes]
    return _with_edits(session, edits, at if by == "designer" else session.changed_at)


def with_details_of_both(mine: Session, theirs: Session) -> tuple[Session, list[Clash]]:
    changed_at = max(mine.changed_at, theirs.changed_at)
    if (mine.details, mine.edits) == (theirs.details, theirs.edits):
        return mine.model_copy(update={"changed_at": changed_at}), []
    merged = _with_edits(mine, [*_edits_of(mine), *_edits_of(theirs)], changed_at)
    standing = merged.details.model_dump(mode="json")
    return merged, [
        Clash(field, standing[field], value)
        for side, other in ((mine, theirs), (theirs, mine))
        for field, value in side.details.model_dump(mode="json").items()
        if value and value != standing[field] and field != "archived"
        if not any((edit.field, edit.value) == (field, value) for edit in _edits_of(other))
    ]


def earlier_values(session: Session) -> list[tuple[str, Any]]:
    """Return what was typed into each field and no longer stands there, the latest first."""
    standing = session.details.model_dump(mode="json")
    return [
        (edit.field, edit.value)
        for edit in reversed(session.edits)
        if edit.value and edit.value != standing[edit.field] and edit.field not in ("archived", "facts")
    ]


def as_its_file_said(session: Session) -> Details:
    """Return a session's details without what was typed here, as far as that is known."""
    if not session.edits:
        return session.details
    told = sorted((edit for edit in session.edits if edit.by in ("start", "file")), key=_weight)
    return Details.model_validate(dict(session.details) | {edit.field: edit.value for edit in told})


def last_editor(session: Session, field: str) -> Editor:
    return max((edit for edit in _edits_of(session) if edit.field == field), key=_weight).by


def _edits_of(session: Session) -> list[Edit]:
    """Return a session's edits, and one for each value that none explains.

    Such a value came with the session, or was typed before edits were kept.
    """
    return session.edits + [
        Edit(field=field, value=value, at=session.changed_at, by="start")
        for field, value in session.details.model_dump(mode="json").items()
        if not any((edit.field, edit.value) == (field, value) for edit in session.edits)
    ]


def _weight(edit: Edit) -> tuple[int, bool, dt.datetime, str, str]:
    """Weigh an edit, since a field's heaviest stands.

    A blank that nobody is known to have chosen replaces nothing.
    """
    says_something = bool(edit.value) or edit.by != "start" or edit.field == "archived"
    return get_args(Editor).index(edit.by), says_something, edit.at, edit.field, json.dumps(edit.value)


def _with_edits(session: Session, edits: Iterable[Edit], changed_at: dt.datetime) -> Session:
    heaviest = {(edit.field, json.dumps(edit.value)): edit for edit in sorted(edits, key=_weight)}
    kept = sorted(heaviest.values(), key=_weight)
    details = Details.model_validate({edit.field: edit.value for edit in kept})
    return session.model_copy(update={"details": details, "edits": kept, "changed_at": changed_at})
