"""One gesture is taken back by one Undo, and a change to the past is listed for the other devices."""

import json

import pytest

from logs.live import LiveSession
from logs.live.parcels import Parcel, take
from logs.live.revisions import latest_revisions
from logs.transfer.deliveries import read_waiting_file, store_waiting
from schema.problems import Refused
from schema.session import Entry
from tests.logs.live.test_catching_up import deliver, held, run, turns
from tests.support.tabletop import TABLE, enter_elsewhere, rows_of, seated


@pytest.fixture
def live(database):
    return LiveSession(database, seated(database))


def press(live, kind, id_=None):
    return take(live, Parcel(entry={"kind": kind, "id": id_ or kind}, seen=live.current(force=True).seq))


def test_a_line_of_several_entries_is_undone_and_redone_whole(live):
    take(live, Parcel(entry={}, seen=6, line="stay"))
    stored = take(live, Parcel(entry={}, seen=7, line="stay; 2 A3"))
    assert stored.describe(*stored.to_undo) == "Bo stays; Ada rolls 2 and moves to A3"
    for _ in range(2):  # the second is a retry
        assert turns(press(live, "undo")) == [(1, "Ada", "stay")]
    assert turns(press(live, "redo")) == turns(stored)
    assert [revision.words for revision in latest_revisions(live.current())] == [
        "Undo: Bo stays; Ada rolls 2 and moves to A3",
        "Redo: Bo stays; Ada rolls 2 and moves to A3",
    ]


def test_undo_after_a_shared_win_leaves_no_sole_winner(database):
    live = LiveSession(
        database, seated(database, "score-pad", "Ada seat; Bo seat; 1 Ada score; Ada end; Bo end")
    )
    assert live.current().replay.winners == ["Ada", "Bo"]
    replay = press(live, "undo").replay
    assert (replay.status, replay.rows[-1].action) == ("in progress", "score")


def test_every_change_to_the_past_is_a_revision_and_a_late_note_is_none(database):
    live = LiveSession(database, seated(database, script=f"{TABLE}; 1 Ada move roll=1 to=A2; note note=hm"))
    (note,), (move,) = rows_of("note note=ha"), rows_of("1 Ada move roll=2 to=A2")
    live.submit([Entry(kind="insert", target=7, row=note)], None)
    for entry in (
        Entry(kind="undo"),
        Entry(kind="amend", target=8, row=note),
        Entry(kind="amend", target=7, row=move),
    ):
        live.submit([entry], None)
    assert [revision.words for revision in latest_revisions(live.current())] == [
        "Undo: A note: ha (inserted)",
        "A note: ha (amended)",
        "Ada rolls 2 and moves to A2 (amended)",
    ]


def test_undo_goes_on_to_the_entry_before_one_that_was_withdrawn(live):
    first, second = run("stay", "stay; stay")
    deliver(live, [first, second])
    stored = deliver(live, [second.model_copy(update={"withdrawn": True})])
    assert stored.describe(*stored.to_undo) == "Ada stays"


def as_file(live, parcels, session=None):
    saved = [parcel.model_dump() | {"is_in_a_file": True} for parcel in parcels]
    return json.dumps({"playtrace_waiting": 1, "session": session or live.id, "parcels": saved}).encode()


def import_file(live, data):
    return store_waiting(read_waiting_file(live.database, data, "waiting.json"))


def test_a_file_of_waiting_entries_and_the_browser_store_each_once(live):
    parcels = run("stay", "# slow", "tap stay", "stay")
    for _ in range(2):
        import_file(live, as_file(live, parcels[:3]))
    stored = deliver(live, parcels)
    assert (len(turns(stored)), stored.seq) == (3, 10)
    assert not read_waiting_file(live.database, as_file(live, parcels), "waiting.json").is_new


@pytest.mark.parametrize("file_first", [True, False])
def test_an_entry_that_was_undone_after_the_file_was_saved_stays_undone(live, file_first):
    kept, slip = run("stay", "stay")
    sent = [kept, slip.model_copy(update={"withdrawn": True, "is_in_a_file": True})]
    steps = [lambda: import_file(live, as_file(live, [kept, slip])), lambda: deliver(live, sent)]
    for step in steps if file_first else steps[::-1]:
        stored = step()
    assert (turns(stored), held(stored)) == ([(1, "Ada", "stay")], [])


def test_the_command_takes_such_a_file(live, cli, file):
    path = file(as_file(live, run("stay", "stay")), "waiting.json")
    (stored,) = cli("import", path, "--json").json
    assert (stored["id"], stored["rounds"]) == (live.id, 1)
    assert "It has them all already." in cli("import", path).err


def test_a_file_for_another_database_or_a_damaged_one_is_refused(live):
    with pytest.raises(Refused, match="this database lacks"):
        import_file(live, as_file(live, run("stay"), "elsewhere"))
    with pytest.raises(Refused, match="damaged"):
        import_file(live, as_file(live, run("stay"))[:-9])


def test_scores_that_wait_do_not_clash_with_a_later_round_of_another_player(database):
    live = LiveSession(database, seated(database, "score-pad", "Ada seat; Bo seat"))
    enter_elsewhere(database, live.id, "1 Ada add value=3; 2 Ada add value=1")
    assert deliver(live, run("tap 1 Bo add value=5", seen=2)).replay.tracks() == ((4,), (5,))
