"""A note that was added to an unrecorded step stands after it."""

import pytest

from engine.replay.step import Logged
from tests.support.tabletop import crystals, replay, rows_of, seated


def told(played):
    return [step.note or step.text.split(".")[0] for step in played.steps if step.round]


def test_each_note_follows_its_own_step_and_findings_keep_theirs():
    played = crystals(
        "1 Ada stay; note note=here; 2 note after_steps=2 note=second; 1 note after_steps=1 note=first; "
        "2 Bo move roll=1 to=F5"
    )
    assert told(played)[1:6] == [
        "here",
        "Bo's turn was not recorded",
        "first",
        "Ada's turn was not recorded",
        "second",
    ]
    assert [played.steps[note.step].note for note in played.notes] == ["here", "first", "second"]
    assert [(step.round, step.seat) for step in played.steps[-2:]] == [(2, -1), (2, 1)]
    assert [finding.step for finding in played.findings] == [len(played.steps) - 1]


def test_a_note_after_what_follows_the_last_row_stays_there_as_more_is_added():
    curfew = {"name": "curfew", "when": "round_start", "only_if": "round == 2", "do": "win(players[0])"}
    script = "Kit seat; Lou seat; 1 Kit roll roll=1; 1 Lou roll roll=1; note after_steps=1 note=abrupt"
    played = replay("pig", script, triggers=[curfew])
    played.add(Logged(*rows_of("note note=before")))
    assert [step.note or bool(step.logged) for step in played.steps[4:]] == ["before", False, "abrupt"]
    assert [note.step for note in played.notes] == [4, 6]


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
def test_it_keeps_its_place_through_an_export(cli, database, tmp_path, suffix):
    script = "Ada seat; Bo seat; 1 Ada throw roll=2; 1 note after_steps=1 note=hm; 2 Ada throw; 4 observe"
    session = seated(database, "chutes-and-ladders", script)
    cli("export", session, "-o", exported := tmp_path / f"race{suffix}")
    lines = cli("replay", exported).out.splitlines()
    assert lines == cli("replay", session).out.splitlines()
    assert lines.index("Round 1: Bo's turn was not recorded.") < lines.index("Round 1: A note.")
    assert "Round 4: The round begins." in lines
