"""Lines, and entries that waited in a browser."""

import json
import time

import pytest

from logs.live import LiveSession, live_session
from logs.live.catching_up import caught_up
from logs.live.entry_checks import Conflict, RuleBreak
from logs.live.held import held_in
from logs.live.parcels import Parcel, preview, take
from pages.server.api import exchange
from schema.problems import Refused
from tests.support.tabletop import enter_elsewhere, rows_of, seated

MINUTE = 60_000


@pytest.fixture
def live(database):
    return LiveSession(database, seated(database))


def run(*said, seen=6):
    """A text is a line, and one that begins with "tap" is a row."""
    return [
        Parcel(entry={"id": f"run-{n}", "row": rows_of(text[4:])[0].model_dump()}, seen=seen)
        if text.startswith("tap ")
        else Parcel(entry={"id": f"run-{n}"}, seen=seen, line=text)
        for n, text in enumerate(said)
    ]


def deliver(live, parcels):
    live.extend(lambda before: caught_up(before, parcels))
    return live.current(force=True)


def turns(snapshot):
    return [
        (row.round, row.player, row.action)
        for row in snapshot.replay.rows[6:]
        if row.action not in ("note", "observe")
    ]


def held(snapshot):
    return [item.text for item in held_in(snapshot.replay)]


def test_a_run_is_stored_once_however_it_is_cut_and_sent_again(live):
    parcels = run("2 A3; Bo stays", "tap Ada stay", "# slow", "1 F2")
    for some in (parcels[:1], parcels[:2], parcels[1:], parcels, parcels + parcels):
        stored = deliver(live, some)
    assert turns(stored) == [(1, "Ada", "move"), (1, "Bo", "stay"), (2, "Ada", "stay"), (2, "Bo", "move")]
    assert (stored.seq, held(stored)) == (11, [])


def test_a_rule_break_is_stored_with_its_finding(live):
    stored = deliver(live, run("tap Ada move roll=1 to=A5", "Bo stays"))
    assert (len(turns(stored)), len(stored.replay.findings), held(stored)) == (2, 1, [])


@pytest.mark.parametrize("cut", [0, 1, 2])
def test_after_a_line_that_fails_only_those_that_name_their_player_are_applied(live, cut):
    parcels = run("Ada 2 Z99", "# hm", "1 F2", "b stays", "stay")
    if cut:
        deliver(live, parcels[:cut])
    stored = deliver(live, parcels)
    assert held(stored) == ["Ada 2 Z99", "1 F2", "stay"]
    assert turns(stored) == [(None, "Bo", "stay")]  # its round depends on what is held


def test_what_an_earlier_delivery_left_unapplied_still_holds_those_that_name_nobody(live):
    parcels = run("Ada 2 Z99", "Bo stays", "stay", "stay")
    deliver(live, parcels[:2])
    assert held(deliver(live, parcels[2:])) == ["Ada 2 Z99", "stay", "stay"]


def test_a_player_may_be_named_after_the_round(live):
    assert held(deliver(live, run("Ada 2 Z99", "round 1; Bo stays"))) == ["Ada 2 Z99"]
    later = [Parcel(entry={"id": f"b-{n}"}, line=t) for n, t in enumerate(["Z", "round 2: Ada stays"])]
    assert turns(deliver(live, later)) == [(1, "Bo", "stay"), (2, "Ada", "stay")]


def test_a_round_on_a_line_of_its_own_holds_for_the_next_turn(live):
    stored = deliver(live, run("Ada stays", "round 2", "# hm", "Bo stays", "Ada stays"))
    assert turns(stored) == [(1, "Ada", "stay"), (2, "Bo", "stay"), (3, "Ada", "stay")]


def test_an_undo_that_was_taken_back_on_its_way_is_reversed_once(live):
    deliver(live, run("Ada stays"))
    take(live, undo := Parcel(entry={"id": "next-0", "kind": "undo"}, seen=7))
    for _ in range(2):
        assert turns(deliver(live, [undo.model_copy(update={"withdrawn": True})])) == [(1, "Ada", "stay")]


def test_every_parcel_of_a_delivery_is_stored_even_if_none_waited(live):
    body = {"waited": False, "parcels": [each.model_dump() for each in run("Ada stays", "# mine")]}
    exchange(live_session(live.database, live.id), "table", "", json.dumps(body).encode())
    stored = live.current(force=True)
    assert (turns(stored), stored.replay.notes[-1].text) == ([(1, "Ada", "stay")], "mine")


def test_a_line_of_several_rows_is_held_whole(live):
    stored = deliver(live, run("Ada stays; Bo 1 Z99"))
    assert (turns(stored), held(stored)) == ([], ["Ada stays; Bo 1 Z99"])


def test_only_the_turns_that_another_device_recorded_clash(live):
    enter_elsewhere(live.database, live.id, "1 Ada move roll=1 to=A2; note note=hm")
    parcels = run("stay", "1 F2", "tap Ada stay", "# fine")
    for some in (parcels[:2], parcels):
        stored = deliver(live, some)
    assert turns(stored) == [(1, "Ada", "move"), (1, "Bo", "move"), (2, "Ada", "stay")]
    assert held(stored) == ["stay"]
    assert "Ada rolls 1 and moves to A2" in held_in(stored.replay)[0].reason


