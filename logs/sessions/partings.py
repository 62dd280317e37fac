"""Versions of one game whose play went different ways. All are kept, and one of them counts."""

import datetime as dt
import json
from collections.abc import Container, Sequence

from engine.replay import replay_of
from engine.rulesets import game_for, thaw
from engine.words import listing, quote
from logs.sessions.changes import age, changes_of, content, digest
from logs.sessions.details import edited, last_editor
from logs.sessions.joining import first_own_play
from schema.session import Session

_OTHER = " (other version)"


def parted(stored: Session, incoming: Session, taken: Container[str]) -> tuple[Session, Session]:
    """Return two sessions that went different ways, under the ids that they are to have.

    Whichever went its own way first keeps the id, and the other is named after where it parted. So every
    database names them alike, also after more play.
    """
    if not have_the_same_rules(stored, incoming):
        return stored, _as_a_version(incoming, json.dumps(incoming.rules))
    game, logs = game_for(thaw(stored.rules)), (changes_of(stored.entries), changes_of(incoming.entries))
    mine, theirs = first_own_play(game, *logs), first_own_play(game, *logs[::-1])
    if mine and theirs and theirs.at and age(theirs) < age(mine):
        version = _as_a_version(stored, mine.id)
        if version.id not in taken:
            return version, incoming
    parting = theirs or incoming.entries[-1]
    said = parting.row and content(parting.row).model_dump_json()
    return stored, _as_a_version(incoming, parting.id if parting.at else f"{parting.id} {said}")


def have_the_same_rules(one: Session, other: Session) -> bool:
    return one.rules == other.rules or thaw(one.rules).version_key() == thaw(other.rules).version_key()


def _as_a_version(session: Session, parting: str) -> Session:
    named = {"id": f"{session.id[:50]}-{digest(parting)[:8]}", "version_of": session.family}
    other_ids = [name for name in session.other_ids if name != named["id"]]
    return titled(session, is_a_version=True).model_copy(update={**named, "other_ids": other_ids})


def titled(session: Session, *, is_a_version: bool) -> Session:
    """Mark every title that a session has had as another version's, or take that mark off them all."""

    def title(text: str) -> str:
        bare = text.removesuffix(_OTHER)
        return bare[:280] + _OTHER if is_a_version else bare

    details = session.details.model_copy(update={"title": title(session.details.title)})
    edits = [
        edit.model_copy(update={"value": title(edit.value)}) if edit.field == "title" else edit
        for edit in session.edits
    ]
    return session.model_copy(update={"details": details, "edits": edits})


def counted_once(versions: Sequence[Session]) -> list[Session]:
    """Archive all versions but the one that was played furthest. What the designer has chosen stays."""
    candidates = [
        each for each in versions if not each.details.archived or last_editor(each, "archived") == "merge"
    ]
    counted = min(candidates, key=_progress, default=None)
    times = (entry.at for each in versions for entry in each.entries if entry.at)
    at = max(times, default=dt.datetime(2000, 1, 1, tzinfo=dt.UTC))
    return [
        edited(each, {"archived": each is not counted}, at, by="merge")
        if each.details.archived == (each is counted)
        else each
        for each in versions
    ]


def which_counts(versions: Sequence[Session]) -> str:
    told = (
        f"{quote(each.details.title or each.id)} {'is archived' if each.details.archived else 'counts'}"
        for each in versions
    )
    return f"One game's play went different ways: {listing(told)}. You can change that on Sessions."


def _progress(session: Session) -> tuple[bool, int, list[dt.datetime], bool, str]:
    """Return a key that sorts the furthest first: finished, then longer, then entered earlier."""
    replay = replay_of(session)
    play = [step.logged for step in replay.steps if step.logged and step.is_play]
    times = [each.at for each in play if each.at]
    return not replay.state.over, -len(play), times, bool(session.version_of), session.id
