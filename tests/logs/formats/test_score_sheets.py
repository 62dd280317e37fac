"""Score sheets of every kind that is known, and sheets that are made from known games."""

import tomllib
from pathlib import Path

import pytest

from logs.formats.incoming import found_in
from logs.formats.opening import open_data
from logs.formats.questions import Answers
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
def test_each_kind_of_sheet(cli, file, tmp_path, name):
    case = CASES[name]
    command = "import", file(case["text"], name), "--json"
    if "asks" in case or "unsure" in case:
        unflagged = cli(*command, "--db", tmp_path / "other.duckdb")
        assert (unflagged.status == 2) == ("asks" in case)
        assert case.get("asks", "") in unflagged.err
    imported = cli(*command, *case.get("flags", ()))
    if "refused" in case:
        assert (imported.status, case["refused"] in imported.err) == (2, True)
        return
    assert as_expected(imported.json, case) == case["games"]
    (how, *notices) = imported.json[0]["notices"]
    assert (how.startswith("Read as "), case.get("notice", "") in " ".join(notices)) == (True, True)
    if "unsure" in case:
        assert case["unsure"] in unflagged.err


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, case in CASES.items()
        if "games" in case and name.endswith(".csv") and "--header" not in case.get("flags", ())
    ],
)
def test_the_roles_alone_make_the_games(name):
    def games(answers):
        (scores,) = found_in(open_data(CASES[name]["text"].encode(), name), name, {}, None, answers)
        return scores, [(g.finals(scores.lead), g.rounds, [s.name for s in g.winners]) for g in scores.games]

    proposed, expected = games(Answers())
    roles = tuple((column.label, column.role) for column in proposed.roles)
    assert games(Answers(rows=proposed.answers.rows, roles=roles))[1] == expected
