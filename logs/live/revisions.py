"""The gestures that changed what a log said before. Every device that did not make one must be told of it."""

from itertools import groupby, islice
from typing import NamedTuple

from logs.live.gestures import gesture_of
from logs.live.snapshot import Snapshot
from schema.session import Entry

MOST_REVISIONS = 20


class Revision(NamedTuple):
    seq: int  # of its last entry
    gesture: str
    words: str


def latest_revisions(snapshot: Snapshot) -> list[Revision]:
    """Return a log's latest revisions, in the order in which they were made."""
    backwards = zip(range(snapshot.seq, 0, -1), reversed(snapshot.session.entries), strict=True)
    revising = ((seq, entry) for seq, entry in backwards if _revises(entry, snapshot))
    found = []
    for gesture, group in islice(groupby(revising, lambda pair: gesture_of(pair[1].id)), MOST_REVISIONS):
        seqs = sorted(seq for seq, _ in group)
        found.append(Revision(seqs[-1], gesture, snapshot.describe(*seqs)))
    return found[::-1]


def _revises(entry: Entry, snapshot: Snapshot) -> bool:
    return entry.kind != "add" and not (entry.kind == "insert" and snapshot.is_remark(entry))
