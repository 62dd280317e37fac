"""One session of two that are the same game: its log, its details and its ids."""

from typing import NamedTuple

from engine.rulesets import game_for, thaw
from engine.words import quote
from logs.sessions.changes import changes_of, entries_of
from logs.sessions.details import with_details_of_both
from logs.sessions.joining import Joined, bears_on_play, joined
from logs.sessions.partings import have_the_same_rules, titled
from logs.sessions.twins import moved_onto
from schema.session import Entry, Session


class Combined(NamedTuple):
    session: Session
    notices: list[str]
    moved: dict[str, str]  # the new ids of a sheet's entries


def combined(here: Session, incoming: Session) -> Combined | None:
    """Make one session of two, with the id of `here`, or return None if they went different ways."""
    here, incoming = _under_the_later_rules(here, incoming), _under_the_later_rules(incoming, here)
    if not have_the_same_rules(here, incoming):
        return None
    mine, theirs, moved = _on_one_log(here, incoming)
    log = Joined(mine, []) if mine == theirs else joined(game_for(thaw(here.rules)), mine, theirs)
    if log is None:
        return None
    if bool(here.version_of) != bool(incoming.version_of):
        incoming = titled(incoming, is_a_version=bool(here.version_of))
    session, clashes = with_details_of_both(here, incoming)
    other_ids = set(here.other_ids)
    if here.family != incoming.family or here.id == incoming.id or incoming.version_of:
        other_ids |= {incoming.id, *incoming.other_ids}
    notices = log.notices + [
        f"The {field} was {quote(str(kept or ''))} on one side and {quote(str(other))} on the other. "
        "The first stands, and the other is kept among the session's earlier details."
        for field, kept, other in clashes
    ]
    return Combined(
        session.model_copy(update={"entries": log.entries, "other_ids": sorted(other_ids - {here.id})}),
        [f"{quote(session.details.title or session.id)}: {notice}" for notice in notices],
        moved,
    )


def _under_the_later_rules(session: Session, other: Session) -> Session:
    """Return the session under the later rules of the two, since an import may have changed one side's."""
    mine, theirs = session.rules_changed_at, other.rules_changed_at
    if theirs and (mine is None or mine < theirs):
        return session.model_copy(update={"rules": other.rules, "rules_changed_at": theirs})
    return session


def with_all_but_the_play(version: Session, other: Session) -> Combined | None:
    """Give a version the other's details, notes and answers, so that none is lost with an archived one."""
    game, mine, theirs = game_for(thaw(version.rules)), changes_of(version.entries), changes_of(other.entries)
    changes = {
        key: mine.get(key, change) if bears_on_play(game, theirs, change) else change
        for key, change in theirs.items()
        if key in mine or not bears_on_play(game, theirs, change)
    }
    edits = [edit for edit in other.edits if edit.field != "archived"]
    edits += [edit for edit in version.edits if edit.field == "archived"]
    details = other.details.model_copy(update={"archived": version.details.archived})
    parts = {
        "id": version.id,
        "other_ids": [],
        "entries": entries_of(changes),
        "details": details,
        "edits": edits,
    }
    return combined(version, other.model_copy(update=parts))


def _on_one_log(here: Session, incoming: Session) -> tuple[list[Entry], list[Entry], dict[str, str]]:
    """Return both logs, and any new ids.

    If one began as a sheet of the other, its entries are put on the other's.
    """
    mine, theirs = ([entry.id for entry in log.entries if not entry.at] for log in (here, incoming))
    if len(mine) > len(theirs) and (found := moved_onto(here, incoming)):
        entries, moved = found
        return entries, incoming.entries, moved
    if len(theirs) > len(mine) and (found := moved_onto(incoming, here)):
        return here.entries, *found
    return here.entries, incoming.entries, {}
