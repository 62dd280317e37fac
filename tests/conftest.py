import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

from logs.transfer.opening import open_database
from playtrace.cli import main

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


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """Every test has its own, and none can reach the user's."""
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
