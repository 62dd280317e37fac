"""Score sheets of every kind that is known, and sheets that are made from known games."""

import tomllib
from pathlib import Path

import pytest

from tests.support import sheets

CASES = {
    case["file"]: case
    for path in sorted((Path(sheets.__file__).parent / "score_sheets").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
}


def as_expected(sessions, case):
    return len(sessions) == len(case["games"]) and [
        {key: session[key] for key in game} for session, game in zip(sessions, case["games"], strict=True)
    ]


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_sheet(cli, file, name):
    case = CASES[name]
    command = "import", file(case["text"], name), "--json"
    imported = cli(*command, *case.get("flags", ()))
    if "refused" in case:
        assert (imported.status, case["refused"] in imported.err) == (2, True)
        return
    assert as_expected(imported.json, case) == case["games"]
    (how, *notices) = imported.json[0]["notices"]
    assert (how.startswith("Read as "), case.get("notice", "") in " ".join(notices)) == (True, True)
    if "unsure" in case:
        assert case["unsure"] in cli(*command).err
