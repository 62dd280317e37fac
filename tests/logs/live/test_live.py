"""Recording: entries, undo, amendments, and two devices."""

import pytest

from engine.replay import replay_of
from logs.live import LiveSession
from logs.live.entry_checks import Conflict, RuleBreak
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session, set_archived
from schema.problems import Refused
from schema.session import Entry
from tests.support.tabletop import rows_of, seated, track


@pytest.fixture
def live(database):
    return LiveSession(database, seated(database))


def enter(live, script, anyway=False, **change):
    for row in rows_of(script):
        snapshot = live.submit([Entry(row=row, **change)], live.current().seq, anyway=anyway)
    return snapshot


def change(live, kind, target=None):
    return live.submit([Entry(kind=kind, target=target)], live.current().seq)


def test_each_entry_is_in_the_database_at_once_with_its_time(live):
    shown = enter(live, "1 Ada move to=B3; 1 Bo stay")
    stored = load_session(live.database, live.id)
    assert stored.entries == shown.session.entries
    assert stored.entries[-1].at is not None
    assert [step[1:] for step in replay_of(stored, scenes=True).steps] == [
        step[1:] for step in shown.replay.steps
    ]


def test_a_rule_break_is_stored_only_once_the_recorder_says_it_happened(live):
    with pytest.raises(RuleBreak, match="rolled 1"):
        enter(live, "1 Ada move roll=1 to=B3")
    assert live.current(force=True).seq == 6
    assert len(enter(live, "1 Ada move roll=1 to=B3 note=oops", anyway=True).replay.findings) == 1


def test_a_refused_entry_is_never_stored(live):
    with pytest.raises(Refused, match="not on the board"):
        enter(live, "1 Ada move to=Z9", anyway=True)
    assert live.current(force=True).seq == 6


def test_undo_names_what_it_undoes_and_has_a_redo(live):
    snapshot = enter(live, "1 Ada move roll=3 to=B3")
    assert snapshot.describe(*snapshot.to_undo) == "Ada rolls 3 and moves to B3"
    assert track(change(live, "undo").replay, "energy") == [0, 0]
    assert track(change(live, "redo").replay, "energy") == [1, 0]
    change(live, "undo")
    enter(live, "1 Ada stay")
    with pytest.raises(Refused, match="nothing to redo"):
        change(live, "redo")
    assert [entry.kind for entry in live.current().session.entries[6:]] == [
        "add",
        "undo",
        "redo",
        "undo",
        "add",
    ]


def test_an_amendment_is_checked_again_in_what_follows_and_can_be_undone(live):
    enter(live, "1 Ada move to=B3; 3 Ada buy")
    assert "has 0" in enter(live, "1 Ada move to=B2", kind="amend", target=7).replay.findings[0].message
    assert change(live, "undo").replay.findings == []


def test_missed_entries_are_inserted_in_order_and_others_removed(live):
    enter(live, "2 Ada stay")
    snapshot = enter(live, "1 Ada move to=B3; 1 Bo stay", kind="insert", target=7)
    assert [item.key for item in snapshot.history.log][6:] == [8, 9, 7]
    assert track(snapshot.replay, "energy") == [2, 0]
    assert track(change(live, "remove", 8).replay, "energy") == [0, 0]


def test_a_later_entry_that_no_longer_applies_is_shown_not_dropped(live, cli):
    enter(live, "1 Ada fight target=Bo roll=2 target_roll=1; 1 Bo stay")
    snapshot = enter(live, "1 Ada fight target=Bo loser=Bo loser_health=0", kind="amend", target=7)
    assert snapshot.replay.steps[-1].text.startswith("This entry does not apply. Bo is out")
    assert "no longer applies" in cli("check", live.id).out


def test_the_slower_of_two_conflicting_entries_is_told_so(live):
    other = LiveSession(live.database, live.id)
    seen = other.current().seq
    enter(live, "1 Ada stay")
    with pytest.raises(Conflict, match='got there first with "Ada stays"'):
        other.submit([Entry(row=rows_of("1 Ada move to=A2")[0])], seen)
    assert other.submit([Entry(row=rows_of("note note=hm")[0])], None).seq == 8


