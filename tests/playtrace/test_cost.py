"""Below the limits cost follows the input, and above them the refusal is quick. Both under caps."""

import sys

import pytest

from logs.sessions.queries import list_sessions
from tests.support.processes import python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")

# Generous beside what is needed, and far below what a cost that grows with the square would take.
CAPPED = """
import resource, sys, playtrace.cli as cli
resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
sys.exit(cli.main(sys.argv[1:]))"""
ON_A_FULL_DISK = """
import resource, sys, playtrace.cli as cli, pages.export, logs.formats.tables.workbook
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
sys.exit(cli.main(sys.argv[2:]))"""


def outcome(script, *words):
    process = python("-B", "-c", script, *words)
    error = process.communicate()[1]
    assert "Traceback" not in error
    return process.returncode, error


def test_a_small_tally_that_skips_to_the_last_round(database, file, tmp_path):
    header = ",".join(["round", "player", *(f"track {number}" for number in range(40))])
    rows = [f"1,P{seat}{',1' * 40}" for seat in range(12)] + [f"10000,P0{',2' * 40}"]
    assert outcome(CAPPED, "import", file("\n".join([header, *rows])))[0] == 0
    stored = list_sessions(database)[0]
    assert stored["rounds"] == 10_000
    for name in ("a.csv", "a.json", "a.md", "a.html", "a.parquet"):
        assert outcome(CAPPED, "export", stored["id"], "-o", tmp_path / name) == (0, "")
    assert outcome(CAPPED, "metrics", stored["id"]) == (0, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a." * 20_000 + "b = 1", "Line 2 is nested more than 20 deep"),
        ("[" + "a." * 2000 + "b]", "Line 2 is nested"),
        ('"a".' * 2000 + "b = 1", "Line 2 is nested"),
        ("deck = " + "[" * 5000, "Line 2 is nested"),
        ("card_cost = 0x" + "f" * 5000, "Line 2 has a key or number of over 200"),
        ("card_cost = 0x" + "f" * 150, "write 100 or less"),
    ],
    ids=range(6),
)
def test_toml_that_is_costly_to_parse(file, text, words):
    status, error = outcome(CAPPED, "rules", file(f'based_on = "crystals-1"\n{text}', "a.toml"))
    assert (status, words in error) == (2, True)


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.html", "a.parquet"])
def test_a_full_disk_during_an_export_keeps_the_earlier_file(database, file, name):
    list_sessions(database)
    status, error = outcome(
        ON_A_FULL_DISK, 500, "export", "session-1", "-o", earlier := file("earlier", name)
    )
    assert (status, "the disk is full" in error, earlier.read_text()) == (2, True, "earlier")


@pytest.mark.parametrize("room", [100, 5000, 20_000])
def test_a_full_disk_on_the_first_run_leaves_nothing_behind(database, room):
    status, error = outcome(ON_A_FULL_DISK, room, "sessions")
    assert (status, "the disk is full" in error, len(list_sessions(database))) == (2, True, 3)


def test_the_stub_that_the_first_release_left_is_made_anew(database):
    list_sessions(database)
    database.path.write_bytes(database.path.read_bytes()[:5000])
    assert len(list_sessions(database)) == 3