def test_scores_of_different_players_do_not_clash(database):
    live = LiveSession(database, seated(database, "score-pad", "Ada seat; Bo seat; Cy seat"))
    enter_elsewhere(database, live.id, "1 Ada add value=3")
    stored = deliver(live, run("tap 1 Ada add value=4", "tap 1 Bo add value=5", seen=3))
    assert (stored.replay.tracks(), len(held(stored))) == (((3,), (5,), (0,)), 1)


@pytest.mark.parametrize(("elsewhere", "seen"), [("end", 6), ("note note=x", 60)])
def test_turns_are_held_after_an_ending_or_a_restore_and_notes_are_not(live, elsewhere, seen):
    enter_elsewhere(live.database, live.id, elsewhere)
    stored = deliver(live, run("Ada stays", "# kept", seen=seen))
    assert (held(stored), stored.replay.notes[-1].text) == (["Ada stays"], "kept")


def test_an_undo_that_waited_does_not_take_back_another_devices_turn(live):
    enter_elsewhere(live.database, live.id, "1 Ada stay")
    stored = deliver(live, [Parcel(entry={"id": "run-1", "kind": "undo"}, seen=6)])
    assert (turns(stored), held(stored)) == ([(1, "Ada", "stay")], ["Undo"])


def test_an_undo_that_waited_does_not_take_back_another_devices_note(live):
    deliver(live, run("Ada stays"))
    enter_elsewhere(live.database, live.id, "note note=theirs")
    stored = deliver(live, [Parcel(entry={"id": "next-1", "kind": "undo"}, seen=7)])
    assert (stored.replay.notes[0].text, held(stored)) == ("theirs", ["Undo"])


def test_an_entry_that_is_no_row_holds_up_nothing(live):
    bad = Parcel(entry={"id": "run-x", "row": {"action": "stay", "tracks": {"health": 1e30}}}, seen=6)
    stored = deliver(live, [bad, *run("round 1", "Ada stays")])
    assert (len(held(stored)), stored.replay.steps[-1].sentence) == (1, "Round 1: Ada stays on A1.")


@pytest.mark.parametrize("had_arrived", [True, False])
def test_an_entry_that_was_undone_on_its_way_is_gone(live, had_arrived):
    first, second = run("2 A3; Bo stays", "stay")
    if had_arrived:
        take(live, first)
    for _ in range(2):
        stored = deliver(live, [first.model_copy(update={"withdrawn": True}), second])
    assert turns(stored) == [(1, "Ada", "stay")]


def test_entries_keep_their_own_times_whatever_the_phones_clock_did(live):
    now, parcels = time.time() * 1000, run(*["stay"] * 5)
    clocks = [(now - 50 * MINUTE, 0), (None, 40 * MINUTE), (now + 1e12, 30 * MINUTE), (now - 90 * MINUTE, 0)]
    for parcel, (at, age) in zip(parcels, [*clocks, (None, -MINUTE)], strict=True):
        parcel.at, parcel.age = at, age
    times = [entry.at.timestamp() * 1000 for entry in deliver(live, parcels).session.entries[6:]]
    assert [round((now - at) / MINUTE) for at in times] == [50, 40, 30, 30, 0]


def test_a_held_line_is_mended_in_its_place_and_keeps_its_time(live):
    before = deliver(live, run("Ada 2 Z99", "Bo stays"))
    mend = {"seen": before.seq, "line": "2 A3; Ada health 10", "mends": 7, "anyway": True}
    after = take(live, Parcel(entry={}, **mend))
    assert [row.action for row in after.replay.rows[6:]] == ["move", "observe", "stay"]
    assert (held(after), after.replay.findings, after.step_of(7).logged.at) == (
        [],
        [],
        before.step_of(7).logged.at,
    )
    with pytest.raises(Refused, match="already"):
        take(live, Parcel(entry={}, **mend))


def test_a_line_at_the_table_is_checked_like_a_tap(live):
    (line,) = run("Ada move roll=1 to=A5")
    with pytest.raises(RuleBreak):
        take(live, line)
    for _ in range(2):
        stored = take(live, line.model_copy(update={"anyway": True, "why": "miscounted"}))
    assert (stored.seq, stored.replay.notes[0].text) == (7, "miscounted")
    with pytest.raises(Conflict):
        take(live, Parcel(entry={}, seen=6, line="stay"))


def test_a_preview_tells_the_steps_a_finding_or_the_refusal_and_stores_nothing(live):
    now = live.current()
    assert preview(now, "2 a3").steps == [("Round 1: Ada rolls 2 and moves to A3.", "")]
    assert "rolled 1" in preview(now, "Ada move roll=1 to=A5").steps[0][1]
    assert "zzz" in preview(now, "zzz").refusal
    assert preview(now, "4 b").refusal == "Go on typing, or tap a word."
    assert "could mean" in preview(now, "b 5").refusal
    assert "stay" in preview(now, "Ada st").completions
    assert live.current(force=True).seq == 6


@pytest.mark.parametrize(
    ("rules", "line", "action"),
    [
        ("crystals-1", "Ada fight target=Bo roll=5 target_roll=3", "fight"),
        ("crystals-1", "late", "late"),
        ("score-pad", "Ada add value=-4", "add"),
        ("score-pad", "Ada score points=0", "score"),
        ("high-water", 'Ada "fill bags"', "fill bags"),
        ("pig", "Ada roll roll=3 # lucky", "roll"),
    ],
)
def test_taps_as_the_browser_writes_them_out_read_back(database, rules, line, action):
    live = LiveSession(database, seated(database, rules, "Ada seat; Bo seat"))
    stored = deliver(live, run(line, seen=2))
    assert (held(stored), stored.replay.rows[-1].action) == ([], action)