def test_a_retry_saves_once(live):
    entry = Entry(row=rows_of("1 Ada stay")[0])
    for device in (live, live, LiveSession(live.database, live.id)):
        assert device.submit([entry], 6).seq == 7


def test_the_listing_follows_the_table_and_a_session_can_be_archived_and_brought_back(live, database):
    enter(live, "1 Ada stay; Ada end")
    assert [(s["rounds"], s["winner"]) for s in list_sessions(database, search="friday")] == [(1, "Ada")]
    for archived in (True, False):
        set_archived(database, live.id, archived)
        assert live.id in [session["id"] for session in list_sessions(database, archived=archived)]


def test_entries_that_do_not_bear_on_each_other_do_not_conflict(live):
    seen = enter(live, "1 Ada move to=A2").seq
    enter(live, "note value=dragging")
    live.submit([Entry(row=rows_of("1 Bo stay")[0])], seen)
    amendment = {"kind": "amend", "target": 7, "row": rows_of("1 Ada move to=B1")[0]}
    assert live.submit([Entry(**amendment)], seen).seq == 10
    for stale in (Entry(**amendment), Entry(kind="undo")):
        with pytest.raises(Conflict):
            live.submit([stale], seen)


def test_a_name_corrected_on_its_seat_is_corrected_everywhere(live):
    enter(live, "1 Ada fight target=Bo loser=Bo damage=2; 1 Bo stay")
    played = enter(live, "Rob seat to=F1", kind="amend", target=2).replay
    assert (played.refusals, played.round_tracks()[0]["Rob"]["health"]) == ([], 8)
    assert change(live, "undo").replay.players == ["Ada", "Bo"]


def test_a_seat_cannot_be_renamed_into_another_player(live):
    with pytest.raises(Refused, match="has a seat already"):
        enter(live, "Bo seat to=A1", kind="amend", target=1)


def test_a_rename_reaches_a_name_however_it_was_typed(live):
    enter(live, "1 Ada fight target=bo loser=BO damage=2")
    assert track(enter(live, "Rob seat to=F1", kind="amend", target=2).replay, "health") == [10, 8]


def test_a_note_does_not_conflict_with_an_undo(live):
    seen = enter(live, "1 Ada stay").seq
    change(live, "undo")
    assert live.submit([Entry(row=rows_of("note note=hm")[0])], seen).seq == 9


def test_a_running_table_notices_that_its_database_was_restored(live, cli, tmp_path):
    cli("backup", tmp_path / "b.backup")
    seen = enter(live, "1 Ada stay").seq
    live.database.path.unlink()
    cli("restore", tmp_path / "b.backup")
    with pytest.raises(Conflict, match="gone back to a backup"):
        live.submit([Entry(row=rows_of("1 Bo stay")[0])], seen)
    assert enter(live, "1 Ada move to=A2").seq == 7


def test_what_nobody_saw_is_never_held_back_as_a_rule_break(live, database):
    assert "Nobody recorded" in enter(live, "1 Ada fight target=Bo loser=Bo").replay.findings[0].message
    race = LiveSession(database, seated(database, "chutes-and-ladders", "Ada seat"))
    assert "Nobody recorded" in enter(race, "1 Ada throw").replay.findings[0].message


def test_a_batch_that_landed_in_part_is_completed(live):
    first, second = (Entry(row=row) for row in rows_of("1 Ada stay; 1 Bo stay"))
    seen = live.current().seq
    live.submit([first], seen)
    assert [entry.id for entry in live.submit([first, second], seen).session.entries[seen:]] == [
        first.id,
        second.id,
    ]


@pytest.mark.parametrize("spelt", ["p2", "Player 2", "2"])
def test_a_rename_reaches_rows_that_a_sheet_spelt_otherwise(database, spelt):
    live = LiveSession(database, seated(database, script="P1 seat; P2 seat"))
    enter(live, f"1 P1 fight target='{spelt}' loser='{spelt}' damage=2; 1 '{spelt}' stay")
    after = enter(live, "Bo seat", kind="amend", target=2).replay
    assert (after.players, after.refusals, track(after, "health")) == (["P1", "Bo"], [], [10, 8])
