"""A round's scores come in any order."""

import random

import pytest

from engine.replay import replay_of
from engine.replay.prompts import outlook
from logs.live import LiveSession
from logs.live.parcels import Parcel, take
from logs.sessions.store import load_session
from tests.logs.live.test_catching_up import deliver, held, run
from tests.support.tabletop import seated

SEATS = "Ada seat; Bo seat; Cy seat"
CALLED = ["Cy", "Ada", "Bo", "Bo", "Ada", "Cy"]


def rounds(replay):
    return [step.round for step in replay.steps if step.action and step.action.in_turn]


@pytest.fixture
def live(database):
    return LiveSession(database, seated(database, "score-pad", SEATS))


def test_lines_at_the_table(live):
    headings = []
    for name in CALLED:
        replay = take(live, Parcel(entry={}, line=f"{name} +2")).replay
        headings.append(outlook(replay).prompts[0].heading)
    assert (rounds(replay), replay.findings) == ([1, 1, 1, 2, 2, 2], [])
    assert headings == [
        f"Round {n}: {who}" for n, who in zip("112223", ["Ada", "Bo", "Ada", "Ada", "Cy", "Ada"], strict=True)
    ]


@pytest.mark.parametrize("form", ["{} +2", "tap {} add value=2"])
def test_entries_that_waited(live, form):
    rng = random.Random(5)
    names = [name for _ in range(8) for name in rng.sample(CALLED[:3], 3)]
    stored = deliver(live, run(*map(form.format, names), seen=3))
    assert (rounds(stored.replay), stored.replay.findings) == ([n // 3 + 1 for n in range(24)], [])


def test_after_a_score_that_is_held_the_rounds_wait_for_it(live):
    stored = deliver(live, run("Ada +1", "Bo +1", "Cy +x", "Cy +2", "Bo +2", seen=3))
    assert held(stored) == ["Cy +x", "Cy +2", "Bo +2"]
    assert rounds(take(live, Parcel(entry={}, line="Cy +1", mends=6)).replay) == [1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pad.txt", "rules score-pad\nplayers Ada, Bo, Cy\n" + "".join(f"{name} +2\n" for name in CALLED)),
        (
            "pad.csv",
            "player,action,value\n,rules,score-pad\nAda,seat,\nBo,seat,\nCy,seat,\n"
            + "".join(f"{name},add,2\n" for name in CALLED),
        ),
    ],
)
def test_files(cli, file, name, text):
    (session,) = cli("import", file(text, name), "--json").json
    assert (session["rounds"], session["findings"]) == (2, 0)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_a_stored_session_keeps_its_rounds_also_through_an_export(cli, database, tmp_path, suffix):
    session = seated(
        database, "score-pad", f"{SEATS}; " + "; ".join(f"{name} add value=2" for name in CALLED)
    )
    assert rounds(replay_of(load_session(database, session))) == [1, 2, 2, 3, 4, 4]
    cli("export", session, "-o", exported := tmp_path / f"pad{suffix}")
    (again,) = cli("import", exported, "--json").json
    assert (again["id"], again["rounds"]) == (session, 4)


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        ("score-pad", "round 10000\n" + "Ada 1\nBo 2\n" * 2),
        ("score-pad", "Ada 1\nround 10001\nBo 1"),
        ("chutes-and-ladders", "round 10000\n" + "2\n" * 4),
    ],
)
def test_shorthand_past_the_last_round_is_refused_once(cli, file, rules, turns):
    done = cli("check", file(f"rules {rules}\nplayers Ada, Bo\n{turns}", "long.txt"))
    assert (done.status, done.err.count("10,000 rounds at most")) == (2, 1)
