import gc
import json
import os
import shutil
import signal
import sys
from functools import partial
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

from engine.bots.practised.shelf import SHELF
from logs.play import starting
from logs.transfer import opening
from logs.transfer.opening import open_database
from playtrace.cli import main
from schema.play import Play

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    phases=[Phase.explicit, Phase.generate],  # shrinking a whole game can take five minutes
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=700, phases=list(Phase)
)
settings.load_profile("seeded")


def pytest_configure(config):
    # A background job ignores Ctrl+C, and would pass that on to the programs that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Without cached bytecode, every server, worker and command would compile the project anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # The lab's processes take the lowest priority, and would starve beside another worker's tests.
    if hasattr(config, "workerinput") and hasattr(os, "nice"):
        os.nice(max(0, 18 - os.nice(0)))


@pytest.fixture(autouse=True)
def brief_practice(monkeypatch):
    """The bot `practised` learns next to nothing in this, which is enough for the tests around it."""
    monkeypatch.setattr(SHELF, "effort", 15_000)


@pytest.fixture(autouse=True)
def seeded_play(monkeypatch):
    """A game that a test starts has the same dice and cards in every run."""
    monkeypatch.setattr(starting, "Play", partial(Play, seed="seed"))
    monkeypatch.setattr(starting, "Random", partial(Random, 1))


def pytest_collection_finish():
    # Or every full collection walks all the libraries and all the tests again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """The file as the app first makes it."""
    made = open_database(tmp_path_factory.mktemp("new") / "playtrace.duckdb")
    with made.reading():
        return made.path


@pytest.fixture
def copied_databases(new_database, monkeypatch):
    """Making a database takes longer than most tests, so in this process a first use copies one."""
    bring_up_to_date = opening.bring_up_to_date

    def copy_if_new(path, **steps):
        if path.parent.is_dir() and not any(name.startswith(path.name) for name in os.listdir(path.parent)):
            shutil.copy(new_database, path)
        else:
            bring_up_to_date(path, **steps)

    monkeypatch.setattr(opening, "bring_up_to_date", copy_if_new)


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch, request):
    """Every test has its own, and none can reach the user's."""
    if not request.node.get_closest_marker("makes_databases"):
        request.getfixturevalue("copied_databases")
    monkeypatch.setenv("PLAYTRACE_DB", str(tmp_path / "playtrace.duckdb"))
    return open_database()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*words):
        capsys.readouterr()
        return Outcome(main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def file(tmp_path):
    def write(content, name="sheet.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
